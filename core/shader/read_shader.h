#pragma once

#include "core/binary/container.h"
#include "core/shader/shader.h"

namespace rootsig {

/// How much of a container is read beside its RTS0 part.
enum class ShaderDepth : uint8_t {
    /// Only the table that holds a library's signatures.
    Subobjects,
    /// Every part, but no bitcode.
    Tables,
    Everything,
};

struct ShaderReading {
    Shader shader;
    /// The container holds a program or its bindings, not just a signature.
    bool isShader = false;
    /// At most one for each part.
    std::vector<BlobError> errors = {};
};

/// Reads each part as far as it can be. The signatures are left to the caller.
ShaderReading readShader(std::string_view blob, const Container& container, ShaderDepth depth,
                         ByteFields* fields = nullptr);

/// What PIX and crash dumps know a shader by. Each is empty if its part is missing or damaged.
struct ShaderIdentity {
    /// In hex.
    std::string hash;
    /// The file of its debug information.
    std::string debugName;
};

ShaderIdentity identityOf(std::string_view blob, const Container& container);

/// What a part with this name holds, in a few words.
std::string_view describePart(std::string_view name);

} // namespace rootsig
