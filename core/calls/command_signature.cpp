#include "core/calls/command_signature.h"

#include "core/base/format.h"

namespace rootsig::cpp {
namespace {

using enum Value::Kind;

struct ArgumentType {
    std::string_view name;
    uint64_t bytes = 0;
    /// It is the draw or the dispatch.
    bool launches = false;
    /// For a root argument: the union's member, and the parameter that it sets.
    std::string_view member = {};
    ElementKind kind = ElementKind::RootFlags;
};

/// In the order of D3D12_INDIRECT_ARGUMENT_TYPE.
constexpr ArgumentType argumentTypes[]{
    {"DRAW", 16, true},
    {"DRAW_INDEXED", 20, true},
    {"DISPATCH", 12, true},
    {"VERTEX_BUFFER_VIEW", 16},
    {"INDEX_BUFFER_VIEW", 16},
    {"CONSTANT", 4, false, "Constant", ElementKind::Constants},
    {"CONSTANT_BUFFER_VIEW", 8, false, "ConstantBufferView", ElementKind::RootCbv},
    {"SHADER_RESOURCE_VIEW", 8, false, "ShaderResourceView", ElementKind::RootSrv},
    {"UNORDERED_ACCESS_VIEW", 8, false, "UnorderedAccessView", ElementKind::RootUav},
    {"DISPATCH_RAYS", 100, true},
    {"DISPATCH_MESH", 12, true},
    {"INCREMENTING_CONSTANT", 0, false, "IncrementingConstant", ElementKind::Constants},
};

} // namespace

std::optional<CommandLayout> checkCommandSignature(const Operand& description, const Value& rootSignature,
                                                   std::optional<size_t> signature, code::Tokens call,
                                                   Evaluator& evaluator, CallChecker& checker) {
    constexpr uint64_t mostArguments = 256;
    const auto valueIn = [&](const Operand& record, std::string_view name) {
        return evaluator.valueOf(evaluator.member(record, name));
    };
    const auto report = [&](std::string message) {
        checker.report(signature, Rule::CommandSignature, call, std::move(message));
        return std::nullopt;
    };
    const Value count = valueIn(description, "NumArgumentDescs");
    const Operand first = evaluator.pointee(evaluator.member(description, "pArgumentDescs"));
    if (!count.is(Integer) || count.offset() > mostArguments)
        return std::nullopt;
    std::vector<std::string> layout;
    CommandLayout commands;
    uint64_t size = 0;
    bool setsRootArguments = false;
    const size_t earlierCalls = checker.callsOf(signature).size();
    for (uint64_t index = 0; index < count.offset(); ++index) {
        const Operand argument = Operand::place(first.type, first.value + index * first.type->size());
        const Value number = valueIn(argument, "Type");
        if (!number.is(Integer) || number.offset() >= std::size(argumentTypes))
            return std::nullopt;
        const ArgumentType& type = argumentTypes[number.offset()];
        if (type.launches != (index + 1 == count.offset()))
            return report(
                formatted("argument {} is a {}, but there must be one draw or dispatch, and it must come last", index,
                          type.name));
        const Operand own = evaluator.member(argument, type.member);
        const Value constants = type.name == "CONSTANT" ? valueIn(own, "Num32BitValuesToSet") : Value::integer(1);
        const Value parameter = valueIn(own, "RootParameterIndex");
        const Value firstConstant = valueIn(own, "DestOffsetIn32BitValues");
        setsRootArguments |= !type.member.empty();
        if (signature && !type.member.empty())
            checker.check(*signature, {formatted("the indirect argument {}", type.name), type.kind, parameter,
                                       firstConstant, constants, call});
        if (!constants.is(Integer))
            return std::nullopt;
        layout.push_back(formatted("{} at {}", type.name, size));
        commands.arguments.push_back(
            {type.name, size, type.bytes * constants.offset(),
             !type.member.empty() && parameter.is(Integer) ? std::optional<size_t>(parameter.offset()) : std::nullopt,
             type.kind, firstConstant.is(Integer) ? firstConstant.offset() : 0});
        size += type.bytes * constants.offset();
    }
    const Value stride = valueIn(description, "ByteStride");
    commands.stride = stride.offset();
    if (stride.is(Integer))
        for (BindingCall& own : checker.callsOf(signature).subspan(earlierCalls))
            own.commandLayout = formatted("Each command takes {} bytes: {}.", stride.number, joined(layout, ", "));
    if (stride.is(Integer) && (stride.offset() < size || stride.number % 4 != 0))
        report(formatted("the stride is {}, but must be a multiple of 4 and at least the {} bytes of a command: {}",
                         stride.number, size, joined(layout, ", ")));
    if (setsRootArguments ? rootSignature.isZero() : rootSignature.is(Handle))
        report(setsRootArguments ? "it sets root arguments, so it needs their root signature"
                                 : "it sets no root argument, so its root signature must be null");
    return stride.is(Integer) ? std::optional(commands) : std::nullopt;
}

} // namespace rootsig::cpp
