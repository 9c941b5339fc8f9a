#include "core/explain/tool_message.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/fit/fit.h"
#include "core/model/describe.h"

#include <set>

namespace rootsig {
namespace {

using enum Rule;

struct LayerMessage {
    uint32_t number = 0;
    /// Without D3D12_MESSAGE_ID_.
    std::string_view name;
    std::vector<Rule> rules;
};

/// The names and numbers are those of d3d12sdklayers.h.
std::vector<LayerMessage> layerMessages() {
    const std::vector<Rule> misfit{UnboundResource, PartlyBound,        WrongVisibility,
                                   DeniedShader,    RootDescriptorKind, HeapFlag};
    const std::vector<Rule> setter{RootIndex, WrongSetter, CallOrder};
    return {
        {200, "COMMAND_LIST_DRAW_ROOT_SIGNATURE_NOT_SET", {CallOrder, WrongBindPoint}},
        {201, "COMMAND_LIST_DRAW_ROOT_SIGNATURE_MISMATCH", {EmbeddedMismatch, TwinDrift}},
        {554, "SET_DESCRIPTOR_HEAP_INVALID", {HiddenHeap, CallOrder}},
        {645, "CREATE_DESCRIPTOR_HEAP_INVALID_DESC", {HiddenHeap, ValueRange}},
        {646, "INVALID_DESCRIPTOR_HANDLE", {TableOutsideHeap, UnwrittenSlot, WrongDescriptor}},
        {683, "CREATEGRAPHICSPIPELINESTATE_MISSING_ROOT_SIGNATURE_FLAGS", {InputLayoutFlag}},
        {686, "CREATEGRAPHICSPIPELINESTATE_HS_ROOT_SIGNATURE_MISMATCH", misfit},
        {687, "CREATEGRAPHICSPIPELINESTATE_DS_ROOT_SIGNATURE_MISMATCH", misfit},
        {688, "CREATEGRAPHICSPIPELINESTATE_VS_ROOT_SIGNATURE_MISMATCH", misfit},
        {689, "CREATEGRAPHICSPIPELINESTATE_GS_ROOT_SIGNATURE_MISMATCH", misfit},
        {690, "CREATEGRAPHICSPIPELINESTATE_PS_ROOT_SIGNATURE_MISMATCH", misfit},
        {691, "CREATEGRAPHICSPIPELINESTATE_MISSING_ROOT_SIGNATURE", {NoSignature, EmbeddedMismatch}},
        {693, "EXECUTE_BUNDLE_DESCRIPTOR_HEAP_MISMATCH", {TableOutsideHeap}},
        {696, "CREATE_ROOT_SIGNATURE_BLOB_NOT_FOUND", {NoSignature, UnknownFormat}},
        {697, "CREATE_ROOT_SIGNATURE_DESERIALIZE_FAILED", {DamagedBlob, WrongDigest}},
        {698,
         "CREATE_ROOT_SIGNATURE_INVALID_CONFIGURATION",
         {RootSize, RegisterOverlap, MixedTable, FlagConflict, LocalFlags}},
        {699, "CREATE_ROOT_SIGNATURE_NOT_SUPPORTED_ON_DEVICE", {TierLimit, RootSize, NewerDenyFlags}},
        {708, "SET_DESCRIPTOR_TABLE_INVALID", {RootIndex, WrongSetter, CallOrder, TableOutsideHeap}},
        {709, "SET_ROOT_CONSTANT_INVALID", {RootIndex, WrongSetter, ConstantsOverrun, CallOrder}},
        {710, "SET_ROOT_CONSTANT_BUFFER_VIEW_INVALID", setter},
        {711, "SET_ROOT_SHADER_RESOURCE_VIEW_INVALID", setter},
        {712, "SET_ROOT_UNORDERED_ACCESS_VIEW_INVALID", setter},
        {743, "CREATECOMMANDSIGNATURE_INVALID", {CommandSignature, RootIndex, WrongSetter, ConstantsOverrun}},
        {744, "EXECUTE_INDIRECT_INVALID_PARAMETERS", {CommandSignature, CallOrder}},
        {882, "CREATECOMPUTEPIPELINESTATE_CS_ROOT_SIGNATURE_MISMATCH", misfit},
        {883, "CREATECOMPUTEPIPELINESTATE_MISSING_ROOT_SIGNATURE", {NoSignature, EmbeddedMismatch}},
        {935, "GPU_BASED_VALIDATION_ROOT_ARGUMENT_UNINITIALIZED", {UnsetArgument, WrongBindPoint}},
        {936, "GPU_BASED_VALIDATION_DESCRIPTOR_HEAP_INDEX_OUT_OF_BOUNDS", {TableOutsideHeap}},
        {937, "GPU_BASED_VALIDATION_DESCRIPTOR_TABLE_REGISTER_INDEX_OUT_OF_BOUNDS", {PartlyBound}},
        {938, "GPU_BASED_VALIDATION_DESCRIPTOR_UNINITIALIZED", {UnwrittenSlot}},
        {939, "GPU_BASED_VALIDATION_DESCRIPTOR_TYPE_MISMATCH", {WrongDescriptor, TableAliasing}},
        {952, "COMMAND_LIST_DISPATCH_ROOT_SIGNATURE_NOT_SET", {CallOrder, WrongBindPoint}},
        {953, "COMMAND_LIST_DISPATCH_ROOT_SIGNATURE_MISMATCH", {EmbeddedMismatch, TwinDrift}},
        {961, "GPU_BASED_VALIDATION_ROOT_DESCRIPTOR_ACCESS_OUT_OF_BOUNDS", {RootDescriptorDimensions}},
        {991, "COMMAND_LIST_DESCRIPTOR_TABLE_NOT_SET", {UnsetArgument, WrongBindPoint}},
        {992, "COMMAND_LIST_ROOT_CONSTANT_BUFFER_VIEW_NOT_SET", {UnsetArgument, WrongBindPoint}},
        {993, "COMMAND_LIST_ROOT_SHADER_RESOURCE_VIEW_NOT_SET", {UnsetArgument, WrongBindPoint}},
        {994, "COMMAND_LIST_ROOT_UNORDERED_ACCESS_VIEW_NOT_SET", {UnsetArgument, WrongBindPoint}},
        {1001, "STATIC_DESCRIPTOR_INVALID_DESCRIPTOR_CHANGE", {BrokenPromise}},
        {1002, "DATA_STATIC_DESCRIPTOR_INVALID_DATA_CHANGE", {BrokenPromise}},
        {1003, "DATA_STATIC_WHILE_SET_AT_EXECUTE_DESCRIPTOR_INVALID_DATA_CHANGE", {BrokenPromise}},
        {1004, "EXECUTE_BUNDLE_STATIC_DESCRIPTOR_DATA_STATIC_NOT_SET", {BrokenPromise}},
        {1006, "GPU_BASED_VALIDATION_SAMPLER_MODE_MISMATCH", {ComparisonSampler}},
        {1023, "COMMAND_LIST_STATIC_DESCRIPTOR_RESOURCE_DIMENSION_MISMATCH", {WrongDescriptor}},
        {1244, "CREATEGRAPHICSPIPELINESTATE_AS_ROOT_SIGNATURE_MISMATCH", misfit},
        {1245, "CREATEGRAPHICSPIPELINESTATE_MS_ROOT_SIGNATURE_MISMATCH", misfit},
        {1230, "CREATE_ROOT_SIGNATURE_NOT_UNIQUE_IN_DXIL_LIBRARY", {WrongAssociation}},
        {1277, "CREATE_ROOT_SIGNATURE_UNBOUNDED_STATIC_DESCRIPTORS", {UnboundedStatic}},
        {1315, "DESCRIPTOR_HEAP_NOT_SHADER_VISIBLE", {HiddenHeap}},
        {1321, "COMMAND_LIST_STATIC_DESCRIPTOR_SAMPLER_MODE_MISMATCH", {ComparisonSampler}},
        {1347, "EMPTY_ROOT_DESCRIPTOR_TABLE", {EmptyList}},
        {1361, "CREATE_SAMPLER_COMPARISON_FUNC_IGNORED", {ComparisonFilter}},
    };
}

/// Words by which the validator that DXC and the runtime share tells its findings apart, in lower case.
constexpr std::pair<std::string_view, Rule> phrases[]{
    {"not fully bound", UnboundResource},
    {"not fully bound", PartlyBound},
    {"not fully bound", WrongVisibility},
    {"mapped to a root descriptor", RootDescriptorKind},
    {"uses a deny flag", DeniedShader},
    {"overlaps with another", RegisterOverlap},
    {"samplers cannot be mixed", MixedTable},
    {"numdescriptors cannot be 0", ValueRange},
    {"after an unbounded range", AppendAfterUnbounded},
    {"overflow for shader register range", RegisterOverflow},
    {"overflow for descriptor range", OffsetOverflow},
    {"reserved for system use", ReservedSpace},
    {"can't specify data_", FlagConflict},
    {"flags cannot specify", FlagConflict},
    {"unsupported bit-flag", UnknownValue},
    {"unsupported shadervisibility", UnknownValue},
    {"unsupported rangetype", UnknownValue},
    {"unsupported parametertype", UnknownValue},
    {"static sampler: m", ValueRange},
    {" unrecognized", UnknownValue},
};

/// The number that follows these words, past any "=", ":", "[" and blanks.
std::optional<uint32_t> numberAfter(std::string_view text, std::string_view words) {
    for (size_t at = text.find(words); at != std::string_view::npos; at = text.find(words, at + 1)) {
        const size_t start = skipWhile(
            text, at + words.size(), [](char c) { return c == '=' || c == ':' || c == '[' || c == '(' || isSpace(c); });
        const std::optional<uint64_t> number =
            parseDecimalOrHex(Span{start, skipWhile(text, start, isWordCharacter)}.of(text));
        if (number && *number <= UINT32_MAX)
            return static_cast<uint32_t>(*number);
    }
    return std::nullopt;
}

bool hasWord(std::string_view text, std::string_view word) {
    for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const size_t end = at + word.size();
        const bool starts = at == 0 || !isWordCharacter(text[at - 1]) || text.substr(0, at).ends_with("message_id_");
        if (starts && (end == text.size() || !isWordCharacter(text[end])))
            return true;
    }
    return false;
}

bool covers(const ToolMessage& message, const Binding& binding) {
    const uint64_t first = message.shaderRegister.value_or(0);
    return message.shaderRegister && binding.space == message.space.value_or(0) &&
           binding.registerClass == message.registerClass.value_or(binding.registerClass) &&
           binding.first < first + message.count.value_or(1) && first < binding.end;
}

} // namespace

