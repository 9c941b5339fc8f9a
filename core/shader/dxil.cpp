#include "core/shader/dxil_members.h"
#include "core/shader/dxil_usage.h"
#include "core/shader/parts.h"

namespace rootsig {
namespace {

/// A record of `!dx.resources`.
struct Declared {
    Resource resource;
    std::optional<uint64_t> global;
};

Declared readRecord(const LlvmModule& module, const LlvmModule::Metadata& record, RegisterClass registerClass,
                    MemberReader& members) {
    enum : uint8_t { id, symbol, name, space, first, count, shapeOrSize, coherent, counter };
    const auto number = [&](size_t index) { return module.number(record, index).value_or(0); };
    const LlvmModule::Metadata& variable = module.operand(record, symbol);
    Resource resource{module.operand(record, name).text,
                      registerClass,
                      ResourceShape::Sampler,
                      number(space),
                      number(first),
                      number(count)};
    resource.id = number(id);
    resource.hasCounter = registerClass == RegisterClass::Uav && number(counter) != 0;
    if (registerClass == RegisterClass::Cbv) {
        resource.shape = ResourceShape::ConstantBuffer;
        resource.bytes = module.number(record, shapeOrSize);
        resource.arrayFree = variable.value && !module.type(variable.type).hasArray;
    } else if (registerClass == RegisterClass::Sampler) {
        constexpr uint32_t comparisonKind = 1;
        resource.compares = number(shapeOrSize) == comparisonKind;
    } else {
        resource.shape = shapeNumbered(number(shapeOrSize));
    }
    if (variable.value &&
        (resource.shape == ResourceShape::ConstantBuffer || resource.shape == ResourceShape::TextureBuffer))
        resource.members = members.membersOf(variable.type, resource.name);
    return {std::move(resource), variable.value ? std::optional(module.baseOf(*variable.value)) : std::nullopt};
}

std::vector<Declared> readDeclarations(LlvmModule& module) {
    std::vector<Declared> declarations;
    MemberReader members(module);
    const LlvmModule::Metadata& lists = module.operand(module.namedNode("dx.resources"), 0);
    for (const RegisterClass registerClass :
         {RegisterClass::Srv, RegisterClass::Uav, RegisterClass::Cbv, RegisterClass::Sampler}) {
        const LlvmModule::Metadata& list = module.operand(lists, static_cast<size_t>(registerClass));
        for (size_t index = 0; index < list.operands.size(); ++index) {
            declarations.push_back(readRecord(module, module.operand(list, index), registerClass, members));
            module.stream().spend(declarations.back().resource.name.size() + 1);
        }
    }
    return declarations;
}

/// Adds the declarations to the resources that they describe.
ResourceIndex merge(std::vector<Declared> declarations, Shader& shader) {
    // The resources of a library may share registers, and only there does the container give their numbers.
    const auto keyOf = [&](const Resource& resource) {
        return shader.stage == Stage::Library ? std::tuple(resource.registerClass, 0U, resource.id)
                                              : std::tuple(resource.registerClass, resource.space, resource.first);
    };
    std::map<std::tuple<RegisterClass, uint32_t, uint32_t>, size_t> known;
    for (size_t at = 0; at < shader.resources.size(); ++at)
        known.emplace(keyOf(shader.resources[at]), at);
    ResourceIndex index;
    for (auto& [declared, global] : declarations) {
        const auto found = known.find(keyOf(declared));
        if (found == known.end())
            continue;
        Resource& resource = shader.resources[found->second];
        if (resource.name.empty())
            resource.name = std::move(declared.name);
        if (declared.shape != ResourceShape::Unknown)
            resource.shape = declared.shape;
        resource.compares |= declared.compares;
        if (resource.members.empty())
            resource.members = std::move(declared.members);
        if (!resource.bytes) {
            resource.bytes = declared.bytes;
            resource.arrayFree = declared.arrayFree;
        }
        index.byId[{resource.registerClass, declared.id}] = found->second;
        index.bySpaceAndRegister[{resource.registerClass, resource.space, resource.first}] = found->second;
        // Outside libraries the symbol is an undefined value, which resources of one type share.
        if (global && shader.stage == Stage::Library)
            index.byGlobal[*global] = found->second;
    }
    return index;
}

} // namespace

void readDxilProgram(std::string_view blob, Span bitcode, bool declares, Shader& shader) {
    LlvmModule module(blob, bitcode);
    std::vector<Declared> declarations = readDeclarations(module);
    if (declares)
        for (const Declared& declared : declarations)
            shader.resources.push_back(declared.resource);
    traceUsage(module, merge(std::move(declarations), shader), shader);
}

void readDxilNames(std::string_view blob, Span bitcode, Shader& shader) {
    LlvmModule module(blob, bitcode);
    merge(readDeclarations(module), shader);
}

} // namespace rootsig
