#pragma once

#include "core/analysis/analysis.h"
#include "core/base/text_edit.h"
#include "core/model/steps.h"

namespace rootsig {

/// The edits that carry out a gesture, in a file that may be an include. Others are of C++, or of a new signature.
struct Plan : FileEdits {
    /// The other signatures of the analysed file that the edits would change too.
    std::vector<std::string> alsoChanges = {};
    /// The analysis of the edited text, and the signature's index in it.
    std::shared_ptr<const Analysis> after = {};
    size_t signature = 0;
    /// The gesture's, as a path in that signature.
    std::optional<ElementPath> selection = {};
    /// How many binding calls get another root index.
    size_t renumberedCalls = 0;

    std::string editedText() const { return applyEdits(file->content(), edits); }
};

/// The signatures that -E names, or with no name all of them. Says why if the name names nothing.
Result<std::vector<const FoundSignature*>> signaturesToEdit(const Analysis& analysis, std::string_view name);

/// The analysis with its file, or one of its includes, replaced. `macro` stays a signature whatever it looks like now.
Analysis reanalyse(const Analysis& analysis, const SourcePtr& file, const SourcePtr& edited,
                   const std::string& macro = {});

/// What becomes of the literal indices in binding calls when their parameters move.
enum class CallIndices : bool { Stay, Follow };

/// Confirms each step by parsing again. Refuses, with the reason, what would not give the intended signature.
Result<Plan> planGesture(const Analysis& analysis, size_t signature, const Gesture& gesture,
                         CallIndices calls = CallIndices::Follow);

/// For a gesture of `EditCode` steps alone, in the order of the analysed file and of each include. The plan's signature
/// is the first that it adds.
Result<Plan> planCodeEdits(const Analysis& analysis, const Gesture& gesture);

/// The signature of `after` that a signature of `before` has become.
std::optional<size_t> followSignature(const Analysis& before, size_t signature, const Analysis& after);

} // namespace rootsig
