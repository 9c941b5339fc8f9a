#include "core/shader/dxil_members.h"

#include "core/shader/parts.h"

namespace rootsig {
namespace {

enum FieldTag : uint8_t { MatrixTag = 2, OffsetTag = 3, NameTag = 6 };

/// Garbled types may lead in circles.
constexpr int mostHops = 16;

} // namespace

MemberReader::MemberReader(LlvmModule& module) : module_(module) {
    constexpr uint32_t structsTag = 0;
    const Metadata& lists = module.namedNode("dx.typeAnnotations");
    for (size_t index = 0; index < std::min<size_t>(lists.operands.size(), 2); ++index) {
        const Metadata& list = module.operand(lists, index);
        for (size_t at = 1; module.number(list, 0) == structsTag && at + 1 < list.operands.size(); at += 2)
            structs_[module.operand(list, at).type] = &module.operand(list, at + 1);
    }
}

const LlvmModule::Metadata& MemberReader::valueTagged(const Metadata& field, uint32_t tag) const {
    constexpr size_t mostTags = 32;
    size_t at = 0;
    while (at < 2 * mostTags && module_.number(field, at) != tag)
        at += 2;
    return module_.operand(field, at + 1);
}

std::optional<uint32_t> MemberReader::numberOf(const Metadata& value) const {
    return value.value ? module_.value(*value.value).number : std::nullopt;
}

uint64_t MemberReader::bytesOf(uint64_t type, const Metadata& field) const {
    constexpr uint32_t rowMajor = 1;
    const Metadata& matrix = valueTagged(field, MatrixTag);
    const uint64_t rows = module_.number(matrix, 0).value_or(0);
    const uint64_t columns = module_.number(matrix, 1).value_or(0);
    const bool isMatrix = rows * columns != 0;
    uint64_t elements = 1;
    uint64_t components = 1;
    for (int hops = 0; hops < mostHops; ++hops) {
        const LlvmModule::Type& each = module_.type(type);
        if (each.length != 0) {
            (each.isVector ? components : elements) *= each.length;
            type = each.inner;
        } else if (isMatrix && !each.members.empty()) {
            type = each.members.front();
        } else if (const auto known = structs_.find(type); known != structs_.end()) {
            return packedBytes(module_.number(*known->second, 0).value_or(0), elements);
        }
    }
    const uint64_t scalar = module_.type(type).scalarBytes;
    if (!isMatrix)
        return packedBytes(components * scalar, elements);
    // However the type is laid out, a matrix takes a register for each of its rows, or each of its columns.
    const uint64_t inRegister = module_.number(matrix, 2) == rowMajor ? columns : rows;
    return packedBytes(inRegister * scalar, elements * components / inRegister);
}

std::vector<BufferMember> MemberReader::membersOf(uint64_t type, std::string_view bufferName) {
    for (int hops = 0; hops < mostHops && (module_.type(type).isPointer || module_.type(type).length != 0); ++hops)
        type = module_.type(type).inner;
    const auto known = structs_.find(type);
    if (known == structs_.end())
        return {};
    const std::vector<uint64_t>& types = module_.type(type).members;
    std::vector<BufferMember> members;
    for (size_t index = 0; index < types.size(); ++index) {
        const Metadata& field = module_.operand(*known->second, index + 1);
        const std::string& name = valueTagged(field, NameTag).text;
        module_.stream().spend(name.size() + 1);
        // A ConstantBuffer<T> is a buffer with one member of its own name.
        if (types.size() == 1 && !name.empty() && name == bufferName && structs_.contains(types[0]))
            return membersOf(types[0], {});
        const auto bytes = static_cast<uint32_t>(bytesOf(types[index], field));
        if (const std::optional<uint32_t> offset = numberOf(valueTagged(field, OffsetTag)); offset && bytes != 0)
            members.push_back({name, *offset, bytes});
    }
    return members;
}

} // namespace rootsig
