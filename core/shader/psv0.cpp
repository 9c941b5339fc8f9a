#include "core/shader/parts.h"

#include "core/base/format.h"

namespace rootsig {
namespace {

/// Each version of the record adds to the one before. Returns whether tables of names follow the resources.
bool readRuntimeInfo(ByteReader info) {
    info.bytes(16, "stage information");
    info.u32("least wave size");
    info.u32("greatest wave size");
    if (info.remaining() < 12)
        return false;
    info.u8("stage");
    info.u8("uses view ID");
    info.u16("vertex or vector count");
    for (const char* name : {"input elements", "output elements", "patch or primitive elements", "input vectors"})
        info.u8(name);
    info.bytes(4, "output vectors of each stream");
    for (const char* name : {"threads in X", "threads in Y", "threads in Z", "entry name offset", "group shared bytes"})
        if (info.remaining() >= 4)
            info.u32(name);
    return true;
}

Resource readResource(ByteReader record) {
    struct Type {
        RegisterClass registerClass;
        ResourceShape shape;
    };
    using enum RegisterClass;
    constexpr Type types[]{{Sampler, ResourceShape::Sampler},      {Cbv, ResourceShape::ConstantBuffer},
                           {Srv, ResourceShape::Unknown},          {Srv, ResourceShape::RawBuffer},
                           {Srv, ResourceShape::StructuredBuffer}, {Uav, ResourceShape::Unknown},
                           {Uav, ResourceShape::RawBuffer},        {Uav, ResourceShape::StructuredBuffer},
                           {Uav, ResourceShape::StructuredBuffer}};
    Resource resource;
    resource.record = {record.position(), record.position() + record.remaining()};
    const uint32_t type = record.u32("resource type");
    if (type == 0 || type > std::size(types))
        record.fail(formatted("is {}, which is no resource type", type));
    resource.registerClass = types[type - 1].registerClass;
    resource.shape = types[type - 1].shape;
    resource.hasCounter = type == std::size(types);
    if (ByteField* field = record.lastField())
        field->value = formatted("{} ({})", type, nameOf(resource.registerClass));
    resource.space = record.u32("register space");
    resource.first = record.u32("first register");
    const uint32_t last = record.u32("last register");
    if (last < resource.first)
        record.fail("is below the first");
    resource.setLastRegister(last);
    if (record.remaining() >= 8) {
        if (const ResourceShape shape = shapeNumbered(record.u32("resource kind")); shape != ResourceShape::Unknown)
            resource.shape = shape;
        record.u32("resource flags");
    }
    return resource;
}

} // namespace

void readPsv0(ByteReader reader, Shader& shader) {
    const bool hasTables =
        readRuntimeInfo(reader.region(reader.u32("runtime information size"), "runtime information"));
    const uint32_t count = reader.u32("resource count");
    const uint32_t stride = count == 0 ? 0 : reader.u32("resource record size");
    for (uint32_t index = 0; index < count; ++index)
        shader.resources.push_back(readResource(reader.region(stride, "resource record")));
    if (!hasTables)
        return;
    reader.bytes(reader.u32("string table size"), "string table");
    reader.bytes(uint64_t{reader.u32("semantic index count")} * 4, "semantic indices");
    reader.bytes(reader.remaining(), "signature elements and dependency masks");
}

} // namespace rootsig
