#include "core/ide/annotations.h"

#include "core/base/format.h"
#include "core/fit/fit.h"
#include "core/ide/cpp_stretches.h"
#include "core/ide/navigation.h"
#include "core/ide/structure_rows.h"
#include "core/model/describe.h"
#include "core/model/unknowns.h"
#include "core/picture/pictures.h"
#include "core/picture/svg.h"

namespace rootsig {
namespace {

using enum StructureRow::Column;

/// Where the file has each element: in C++, its values in the first statement that sets it.
std::map<ElementPath, Span> elementSpansOf(const FoundSignature& found, const SourceFile& file) {
    std::map<ElementPath, Span> spans;
    if (found.frontEnd->isInStoredForm()) {
        const std::vector<CppStretch> stretches = cppStretchesOf(found, file);
        std::map<Span, size_t> sharers;
        for (const CppStretch& stretch : stretches)
            ++sharers[stretch.statement];
        for (const CppStretch& stretch : stretches)
            spans.try_emplace(stretch.path, sharers[stretch.statement] == 1 ? stretch.statement : stretch.values);
        return spans;
    }
    forEachNode(found.parsed.syntax, [&](const ElementSyntax& node, const ElementPath& path) {
        if (const Place place = found.frontEnd->placeOf(node.span); place.file.get() == &file)
            spans.emplace(path, place.span);
    });
    return spans;
}

/// A local signature's arguments go in a shader record.
std::string sizeOf(const Signature& signature) {
    if (!isLocal(signature))
        return describeCost(signature);
    return formatted("{}{}", costQualifier(isCostKnown(signature)),
                     counted(shaderRecordOf(signature).argumentBytes(), "record byte"));
}

std::string sizeOf(const Element& parameter, bool isLocal) {
    return isLocal && isCostKnown(parameter) ? counted(recordBytesOf(parameter), "byte") : describeCost(parameter);
}

/// "#2" for a parameter, "+4" for a range; else empty.
std::string numberOf(const StructureRow& row) {
    return (isParameter(row.kind) ? "#" : "") + row.text[IndexColumn];
}

class HintCollector {
public:
    explicit HintCollector(const Snapshot& snapshot) : snapshot_(snapshot) {}

    void addSignature(const FoundSignature& found) {
        if (const Declaration& declaration = found.declarations.front(); snapshot_.holds(declaration.place))
            add(totalOffsetOf(declaration), Slot::Total, totalOf(found));
        const std::map<ElementPath, StructureRow> rows = rowsOf(found, {});
        const bool local = isLocal(found.model());
        for (const auto& [path, span] : elementSpansOf(found, *snapshot_.analysis.input.file)) {
            const StructureRow& row = rows.at(path);
            add(span.begin, path.range ? Slot::Offset : Slot::Index, numberOf(row));
            if (const Place end = endOf(found, path, span); isParameter(row.kind) && snapshot_.holds(end))
                add(end.span.end, Slot::Cost, sizeOf(found.model().at(path), local));
        }
        for (const BindingCall& call : found.calls)
            if (const auto path = pathOfParameter(found.model(), call.parameter); path && snapshot_.holds(call.place))
                add(call.place.span.end, Slot::Call, describeParameter(found.model(), *path));
    }

    std::vector<InlayHint> take() {
        std::vector<InlayHint> hints;
        for (auto& [key, label] : labels_)
            if (!label.empty())
                hints.push_back({key.first, std::move(label), key.second >= Slot::Index});
        return hints;
    }

private:
    /// In the order in which they show at one offset.
    enum class Slot : uint8_t { Call, Cost, Total, Index, Offset };

    void add(size_t offset, Slot slot, const std::string& label) {
        if (std::string& known = labels_.try_emplace({offset, slot}, label).first->second; known != label)
            known.clear();
    }

    /// After a macro's name, and otherwise at the end of the line.
    static size_t totalOffsetOf(const Declaration& declaration) {
        const auto& [file, span] = declaration.place;
        if (declaration.kind == DeclarationKind::File)
            return file->content().find_last_not_of(" \t\r\n") + 1;
        return declaration.kind == DeclarationKind::Macro ? span.end : file->lineAt(span.end).end;
    }

    static std::string totalOf(const FoundSignature& found) {
        return found.model().elements.empty() ? "" : sizeOf(found.model()) + " in all";
    }

