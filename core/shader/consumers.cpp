#include "core/shader/consumers.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/strings.h"

namespace rootsig {

std::string Consumer::title() const {
    const std::string file = printable(fileNameOf(shader->path));
    return function ? formatted("{} in {}", inQuotes(function->name), file)
                    : formatted("{} shader {}", nameOf(stage), file);
}

std::vector<Consumer> consumersOf(Shaders shaders) {
    std::vector<Consumer> consumers;
    for (const ShaderPtr& shader : shaders) {
        if (shader->exports.empty()) {
            consumers.push_back({shader.get(), nullptr, shader->stage, shader->features});
            for (const Resource& resource : shader->resources)
                consumers.back().demands.push_back({&resource, resource.usage});
        }
        for (const Export& function : shader->exports) {
            consumers.push_back({shader.get(), &function, function.stage, function.features});
            for (const size_t index : function.resources) {
                const Resource& resource = shader->resources[index];
                const auto own = function.usage.find(index);
                consumers.back().demands.push_back(
                    {&resource, own == function.usage.end() ? resource.usage : own->second});
            }
        }
    }
    return consumers;
}

uint32_t rootFlagsNeededBy(const Consumer& consumer) {
    return (consumer.shader->vertexInputs.empty() ? 0 : rootFlag::inputLayout) |
           ((consumer.features & feature::resourceHeap) == 0 ? 0 : rootFlag::resourceHeapIndexed) |
           ((consumer.features & feature::samplerHeap) == 0 ? 0 : rootFlag::samplerHeapIndexed);
}

const Supplier* LibrarySuppliers::supplierAt(const Shader& shader, std::optional<size_t> subobject) {
    if (!subobject || !shader.subobjects[*subobject].signature)
        return nullptr;
    const Subobject& source = shader.subobjects[*subobject];
    const auto [entry, isNew] = single_.try_emplace(&source);
    if (isNew)
        entry->second = {&*source.signature, source.name, RegisterMap(bindingsOf(*source.signature))};
    return &entry->second;
}

const Supplier* LibrarySuppliers::globalOf(const Consumer& consumer) {
    return consumer.function ? supplierAt(*consumer.shader, consumer.function->globalSignature) : nullptr;
}

const Supplier* LibrarySuppliers::localOf(const Consumer& consumer) {
    if (!consumer.function)
        return nullptr;
    if (consumer.stage != Stage::Library)
        return supplierAt(*consumer.shader, consumer.function->localSignature);
    const auto [entry, isNew] = allLocal_.try_emplace(consumer.shader);
    if (isNew)
        for (const Subobject& subobject : consumer.shader->subobjects)
            if (subobject.kind == SubobjectKind::LocalSignature && subobject.signature)
                for (const Binding& binding : bindingsOf(*subobject.signature))
                    entry->second.registers.add(binding);
    return &entry->second;
}

} // namespace rootsig
