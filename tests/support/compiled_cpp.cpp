#include "tests/support/compiled_cpp.h"

#include "core/base/format.h"

namespace rootsig::test {
namespace {

/// vkd3d's own headers clash with Microsoft's, and its methods have the Windows calling convention.
constexpr std::string_view serializer = R"(
#include <cstdio>
struct Blob;
#ifdef __x86_64__
#define METHOD __attribute__((ms_abi))
#else
#define METHOD
#endif
struct BlobMethods {
    void* unknown[3];
    unsigned char* (METHOD* data)(Blob*);
    size_t (METHOD* size)(Blob*);
};
struct Blob { const BlobMethods* methods; };
extern "C" int vkd3d_serialize_versioned_root_signature(const D3D12_VERSIONED_ROOT_SIGNATURE_DESC*, Blob**, Blob**);

static void print(const D3D12_VERSIONED_ROOT_SIGNATURE_DESC& description) {
    Blob* blob = nullptr;
    if (vkd3d_serialize_versioned_root_signature(&description, &blob, nullptr) == 0)
        for (size_t at = 0; at < blob->methods->size(blob); ++at)
            std::printf("%02x", blob->methods->data(blob)[at]);
    std::printf("\n");
}
)";

} // namespace

QByteArrayList serializedBy(const Folder& folder, const std::string& includes, const std::string& functions,
                            const std::string& calls, const QString& options) {
    folder.write("main.cpp", formatted("{}{}{}int main() {{\n{}}}\n", includes, serializer, functions, calls));
    const QString rest = " -isystem /usr/include/directx -isystem /usr/include/wsl/stubs main.cpp -lvkd3d -o main";
    const Run built = runProgram("c++", (options + rest).split(' '), folder.path());
    if (built.status != 0)
        return {built.err};
    return runProgram(qt(folder.path("main")), {}, folder.path()).out.chopped(1).split('\n');
}

} // namespace rootsig::test
