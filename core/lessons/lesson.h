#pragma once

#include "core/analysis/analysis.h"
#include "core/lessons/draw_check.h"

#include <variant>

namespace rootsig {

struct LessonCheck {
    std::variant<GoalCheck, DrawCheck> question;
    /// The teacher's own words for when it fails. May be empty.
    std::string feedback = {};
};

struct LessonGoal {
    std::string text;
    std::vector<LessonCheck> checks = {};
};

/// What the learner writes.
struct Attempt {
    /// `.rootsig` text.
    std::string signature = {};
    /// C++ statements; see core/calls/draw.h.
    std::string calls = {};

    bool operator==(const Attempt&) const = default;
};

/// An attempt that looks right and is not.
struct KnownMistake {
    Attempt attempt;
    /// For the learner who makes it. May be empty.
    std::string explanation = {};
    /// That of its `LessonProgress`.
    std::string outcome = {};
};

struct LessonError {
    size_t line = 0;
    std::string message;

    /// "path:line: what is wrong".
    std::string describe(std::string_view path) const;
};

/// The text, task and hints are Markdown; goals, explanations and the title are plain text.
struct Lesson {
    /// The file's name without its extension. A course is its lessons in the order of their ids.
    std::string id;
    uint64_t format = 1;
    std::string title = {};
    std::string text = {};
    std::string task = {};
    /// HLSL, and its entry points. May be empty.
    std::string shaderSource = {};
    std::vector<std::shared_ptr<const Shader>> shaders = {};
    Attempt start = {};
    std::vector<LessonGoal> goals = {};
    std::vector<std::string> hints = {};
    /// Each meets every goal.
    std::vector<Attempt> answers = {};
    std::vector<KnownMistake> mistakes = {};
    /// The first attempt that is not judged as it should be. The lesson still opens, since a later version may judge
    /// otherwise than the one that it was written with.
    std::optional<LessonError> failedTest = {};

    bool hasCalls() const { return !start.calls.empty(); }
};

inline constexpr std::string_view lessonExtension = "lesson";

/// Reads a lesson file's bytes, and tries its start, answers and mistakes against its goals.
Result<Lesson> readLesson(std::string_view path, std::string bytes);

/// Why `readLesson` refuses the file, or its failed test.
Diagnostics problemsOfLesson(const std::string& path, std::string bytes);

struct GoalState {
    std::string text;
    bool met = false;
    /// What falls short, if it is not met.
    std::string shortfall = {};
};

struct LessonProgress {
    /// The lesson's goals, then those that go without saying: nothing is wrong with the signature, or the calls.
    std::vector<GoalState> goals;
    /// The lesson's explanation, if the attempt is one of its mistakes.
    std::string explanation = {};
    /// The same for attempts that fall short alike, and whose draws get the same resources and break the same rules.
    std::string outcome = {};

    bool isComplete() const;
};

/// For analysing the learner's signature: they hold it against the lesson's shaders.
Options optionsFor(const Lesson& lesson);

/// Judges the first signature of the learner's document, which may be half typed.
LessonProgress judgeLesson(const Lesson& lesson, const Analysis& attempt, const std::string& calls = {});
LessonProgress judgeLesson(const Lesson& lesson, const Attempt& attempt);

} // namespace rootsig
