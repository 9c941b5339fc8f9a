#include "core/binary/c_array.h"
#include "core/binary/c_array_patch.h"
#include "core/output/report.h"
#include "tests/fuzz/exercise.h"

void rootsig::fuzz::tryInput(const std::string& bytes) {
    Diagnostics diagnostics;
    for (const CArray& array : findContainerArrays(makeSource("input", bytes), diagnostics)) {
        const auto again = findContainerArrays(makeSource("again", writeCArray(array.bytes, "name")), diagnostics);
        require(again.size() == 1 && again.front().bytes == array.bytes);
    }
    const SourcePtr header = makeSource("input", bytes);
    Diagnostics ignored;
    const std::vector<CArray> before = findContainerArrays(header, ignored);
    if (!before.empty()) {
        const size_t chosen = bytes.size() % before.size();
        std::string other = before[chosen].bytes;
        other.resize(8 + bytes.size() % 50 * 4, 'x');
        if (const Result<std::string> text = withArrayReplaced(header, chosen, other)) {
            const std::vector<CArray> after = findContainerArrays(makeSource("again", *text), ignored);
            require(after.size() == before.size());
            for (size_t index = 0; index < after.size(); ++index)
                require(after[index].bytes == (index == chosen ? other : before[index].bytes));
        }
    }
    require(reportAsText(diagnostics.all()).empty() == diagnostics.all().empty());
}