std::optional<ToolMessage> readToolMessage(std::string_view text) {
    const std::string words = lowercased(trimmed(text));
    const std::optional<uint64_t> number =
        words.find('#') == std::string::npos ? parseUnsigned(words) : std::optional<uint64_t>(numberAfter(words, "#"));
    ToolMessage message;
    for (const auto& [phrase, rule] : phrases)
        if (words.find(phrase) != std::string::npos && std::ranges::count(message.rules, rule) == 0)
            message.rules.push_back(rule);
    for (const LayerMessage& known : layerMessages()) {
        if (known.number != number && !hasWord(words, lowercased(known.name)))
            continue;
        message.title = formatted("#{}: {}", known.number, known.name);
        if (message.rules.empty())
            message.rules = known.rules;
    }
    for (const ElementSpec& range : rangeSpecs())
        for (const std::string_view pattern : {"shader ", "root descriptor ", "range of type "})
            if (words.find(formatted("{}{} ", pattern, lowercased(range.keyword))) != std::string::npos)
                message.registerClass = range.registerClass;
    message.space = numberAfter(words, "registerspace");
    message.shaderRegister = numberAfter(words, "shaderregister");
    message.count = numberAfter(words, "numdescriptors");
    for (const std::string_view lead : {"root parameter", "root parameter index", "parameter index", "parameter"})
        message.parameter = message.parameter ? message.parameter : numberAfter(words, lead);
    return message.rules.empty() ? std::nullopt : std::optional(message);
}

std::vector<Culprit> culpritsOf(const ToolMessage& message, const FoundSignature& found) {
    std::vector<Culprit> culprits;
    const Signature& model = found.model();
    const std::vector<size_t> indices = parameterIndices(model);
    for (size_t element = 0; element < model.elements.size(); ++element)
        if (isParameter(model.elements[element].kind) && indices[element] == message.parameter)
            culprits.push_back(
                {formatted("parameter {} is the {}", indices[element], describeElement(model, {element})),
                 found.placeOf(ElementPath{element}), ElementPath{element}});
    std::set<std::string> named;
    for (const Variable& variable : variablesOf(found.fit))
        if (covers(message, variable.binding) && !variable.name.empty() && named.insert(variable.name).second)
            culprits.push_back(
                {formatted("{} is the variable {}", describeRegisters(variable.binding), inQuotes(variable.name)),
                 found.placeOf(std::nullopt)});
    for (const Diagnostic& problem : found.diagnostics)
        if (std::ranges::count(message.rules, problem.rule) != 0)
            culprits.push_back({problem.message, problem.place, problem.element});
    return culprits;
}

} // namespace rootsig
