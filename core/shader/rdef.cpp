#include "core/shader/parts.h"

#include "core/base/format.h"
#include "core/base/interval_map.h"

namespace rootsig {
namespace {

struct BufferLayout {
    uint32_t bytes = 0;
    bool arrayFree = true;
    std::vector<BufferMember> members = {};
};

class RdefReader {
public:
    explicit RdefReader(const ByteReader& part) : part_(part), budget_(part.remaining()) {}

    std::vector<Resource> read() {
        ByteReader header = part_;
        const uint32_t bufferCount = header.u32("constant buffer count");
        header.u32("constant buffers offset");
        ByteReader buffers = header.follow(uint64_t{bufferCount} * 24, "the constant buffers");
        const uint32_t bindingCount = header.u32("binding count");
        header.u32("bindings offset");
        const ByteReader atBindings = header;
        model_ = header.u8("minor shader model");
        model_ += header.u8("major shader model") * 10;
        header.u16("program type");
        header.u32("compiler flags");
        budget_.name(header, part_, "compiler name offset");
        if (model_ >= 50)
            header.bytes(32, "record sizes");

        std::map<std::string, BufferLayout> layouts;
        for (uint32_t index = 0; index < bufferCount; ++index) {
            const std::string name = budget_.name(buffers, part_, "buffer name offset");
            layouts.emplace(name, readBuffer(buffers, name));
        }
        ByteReader bindings = atBindings.follow(uint64_t{bindingCount} * (model_ >= 51 ? 40 : 32), "the bindings");
        std::vector<Resource> resources;
        for (uint32_t index = 0; index < bindingCount; ++index) {
            Resource& resource = resources.emplace_back(readBinding(bindings));
            const auto layout = layouts.find(resource.name);
            if (layout == layouts.end())
                continue;
            if (resource.registerClass == RegisterClass::Cbv || resource.shape == ResourceShape::TextureBuffer)
                resource.members = copied(layout->second.members, bindings);
            if (resource.registerClass == RegisterClass::Cbv) {
                resource.bytes = layout->second.bytes;
                resource.arrayFree = layout->second.arrayFree;
            }
        }
        return resources;
    }

private:
    std::vector<BufferMember> copied(const std::vector<BufferMember>& members, const ByteReader& blamed) {
        for (const BufferMember& member : members)
            budget_.spend(member.name.size() + 1, blamed);
        return members;
    }

    /// Reads the offset of a type, and the type.
    const BufferLayout& readType(ByteReader& owner, unsigned depth) {
        // By D3D_SHADER_VARIABLE_CLASS and D3D_SHADER_VARIABLE_TYPE.
        constexpr uint32_t columnMajor = 3;
        constexpr uint32_t doubleType = 39;
        constexpr unsigned deepestStruct = 64;
        const uint32_t offset = owner.u32("type offset");
        if (const auto known = types_.find(offset); known != types_.end())
            return known->second;
        if (depth > deepestStruct)
            owner.fail("leads to a type that holds itself");
        ByteReader type = owner.follow(16, "a type");
        const uint32_t typeClass = type.u16("type class");
        const uint64_t scalar = type.u16("base type") == doubleType ? 8 : 4;
        const uint32_t rows = type.u16("rows");
        const uint32_t columns = type.u16("columns");
        const uint32_t length = type.u16("array length");
        const uint32_t count = type.u16("member count");
        type.u32("members offset");
        ByteReader members = type.follow(uint64_t{count} * 12, "the members");
        BufferLayout layout{.arrayFree = length == 0};
        uint64_t bytes = count != 0                 ? 0
                         : typeClass == columnMajor ? packedBytes(rows * scalar, columns)
                                                    : packedBytes(columns * scalar, rows);
        for (uint32_t index = 0; index < count; ++index) {
            budget_.spend(12, type);
            std::string name = budget_.name(members, part_, "member name offset");
            const BufferLayout& held = readType(members, depth + 1);
            layout.arrayFree &= held.arrayFree;
            layout.members.push_back({std::move(name), members.u32("member position"), held.bytes});
            bytes = std::max(bytes, uint64_t{layout.members.back().offset} + held.bytes);
        }
        layout.bytes = static_cast<uint32_t>(packedBytes(bytes, std::max(length, 1U)));
        return types_[offset] = std::move(layout);
    }

