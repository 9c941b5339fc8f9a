#include "core/shader/parts.h"

#include "core/base/format.h"

namespace rootsig {

std::string WorkBudget::name(ByteReader& record, const ByteReader& strings, std::string_view what) {
    const uint32_t offset = record.u32(what);
    std::string_view text;
    try {
        text = strings.stringAt(offset, "name");
    } catch (const BlobError&) {
        record.fail("points at no string");
    }
    spend(text.size() + 1, record);
    return std::string(text);
}

void readProgramVersion(ByteReader& reader, Shader& shader) {
    constexpr uint32_t fxcLibrary = 0xfff0;
    const uint32_t version = reader.u32("program version");
    shader.stage = version >> 16 == fxcLibrary ? Stage::Library : stageNumbered(version >> 16);
    shader.major = version >> 4 & 0xf;
    shader.minor = version & 0xf;
    if (ByteField* field = reader.lastField())
        field->value = formatted("{} {}", nameOf(shader.stage), shader.model());
    if (shader.stage == Stage::Unknown)
        reader.fail("names no known stage");
}

void readFeatures(ByteReader reader, Shader& shader) {
    for (const int shift : {0, 32}) {
        const uint64_t features = uint64_t{reader.u32("required features")} << shift;
        if (ByteField* field = reader.lastField(); field && features != 0)
            field->value = joined(featureNames(features), ", ");
        shader.features |= features;
    }
}

std::vector<std::string> readSemantics(ByteReader reader, std::string_view partName) {
    constexpr uint32_t position = 1;
    const bool hasPrecision = partName.ends_with('1');
    const bool hasStream = hasPrecision || partName.ends_with('5');
    const uint64_t stride = 24 + (hasStream ? 4 : 0) + (hasPrecision ? 4 : 0);
    WorkBudget budget(reader.remaining());
    const uint32_t count = reader.u32("element count");
    reader.u32("elements offset");
    ByteReader element = reader.follow(count * stride, "the elements");
    std::vector<std::string> semantics;
    for (uint32_t index = 0; index < count; ++index) {
        if (hasStream)
            element.u32("stream");
        std::string name = budget.name(element, reader, "semantic name offset");
        if (const uint32_t number = element.u32("semantic index"); number != 0)
            name += std::to_string(number);
        // As an input of a vertex shader, SV_Position is an ordinary attribute.
        if (element.u32("system value") <= position)
            semantics.push_back(std::move(name));
        element.u32("component type");
        element.u32("register");
        element.u8("component mask");
        element.u8("usage mask");
        element.u16("padding");
        if (hasPrecision)
            element.u32("minimum precision");
    }
    return semantics;
}

std::string readShaderHash(ByteReader reader) {
    reader.u32("hash flags");
    return toHex(reader.bytes(16, "shader hash"));
}

std::string readDebugName(ByteReader reader) {
    reader.u16("name flags");
    const std::string_view name = reader.bytes(reader.u16("name length"), "debug name");
    if (ByteField* field = reader.lastField())
        field->value = inQuotes(name);
    return std::string(name);
}

Span readDxilHeader(ByteReader reader, Shader& shader) {
    constexpr uint64_t magicOffset = 8;
    readProgramVersion(reader, shader);
    reader.u32("program size in DWORDs");
    if (reader.bytes(4, "DXIL magic") != "DXIL")
        reader.fail("is not DXIL");
    reader.u32("DXIL version");
    const uint32_t offset = reader.u32("bitcode offset");
    const uint32_t size = reader.u32("bitcode size");
    ByteReader bitcode = reader.at(magicOffset + offset, size, "the bitcode");
    bitcode.bytes(size, "LLVM bitcode");
    return bitcode.last();
}

} // namespace rootsig
