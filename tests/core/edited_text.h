#pragma once

#include "core/edit/plan.h"
#include "tests/support/checks.h"

namespace rootsig::test {

/// A bare file or HLSL, as its content says.
inline Analysis analyseSnippet(const std::string& text) {
    return analyseAs("snippet", text);
}

/// The file after the gesture, or "refused: " and the reason.
inline QString editedText(const Analysis& analysis, const Result<Gesture>& gesture, size_t signature = 0) {
    const Result<Plan> plan = gesture.and_then([&](const Gesture& it) { return planGesture(analysis, signature, it); });
    if (!plan)
        return "refused: " + qt(plan.error());
    return plan->file ? qt(plan->editedText()) : qt(analysis.input.file->content());
}

} // namespace rootsig::test
