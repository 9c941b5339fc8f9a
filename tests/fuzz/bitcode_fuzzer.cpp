#include "core/shader/parts.h"
#include "tests/fuzz/exercise.h"

void rootsig::fuzz::tryInput(const std::string& bytes) {
    Shader shader;
    try {
        readDxilProgram(bytes, {0, bytes.size()}, true, shader);
        readDxilProgram(bytes, {0, bytes.size()}, false, shader);
        readDxilNames(bytes, {0, bytes.size()}, shader);
    } catch (const BlobError& error) {
        require(error.span.begin <= error.span.end && error.span.end <= bytes.size());
    }
}
