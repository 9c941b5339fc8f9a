#pragma once

#include "core/analysis/found_signature.h"
#include "core/text/source_map.h"

namespace rootsig {

/// What a tree shows of one element or range.
struct StructureRow {
    enum Column : uint8_t { IndexColumn, ElementColumn, RegistersColumn, VisibilityColumn, CostColumn, ColumnCount };

    ElementKind kind = ElementKind::RootFlags;
    std::array<std::string, ColumnCount> text = {};
    /// From the comment beside it, and the variables that it feeds.
    std::string name = {};
    /// The macro that it comes from and its file, if that is not the signature's own.
    std::string macro = {};
    std::optional<Severity> worstSeverity = {};
    std::vector<std::pair<Rule, std::string>> problems = {};
    /// Then `kind` is only a stand-in.
    bool isKindUnknown = false;

    bool operator==(const StructureRow&) const = default;
};

std::map<ElementPath, StructureRow> rowsOf(const FoundSignature& found, const Remarks& remarks);

/// What leaves the field unknown, or with none the element's fields and kind; a sentence each.
std::vector<std::string> whyUnknown(const FoundSignature& found, const ElementPath& path,
                                    std::optional<Field> field = {});

/// The segment that an element starts in; an empty one for a signature that is no text.
const Segment& segmentOf(const FoundSignature& found, const ElementPath& path);
bool isInAnotherMacro(const FoundSignature& found, const Segment& segment);

/// "Allow input assembler input layout".
std::string inWords(std::string_view keyword);

} // namespace rootsig
