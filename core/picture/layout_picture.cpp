#include "core/picture/pictures.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/model/binding_call.h"
#include "core/model/describe.h"
#include "core/model/unknowns.h"
#include "core/picture/heap_slots.h"
#include "core/picture/root_strip.h"

#include <cmath>

namespace rootsig::picture {
namespace {

constexpr double arrowLength = 20;
constexpr double rowGap = 8;

class LayoutPainter {
public:
    LayoutPainter(const Signature& signature, const Remarks& remarks, const Diagnostics& problems, double width,
                  std::span<const Variable> variables)
        : subject_(signature, remarks, problems, variables), canvas_(width, "Layout of the root signature"),
          cardWidth_(std::round(std::clamp(canvas_.width() * 0.34, 132.0, 260.0))),
          targetLeft_(canvas_.left() + cardWidth_ + arrowLength) {
        if (isLocal(signature))
            record_ = shaderRecordOf(signature);
    }

    Scene paint() && {
        drawRootStrip(canvas_, subject_);
        const std::vector<ElementPath> parameters = pathsWhere(isParameter);
        if (parameters.empty())
            canvas_.paragraph("There are no root parameters.");
        else
            paintColumnTitles();
        for (const ElementPath& path : parameters)
            paintParameter(path);

        const auto samplers = pathsWhere([](ElementKind kind) { return kind == ElementKind::StaticSampler; });
        if (!samplers.empty())
            canvas_.heading("Static samplers", "no index, no heap, no cost");
        for (const ElementPath& path : samplers)
            paintSampler(path);
        paintRootFlags();
        canvas_.legend();
        return std::move(canvas_).finish();
    }

private:
    std::vector<ElementPath> pathsWhere(bool (*test)(ElementKind)) const {
        std::vector<ElementPath> paths;
        for (size_t index = 0; index < subject_.signature.elements.size(); ++index)
            if (test(subject_.signature.elements[index].kind))
                paths.push_back({index});
        return paths;
    }

    void paintColumnTitles() {
        canvas_.y += gap;
        canvas_.text({canvas_.left(), canvas_.y}, cardWidth_, record_ ? "In the record" : "In the root", Role::Muted,
                     strongFont);
        canvas_.text({targetLeft_, canvas_.y}, canvas_.right() - targetLeft_, "Buffers and heap slots", Role::Muted,
                     strongFont);
        canvas_.y += chipHeight + gap;
    }

    std::string sizeOf(const ElementPath& path) const {
        const Element& element = subject_.signature.at(path);
        if (!record_ || !isCostKnown(element))
            return describeCost(element);
        if (!isCostKnown(subject_.signature))
            return counted(recordBytesOf(element), "byte");
        const uint64_t first = record_->offsets[subject_.indexOf(path)];
        const uint64_t bytes = recordBytesOf(element);
        return bytes == 0 ? "no bytes" : formatted("bytes {}-{}", first, first + bytes - 1);
    }

    /// The parameter's index, name, size and visibility. Returns the bottom of the text.
    double paintCardText(const ElementPath& path) {
        const Element& element = subject_.signature.at(path);
        std::string kind = nounFor(element.kind);
        if (!isRootDescriptor(element.kind))
            kind.erase(0, kind.find(' ') + 1);
        const std::string_view name = subject_.remarkAt(path);
        Flow flow(canvas_, {canvas_.left() + gap, canvas_.y + slotInset + 1}, cardWidth_ - 2 * gap);
        flow.chip(indexChip(subject_.indexOf(path)));
        const Rect title = flow.take(flow.room());
        canvas_.text({title.x, title.y}, title.width, name.empty() ? kind : name, Role::Page, strongFont);
        std::vector<std::string> facts{sizeOf(path)};
        if (!name.empty())
            facts.insert(facts.begin(), kind);
        if (std::string restriction = restrictionOf(element); !restriction.empty())
            facts.push_back(std::move(restriction));
        for (const std::string& fact : facts) {
            const std::string text = &fact == &facts.back() ? fact : fact + ',';
            flow.keepTogether(textWidth(text));
            flow.words(text, Role::Muted);
        }
        subject_.addProblem(flow, path);
        return flow.bottom() + slotInset;
    }

    /// Beside the register, where there is more room than on the card.
    void addVariables(Flow& flow, const ElementPath& path) const {
        for (const Variable& variable : subject_.variablesAt(path))
            flow.phrase(variable.name);
    }

    /// Constants lie in the root itself, so their card takes the whole width and nothing points anywhere.
    double paintConstants(const ElementPath& path) {
        constexpr uint64_t mostCells = 16;
        constexpr double cell = 10;
        const uint64_t count = dwordCost(subject_.signature.at(path));
        Flow flow(canvas_, {targetLeft_, canvas_.y + slotInset + 1}, canvas_.right() - gap - targetLeft_);
        subject_.addRegister(flow, path);
        addVariables(flow, path);
        flow.newLine();
        if (!isCostKnown(subject_.signature.at(path))) {
            flow.words("an unknown number of values inline", Role::Muted);
            return flow.bottom() + slotInset;
        }
        const uint64_t shown = std::min(count, mostCells);
        const Rect cells = flow.take(cell * static_cast<double>(shown));
        for (uint64_t index = 0; index < shown; ++index)
            canvas_.box({cells.x + cell * static_cast<double>(index), cells.y + 3, cell, cell}, Role::Page);
        flow.phrase(formatted("{}{} inline", shown < count ? "... " : "", counted(count, "value")), Role::Muted);
        return flow.bottom() + slotInset;
    }

