#include "core/picture/pictures.h"

#include "core/base/format.h"
#include "core/picture/card.h"
#include "core/picture/subject.h"

namespace rootsig::picture {
namespace {

using Kind = TraceStep::Kind;

constexpr double linkHeight = 24;

/// A solid arrow is a pointer that the GPU follows; a dashed one costs the shader nothing.
void paintLink(Canvas& canvas, std::string_view caption, bool indirect) {
    const double x = canvas.left() + 20;
    canvas.arrow({x, canvas.y}, {x, canvas.y + linkHeight - 1}, !indirect);
    canvas.text({x + 2 * gap, canvas.y + (linkHeight - chipHeight) / 2}, canvas.right() - x - 2 * gap, caption,
                indirect ? Role::Page : Role::Muted, indirect ? strongFont : bodyFont);
    canvas.y += linkHeight;
}

Role roleOfStep(const Signature& signature, const TraceStep& step) {
    switch (step.kind) {
    case Kind::Call: return Role::Page;
    case Kind::Parameter: return roleOf(signature.at(*step.element).kind);
    case Kind::Register: return Role::Variable;
    default: return Role::Memory;
    }
}

void paintStep(Canvas& canvas, const Signature& signature, const RegisterTrace& trace, const TraceStep& step) {
    paintCard(canvas, roleOfStep(signature, step), {{}, step.element, step.detail}, [&](Flow& flow) {
        flow.phrase(step.title, Role::Page, strongFont);
        if (step.kind == Kind::Parameter) {
            flow.chip(indexChip(*trace.route->parameter));
        } else if (step.kind == Kind::Slot) {
            flow.chip(offsetChip(*trace.route->slot));
        } else if (step.kind == Kind::Register) {
            flow.chip({Role::Register, describeRegistersAlone(trace.wanted.binding)});
            flow.chip(spaceChip(trace.wanted.binding.space));
        }
        flow.newLine();
        flow.words(step.detail, step.kind == Kind::Call ? Role::Page : Role::Muted);
    });
}

void paintRoute(Canvas& canvas, const Signature& signature, const RegisterTrace& trace) {
    unsigned indirections = 0;
    for (const TraceStep& step : trace.steps) {
        if (step.indirect)
            paintLink(canvas, formatted("indirection {}", ++indirections), true);
        else if (&step != &trace.steps.front())
            paintLink(canvas, step.kind == Kind::Parameter ? "sets" : "is seen as", false);
        paintStep(canvas, signature, trace, step);
    }
}

void paintFailure(Canvas& canvas, const Signature& signature, const RegisterTrace& trace) {
    paintCard(canvas, trace.isUnknown ? Role::Memory : Role::Problem, {{}, {}, trace.summary}, [&](Flow& flow) {
        flow.words((trace.isUnknown ? "" : "! ") + trace.summary, trace.isUnknown ? Role::Page : Role::Problem);
    });
    canvas.y += 2 * gap;
    paintStep(canvas, signature, trace, trace.steps.back());
    if (!trace.nearMisses.empty())
        canvas.heading(trace.isUnknown ? "What leaves it open" : "What comes close");
    for (const MissNote& miss : trace.nearMisses) {
        const ElementKind kind = signature.at(miss.element.root()).kind;
        paintCard(canvas, roleOf(kind), {{}, miss.element, miss.reason}, [&](Flow& flow) {
            if (isParameter(kind))
                flow.chip(indexChip(parameterIndices(signature)[miss.element.element]));
            flow.words(miss.reason);
        });
        canvas.y += gap;
    }
}

} // namespace

Scene tracePicture(const Signature& signature, const RegisterTrace& trace, double width) {
    Canvas canvas(width, trace.summary);
    if (trace.isUnknown)
        canvas.heading("Trace", "unknown");
    else
        canvas.heading("Trace", trace.route ? counted(trace.route->indirections, "indirection") : "no path",
                       trace.route ? Role::Muted : Role::Problem);
    if (trace.route)
        paintRoute(canvas, signature, trace);
    else
        paintFailure(canvas, signature, trace);
    canvas.y += gap;
    canvas.legend();
    return std::move(canvas).finish();
}

} // namespace rootsig::picture
