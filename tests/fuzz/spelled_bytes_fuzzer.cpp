#include "core/binary/container.h"
#include "core/binary/pack.h"
#include "core/binary/spelled_bytes.h"
#include "tests/fuzz/exercise.h"

void rootsig::fuzz::tryInput(const std::string& bytes) {
    const std::optional<SpelledBytes> spelled = readSpelledBytes(bytes);
    if (!spelled || !holdsContainer(spelled->bytes))
        return;
    require(spelled->isBlob);
    const std::optional<SpelledBytes> again = readSpelledBytes(toHex(spelled->bytes, " "));
    require(again && again->problem.empty() && again->bytes == spelled->bytes);
}
