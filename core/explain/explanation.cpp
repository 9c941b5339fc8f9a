#include "core/explain/explanation.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/explain/hlsl_declaration.h"
#include "core/model/binding_call.h"
#include "core/model/describe.h"
#include "core/model/element_variables.h"
#include "core/model/unknowns.h"
#include "core/rules/requirements.h"

namespace rootsig {
namespace {

using Form = ExplanationSection::Form;
using Items = std::vector<std::string>;

/// A table with more ranges lists only this many.
constexpr size_t mostRanges = 12;

void addSection(Explanation& explanation, std::string heading, Form form, Items items) {
    if (!items.empty())
        explanation.sections.push_back({std::move(heading), form, std::move(items)});
}

/// Each flag that is set, with what it means. Those outside `written` are defaults.
Items flagMeanings(Field field, uint32_t flags, uint32_t written) {
    Items items;
    for (const Keyword& keyword : specOf(field).keywords)
        if ((flags & keyword.value) != 0)
            items.push_back(
                formatted("{}{}: {}", keyword.name, (written & keyword.value) != 0 ? "" : " (implied)", keyword.help));
    return items;
}

std::string totalCostOf(const Signature& signature) {
    const std::string_view qualifier = costQualifier(isCostKnown(signature));
    if (!isLocal(signature))
        return formatted("The signature uses {}{} of its {} DWORDs.", qualifier, dwordCost(signature), maxRootDwords);
    const ShaderRecord record = shaderRecordOf(signature);
    if (signature.isForNodes)
        return formatted("A node's record has no shader identifier. It takes {}{} bytes, so the stride is at least {}.",
                         qualifier, record.size, record.stride);
    return formatted("With its {}-byte shader identifier the record takes {}{} bytes, so the stride is at least {}.",
                     shaderIdentifierBytes, qualifier, record.size, record.stride);
}

class Explainer {
public:
    Explainer(const Signature& signature, const ElementPath& path, const Remarks& remarks,
              std::span<const Variable> variables)
        : signature_(signature), path_(path), remarks_(remarks), variables_(signature, variables),
          element_(signature.at(path)), root_(signature.at(path.root())),
          index_(parameterIndices(signature)[path.element]) {}

    Explanation explain() const {
        Explanation explanation{describeElement(signature_, path_), printable(remarkAt(remarks_, path_))};
        if (char& initial = explanation.title.front(); initial >= 'a')
            initial = static_cast<char>(initial - 'a' + 'A');
        if (element_.isKindUnknown) {
            addSection(explanation, "What it is", Form::Paragraphs,
                       {"The code does not settle what is here, or how much. The rest is still drawn and checked."});
            return explanation;
        }
        addSection(explanation, "What it is", Form::Paragraphs, meaning());
        addSection(explanation, "Shader variables", Form::Bullets, variableList());
        if (element_.kind == ElementKind::RootFlags)
            addSection(explanation, "Flags", Form::Bullets,
                       flagMeanings(Field::RootFlags, signature_.rootFlags(), element_.get(Field::RootFlags)));
        if (element_.kind == ElementKind::StaticSampler)
            addSection(explanation, "Settings", Form::Bullets, samplerSettings());
        addSection(explanation, "Ranges", Form::Bullets, rangeList());
        if (element_.kind == ElementKind::Table && !holdsUnknowns(element_))
            addSection(explanation, "If no shader reads it", Form::Paragraphs,
                       {formatted("It cannot always be left unset: {}.",
                                  describeDescriptorsToFill(element_, signature_.dialect.version))});
        addSection(explanation, "Cost", Form::Paragraphs, cost());
        addSection(explanation, "What you promise the driver", Form::Bullets, promises());
        addSection(explanation, "In HLSL", Form::Code, declarations());
        addSection(explanation, "In C++", Form::Code, statements());
        return explanation;
    }

private:
    static std::string placeInTable(const Element& range, const Slots& slots) {
        if (slots.first == unknownSlot)
            return "unknown slots";
        if (range.isUnknown(Field::DescriptorCount))
            return formatted("an unknown number of slots from +{} on", slots.first);
        if (slots.first >= addressLimit)
            return "no slot, since the range before it leaves no room";
        if (range.get(Field::DescriptorCount) == unbounded)
            return formatted("every slot from +{} on", slots.first);
        if (slots.end <= slots.first + 1)
            return slots.end == slots.first ? "no slot" : formatted("slot +{}", slots.first);
        return formatted("slots +{} to +{}", slots.first, slots.end - 1);
    }