    BufferLayout readBuffer(ByteReader& buffer, std::string_view bufferName) {
        const uint32_t count = buffer.u32("variable count");
        const uint64_t stride = model_ >= 50 ? 40 : 24;
        buffer.u32("variables offset");
        budget_.spend(count * stride, buffer);
        ByteReader variables = buffer.follow(count * stride, "the variables");
        const uint32_t paddedSize = buffer.u32("buffer size");
        buffer.u32("buffer flags");
        buffer.u32("buffer type");
        BufferLayout layout{count == 0 ? paddedSize : 0, count != 0};
        for (uint32_t index = 0; index < count; ++index) {
            std::string name = budget_.name(variables, part_, "variable name offset");
            const uint32_t position = variables.u32("variable position");
            const uint32_t size = variables.u32("variable size");
            layout.bytes = std::max(layout.bytes, position + size);
            variables.u32("variable flags");
            const BufferLayout& type = readType(variables, 0);
            layout.arrayFree &= type.arrayFree;
            // A ConstantBuffer<T> is a buffer with one variable of its own name.
            if (count == 1 && name == bufferName && !type.members.empty())
                layout.members = copied(type.members, variables);
            else
                layout.members.push_back({std::move(name), position, size});
            variables.u32("default value offset");
            if (model_ >= 50)
                variables.bytes(16, "texture and sampler slots");
        }
        return layout;
    }

    Resource readBinding(ByteReader& binding) {
        struct Type {
            RegisterClass registerClass = RegisterClass::Srv;
            ResourceShape shape = ResourceShape::Unknown;
            bool hasCounter = false;
        };
        using enum ResourceShape;
        constexpr RegisterClass srv = RegisterClass::Srv;
        constexpr RegisterClass uav = RegisterClass::Uav;
        // By D3D_SHADER_INPUT_TYPE and D3D_SRV_DIMENSION.
        constexpr Type types[]{{RegisterClass::Cbv, ConstantBuffer},
                               {srv, TextureBuffer},
                               {srv, Unknown},
                               {RegisterClass::Sampler, Sampler},
                               {uav, Unknown},
                               {srv, StructuredBuffer},
                               {uav, StructuredBuffer},
                               {srv, RawBuffer},
                               {uav, RawBuffer},
                               {uav, StructuredBuffer, true},
                               {uav, StructuredBuffer, true},
                               {uav, StructuredBuffer, true}};
        constexpr ResourceShape dimensions[]{Unknown,   TypedBuffer,    Texture1D,       Texture1DArray,
                                             Texture2D, Texture2DArray, Texture2DMS,     Texture2DMSArray,
                                             Texture3D, TextureCube,    TextureCubeArray};
        const size_t begin = binding.position();
        std::string name = budget_.name(binding, part_, "resource name offset");
        const uint32_t type = binding.u32("resource type");
        if (type >= std::size(types))
            binding.fail(formatted("is {}, which is no resource type", type));
        Resource resource{std::move(name), types[type].registerClass, types[type].shape};
        resource.hasCounter = types[type].hasCounter;
        binding.u32("return type");
        if (const uint32_t dimension = binding.u32("dimension");
            resource.shape == Unknown && dimension < std::size(dimensions))
            resource.shape = dimensions[dimension];
        binding.u32("sample count or stride");
        resource.first = binding.u32("first register");
        const uint32_t count = binding.u32("register count");
        resource.count = count == 0 ? unbounded : count;
        binding.u32("resource flags");
        if (model_ >= 51) {
            resource.space = binding.u32("register space");
            resource.id = binding.u32("resource number");
        }
        resource.record = {begin, binding.position()};
        return resource;
    }

    ByteReader part_;
    WorkBudget budget_;
    uint32_t model_ = 0;
    std::map<uint32_t, BufferLayout> types_;
};

} // namespace

void readRdef(ByteReader reader, Shader& shader) {
    std::vector<Resource> named = RdefReader(reader).read();
    std::map<std::pair<RegisterClass, uint32_t>, IntervalMap<size_t>> owners;
    for (size_t index = 0; index < named.size(); ++index) {
        const Binding binding = named[index].binding();
        owners[{binding.registerClass, binding.space}].claim(binding.first, binding.end, index);
    }
    for (Resource& declared : shader.resources) {
        const size_t* owner =
            owners[{declared.registerClass, declared.space}].findOverlap(declared.first, uint64_t{declared.first} + 1);
        if (!owner) {
            named.push_back(std::move(declared));
            continue;
        }
        Resource& resource = named[*owner];
        resource.hasCounter |= declared.hasCounter;
        resource.compares |= declared.compares;
        if (!resource.bytes)
            resource.bytes = declared.bytes;
        if (declared.usage) {
            declared.usage->include(resource.usage.value_or(Usage{}));
            resource.usage = declared.usage;
        }
        if (declared.count == 1 && resource.count != 1)
            resource.separateRegisters.push_back(declared.first);
    }
    shader.resources = std::move(named);
}

} // namespace rootsig
