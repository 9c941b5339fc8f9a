#include "app/cli/check_lessons.h"

#include "app/cli/console.h"
#include "core/base/files.h"
#include "core/lessons/lesson.h"

#include <algorithm>

namespace rootsig::cli {
namespace {

bool isLesson(std::string_view path) {
    return extensionOf(path) == lessonExtension;
}

Status checkLesson(const std::string& path) {
    Result<std::string> bytes = readFile(path);
    if (!bytes)
        return trouble(bytes.error());
    const Result<Lesson> lesson = readLesson(path, std::move(*bytes));
    if (lesson)
        return Status::Success;
    say(lesson.error() + '\n');
    return Status::InputErrors;
}

} // namespace

Status checkLessons(std::vector<std::string>& operands) {
    Status status = Status::Success;
    // A folder that cannot be listed is reported by the search for signatures.
    for (const Target& target : expandFolders(operands, isLesson).value_or(std::vector<Target>())) {
        if (!isLesson(target.path))
            continue;
        status = std::max(status, checkLesson(target.path));
        std::erase(operands, target.path);
    }
    return status;
}

} // namespace rootsig::cli
