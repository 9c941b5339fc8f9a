#include "core/picture/draw_picture.h"

#include "core/base/format.h"
#include "core/calls/deliveries.h"
#include "core/model/describe.h"
#include "core/picture/bound_state.h"
#include "core/picture/card.h"
#include "core/picture/subject.h"

namespace rootsig::picture {
namespace {

constexpr size_t mostUnfollowed = 5;

size_t lineOf(const Place& place) {
    return place.file->lineColumn(place.span.begin).line;
}

void paintProblem(Canvas& canvas, const Diagnostic& problem, const std::string& where = {}) {
    const bool isNote = problem.severity == Severity::Note;
    paintCard(canvas, isNote ? Role::Unused : Role::Problem,
              {{}, problem.element, std::string(specOf(problem.rule).summary)}, [&](Flow& flow) {
                  flow.phrase(formatted("{}{}{}", isNote ? "note: " : "! ", where, specOf(problem.rule).id),
                              isNote ? Role::Page : Role::Problem, strongFont);
                  flow.newLine();
                  flow.words(problem.message);
              });
    canvas.y += gap;
}

/// What made no step, and so has no picture of its own.
void paintUnfollowed(Canvas& canvas, const Draw& draw) {
    size_t count = 0;
    for (const Diagnostic& problem : draw.problems) {
        if (std::ranges::any_of(draw.steps, [&](const DrawStep& step) {
                return step.place == problem.place &&
                       std::ranges::count(step.mistakes, problem.message, &Diagnostic::message) != 0;
            }))
            continue;
        paintProblem(canvas, problem, formatted("line {}: ", lineOf(problem.place)));
        if (++count == mostUnfollowed)
            return;
    }
}

/// Keeps the arrow on one line with what it points at.
void addArrow(Canvas& canvas, Flow& flow, double followedBy) {
    constexpr double length = 14;
    flow.keepTogether(length + gap + followedBy);
    const Rect room = flow.take(length);
    canvas.arrow({room.x, room.middle()}, {room.right(), room.middle()});
}

void paintWay(Canvas& canvas, Flow& flow, const Signature& signature, const Draw& draw, const Delivery& delivery) {
    flow.chip({Role::Register, describeRegistersAlone(delivery.binding)});
    if (delivery.binding.space != 0)
        flow.chip(spaceChip(delivery.binding.space));
    if (!delivery.isBound)
        return;
    const auto next = [&](const std::string& words) {
        addArrow(canvas, flow, textWidth(words));
        flow.phrase(words, Role::Muted);
    };
    if (!delivery.parameter)
        return next("built into the signature");
    addArrow(canvas, flow, indexChip(*delivery.parameter).width());
    flow.chip(indexChip(*delivery.parameter));
    if (delivery.tableOffset)
        flow.chip(offsetChip(*delivery.tableOffset));
    if (delivery.slot)
        next(describeSlot(draw, *delivery.slot));
    else if (!delivery.resource.empty())
        next(signature.at(delivery.binding.path).kind == ElementKind::Constants ? "values in the root" : "GPU address");
}

void paintDelivery(Canvas& canvas, const Signature& signature, const Draw& draw, const Delivery& delivery) {
    const bool isDefined = !delivery.resource.empty();
    paintCard(canvas, isDefined ? Role::Variable : Role::Problem,
              {{},
               delivery.isBound ? std::optional(delivery.binding.path) : std::nullopt,
               describeRegisters(delivery.binding)},
              [&](Flow& flow) {
                  flow.phrase(delivery.variable, Role::Page, strongFont);
                  flow.phrase("gets", Role::Muted);
                  flow.words(isDefined ? delivery.resource : "! undefined", isDefined ? Role::Page : Role::Problem,
                             strongFont);
                  flow.newLine();
                  paintWay(canvas, flow, signature, draw, delivery);
                  flow.newLine();
                  flow.words(delivery.note);
              });
    canvas.y += gap;
}

void paintCommands(Canvas& canvas, const CommandLayout& layout) {
    canvas.heading("One command", "stride " + counted(layout.stride, "byte"));
    const auto row = [&](Role role, uint64_t first, uint64_t end, std::string_view what,
                         std::optional<size_t> parameter) {
        paintCard(canvas, role, {{}, {}, counted(end - first, "byte")}, [&](Flow& flow) {
            flow.phrase(first == end ? "no bytes" : formatted("bytes {}-{}", first, end - 1), Role::Muted);
            flow.phrase(what, Role::Page, strongFont);
            if (parameter)
                flow.chip(indexChip(*parameter));
        });
    };
    uint64_t end = 0;
    for (const IndirectArgument& argument : layout.arguments) {
        end = argument.offset + argument.bytes;
        row(argument.parameter ? roleOf(argument.kind) : Role::Memory, argument.offset, end, argument.type,
            argument.parameter);
    }
    if (end < layout.stride)
        row(Role::Unused, end, layout.stride, "padding", {});
    else if (end > layout.stride)
        row(Role::Problem, layout.stride, end, "! also the next command's", {});
    canvas.y += gap;
}

} // namespace

Scene drawPicture(const Signature& signature, const Draw& draw, size_t step, double width) {
    if (step >= draw.steps.size()) {
        Canvas canvas(width, "No call could be followed");
        paintUnfollowed(canvas, draw);
        return std::move(canvas).finish();
    }
    const DrawStep& shown = draw.steps[step];
    Canvas canvas(width, formatted("{}. {}", shown.call, shown.summary));
    canvas.heading(shown.call, formatted("{}line {}", shown.isInFlight ? "list in flight, " : "", lineOf(shown.place)));
    if (!shown.summary.empty())
        canvas.paragraph(shown.summary);
    for (const Diagnostic& mistake : shown.mistakes)
        paintProblem(canvas, mistake);
    paintUnfollowed(canvas, draw);
    if (shown.commands)
        paintCommands(canvas, *shown.commands);
    paintBoundState(canvas, signature, draw, step);
    canvas.y -= gap;
    if (!shown.deliveries.empty())
        canvas.heading("What the shaders get");
    for (const Delivery& delivery : shown.deliveries)
        paintDelivery(canvas, signature, draw, delivery);
    canvas.legend();
    return std::move(canvas).finish();
}

} // namespace rootsig::picture
