#include "core/codegen/names.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/model/describe.h"
#include "core/model/register_map.h"

namespace rootsig {
namespace {

bool isLowerCase(char c) {
    return c >= 'a' && c <= 'z';
}

/// Runs of ASCII letters and digits. Other letters are left out without ending their word.
std::vector<std::string> wordsIn(std::string_view text) {
    std::vector<std::string> words(1);
    for (const char c : text) {
        if (isWordCharacter(c) && c != '_')
            words.back() += c;
        else if (static_cast<unsigned char>(c) < 0x80 && c != '\'' && !words.back().empty())
            words.emplace_back();
    }
    if (words.back().empty())
        words.pop_back();
    return words;
}

/// Words in capitals lose them, since that is how macros are spelt.
std::string pascalCase(std::string_view text) {
    std::string name;
    for (std::string word : wordsIn(text)) {
        if (std::ranges::none_of(word, isLowerCase))
            word = lowercased(word);
        if (isLowerCase(word.front()))
            word.front() = static_cast<char>(word.front() - 'a' + 'A');
        name += word;
    }
    return name;
}

/// Nothing for a sentence, unless it opens with a label: "camera: set once a frame".
std::string nameInRemark(std::string_view remark) {
    constexpr size_t mostWords = 4;
    constexpr size_t mostCharacters = 48;
    const std::string_view label = remark.substr(0, std::min(remark.find_first_of(":;,("), remark.find(" - ")));
    const std::string name = pascalCase(label);
    const bool isShort =
        std::ranges::count(trimmed(label), ' ') < ptrdiff_t{mostWords} && name.size() <= mostCharacters;
    return isShort && std::ranges::any_of(name, isLetter) ? name : "";
}

/// By the variable on the lowest register of each element.
std::map<ElementPath, std::string> namesFromShaders(const Signature& signature, std::span<const Variable> variables) {
    std::vector<const Variable*> ordered;
    for (const Variable& variable : variables)
        ordered.push_back(&variable);
    std::ranges::stable_sort(ordered, {}, [](const Variable* variable) { return variable->binding.first; });
    const RegisterMap registers(bindingsOf(signature));
    std::map<ElementPath, std::string> names;
    for (const Variable* variable : ordered) {
        std::string name =
            pascalCase(std::string_view(variable->name).substr(variable->name.starts_with("g_") ? 2 : 0));
        const Binding* binding = registers.findFor(variable->binding.visibility, variable->binding);
        if (binding && !name.empty())
            names.emplace(binding->path, std::move(name));
    }
    return names;
}

std::string kindWord(ElementKind kind) {
    if (kind == ElementKind::Constants || kind == ElementKind::Table)
        return kind == ElementKind::Table ? "Table" : "Constants";
    return pascalCase(nameOf(*specOf(kind).registerClass));
}

/// "SrvT0Space1Pixel".
std::string nameFromRegister(const Signature& signature, const ElementPath& path) {
    std::string name = kindWord(signature.at(path).kind);
    const std::optional<Binding> binding = bindingAt(signature, path);
    if (!binding)
        return name;
    name += pascalCase(formatted("{}{}", letterOf(binding->registerClass), binding->first));
    if (binding->space != 0)
        name += formatted("Space{}", binding->space);
    return binding->visibility == visibility::all ? name : name + pascalCase(describeVisibility(binding->visibility));
}

/// The mixed-case macros of windows.h that are not listed here only rename, as CreateFile does, and still compile.
bool mayBeMacro(std::string_view name) {
    // Of windows.h and Xlib; the last is the generated record's own name.
    constexpr std::string_view taken[]{"Above",
                                       "Always",
                                       "Below",
                                       "Bool",
                                       "Complex",
                                       "Convex",
                                       "CopyFile",
                                       "CopyMemory",
                                       "CurrentTime",
                                       "DrawState",
                                       "DrawText",
                                       "Expose",
                                       "False",
                                       "GetExceptionInformation",
                                       "GetObject",
                                       "LPTx",
                                       "LoadBitmap",
                                       "LoadImage",
                                       "MaxNumberOfEEInfoParams",
                                       "MemoryBarrier",
                                       "None",
                                       "Status",
                                       "Success",
                                       "TextOut",
                                       "True",
                                       "Unsorted",
                                       "ShaderRecord"};
    constexpr std::string_view takenPrefixes[]{"EEInfo", "Exception", "Rpc"};
    return std::ranges::none_of(name, isLowerCase) || std::ranges::find(taken, name) != std::end(taken) ||
           std::ranges::any_of(takenPrefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

/// No name has an underscore before this, so one with a number added clashes with no other.
void makeUnique(ElementNames& names) {
    std::map<std::string, size_t> uses;
    for (const NameOrigin origin : {NameOrigin::Remark, NameOrigin::Shader, NameOrigin::Register}) {
        for (auto& [path, name] : names) {
            if (name.origin != origin)
                continue;
            if (const size_t use = ++uses[name.identifier]; use > 1)
                name.identifier += formatted("_{}", use);
            else if (mayBeMacro(name.identifier))
                name.identifier += '_';
        }
    }
}

} // namespace

ElementNames nameElements(const Signature& signature, const Remarks& remarks, std::span<const Variable> variables) {
    const std::map<ElementPath, std::string> fromShaders = namesFromShaders(signature, variables);
    const auto ownName = [&](const ElementPath& path) -> std::optional<ElementName> {
        const auto remark = remarks.find(path);
        ElementName name{remark == remarks.end() ? "" : nameInRemark(remark->second), NameOrigin::Remark};
        if (const auto variable = fromShaders.find(path); name.identifier.empty() && variable != fromShaders.end())
            name = {variable->second, NameOrigin::Shader};
        if (name.identifier.empty())
            return std::nullopt;
        if (isDigit(name.identifier.front()))
            name.identifier.insert(0, kindWord(signature.at(path).kind));
        return name;
    };
    const auto nameAt = [&](const ElementPath& path) {
        return ownName(path).value_or(ElementName{nameFromRegister(signature, path)});
    };
    ElementNames names;
    forEachNode(signature.elements, [&](const Element& element, const ElementPath& path) {
        if (element.kind == ElementKind::RootFlags)
            return;
        const bool afterRange = !element.ranges.empty() && !ownName(path);
        ElementName name = nameAt(afterRange ? ElementPath{path.element, 0} : path);
        if (afterRange)
            name.identifier += "Table";
        names.emplace_hint(names.end(), path, std::move(name));
    });
    makeUnique(names);
    return names;
}

std::string namespaceFor(std::string_view signatureName) {
    const std::string name = pascalCase(signatureName);
    return formatted("{}{}Bindings", name.empty() || isDigit(name.front()) ? "Root" : "", name);
}

} // namespace rootsig
