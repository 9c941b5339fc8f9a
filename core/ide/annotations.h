#pragma once

#include "core/ide/snapshot.h"
#include "core/picture/scene.h"

/// What an editor shows of signatures in and beside their text.
namespace rootsig {

struct InlayHint {
    size_t offset = 0;
    std::string label;
    /// It stands before what it speaks of, not after.
    bool leads = false;
};

/// Root indices, table offsets and costs, and what each call sets, in the order of the text. Text that means different
/// things to the signatures that share it gets none.
std::vector<InlayHint> inlayHintsOf(const Snapshot& snapshot);

/// A signature, an element or a range.
struct OutlineItem {
    std::string name;
    std::string detail;
    Span whole;
    /// Within `whole`.
    Span label;
    bool isSignature = false;
    std::vector<OutlineItem> children = {};
};

/// The signatures that are written in the document itself; if it is one as a whole, its elements.
std::vector<OutlineItem> outlineOf(const Snapshot& snapshot);

struct LayoutSvg {
    std::string text;
    /// Where the selected element is outlined.
    std::optional<picture::Rect> selection;
};

LayoutSvg layoutSvgOf(const FoundSignature& found, const std::optional<ElementPath>& selection, double width,
                      bool isDark);

} // namespace rootsig
