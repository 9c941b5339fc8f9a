#include "core/binary/container.h"
#include "tests/fuzz/exercise.h"

void rootsig::fuzz::tryInput(const std::string& bytes) {
    // No mutation keeps a digest valid, and nothing is done with a container whose digest is wrong.
    std::string blob = bytes;
    if (blob.starts_with(containerMagic) && blob.size() > digestSpan.end && blob[digestSpan.begin] % 4 != 0)
        blob.replace(digestSpan.begin, digestSpan.size(), digestSpan.size(), '\0');
    readAs(InputKind::Binary, blob);
}
