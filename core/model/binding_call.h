#pragma once

#include "core/base/source_file.h"
#include "core/model/layout.h"

namespace rootsig {

/// A command list keeps two sets of root arguments. Ray tracing uses the compute one.
enum class BindPoint : uint8_t { Graphics, Compute };

/// A call, or an indirect argument, that sets a root parameter.
struct BindingCall {
    std::string name;
    size_t parameter = 0;
    Place place;
    /// The number, if that is how the code gives the index.
    std::optional<Place> literalIndex = {};
    /// For an indirect argument, how the argument buffer is laid out, as a sentence. Empty if that is not known.
    std::string commandLayout = {};
};

/// "SetGraphicsRootDescriptorTable" and its kin.
std::string setterOf(ElementKind parameter, BindPoint bindPoint);

/// The C++ statement that gives a root parameter its argument: a command list call, or for a local signature, where
/// it has an offset, a copy into the shader record.
std::string bindingStatement(const Element& parameter, size_t index, std::optional<uint64_t> recordOffset,
                             BindPoint bindPoint);

/// How many pointers a shader follows from the root to the data behind a register of this kind of element.
unsigned indirectionsOf(ElementKind kind);

/// "constant buffer", "texture or buffer": what an element of this kind gives the shader.
std::string_view resourceNounOf(ElementKind kind);

} // namespace rootsig
