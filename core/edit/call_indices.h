#pragma once

#include "core/analysis/analysis.h"
#include "core/base/text_edit.h"

namespace rootsig {

/// What a gesture means for the calls that set a signature's parameters.
class CallRenumbering {
public:
    /// `after` is what the gesture has made of the signature `found`, which is one of the analysis.
    CallRenumbering(const Analysis& analysis, const FoundSignature& found, const Gesture& gesture,
                    const Signature& after);

    /// For the literal indices, against the files as the analysis has them.
    const std::vector<FileEdits>& edits() const { return edits_; }
    /// What those do, and which calls are still wrong in `after`, the signature with all edits made. A sentence each.
    std::vector<std::string> cautions(const FoundSignature& after) const;
    size_t count() const { return count_; }

private:
    std::vector<FileEdits> edits_;
    size_t count_ = 0;
    /// The others that need a change, each with its new index; none if its parameter goes.
    std::vector<std::pair<BindingCall, std::optional<size_t>>> left_;
};

} // namespace rootsig
