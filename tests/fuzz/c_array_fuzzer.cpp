#include "core/binary/c_array.h"
#include "core/output/report.h"
#include "tests/fuzz/exercise.h"

void rootsig::fuzz::tryInput(const std::string& bytes) {
    Diagnostics diagnostics;
    for (const CArray& array : findContainerArrays(makeSource("input", bytes), diagnostics)) {
        const auto again = findContainerArrays(makeSource("again", writeCArray(array.bytes, "name")), diagnostics);
        require(again.size() == 1 && again.front().bytes == array.bytes);
    }
    require(reportAsText(diagnostics.all()).empty() == diagnostics.all().empty());
}
