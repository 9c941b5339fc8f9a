#include "core/formats/cpp/names.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/model/describe.h"
#include "core/model/element_variables.h"

#include <set>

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

std::string kindWord(ElementKind kind) {
    if (kind == ElementKind::Constants || kind == ElementKind::Table)
        return kind == ElementKind::Table ? "Table" : "Constants";
    return pascalCase(nameOf(*specOf(kind).registerClass));
}

std::string startingWithLetter(const std::string& name, ElementKind kind) {
    return !name.empty() && isDigit(name.front()) ? kindWord(kind) + name : name;
}

using VariableNames = std::vector<VariableName>;

VariableNames namesOf(std::span<const Variable> variables, ElementKind kind) {
    VariableNames names;
    std::set<std::pair<uint64_t, std::string>> seen;
    for (const auto& [written, binding] : variables) {
        const std::string name = pascalCase(std::string_view(written).substr(written.starts_with("g_") ? 2 : 0));
        if (!name.empty() && seen.emplace(binding.first, name).second)
            names.push_back({{startingWithLetter(name, kind)}, binding});
    }
    return names;
}

/// Empty if there is none. It stands for the element's first slot, so it cannot be that of a variable further on.
std::string nameFromWords(const Element& element, std::string_view remark, const VariableNames& variables) {
    const auto isFirst = [&](const VariableName& variable) {
        return variable.binding.first == element.get(Field::Register);
    };
    std::string label = startingWithLetter(nameInRemark(remark), element.kind);
    const auto namesake = std::ranges::find(variables, label, &VariableName::identifier);
    if (!label.empty() && (namesake == variables.end() || isFirst(*namesake)))
        return label;
    return !variables.empty() && isFirst(variables.front()) ? variables.front().identifier : "";
}

/// Names clash only within one of these.
enum class Scope : uint8_t { Parameters, Tables, Samplers };

/// The names that an element or a variable could have.
struct Candidates {
    GeneratedName* result = nullptr;
    std::vector<Scope> scopes = {};
    /// From a comment or a variable; may be empty.
    std::string words = {};
    /// The table that holds it has the same words, and keeps them.
    bool yieldsToTable = false;
    /// "SrvT0Space1" and "SrvT0Space1Pixel".
    std::string byRegister = {};
    std::string byStage = {};
};

void addRegisterNames(Candidates& candidates, ElementKind kind, const std::optional<Binding>& binding) {
    std::string name = kindWord(kind);
    if (binding)
        name += pascalCase(formatted("{}{}", letterOf(binding->registerClass), binding->first));
    if (binding && binding->space != 0)
        name += formatted("Space{}", binding->space);
    const bool isNarrowed = binding && binding->visibility != visibility::all;
    candidates.byStage = isNarrowed ? name + pascalCase(describeVisibility(binding->visibility)) : name;
    candidates.byRegister = std::move(name);
}

std::vector<Scope> scopesOf(ElementKind kind) {
    if (kind == ElementKind::Table)
        return {Scope::Parameters, Scope::Tables};
    if (kind == ElementKind::StaticSampler)
        return {Scope::Samplers};
    return {isRange(kind) ? Scope::Tables : Scope::Parameters};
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
    return std::ranges::none_of(name, isLowerCase) || std::ranges::find(taken, name) != std::end(taken) ||
           startsWithAny(name, {"EEInfo", "Exception", "Rpc"});
}

class Claims {
public:
    void add(const Candidates& claimant, const std::string& name) {
        for (const Scope scope : claimant.scopes)
            ++counts_[{scope, name}];
    }

    void addRegisterNames(const Candidates& claimant) {
        add(claimant, claimant.byRegister);
        if (claimant.byStage != claimant.byRegister)
            add(claimant, claimant.byStage);
    }

    size_t count(const Candidates& claimant, const std::string& name) {
        size_t most = 0;
        for (const Scope scope : claimant.scopes)
            most = std::max(most, counts_[{scope, name}]);
        return most;
    }

private:
    std::map<std::pair<Scope, std::string>, size_t> counts_;
};

/// A name that several claim goes to none of them. Given to the first, it would pass to another element when they are
/// reordered, and the code that uses it would still compile.
void settle(std::vector<Candidates>& all) {
    Claims onWords;
    for (const Candidates& each : all)
        if (each.words.empty())
            onWords.addRegisterNames(each);
        else if (!each.yieldsToTable)
            onWords.add(each, each.words);
    Claims onRegisters;
    for (Candidates& each : all) {
        if (!each.words.empty() && !each.yieldsToTable && onWords.count(each, each.words) == 1) {
            each.byRegister = each.byStage = each.words;
        } else if (!each.words.empty()) {
            // No name has an underscore before this.
            each.byRegister.insert(0, each.words + '_');
            each.byStage.insert(0, each.words + '_');
        }
        onRegisters.addRegisterNames(each);
    }
    const auto legal = [](const std::string& name) { return mayBeMacro(name) ? name + '_' : name; };
    Claims given;
    for (const Candidates& each : all) {
        const std::string& name = onRegisters.count(each, each.byRegister) == 1 ? each.byRegister : each.byStage;
        given.add(each, name);
        // Only empty tables and overlapping registers leave nothing to tell two apart by.
        const size_t use = given.count(each, name);
        each.result->identifier = use == 1 ? legal(name) : formatted("{}_{}", name, use);
        each.result->alias = name == each.byStage ? "" : legal(each.byStage);
    }
}

} // namespace

ElementNames nameElements(const Signature& signature, const Remarks& remarks, std::span<const Variable> variables) {
    const ElementVariables placed(signature, variables);
    const auto candidatesAt = [&](const ElementPath& path) {
        const Element& element = signature.at(path);
        Candidates own{.words =
                           nameFromWords(element, remarkAt(remarks, path), namesOf(placed.at(path), element.kind))};
        addRegisterNames(own, element.kind, bindingAt(signature, path));
        return own;
    };
    ElementNames names;
    std::vector<Candidates> all;
    std::string tableWords;
    forEachNode(signature.elements, [&](const Element& element, const ElementPath& path) {
        if (element.kind == ElementKind::RootFlags)
            return;
        Candidates own = candidatesAt(path);
        if (!element.ranges.empty()) {
            const Candidates first = candidatesAt({path.element, 0});
            if (own.words.empty() && !first.words.empty())
                own.words = first.words + "Table";
            own.byRegister = first.byRegister + "Table";
            own.byStage = first.byStage + "Table";
            tableWords = own.words;
        }
        ElementName& name = names[path];
        own.result = &name;
        own.scopes = scopesOf(element.kind);
        own.yieldsToTable = path.range && own.words == tableWords;
        all.push_back(own);
        if (!path.range)
            return;
        name.variables = namesOf(placed.at(path), element.kind);
        std::erase_if(name.variables, [&](const VariableName& variable) {
            return variable.identifier == own.words && variable.binding.first == element.get(Field::Register);
        });
        for (VariableName& variable : name.variables) {
            Binding seen = variable.binding;
            seen.visibility = signature.at(path.root()).get(Field::Visibility);
            all.push_back({&variable, own.scopes, variable.identifier, variable.identifier == tableWords});
            addRegisterNames(all.back(), element.kind, seen);
        }
    });
    settle(all);
    return names;
}

std::string namespaceFor(std::string_view signatureName) {
    const std::string name = pascalCase(signatureName);
    return formatted("{}{}Bindings", name.empty() || isDigit(name.front()) ? "Root" : "", name);
}

} // namespace rootsig
