#include "core/lessons/lesson.h"
#include "tests/fuzz/exercise.h"

void rootsig::fuzz::tryInput(const std::string& bytes) {
    const Result<Lesson> lesson = readLesson("input", bytes);
    require(lesson ? !judgeLesson(*lesson, lesson->start).isComplete() : lesson.error().starts_with("input:"));
}
