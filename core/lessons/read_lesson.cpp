#include "core/lessons/lesson.h"

#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/shader/shader.h"

namespace rootsig {
namespace {

constexpr std::string_view formatName = "rootsig-lesson";
constexpr uint64_t newestFormat = 2;

struct NumberedLine {
    size_t number = 0;
    std::string_view text;
};

/// From a line such as `[goal] Bind b0` up to the next of its kind.
struct Section {
    size_t line = 0;
    std::string_view name;
    std::string_view caption;
    std::vector<NumberedLine> body = {};
    /// What the `[calls]` after it holds.
    std::string calls = {};
};

bool isIgnored(std::string_view line) {
    return trimmed(line).empty() || trimmed(line).starts_with('#');
}

std::optional<Section> sectionStartedBy(const NumberedLine& line) {
    const std::string_view text = line.text;
    const size_t close = skipWhile(text, 1, isLetter);
    const bool header = text.starts_with('[') && close > 1 && text.substr(close).starts_with(']') &&
                        (close + 1 == text.size() || isBlank(text[close + 1]));
    return header ? std::optional(Section{line.number, text.substr(1, close - 1), trimmed(text.substr(close + 1))})
                  : std::nullopt;
}

/// The first section is nameless: it holds what stands before any header.
std::vector<Section> sectionsOf(std::string_view text) {
    std::vector<Section> sections{{1, {}, {}}};
    size_t number = 0;
    for (size_t begin = 0; begin < text.size(); begin = afterLineBreak(text, lineEndAt(text, begin))) {
        const NumberedLine line{++number, text.substr(begin, lineEndAt(text, begin) - begin)};
        if (std::optional<Section> section = sectionStartedBy(line))
            sections.push_back(std::move(*section));
        else
            sections.back().body.push_back(line);
    }
    return sections;
}

uint64_t formatOf(Section preamble) {
    std::erase_if(preamble.body, [](const NumberedLine& line) { return isIgnored(line.text); });
    const NumberedLine first = preamble.body.empty() ? NumberedLine{1, {}} : preamble.body.front();
    const std::string_view text = trimmed(first.text);
    const std::optional<uint64_t> version =
        text.starts_with(formatName) ? parseUnsigned(trimmed(text.substr(formatName.size()))) : std::nullopt;
    if (!version)
        throw LessonError{first.number, formatted("a lesson starts with the line '{} {}'", formatName, newestFormat)};
    if (*version == 0 || *version > newestFormat)
        throw LessonError{first.number, formatted("the lesson is in format {}, and this program reads up to format {}",
                                                  *version, newestFormat)};
    if (preamble.body.size() > 1)
        throw LessonError{preamble.body[1].number,
                          "this text belongs to no section; put a header such as [text] above it"};
    return *version;
}

/// Without blank lines around it, and with a line break after each line.
std::string contentOf(const Section& section) {
    std::string text = section.caption.empty() ? "" : printable(section.caption) + '\n';
    for (const NumberedLine& line : section.body)
        if (!text.empty() || !trimmed(line.text).empty())
            text += printable(line.text) + '\n';
    text.resize(skipBackWhile(text, text.size(), isSpace));
    if (text.empty() && section.name != "start" && section.calls.empty())
        throw LessonError{section.line, formatted("[{}] is empty", section.name)};
    return text + '\n';
}

void requireFormat2(const Lesson& lesson, size_t line, std::string_view what) {
    if (lesson.format < 2)
        throw LessonError{line, formatted("{} needs '{} 2' as the first line", what, formatName)};
}

void addFeedback(LessonGoal& goal, size_t line, std::string_view words) {
    if (goal.checks.empty() || !goal.checks.back().feedback.empty())
        throw LessonError{line, "put else, with its words on one line, below the check that it speaks for"};
    goal.checks.back().feedback = printable(words);
}

template <typename Check>
LessonCheck checkOf(Result<Check> parsed, const NumberedLine& line) {
    if (!parsed)
        throw LessonError{line.number, parsed.error()};
    return {std::move(*parsed)};
}

LessonGoal goalOf(const Lesson& lesson, const Section& section) {
    constexpr std::string_view otherwise = "else ";
    LessonGoal goal{printable(section.caption)};
    if (goal.text.empty())
        throw LessonError{section.line, "say what the goal is on this line, after [goal]"};
    for (const NumberedLine& line : section.body) {
        if (const std::string_view text = trimmed(line.text); text.starts_with(otherwise)) {
            requireFormat2(lesson, line.number, "else");
            addFeedback(goal, line.number, trimmed(text.substr(otherwise.size())));
        } else if (!isIgnored(text)) {
            goal.checks.push_back(isDrawCheck(text) ? checkOf(parseDrawCheck(text), line)
                                                    : checkOf(parseGoalCheck(text), line));
        }
    }
    if (goal.checks.empty())
        throw LessonError{section.line, "the goal has no check; add a line such as 'binds b0' below it"};
    return goal;
}

std::vector<ShaderPtr> shadersOf(const Section& section) {
    Options options;
    options.sourceReading = SourceReading::Always;
    const Analysis analysis = analyse({makeSource("lesson", contentOf(section)), InputKind::Source}, options);
    if (const auto error = std::ranges::find(analysis.diagnostics, Severity::Error, &Diagnostic::severity);
        error != analysis.diagnostics.end())
        throw LessonError{section.line, error->message};
    if (analysis.entryPoints.empty())
        throw LessonError{section.line, "the shader has no entry point; give a function an output such as SV_Target, "
                                        "or an attribute such as numthreads"};
    std::vector<ShaderPtr> shaders;
    for (const ShaderPtr& entryPoint : analysis.entryPoints) {
        Shader shader = *entryPoint;
        // There is no file to show or to fix, so problems are placed in the signature.
        shader.entryPlace = {};
        for (Resource& resource : shader.resources) {
            resource.declaration = resource.firstUse = {};
            resource.registerText.reset();
        }
        shaders.push_back(std::make_shared<const Shader>(std::move(shader)));
    }
    return shaders;
}

bool isAttempt(const Section& section) {
    return section.name == "start" || section.name == "answer" || section.name == "mistake";
}

/// Makes each `[calls]` part of the section before it.
void attachCalls(const Lesson& lesson, std::vector<Section>& sections) {
    for (size_t index = 1; index < sections.size(); ++index) {
        const Section& section = sections[index];
        if (section.name != "calls")
            continue;
        requireFormat2(lesson, section.line, "[calls]");
        if (!isAttempt(sections[index - 1]))
            throw LessonError{section.line,
                              "put [calls] straight after the start, answer or mistake that it is part of"};
        sections[index - 1].calls = contentOf(section);
    }
    std::erase_if(sections, [](const Section& section) { return section.name == "calls"; });
}

/// An answer or a mistake keeps the start's signature or calls where it has none of its own.
void completeFromStart(Attempt& attempt, const Attempt& start) {
    if (trimmed(attempt.signature).empty())
        attempt.signature = start.signature;
    if (attempt.calls.empty())
        attempt.calls = start.calls;
}

/// In format 1 the caption is part of the signature.
KnownMistake mistakeOf(const Lesson& lesson, Section section) {
    const std::string_view explanation = lesson.format == 1 ? "" : std::exchange(section.caption, {});
    return {{contentOf(section), section.calls}, printable(explanation)};
}

void setOnce(std::string& text, const Section& section) {
    if (!text.empty())
        throw LessonError{section.line, formatted("a lesson has only one [{}]", section.name)};
    text = contentOf(section);
}

constexpr std::pair<std::string_view, std::string Lesson::*> wordSections[]{
    {"title", &Lesson::title}, {"text", &Lesson::text}, {"task", &Lesson::task}};

void addSection(Lesson& lesson, const Section& section) {
    const auto isNamed = [&](const auto& entry) { return entry.first == section.name; };
    if (const auto* words = std::ranges::find_if(wordSections, isNamed); words != std::end(wordSections)) {
        setOnce(lesson.*words->second, section);
    } else if (section.name == "shader") {
        requireFormat2(lesson, section.line, "[shader]");
        setOnce(lesson.shaderSource, section);
        lesson.shaders = shadersOf(section);
    } else if (section.name == "start") {
        setOnce(lesson.start.signature, section);
        lesson.start.calls = section.calls;
    } else if (section.name == "goal") {
        lesson.goals.push_back(goalOf(lesson, section));
    } else if (section.name == "hint") {
        lesson.hints.push_back(contentOf(section));
    } else if (section.name == "answer") {
        lesson.answers.push_back({contentOf(section), section.calls});
    } else if (section.name == "mistake") {
        lesson.mistakes.push_back(mistakeOf(lesson, section));
    } else {
        throw LessonError{
            section.line,
            formatted("{} is not a section; use title, text, task, shader, start, calls, goal, hint, answer or mistake",
                      inQuotes(section.name))};
    }
}

LessonProgress tryAttempt(Lesson& lesson, const Section& section, Attempt& attempt) {
    if (!section.calls.empty() && !lesson.hasCalls())
        throw LessonError{section.line, formatted("this {} has [calls], so the start needs some too", section.name)};
    completeFromStart(attempt, lesson.start);
    LessonProgress progress = judgeLesson(lesson, attempt);
    const auto unmet = std::ranges::find(progress.goals, false, &GoalState::met);
    if (!lesson.failedTest && progress.isComplete() != (section.name == "answer"))
        lesson.failedTest = {section.line, progress.isComplete() ? formatted("this {} meets every goal", section.name)
                                                                 : formatted("this answer fails the goal {}: {}",
                                                                             inQuotes(unmet->text), unmet->shortfall)};
    return progress;
}

void tryAttempts(Lesson& lesson, std::span<const Section> sections) {
    // Set aside, so that no attempt is compared with every mistake.
    std::vector<KnownMistake> mistakes = std::exchange(lesson.mistakes, {});
    auto answer = lesson.answers.begin();
    auto mistake = mistakes.begin();
    for (const Section& section : sections) {
        if (section.name == "start") {
            tryAttempt(lesson, section, lesson.start);
        } else if (section.name == "answer") {
            tryAttempt(lesson, section, *answer++);
        } else if (section.name == "mistake") {
            if (const LessonProgress progress = tryAttempt(lesson, section, mistake->attempt); !progress.isComplete())
                mistake->outcome = progress.outcome;

            ++mistake;
        }
    }
    lesson.mistakes = std::move(mistakes);
}

Lesson lessonOf(std::string_view id, std::string_view text) {
    std::vector<Section> sections = sectionsOf(text);
    Lesson lesson{std::string(id), formatOf(sections.front())};
    attachCalls(lesson, sections);
    for (const Section& section : std::span(sections).subspan(1))
        addSection(lesson, section);
    for (const std::string_view name : {"title", "text", "task", "start", "goal"})
        if (std::ranges::count(sections, name, &Section::name) == 0)
            throw LessonError{1, formatted("the lesson has no [{}]", name)};
    lesson.title.resize(lineEndAt(lesson.title, 0));
    tryAttempts(lesson, sections);
    return lesson;
}

tl::expected<Lesson, LessonError> readDecoded(std::string_view path, const Result<DecodedText>& decoded) {
    try {
        if (!decoded)
            throw LessonError{1, decoded.error()};
        return lessonOf(stemOf(path), decoded->text);
    } catch (const LessonError& error) {
        return tl::unexpected(error);
    }
}

} // namespace

std::string LessonError::describe(std::string_view path) const {
    return formatted("{}:{}: {}", printable(path), line, message);
}

Result<Lesson> readLesson(std::string_view path, std::string bytes) {
    return readDecoded(path, decodeText(std::move(bytes))).map_error([&](const LessonError& error) {
        return error.describe(path);
    });
}

Diagnostics problemsOfLesson(const std::string& path, std::string bytes) {
    const Result<DecodedText> decoded = decodeText(std::move(bytes));
    const tl::expected<Lesson, LessonError> lesson = readDecoded(path, decoded);
    Diagnostics problems;
    const std::optional<LessonError> error = lesson ? lesson->failedTest : lesson.error();
    if (!error)
        return problems;
    const SourcePtr file = makeSource(path, decoded ? decoded->text : "");
    size_t begin = 0;
    for (size_t line = 1; line < error->line; ++line)
        begin = afterLineBreak(file->content(), lineEndAt(file->content(), begin));
    problems.add(Rule::RefusedLesson, {file, file->lineAt(begin)}, error->message);
    return problems;
}

} // namespace rootsig
