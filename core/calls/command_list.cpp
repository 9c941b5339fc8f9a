#include "core/calls/command_list.h"

#include "core/base/format.h"
#include "core/model/describe.h"

namespace rootsig::cpp {
namespace {

constexpr Cause notInSight;
constexpr size_t slotsOfBindPoint = 128;
constexpr size_t slotBytes = 8;

BindPoint otherThan(BindPoint bindPoint) {
    return bindPoint == BindPoint::Graphics ? BindPoint::Compute : BindPoint::Graphics;
}

std::string_view nameOf(BindPoint bindPoint) {
    return bindPoint == BindPoint::Graphics ? "Graphics" : "Compute";
}

} // namespace

CommandList::CommandList(Evaluator& evaluator, CallChecker& checker, SignatureOf signatureOf,
                         std::optional<size_t> given)
    : evaluator_(evaluator), checker_(checker), signatureOf_(std::move(signatureOf)), given_(given),
      state_(Value::pointer(evaluator.memory().create({evaluator.program().types.unknown(), Storage::Lasting}))) {
    state_.object->cells[0] = {largestObject, Value::unknown(&notInSight)};
}

bool CommandList::isBindingCall(std::string_view method) {
    return method.starts_with("SetGraphicsRoot") || method.starts_with("SetComputeRoot");
}

BindPoint CommandList::bindPointOf(std::string_view method) {
    return method.starts_with("SetCompute") || method == "Dispatch" || method == "DispatchRays" ? BindPoint::Compute
                                                                                                : BindPoint::Graphics;
}

/// The name of one constant's call is that of several without its last letter.
std::optional<ElementKind> CommandList::kindSetBy(std::string_view method) {
    const BindPoint bindPoint = bindPointOf(method);
    for (const ElementSpec& spec : rootLevelSpecs())
        if (isParameter(spec.kind) &&
            (method == setterOf(spec.kind, bindPoint) || formatted("{}s", method) == setterOf(spec.kind, bindPoint)))
            return spec.kind;
    return std::nullopt;
}

std::optional<size_t> CommandList::read(size_t slot, BindPoint bindPoint) const {
    const Value value = evaluator_.memory().read(
        state_ + (static_cast<size_t>(bindPoint) * slotsOfBindPoint + slot) * slotBytes, slotBytes);
    return value.is(Value::Kind::Integer) && slot < slotsOfBindPoint ? std::optional(value.offset()) : std::nullopt;
}

void CommandList::write(size_t slot, BindPoint bindPoint, std::optional<size_t> number, size_t count) {
    if (slot < slotsOfBindPoint)
        evaluator_.memory().write(state_ + (static_cast<size_t>(bindPoint) * slotsOfBindPoint + slot) * slotBytes,
                                  count * slotBytes,
                                  number ? Value::integer(static_cast<int64_t>(*number)) : Value::unknown(&notInSight));
}

void CommandList::forget() {
    if (read(listName))
        write(listName, {}, std::nullopt, 2 * slotsOfBindPoint);
}

/// A list is known by how the code names it. Another name may be the same list, or the same name with an index another.
void CommandList::turnTo(const Operand& list) {
    std::string name;
    for (const PpToken& token : list.expression ? list.expression->tokens : code::Tokens())
        name += token.text;
    const size_t number = listNames_.try_emplace(name, listNames_.size()).first->second;
    if (read(listName) != number)
        write(listName, {}, std::nullopt, 2 * slotsOfBindPoint);
    write(listName, {}, number);
}

void CommandList::start(const Operand& list) {
    turnTo(list);
    write(hasHeaps, {}, 0, 2 * slotsOfBindPoint - hasHeaps);
}

void CommandList::markArgument(BindPoint bindPoint, size_t parameter, bool isSet) {
    write(firstArgument + parameter, bindPoint, isSet ? 1 : 0);
}

std::optional<size_t> CommandList::signatureAt(BindPoint bindPoint) const {
    const std::optional<size_t> set = read(signature, bindPoint);
    return set > 0 ? std::optional(*set - 1) : given_;
}

void CommandList::setSignature(BindPoint bindPoint, const Operand& argument, code::Tokens call) {
    const std::optional<size_t> index = given_ ? given_ : signatureOf_(evaluator_.valueOf(argument));
    const std::optional<size_t> before = read(signature, bindPoint);
    if (index && read(hasHeaps) == 0 &&
        (checker_.signature(*index).rootFlags() & (rootFlag::resourceHeapIndexed | rootFlag::samplerHeapIndexed)) != 0)
        checker_.report(index, Rule::CallOrder, call,
                        "this signature lets shaders index the heaps, so SetDescriptorHeaps must come before it");
    // Setting the same one again keeps its arguments.
    if (!index || before != *index + 1)
        write(strayCall, bindPoint, index && before ? std::optional<size_t>(0) : std::nullopt,
              slotsOfBindPoint - strayCall);
    write(signature, bindPoint, index ? std::optional(*index + 1) : std::nullopt);
}

void CommandList::setArgument(BindPoint bindPoint, const CallChecker::Argument& argument) {
    const std::optional<size_t> own = signatureAt(bindPoint);
    const std::optional<size_t> other =
        read(signature, otherThan(bindPoint)) > 0 ? signatureAt(otherThan(bindPoint)) : std::nullopt;
    if (read(signature, bindPoint) == 0)
        return checker_.report(other, Rule::CallOrder, argument.tokens,
                               formatted("{} comes before any Set{}RootSignature{}", argument.name, nameOf(bindPoint),
                                         other ? formatted("; the signature that is set takes Set{}Root calls",
                                                           nameOf(otherThan(bindPoint)))
                                               : ""));
    if (argument.kind == ElementKind::Table && read(hasHeaps) == 0)
        checker_.report(own, Rule::CallOrder, argument.tokens,
                        "a table points into a heap, so SetDescriptorHeaps must come before it");
    if (own)
        checker_.check(*own, argument);
    const Element* meant =
        other && !read(signature, bindPoint) ? checker_.parameterOf(*other, argument.index) : nullptr;
    if (meant && meant->kind == argument.kind) {
        strayCalls_.push_back(argument);
        write(strayCall, otherThan(bindPoint), strayCalls_.size());
    }
    if (argument.index.is(Value::Kind::Integer))
        write(firstArgument + static_cast<uint32_t>(argument.index.number), bindPoint, 1);
    else
        write(firstArgument, bindPoint, std::nullopt, slotsOfBindPoint - firstArgument);
}

void CommandList::launch(BindPoint bindPoint, std::string_view method, code::Tokens call) {
    write(strayCall, otherThan(bindPoint), 0);
    if (read(signature, bindPoint).value_or(0) == 0)
        return;
    const size_t index = *signatureAt(bindPoint);
    if (const size_t stray = read(strayCall, bindPoint).value_or(0); stray != 0) {
        const CallChecker::Argument& argument = strayCalls_[stray - 1];
        if (read(firstArgument + argument.index.offset(), bindPoint) != 1)
            checker_.report(index, Rule::WrongBindPoint, argument.tokens,
                            formatted("{} does nothing for the {} that follows; use {}", argument.name, method,
                                      setterOf(argument.kind, bindPoint)));
    }
    const Signature& model = checker_.signature(index);
    const std::vector<size_t> indices = parameterIndices(model);
    for (size_t element = 0; element < model.elements.size(); ++element)
        if (isParameter(model.elements[element].kind) && !model.elements[element].isKindUnknown &&
            read(firstArgument + indices[element], bindPoint) == 0)
            checker_.report(index, Rule::UnsetArgument, call,
                            formatted("parameter {}, the {}, is not set at this {}; no shader may use it",
                                      indices[element], describeElement(model, {element}), method),
                            ElementPath{element});
}

bool CommandList::call(const ExternalCall& call, std::string_view method, const Operand& list,
                       std::span<const Operand> arguments) {
    const code::Tokens tokens = call.expression.tokens;
    const BindPoint bindPoint = bindPointOf(method);
    const bool launches = method == "DrawInstanced" || method == "DrawIndexedInstanced" || method == "Dispatch" ||
                          method == "DispatchRays" || method == "DispatchMesh";
    // An allocator's Reset takes nothing, and a list's an allocator and a pipeline.
    const bool resets = method == "Reset" && arguments.size() == 2;
    if (!isBindingCall(method) && !launches && !resets && method != "SetDescriptorHeaps")
        return false;
    turnTo(list);
    const auto valueAt = [&](size_t index) {
        if (index >= arguments.size() || arguments[index].isList())
            return Value();
        return evaluator_.withOrigin(evaluator_.valueOf(arguments[index]), arguments[index]);
    };
    if (resets) {
        start(list);
    } else if (method == "SetDescriptorHeaps") {
        write(hasHeaps, {}, 1);
    } else if (launches) {
        launch(bindPoint, method, tokens);
    } else if (method.ends_with("RootSignature") && !arguments.empty()) {
        setSignature(bindPoint, arguments.front(), tokens);
    } else if (const std::optional<ElementKind> kind = kindSetBy(method)) {
        const bool setsOne = method.ends_with("Constant");
        setArgument(bindPoint, {std::string(method), *kind, valueAt(0), valueAt(setsOne ? 2 : 3),
                                setsOne ? Value::integer(1) : valueAt(1), tokens});
    }
    return true;
}

} // namespace rootsig::cpp