    Items meaning() const {
        Items items{std::string(specOf(element_.kind).help)};
        if (element_.kind == ElementKind::RootFlags)
            return items;
        if (element_.kind == ElementKind::RootUav)
            items.emplace_back("It has no counter, so Append, Consume and IncrementCounter need a table, as do "
                               "textures and typed buffers.");
        if (path_.range)
            items.push_back(formatted("It takes {} of the table at root parameter #{}.{}",
                                      placeInTable(element_, slotsOf(root_)[*path_.range]), index_,
                                      *path_.range > 0 && element_.get(Field::Offset) == offsetAppend &&
                                              !element_.isUnknown(Field::Offset)
                                          ? " It is appended to the range before it."
                                          : ""));
        else if (isParameter(element_.kind))
            items.push_back(formatted("It is root parameter #{}. That index is its place in the list and is used only "
                                      "by C++; shaders know only registers and spaces.",
                                      index_));
        const uint32_t stage = root_.get(Field::Visibility);
        if (root_.isUnknown(Field::Visibility))
            items.emplace_back("Which stages see it is unknown.");
        else if (const Keyword* keyword = findKeyword(Field::Visibility, stage, Compiler::Dxc))
            items.push_back(stage == visibility::all ? "Every stage that the root flags allow sees it."
                                                     : std::string(keyword->help));
        return items;
    }

    Items variableList() const {
        constexpr size_t mostListed = 32;
        const std::vector<Slots> slots = slotsOf(root_);
        Items items;
        const auto list = [&](const ElementPath& path) {
            for (const auto& [name, binding] : variables_.at(path)) {
                items.push_back(formatted("{}: {}", printable(name), describeRegisters(binding)));
                if (path.range && slots[*path.range].first < addressLimit)
                    items.back() += formatted(", at slot +{}", slots[*path.range].first + binding.first -
                                                                   signature_.at(path).get(Field::Register));
            }
        };
        list(path_);
        for (size_t range = 0; range < element_.ranges.size(); ++range)
            list({path_.element, range});
        if (const size_t count = items.size(); count > mostListed) {
            items.resize(mostListed);
            items.push_back(formatted("and {} more", count - mostListed));
        }
        return items;
    }

    Items rangeList() const {
        Items items;
        const std::vector<Slots> slots = slotsOf(element_);
        for (size_t range = 0; range < std::min(slots.size(), mostRanges); ++range)
            items.push_back(formatted("{}: {}", describeElement(signature_, {path_.element, range}),
                                      placeInTable(element_.ranges[range], slots[range])));
        if (slots.size() > mostRanges)
            items.push_back(formatted("and {} more", slots.size() - mostRanges));
        return items;
    }

    Items samplerSettings() const {
        Items items;
        for (const Field field : specOf(element_.kind).fields) {
            const bool always = field >= Field::Filter && field <= Field::AddressW;
            const bool elsewhere = field == Field::Register || field == Field::Space || field == Field::Visibility;
            if (!elsewhere && element_.isUnknown(field))
                items.push_back(formatted("{}: unknown. {}", specOf(field).label, specOf(field).help));
            if (elsewhere || element_.isUnknown(field) || !(always || element_.isWritten(field)))
                continue;
            const Keyword* keyword = findKeyword(field, element_.get(field), signature_.dialect.compiler);
            items.push_back(formatted("{}: {}{}. {}", specOf(field).label,
                                      describeValue(field, element_.get(field), signature_.dialect.compiler),
                                      element_.isWritten(field) ? "" : " (default)",
                                      keyword && !keyword->help.empty() ? keyword->help : specOf(field).help));
        }
        return items;
    }

    Items cost() const {
        if (!isParameter(root_.kind))
            return {formatted("Nothing. {}", totalCostOf(signature_))};
        if (isLocal(signature_) ? !isCostKnown(signature_) : !isCostKnown(root_))
            return {formatted("{} is unknown. {}", isCostKnown(root_) ? "Its place in the record" : "Its size",
                              totalCostOf(signature_))};
        const std::string size = isLocal(signature_)
                                     ? formatted("{} bytes of the shader record, from byte {}", recordBytesOf(root_),
                                                 shaderRecordOf(signature_).offsets[index_])
                                     : counted(dwordCost(root_), "DWORD");
        Items items{formatted("{}{}. {}", path_.range ? "Nothing of its own; the whole table takes " : "", size,
                              totalCostOf(signature_))};
        if (element_.kind != ElementKind::Table) {
            constexpr std::string_view reads[]{"The shader reads the values with no indirection.",
                                               "The shader follows one pointer to reach it.",
                                               "The shader follows two pointers: to the descriptor, then to the data."};
            items.emplace_back(reads[indirectionsOf(element_.kind)]);
        }
        return items;
    }

