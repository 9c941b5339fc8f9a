#include "core/lessons/lesson.h"

#include "core/base/format.h"
#include "core/calls/draw.h"
#include "core/diff/diff.h"

#include <algorithm>

namespace rootsig {
namespace {

const Signature& modelIn(const Analysis& analysis) {
    static const Signature none;
    return analysis.signatures.empty() ? none : analysis.signatures.front().model();
}

GoalState judgeGoal(const LessonGoal& goal, const Signature& signature, const Draw& draw) {
    for (const auto& [question, feedback] : goal.checks) {
        const auto* ofSignature = std::get_if<GoalCheck>(&question);
        const Result<void> met =
            ofSignature ? applyGoalCheck(*ofSignature, signature) : applyDrawCheck(std::get<DrawCheck>(question), draw);
        if (!met)
            return {goal.text, false, feedback.empty() ? met.error() : feedback};
    }
    return {goal.text, true};
}

GoalState judgeProblems(std::string text, const Diagnostics& problems, bool allowsWarnings) {
    auto worst = std::ranges::find(problems, Severity::Error, &Diagnostic::severity);
    if (worst == problems.end() && !allowsWarnings)
        worst = std::ranges::find(problems, Severity::Warning, &Diagnostic::severity);
    return {std::move(text), worst == problems.end(), worst == problems.end() ? "" : worst->message};
}

GoalState judgeSignature(const Lesson& lesson, const Analysis& attempt) {
    const bool allowsWarnings = lesson.format == 1;
    return judgeProblems(allowsWarnings           ? "The signature has no errors"
                         : lesson.shaders.empty() ? "The signature has no errors or warnings"
                                                  : "The signature is sound, and fits the shaders",
                         attempt.problems(), allowsWarnings);
}

std::string outcomeOf(std::span<const GoalState> goals, const Draw& draw) {
    std::string outcome;
    for (const GoalState& goal : goals)
        outcome += goal.shortfall + '\n';
    for (const DrawStep* launch : draw.launches())
        for (const Delivery& delivery : launch->deliveries)
            outcome += formatted("{}={}\n", delivery.variable, delivery.resource);
    for (const Diagnostic& problem : draw.problems)
        outcome += formatted("{}\n", specOf(problem.rule).id);
    return outcome;
}

std::string explanationOf(const Lesson& lesson, const Signature& signature, const std::string& outcome) {
    for (const KnownMistake& mistake : lesson.mistakes)
        if (!mistake.explanation.empty() && mistake.outcome == outcome &&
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

LessonProgress judgeLesson(const Lesson& lesson, const Analysis& attempt, const std::string& calls) {
    const Signature& signature = modelIn(attempt);
    const Draw draw = lesson.hasCalls() ? runDraw(signature, lesson.shaders, makeSource("calls.cpp", calls)) : Draw();
    LessonProgress progress;
    for (const LessonGoal& goal : lesson.goals)
        progress.goals.push_back(judgeGoal(goal, signature, draw));
    progress.outcome = outcomeOf(progress.goals, draw);
    progress.goals.push_back(judgeSignature(lesson, attempt));
    if (lesson.hasCalls())
        progress.goals.push_back(judgeProblems("The calls break no rule", draw.problems, false));
    if (!progress.isComplete())
        progress.explanation = explanationOf(lesson, signature, progress.outcome);
    return progress;
}

LessonProgress judgeLesson(const Lesson& lesson, const Attempt& attempt) {
    return judgeLesson(lesson, analyseText(attempt.signature, optionsFor(lesson)), attempt.calls);
}

} // namespace rootsig
