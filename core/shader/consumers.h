#pragma once

#include "core/model/register_map.h"
#include "core/shader/shader.h"

namespace rootsig {

/// A resource as one consumer uses it.
struct Demand {
    const Resource* resource = nullptr;
    std::optional<Usage> usage;
};

/// What a signature has to satisfy as a whole: a shader, or one export of a library.
struct Consumer {
    const Shader* shader;
    const Export* function;
    Stage stage;
    uint64_t features;
    std::vector<Demand> demands = {};

    /// "pixel shader scene.cso", "'Hit' in library.cso".
    std::string title() const;
};

/// The result points into the shaders.
std::vector<Consumer> consumersOf(Shaders shaders);

/// The root flags without which the consumer cannot run.
uint32_t rootFlagsNeededBy(const Consumer& consumer);

/// A signature, ready for look-ups.
struct Supplier {
    /// Null for all the local signatures of a library at once.
    const Signature* signature = nullptr;
    std::string_view name;
    RegisterMap registers;
};

/// The signatures that libraries associate with their exports, each indexed once.
class LibrarySuppliers {
public:
    const Supplier* globalOf(const Consumer& consumer);
    /// A function that is no entry point runs under its caller's, which may be any.
    const Supplier* localOf(const Consumer& consumer);

private:
    const Supplier* supplierAt(const Shader& shader, std::optional<size_t> subobject);

    std::map<const Subobject*, Supplier> single_;
    std::map<const Shader*, Supplier> allLocal_;
};

} // namespace rootsig
