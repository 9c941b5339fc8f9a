#include "tests/fuzz/exercise.h"

void rootsig::fuzz::tryInput(const std::string& bytes) {
    readAs(InputKind::Cpp, bytes);
}
