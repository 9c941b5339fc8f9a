#include "core/formats/cpp/cpp_header.h"

#include "core/base/format.h"
#include "core/formats/cpp/cpp_description.h"
#include "core/formats/cpp/cpp_values.h"
#include "core/model/describe.h"

#include <algorithm>

namespace rootsig {
namespace {

std::string inNamespace(std::string_view comment, std::string_view name, const std::string& body) {
    return body.empty() ? body : formatted("// {0}\nnamespace {1} {{\n{2}}} // namespace {1}\n\n", comment, name, body);
}

std::string parameterEnum(const Signature& signature, const ElementNames& names) {
    std::string entries;
    size_t count = 0;
    for (const auto& [path, name] : names) {
        const Element& element = signature.at(path);
        if (!isParameter(element.kind))
            continue;
        const uint32_t stage = element.get(Field::Visibility);
        entries += formatted("    {} = {}, // {}{}\n", name.identifier, count++, describeElement(signature, path),
                             stage == visibility::all ? "" : formatted(", {} only", describeVisibility(stage)));
        if (!name.alias.empty())
            entries += formatted("    {} = {},\n", name.alias, name.identifier);
    }
    return inNamespace("Root parameter indices.", "parameter",
                       entries.empty() ? entries : formatted("enum : UINT {{\n{}}};\n", entries)) +
           formatted("constexpr UINT parameterCount = {};\n\n", count);
}

std::string tableConstants(const Signature& signature, const ElementNames& names) {
    const auto constant = [](const GeneratedName& name, uint64_t value, const std::string& comment) {
        return formatted("constexpr UINT {} = {}; // {}\n{}", name.identifier,
                         cppValue(Field::DescriptorCount, static_cast<uint32_t>(std::min<uint64_t>(value, unbounded))),
                         comment,
                         name.alias.empty() ? "" : formatted("constexpr UINT {} = {};\n", name.alias, name.identifier));
    };
    std::string offsets;
    std::string sizes;
    for (size_t index = 0; index < signature.elements.size(); ++index) {
        const Element& table = signature.elements[index];
        if (table.kind != ElementKind::Table)
            continue;
        const std::string& tableName = names.at({index}).identifier;
        sizes += constant(names.at({index}), slotCountOf(table), "the whole table");
        const std::vector<Slots> slots = slotsOf(table);
        for (size_t range = 0; range < slots.size(); ++range) {
            const ElementPath path{index, range};
            const ElementName& name = names.at(path);
            const std::string what = formatted("{} in {}", describeElement(signature, path), tableName);
            offsets += constant(name, slots[range].first, what);
            sizes += constant(name, table.ranges[range].get(Field::DescriptorCount), what);
            for (const VariableName& variable : name.variables)
                offsets += constant(
                    variable, slots[range].first + variable.binding.first - table.ranges[range].get(Field::Register),
                    formatted("the variable at {} in {}", describeRegisters(variable.binding), tableName));
        }
    }
    return inNamespace("Where each range starts, in descriptors from the start of its table.", "offset", offsets) +
           inNamespace("How many descriptors each table and range takes. UINT_MAX stands for unbounded.", "size",
                       sizes);
}

/// Padding is spelt out, so the layout does not depend on how a target aligns 64-bit members.
std::string shaderRecord(const Signature& signature, const ElementNames& names) {
    const ShaderRecord record = shaderRecordOf(signature);
    // C++ has no structure of no bytes.
    if (record.size == 0)
        return {};
    std::string members =
        signature.isForNodes ? "" : "    unsigned char identifier[D3D12_SHADER_IDENTIFIER_SIZE_IN_BYTES];\n";
    std::string assertions;
    uint64_t end = record.identifierBytes;
    const auto padTo = [&](uint64_t offset) {
        if (offset > end)
            members += formatted("    unsigned char paddingAt{}[{}];\n", end, offset - end);
    };
    size_t parameter = 0;
    for (const auto& [path, name] : names) {
        const Element& element = signature.at(path);
        if (!isParameter(element.kind))
            continue;
        const uint64_t offset = record.offsets[parameter++];
        // C++ has no array of no constants.
        if (dwordCost(element) == 0)
            continue;
        padTo(offset);
        if (element.kind == ElementKind::Constants) {
            members += formatted("    UINT {}[{}];\n", name.identifier, dwordCost(element));
            end = offset + sizeof(uint32_t) * dwordCost(element);
        } else {
            members += formatted("    D3D12_GPU_{} {};\n",
                                 element.kind == ElementKind::Table ? "DESCRIPTOR_HANDLE" : "VIRTUAL_ADDRESS",
                                 name.identifier);
            end = offset + sizeof(uint64_t);
        }
        assertions += formatted("static_assert(offsetof(ShaderRecord, {0}) == {1}, \"{0} must be at byte {1}\");\n",
                                name.identifier, offset);
    }
    padTo(record.stride);
    return formatted("// {3}\n"
                     "struct ShaderRecord {{\n{0}}};\n{1}"
                     "static_assert(sizeof(ShaderRecord) == {2}, \"the stride must be {2} bytes\");\n\n",
                     members, assertions, record.stride,
                     signature.isForNodes
                         ? "One entry of a work graph's local root arguments table. Its size is the least stride."
                         : "One entry of a shader table. Its size is the stride.");
}

} // namespace

std::string writeCppHeader(const Signature& signature, std::string_view name, const ElementNames& names,
                           CppStyle style) {
    return formatted(
        "// Generated by RootSig Studio: root signature version {0}, {1}.\n"
        "#pragma once\n\n"
        "#ifndef _WIN32\n#include <wsl/winadapter.h>\n#endif\n"
        "#include {2}\n\n"
        "#include <climits>\n#include <cstddef>\n#include <limits>\n\n"
        "namespace {3} {{\n\n{4}{5}{6}{7}\n}} // namespace {3}\n",
        nameOf(signature.dialect.version), isLocal(signature) ? "local" : counted(dwordCost(signature), "DWORD"),
        style == CppStyle::D3dx12 ? "\"d3dx12.h\"" : "<d3d12.h>", namespaceFor(name), parameterEnum(signature, names),
        tableConstants(signature, names), isLocal(signature) ? shaderRecord(signature, names) : "",
        writeCppDescription(signature, names, style));
}

} // namespace rootsig