    Items promises() const {
        const std::optional<Field> field = volatilityFieldOf(element_.kind);
        if (!field)
            return {};
        if (element_.isUnknown(*field))
            return {"Its flags are unknown."};
        const uint32_t flags = effectiveVolatility(element_, signature_.dialect.version);
        Items items = flagMeanings(*field, flags, element_.get(*field));
        if ((flags & volatility::dataVolatile) != 0)
            items.emplace_back("That limits only the CPU, which leaves the data alone from submission until the list "
                               "has finished. Shaders and copies on the GPU may write it while it is bound.");
        else if (specOf(element_.kind).registerClass == RegisterClass::Uav)
            items.emplace_back("A shader that writes through this UAV changes the data, and so breaks the promise.");
        if (path_.range && (flags & volatility::descriptorsVolatile) == 0) {
            items.emplace_back("Static descriptors: every slot is filled before the table is set, even if no shader "
                               "reads it, and stays unchanged "
                               "until the last run of the command list has finished.");
            if (element_.kind != ElementKind::SamplerRange && (flags & volatility::keepingBoundsChecks) == 0)
                items.emplace_back("No shader reads or writes past the end of a buffer: static descriptors may lose "
                                   "their bounds checks.");
        }
        if (signature_.dialect.version == Version::V1_0)
            items.emplace_back("Version 1.0 has no flags, so everything counts as volatile.");
        return items;
    }

    Items declarations() const {
        Items lines = exampleDeclaration(signature_, path_, remarkAt(remarks_, path_));
        for (size_t range = 0; range < std::min(element_.ranges.size(), mostRanges); ++range) {
            const ElementPath path{path_.element, range};
            const Items more = exampleDeclaration(signature_, path, remarkAt(remarks_, path));
            lines.insert(lines.end(), more.begin(), more.end());
        }
        return lines;
    }

    Items statements() const {
        if (element_.kind == ElementKind::StaticSampler)
            return {"// Nothing to bind: it is part of the signature."};
        if (!isParameter(root_.kind) || (isLocal(signature_) && !isCostKnown(signature_)))
            return {};
        Items lines;
        if (!root_.ranges.empty() && !root_.ranges.front().isKindUnknown)
            lines.push_back(
                formatted("// tableStart: the GPU handle of slot +0 in the {}", heapNameOf(root_.ranges.front().kind)));
        const auto recordOffset =
            isLocal(signature_) ? std::optional(shaderRecordOf(signature_).offsets[index_]) : std::nullopt;
        lines.push_back(bindingStatement(root_, index_, recordOffset, BindPoint::Graphics));
        if (!isLocal(signature_) && root_.get(Field::Visibility) == visibility::all) {
            lines.emplace_back("// or, for compute and ray tracing:");
            lines.push_back(bindingStatement(root_, index_, recordOffset, BindPoint::Compute));
        }
        return lines;
    }

    const Signature& signature_;
    ElementPath path_;
    const Remarks& remarks_;
    ElementVariables variables_;
    const Element& element_;
    /// The table of a range; otherwise the element itself.
    const Element& root_;
    size_t index_;
};

} // namespace

Explanation explainElement(const Signature& signature, const ElementPath& path, const Remarks& remarks,
                           std::span<const Variable> variables) {
    return Explainer(signature, path, remarks, variables).explain();
}

Explanation explainSignature(const Signature& signature) {
    const bool local = isLocal(signature);
    Explanation explanation{local ? "Local root signature" : "Root signature"};
    addSection(explanation, "What it is", Form::Paragraphs,
               {formatted("A root signature is the parameter list of a pipeline. It maps the arguments that {} to the "
                          "registers that shaders declare.",
                          local ? "a shader record holds" : "a command list sets")});
    addSection(explanation, "Cost", Form::Paragraphs, {totalCostOf(signature)});
    addSection(explanation, "Four numbers to keep apart", Form::Bullets,
               {"Root index (#0): a parameter's place in the list. Only C++ uses it.",
                "Table offset (+0): a heap slot, counted from where a table starts.",
                "Register (t0): the name that a shader gives a binding. b, t, u and s count separately.",
                "Space (space0): a separate set of registers."});
    return explanation;
}

} // namespace rootsig