    double paintBuffer(const ElementPath& path) {
        const size_t box = canvas_.box({targetLeft_, canvas_.y, canvas_.right() - targetLeft_, 0}, Role::Memory, 8);
        Flow flow(canvas_, {targetLeft_ + padding, canvas_.y + slotInset + 1},
                  canvas_.right() - targetLeft_ - 2 * padding);
        flow.phrase(resourceNounOf(subject_.signature.at(path).kind), Role::Muted);
        subject_.addRegister(flow, path);
        addVariables(flow, path);
        const Rect rect = canvas_.setBottom(box, flow.bottom() + slotInset + 1);
        canvas_.region(subject_.regionOf(path, rect));
        return rect.bottom();
    }

    void paintUnknown(const ElementPath& path) {
        paintBanner(path, [&](Flow& flow) {
            if (isParameter(subject_.signature.at(path).kind))
                flow.chip(indexChip(subject_.indexOf(path)));
            flow.words(describeElement(subject_.signature, path), Role::Muted);
        });
    }

    void paintParameter(const ElementPath& path) {
        if (subject_.signature.at(path).isKindUnknown)
            return paintUnknown(path);
        const ElementKind kind = subject_.signature.at(path).kind;
        const bool constants = kind == ElementKind::Constants;
        const double top = canvas_.y;
        const size_t card = canvas_.box({canvas_.left(), top, constants ? canvas_.width() : cardWidth_, 0},
                                        subject_.problemAt(path) ? Role::Problem : roleOf(kind), 3);
        const double cardBottom = std::max(paintCardText(path), constants ? paintConstants(path) : 0);
        Region region = subject_.regionOf(path, canvas_.setBottom(card, cardBottom));
        region.draggable = true;
        canvas_.region(std::move(region));

        double bottom = cardBottom;
        if (!constants) {
            const double middle = top + slotHeight / 2;
            canvas_.arrow({canvas_.left() + cardWidth_, middle}, {targetLeft_ - 1, middle});
            bottom = std::max(bottom, kind == ElementKind::Table
                                          ? drawHeapSlots(canvas_, subject_, path.element, {targetLeft_, top})
                                          : paintBuffer(path));
        }
        canvas_.drop({path, {canvas_.left(), top - rowGap / 2 - 1, canvas_.width(), 2}});
        canvas_.drop({{path.element + 1}, {canvas_.left(), bottom + rowGap / 2 - 1, canvas_.width(), 2}});
        canvas_.y = bottom + rowGap;
    }

    /// A full-width box for an element that is no parameter.
    template <typename Fill>
    void paintBanner(const ElementPath& path, Fill fill) {
        const size_t box = canvas_.box({canvas_.left(), canvas_.y, canvas_.width(), 0},
                                       subject_.problemAt(path) ? Role::Problem : Role::Memory, 3);
        Flow flow(canvas_, {canvas_.left() + gap, canvas_.y + slotInset + 1}, canvas_.width() - 2 * gap);
        fill(flow);
        subject_.addProblem(flow, path);
        const Rect rect = canvas_.setBottom(box, flow.bottom() + slotInset + 1);
        canvas_.region(subject_.regionOf(path, rect));
        canvas_.y = rect.bottom() + slotInset;
    }

    /// "min mag mip linear".
    static std::string plainValue(const Element& sampler, Field field) {
        if (sampler.isUnknown(field))
            return field == Field::Filter ? "filter unknown" : "address mode unknown";
        const Keyword* keyword = findKeyword(field, sampler.get(field), Compiler::Dxc);
        std::string text = keyword ? lowercased(shortName(field, *keyword)) : describeValue(field, sampler.get(field));
        std::ranges::replace(text, '_', ' ');
        return text;
    }

    void paintSampler(const ElementPath& path) {
        const Element& sampler = subject_.signature.at(path);
        if (sampler.isKindUnknown)
            return paintUnknown(path);
        std::vector<std::string> modes;
        for (const Field field : {Field::AddressU, Field::AddressV, Field::AddressW})
            modes.push_back(plainValue(sampler, field));
        if (std::ranges::count(modes, modes.front()) == std::ssize(modes))
            modes.resize(1);
        const std::string settings = formatted("{}, {}", plainValue(sampler, Field::Filter), joined(modes, "/"));
        paintBanner(path, [&](Flow& flow) {
            subject_.addRegister(flow, path);
            if (!subject_.nameAt(path).empty())
                flow.phrase(subject_.nameAt(path), Role::Page, strongFont);
            if (const std::string restriction = restrictionOf(sampler); !restriction.empty())
                flow.phrase(restriction + ',', Role::Muted);
            flow.keepTogether(textWidth(settings));
            flow.words(settings, Role::Muted);
        });
    }

    void paintRootFlags() {
        const std::optional<size_t> index = subject_.signature.rootFlagsIndex();
        if (!index)
            return;
        canvas_.heading("Root flags");
        const uint32_t flags = subject_.signature.rootFlags();
        const std::string_view blank = hasUnknownRootFlags(subject_.signature) ? "unknown" : "none";
        paintBanner({*index}, [&](Flow& flow) {
            flow.words(flags == 0 ? std::string(blank) : describeValue(Field::RootFlags, flags));
        });
    }

    Subject subject_;
    Canvas canvas_;
    double cardWidth_;
    double targetLeft_;
    std::optional<ShaderRecord> record_;
};

} // namespace

Scene layoutPicture(const Signature& signature, const Remarks& remarks, const Diagnostics& problems, double width,
                    std::span<const Variable> variables) {
    return LayoutPainter(signature, remarks, problems, width, variables).paint();
}

} // namespace rootsig::picture
