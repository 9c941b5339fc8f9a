#include "core/lessons/lesson.h"

#include "core/diff/diff.h"

#include <algorithm>

namespace rootsig {
namespace {

const Signature& modelIn(const Analysis& analysis) {
    static const Signature none;
    return analysis.signatures.empty() ? none : analysis.signatures.front().model();
}

GoalState judgeGoal(const LessonGoal& goal, const Signature& signature) {
    for (const GoalCheck& check : goal.checks)
        if (const Result<void> outcome = applyGoalCheck(check, signature); !outcome)
            return {goal.text, false, check.feedback.empty() ? outcome.error() : check.feedback};
    return {goal.text, true};
}

GoalState judgeSignature(const Lesson& lesson, const Analysis& attempt) {
    const bool allowsWarnings = lesson.format == 1;
    GoalState state{allowsWarnings           ? "The signature has no errors"
                    : lesson.shaders.empty() ? "The signature has no errors or warnings"
                                             : "It fits the shaders, with no errors or warnings"};
    const Diagnostics problems = attempt.problems();
    auto worst = std::ranges::find(problems, Severity::Error, &Diagnostic::severity);
    if (worst == problems.end() && !allowsWarnings)
        worst = std::ranges::find(problems, Severity::Warning, &Diagnostic::severity);
    state.met = worst == problems.end();
    state.shortfall = state.met ? "" : worst->message;
    return state;
}

std::string explanationOf(const Lesson& lesson, const Signature& signature) {
    for (const KnownMistake& mistake : lesson.mistakes)
        if (!mistake.explanation.empty() &&
            diffSignatures(modelIn(analyseText(mistake.attempt.signature)), signature).isEqual())
            return mistake.explanation;
    return {};
}

} // namespace

bool LessonProgress::isComplete() const {
    return std::ranges::all_of(goals, &GoalState::met);
}

Options optionsFor(const Lesson& lesson) {
    Options options;
    if (!lesson.shaders.empty())
        options.shaders = {{.shaders = lesson.shaders, .arePartial = true}};
    return options;
}

LessonProgress judgeLesson(const Lesson& lesson, const Analysis& attempt) {
    LessonProgress progress;
    for (const LessonGoal& goal : lesson.goals)
        progress.goals.push_back(judgeGoal(goal, modelIn(attempt)));
    progress.goals.push_back(judgeSignature(lesson, attempt));
    if (!progress.isComplete())
        progress.explanation = explanationOf(lesson, modelIn(attempt));
    return progress;
}

LessonProgress judgeLesson(const Lesson& lesson, const Attempt& attempt) {
    return judgeLesson(lesson, analyseText(attempt.signature, optionsFor(lesson)));
}

} // namespace rootsig
