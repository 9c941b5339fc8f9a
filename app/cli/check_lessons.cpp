#include "app/cli/check_lessons.h"

#include "app/cli/console.h"
#include "core/analysis/file_names.h"
#include "core/base/files.h"
#include "core/lessons/lesson.h"

namespace rootsig::cli {
namespace {

bool isLesson(std::string_view path) {
    return extensionOf(path) == lessonExtension;
}

FileSummary checkLesson(const std::string& path) {
    Result<std::string> bytes = readFile(path);
    if (!bytes)
        return {path, bytes.error()};
    return {path, {}, {}, problemsOfLesson(path, std::move(*bytes)).all()};
}

} // namespace

std::vector<FileSummary> checkLessons(std::vector<std::string>& operands) {
    std::vector<FileSummary> lessons;
    // A folder that cannot be listed is reported by the search for signatures.
    for (const Target& target : expandFolders(operands, isLesson).value_or(std::vector<Target>())) {
        if (!isLesson(target.path))
            continue;
        lessons.push_back(checkLesson(target.path));
        std::erase(operands, target.path);
    }
    // A folder of lessons alone is not worth a word about its lack of signatures.
    std::erase_if(operands, [&](const std::string& operand) {
        const auto holdsNone = [](const std::vector<Target>& targets) { return targets.empty(); };
        return !lessons.empty() && expandFolders({operand}, mayHoldSignatures).map(holdsNone).value_or(false);
    });
    return lessons;
}

} // namespace rootsig::cli