    /// A table may end in another macro than it starts in.
    Place endOf(const FoundSignature& found, const ElementPath& path, Span span) const {
        return found.frontEnd->isInStoredForm()
                   ? Place{snapshot_.analysis.input.file, span}
                   : found.frontEnd->placeOf(Span::at(nodeAt(found.parsed.syntax, path).span.end));
    }

    static std::string describeParameter(const Signature& model, const ElementPath& path) {
        const std::vector<Element>& ranges = model.at(path).ranges;
        return ranges.empty() ? describeElement(model, path)
                              : describeElement(model, {path.element, 0}) + (ranges.size() > 1 ? " and more" : "");
    }

    const Snapshot& snapshot_;
    std::map<std::pair<size_t, Slot>, std::string> labels_;
};

std::string joinedWords(std::vector<std::string> words, std::string_view separator) {
    std::erase(words, std::string());
    return joined(words, separator);
}

void adopt(OutlineItem& parent, OutlineItem child) {
    parent.whole = {std::min(parent.whole.begin, child.whole.begin), std::max(parent.whole.end, child.whole.end)};
    parent.children.push_back(std::move(child));
}

OutlineItem outlineOf(const FoundSignature& found, Span declaration, const SourceFile& file) {
    OutlineItem signature{found.name().empty() ? "RootSignature" : found.name(),
                          found.partOf.empty() ? sizeOf(found.model()) : "part of " + found.partOf, declaration,
                          declaration, true};
    const std::map<ElementPath, StructureRow> rows = rowsOf(found, found.remarks());
    const std::map<ElementPath, Span> spans = elementSpansOf(found, file);
    const auto itemAt = [&](const std::pair<const ElementPath, Span>& element) {
        const StructureRow& row = rows.at(element.first);
        const std::string number = found.partOf.empty() ? numberOf(row) : "";
        return OutlineItem{joinedWords({number, row.text[ElementColumn], row.text[RegistersColumn]}, " "),
                           joinedWords({row.name, row.text[VisibilityColumn]}, ", "), element.second, element.second};
    };
    for (auto next = spans.begin(); next != spans.end();) {
        const ElementPath path = next->first;
        OutlineItem element = itemAt(*next++);
        while (!path.range && next != spans.end() && next->first.element == path.element)
            adopt(element, itemAt(*next++));
        adopt(signature, std::move(element));
    }
    return signature;
}

} // namespace

std::vector<InlayHint> inlayHintsOf(const Snapshot& snapshot) {
    HintCollector hints(snapshot);
    for (const FoundSignature& found : snapshot.analysis.signatures)
        if (found.partOf.empty())
            hints.addSignature(found);
    return hints.take();
}

std::vector<OutlineItem> outlineOf(const Snapshot& snapshot) {
    std::vector<OutlineItem> items;
    for (const FoundSignature& found : snapshot.analysis.signatures)
        if (const Place& place = found.declarations.front().place; snapshot.holds(place))
            items.push_back(outlineOf(found, place.span, *place.file));
    if (snapshot.analysis.input.kind == InputKind::Text && !items.empty())
        return std::move(items.front().children);
    std::ranges::stable_sort(items, {}, &OutlineItem::whole);
    return items;
}

LayoutSvg layoutSvgOf(const FoundSignature& found, const std::optional<ElementPath>& selection, double width,
                      bool isDark) {
    using namespace picture;
    Scene scene = layoutPicture(found.model(), found.remarks(), found.diagnostics, width, variablesOf(found.fit));
    std::optional<Rect> lowest;
    for (const Rect& area : selection ? scene.areasOf(*selection) : std::vector<Rect>()) {
        // A parameter is also outlined in the strip at the top.
        if (!lowest || area.y > lowest->y)
            lowest = area;
        // A scene's pen is one pixel wide.
        for (const double margin : {-1.0, 0.0, 1.0}) {
            const Point first{area.x - margin, area.y - margin}, last{area.right() + margin, area.bottom() + margin};
            scene.shapes.push_back({.kind = Shape::Kind::Line,
                                    .role = Role::Selection,
                                    .points = {first, {last.x, first.y}, last, {first.x, last.y}, first}});
        }
    }
    return {writeSvg(scene, isDark ? Theme::Dark : Theme::Light), lowest};
}

} // namespace rootsig
