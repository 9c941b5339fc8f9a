#include "core/formats/cpp/cpp_description.h"

#include "core/base/format.h"
#include "core/formats/cpp/cpp_values.h"

#include <algorithm>

namespace rootsig {
namespace {

using enum Field;

using Values = std::vector<std::string>;

/// `opening`, the values and `closing`, with further lines indented below the first.
std::string statement(size_t depth, const std::string& opening, const Values& values, std::string_view closing) {
    constexpr size_t widestLine = 116;
    std::string text = std::string(depth * indentWidth, ' ') + opening;
    size_t lineStart = 0;
    for (const std::string& value : values) {
        const bool first = &value == values.data();
        text += first ? "" : ",";
        if (!first && text.size() - lineStart + value.size() > widestLine) {
            lineStart = text.size() + 1;
            text += '\n' + std::string((depth + 1) * indentWidth - 1, ' ');
        }
        text += (first ? "" : " ") + value;
    }
    return formatted("{}{}\n", text, closing);
}

class DescriptionWriter {
public:
    DescriptionWriter(const Signature& signature, const ElementNames& names, CppStyle style)
        : signature_(signature), names_(names), helpers_(style == CppStyle::D3dx12),
          version_(signature.dialect.version) {}

    std::string write() {
        std::string tables;
        std::string samplers;
        std::string parameters;
        size_t samplerCount = 0;
        for (size_t index = 0; index < signature_.elements.size(); ++index) {
            const Element& element = signature_.elements[index];
            tables += rangeArray(index);
            if (isParameter(element.kind))
                parameters += parameter(element, nameAt({index}));
            if (element.kind == ElementKind::StaticSampler) {
                samplers += initializer({index}, {});
                ++samplerCount;
            }
        }
        if (!samplers.empty())
            samplers = array(typeName(ElementKind::StaticSampler), "samplers", samplers);
        if (!parameters.empty())
            parameters.insert(0, formatted("        static {} parameters[parameterCount] = {{}};\n",
                                           typeName(ElementKind::Table, helpers_)));
        return formatted("// For D3D12SerializeVersionedRootSignature. All that it points to is static.\n"
                         "inline const D3D12_VERSIONED_ROOT_SIGNATURE_DESC& description() {{\n"
                         "{}{}"
                         "    static const D3D12_VERSIONED_ROOT_SIGNATURE_DESC built = [] {{\n"
                         "{}"
                         "        D3D12_VERSIONED_ROOT_SIGNATURE_DESC desc = {{}};\n"
                         "{}"
                         "        return desc;\n"
                         "    }}();\n"
                         "    return built;\n"
                         "}}\n",
                         tables, samplers, parameters, whole(!parameters.empty(), samplerCount));
    }

private:
    const std::string& nameAt(const ElementPath& path) const { return names_.at(path).identifier; }

    std::string typeName(ElementKind kind, bool helper = false) const { return cppRecordName(kind, version_, helper); }

    static std::string array(const std::string& type, std::string_view name, const std::string& entries) {
        return formatted("    static const {} {}[] = {{\n{}    }};\n", type, name, entries);
    }

    Values valuesOf(const Element& element, Fields fields, Values leading) const {
        return cppValues(element, fields, signature_.dialect, helpers_, std::move(leading));
    }

    std::string initializer(const ElementPath& path, Values leading) const {
        const Element& element = signature_.at(path);
        const Fields fields = helpers_ ? helperArgumentsOf(element.kind) : specOf(element.kind).binaryOrder;
        return statement(2, helpers_ ? typeName(element.kind, true) + '(' : "{",
                         valuesOf(element, fields, std::move(leading)),
                         formatted("{}, // {}", helpers_ ? ')' : '}', nameAt(path)));
    }

    std::string rangeArray(size_t table) const {
        const std::vector<Element>& ranges = signature_.elements[table].ranges;
        std::string entries;
        for (size_t index = 0; index < ranges.size(); ++index)
            entries += initializer({table, index}, {cppKind(ranges[index].kind)});
        return ranges.empty() ? "" : array(typeName(ElementKind::SrvRange), "rangesOf" + nameAt({table}), entries);
    }

    std::string parameter(const Element& element, const std::string& name) const {
        const ParameterSpelling spelling = spellingOf(element.kind);
        const std::string target = formatted("parameters[parameter::{}].", name);
        Values ranges;
        if (element.kind == ElementKind::Table)
            ranges = {std::to_string(element.ranges.size()), element.ranges.empty() ? "nullptr" : "rangesOf" + name};
        if (helpers_)
            return statement(2, formatted("{}{}(", target, spelling.helper),
                             valuesOf(element, helperArgumentsOf(element.kind), ranges), ");");
        return statement(2, target + "ParameterType = ", {cppKind(element.kind)}, ";") +
               statement(2, formatted("{}{} = {{", target, spelling.member),
                         valuesOf(element, specOf(element.kind).binaryOrder, ranges), "};") +
               statement(2, target + "ShaderVisibility = ", {cppValue(Visibility, element.get(Visibility))}, ";");
    }

    std::string whole(bool hasParameters, size_t samplerCount) const {
        std::string version(nameOf(version_));
        std::ranges::replace(version, '.', '_');
        const Values values{"parameterCount", hasParameters ? "parameters" : "nullptr", std::to_string(samplerCount),
                            samplerCount > 0 ? "samplers" : "nullptr", cppValue(RootFlags, signature_.rootFlags())};
        if (helpers_)
            return statement(2, formatted("CD3DX12_VERSIONED_ROOT_SIGNATURE_DESC::Init_{}(desc, ", version), values,
                             ");");
        return statement(2, "desc.Version = D3D_ROOT_SIGNATURE_VERSION_", {version}, ";") +
               statement(2, formatted("desc.Desc_{} = {{", version), values, "};");
    }

    const Signature& signature_;
    const ElementNames& names_;
    bool helpers_;
    Version version_;
};

} // namespace

std::string writeCppDescription(const Signature& signature, const ElementNames& names, CppStyle style) {
    return DescriptionWriter(signature, names, style).write();
}

} // namespace rootsig
