#include "core/shader/source_shaders.h"

#include "core/base/format.h"
#include "core/preprocessor/include_cache.h"
#include "core/shader/source/entry_points.h"
#include "core/shader/source/interpreter.h"

namespace rootsig {
namespace {

using namespace hlsl;

struct HlslSyntax : code::SyntaxCache {};

/// What one entry point uses, by the index of the declared resource.
struct Uses {
    std::map<uint32_t, Resource> resources = {};
    uint64_t features = 0;
    bool incomplete = false;
};

void noteAccess(Resource& resource, const Access& access, bool certain) {
    if (!resource.firstUse.file || (certain && !resource.certain))
        resource.firstUse = access.token->place();
    resource.certain |= certain;
    if (!certain)
        return;
    resource.hasCounter |= access.usesCounter;
    resource.usage->include(
        {resource.bytes ? access.dwordsRead : 0, access.dynamicallyIndexed, access.dimensionsQueried});
}

Uses usesOf(const EntryPoint& entry, Interpreter& interpreter) {
    std::vector<Symbol*> functions{entry.function};
    if (entry.patchConstants)
        functions.push_back(entry.patchConstants);
    const auto accesses = interpreter.run(functions);
    if (!accesses)
        return {.incomplete = true};
    Uses uses;
    for (const auto& [access, certain] : *accesses) {
        if (access.resource >= samplerHeap) {
            uses.features |= !certain                         ? 0
                             : access.resource == samplerHeap ? feature::samplerHeap
                                                              : feature::resourceHeap;
            continue;
        }
        if (access.resource >= interpreter.program().resources().size())
            continue;
        const DeclaredResource& declared = interpreter.program().resources()[access.resource];
        const auto [known, isNew] = uses.resources.try_emplace(access.resource, declared.resource);
        if (isNew) {
            known->second.certain = false;
            known->second.usage = Usage{};
            known->second.id = access.resource;
        }
        noteAccess(known->second, access, certain && declared.certain);
    }
    return uses;
}

/// As DXC does: in order of declaration, each in the first gap that is wide enough among the resources that it keeps.
void allocateRegisters(std::vector<Resource>& resources, const std::vector<DeclaredResource>& declared) {
    struct Space {
        /// From the first register of each to one past its last.
        std::map<uint64_t, uint64_t> taken;
        /// All below it is taken.
        uint64_t firstFree = 0;
        /// The lowest register whose owner may be dropped.
        uint64_t firstUnsure = UINT64_MAX;
    };
    std::map<std::pair<RegisterClass, uint32_t>, Space> spaces;
    const auto take = [&](const Resource& resource) {
        Space& space = spaces[{resource.registerClass, resource.space}];
        space.taken[resource.first] = std::max(space.taken[resource.first], uint64_t{resource.first} + resource.count);
        if (!resource.certain)
            space.firstUnsure = std::min<uint64_t>(space.firstUnsure, resource.first);
    };
    for (const Resource& resource : resources)
        if (declared[resource.id].hasRegister)
            take(resource);
    for (const bool isUnbounded : {false, true}) {
        for (Resource& resource : resources) {
            if (declared[resource.id].hasRegister || (resource.count == unbounded) != isUnbounded)
                continue;
            Space& space = spaces[{resource.registerClass, resource.space}];
            uint64_t first = space.firstFree;
            for (auto next = space.taken.lower_bound(first);
                 next != space.taken.end() && next->first < first + resource.count; ++next)
                first = std::max(first, next->second);
            if (resource.count == 1)
                space.firstFree = first;
            resource.first = static_cast<uint32_t>(std::min<uint64_t>(first, lastRegister));
            resource.certain &= first < space.firstUnsure;
            take(resource);
        }
    }
}

void sortAsCompiled(std::vector<Resource>& resources) {
    std::ranges::stable_sort(resources, {}, [](const Resource& resource) {
        constexpr RegisterClass order[]{RegisterClass::Cbv, RegisterClass::Sampler, RegisterClass::Srv,
                                        RegisterClass::Uav};
        return std::ranges::find(order, resource.registerClass) - std::begin(order);
    });
}

Shader shaderOf(const EntryPoint& entry, Interpreter& interpreter, Shader shader, bool isPartial) {
    Uses uses = usesOf(entry, interpreter);
    shader.entry = entry.function->declaration->text();
    shader.path = formatted("{}({})", shader.path, shader.entry);
    shader.entryPlace = entry.function->declaration->name->place();
    shader.stage = entry.stage;
    shader.features = uses.features;
    shader.incomplete = uses.incomplete;
    if (entry.stage == Stage::Vertex)
        shader.vertexInputs = entry.vertexInputs;
    for (auto& [index, resource] : uses.resources)
        shader.resources.push_back(std::move(resource));
    for (Resource& resource : shader.resources)
        resource.certain &= !isPartial || interpreter.program().resources()[resource.id].hasRegister;
    allocateRegisters(shader.resources, interpreter.program().resources());
    sortAsCompiled(shader.resources);
    return shader;
}

Shader libraryOf(std::span<const EntryPoint> entries, Interpreter& interpreter, Shader library) {
    library.stage = Stage::Library;
    library.entryPlace = entries.front().function->declaration->name->place();
    std::vector<Uses> uses;
    std::map<uint32_t, Resource> all;
    for (const EntryPoint& entry : entries) {
        library.incomplete |= uses.emplace_back(usesOf(entry, interpreter)).incomplete;
        for (const auto& [index, resource] : uses.back().resources) {
            Resource& shared = all.try_emplace(index, resource).first->second;
            shared.certain |= resource.certain;
            shared.hasCounter |= resource.hasCounter;
            shared.usage->include(*resource.usage);
            // The linker gives it one.
            if (!interpreter.program().resources()[index].hasRegister)
                shared.first = lastRegister;
        }
    }
    for (auto& [index, resource] : all)
        library.resources.push_back(std::move(resource));
    sortAsCompiled(library.resources);
    std::map<uint32_t, size_t> positions;
    for (const Resource& resource : library.resources)
        positions.emplace(resource.id, positions.size());
    for (size_t index = 0; index < entries.size(); ++index) {
        const code::Declaration& function = *entries[index].function->declaration;
        Export& exported = library.exports.emplace_back();
        exported.name = exported.mangledName = function.text();
        exported.stage = function.attribute("shader") ? entries[index].stage : Stage::Library;
        library.features |= exported.features = uses[index].features;
        for (const auto& [declared, resource] : uses[index].resources) {
            exported.resources.push_back(positions[declared]);
            exported.usage[positions[declared]] = *resource.usage;
        }
    }
    return library;
}

bool needsLibrary(const EntryPoint& entry) {
    return entry.isExported && (entry.stage == Stage::Unknown || entry.stage == Stage::Node ||
                                (entry.stage >= Stage::RayGeneration && entry.stage <= Stage::Callable));
}

std::unordered_set<std::string_view> namesCalledIn(const Program& program) {
    std::unordered_set<std::string_view> names{""};
    for (const Symbol* function : program.functions()) {
        const code::Tokens body = function->declaration->body;
        for (size_t index = 1; index < body.size(); ++index)
            if (body[index].is("("))
                names.insert(body[index - 1].text);
    }
    return names;
}

/// Rules out most functions of includes, without working out their types.
bool mayBeEntryPoint(const code::Declaration& function, const std::string& path) {
    return !function.attributes.empty() || function.has("export") || function.text() == "main" ||
           (*function.name->file)->path() == path;
}

std::string_view profilePrefixOf(Stage stage) {
    constexpr std::string_view prefixes[]{"ps", "vs", "gs", "hs", "ds", "cs"};
    return stage <= Stage::Compute ? prefixes[static_cast<size_t>(stage)] : "";
}

} // namespace

std::vector<Shader> readSourceShaders(const ExpandedCode& code, IncludeCache& includes, const std::string& path,
                                      const ShaderTarget& target) {
    Interpreter interpreter(code, includes.shared<HlslSyntax>(), profilePrefixOf(target.stage));
    const Shader blank{.path = path, .major = target.major, .minor = target.minor, .isDxil = true};
    std::unordered_set<std::string_view> called;
    const auto standsAlone = [&](const code::Declaration& function) {
        if ((*function.name->file)->path() != path)
            return false;
        if (called.empty())
            called = namesCalledIn(interpreter.program());
        return !called.contains(function.text());
    };
    std::vector<Shader> shaders;
    std::vector<EntryPoint> exports;
    // A copy, since running code declares the members of its types.
    for (Symbol* function : std::vector(interpreter.program().functions())) {
        const std::string_view name = function->declaration->text();
        if (!target.entry.empty() && name != target.entry)
            continue;
        if (name != target.entry && !mayBeEntryPoint(*function->declaration, path))
            continue;
        EntryPoint entry = describeEntryPoint(*function, interpreter.program());
        const bool hasTarget = target.stage != Stage::Unknown && target.stage != Stage::Library;
        if (target.stage == Stage::Library ? entry.isExported : needsLibrary(entry)) {
            exports.push_back(std::move(entry));
        } else if (target.stage != Stage::Library && (entry.isEvident || name == target.entry || name == "main" ||
                                                      (entry.isPlausible && standsAlone(*function->declaration)))) {
            // A profile says nothing of the entry points that it is not for.
            if (hasTarget && (name == target.entry || entry.stage == Stage::Unknown))
                entry.stage = target.stage;
            shaders.push_back(shaderOf(entry, interpreter, blank, target.isPartial));
        }
    }
    if (!exports.empty())
        shaders.push_back(libraryOf(exports, interpreter, blank));
    return shaders;
}

} // namespace rootsig
