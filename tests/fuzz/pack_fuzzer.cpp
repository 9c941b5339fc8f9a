#include "core/binary/container.h"
#include "core/binary/pack.h"
#include "tests/fuzz/exercise.h"

void rootsig::fuzz::tryInput(const std::string& bytes) {
    std::optional<uint64_t> last;
    scanBytes(bytes, [&](uint64_t offset, std::string_view container) {
        require(container.starts_with(containerMagic) && std::string_view(bytes).substr(offset).starts_with(container));
        require(!last || offset > *last);
        require(containerAt(bytes, offset).has_value());
        last = offset;
        return true;
    });
    require(holdsContainer(bytes) == last.has_value());
    readAs(InputKind::Binary, bytes);
}
