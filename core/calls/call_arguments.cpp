#include "core/calls/call_arguments.h"

#include "core/base/format.h"

namespace rootsig::cpp {
namespace {

constexpr int objectShift = 40;
constexpr int spaceShift = 56;
/// An object starts in the middle of its numbers, so that a step back from its start still belongs to it.
constexpr int64_t middle = int64_t{1} << (objectShift - 1);

std::string spelling(code::Tokens tokens) {
    std::string text;
    for (const PpToken& token : tokens)
        text += token.text;
    return text.substr(0, text.ends_with(".Get()") ? text.rfind('.') : text.size())
        .substr(text.starts_with('&') ? 1 : 0);
}

} // namespace

Address Address::of(int64_t number) {
    const auto bits = static_cast<uint64_t>(number);
    if (bits >> spaceShift > static_cast<uint64_t>(AddressSpace::Buffer))
        return {};
    return {static_cast<AddressSpace>(bits >> spaceShift), static_cast<uint16_t>(bits >> objectShift),
            number % (2 * middle) - middle};
}

int64_t Address::number() const {
    return static_cast<int64_t>(static_cast<uint64_t>(space) << spaceShift | uint64_t{object} << objectShift) + middle +
           offset;
}

const Operand& CallArguments::operator[](size_t index) const {
    if (index >= call_.arguments.size())
        throw RefusedCall{Rule::UnexpectedToken, formatted("{} takes more arguments", call_.name)};
    if (call_.arguments[index].isList())
        throw RefusedCall{
            Rule::UnexpectedToken,
            formatted("argument {} of {} is a list in braces; put it in a variable", index + 1, call_.name)};
    return call_.arguments[index];
}

Operand CallArguments::pointee(size_t index, uint64_t item) const {
    const Operand first = evaluator_.pointee((*this)[index]);
    return Operand::place(first.type, first.value + item * first.type->size());
}

int64_t CallArguments::numberIn(const Operand& operand, const std::string& what) const {
    const Value value = operand.type->isAggregate() ? Value() : evaluator_.valueOf(operand);
    if (value.is(Value::Kind::Integer))
        return value.number;
    const bool isUndeclared =
        value.cause && value.cause->kind == Cause::Kind::Undeclared && !value.cause->tokens.empty();
    throw RefusedCall{Rule::RunTimeValue,
                      formatted("{} cannot be followed: {}", call_.name,
                                isUndeclared ? inQuotes(spelling(value.cause->tokens)) + " is not declared"
                                             : inQuotes(what) + " is not a known number")};
}

std::optional<uint64_t> CallArguments::knownNumber(const Operand& operand) const {
    const Value value = operand.type->isAggregate() ? Value() : evaluator_.valueOf(operand);
    return value.is(Value::Kind::Integer) ? std::optional(value.offset()) : std::nullopt;
}

int64_t CallArguments::member(size_t index, std::string_view name) const {
    const Operand record = pointee(index);
    if (!record.type->findMember(name))
        throw RefusedCall{Rule::RunTimeValue, formatted("{} needs the address of a description, and {} is none",
                                                        call_.name, inQuotes(textOf(index)))};
    return numberIn(evaluator_.member(record, name), formatted("{}.{}", textOf(index), name));
}

Address CallArguments::handle(size_t index) const {
    const Operand& handle = (*this)[index];
    if (!handle.type->findMember("ptr"))
        throw RefusedCall{Rule::RunTimeValue, formatted("{} needs a descriptor handle, and {} is not declared as one",
                                                        call_.name, inQuotes(textOf(index)))};
    return Address::of(numberIn(evaluator_.member(handle, "ptr"), textOf(index) + ".ptr"));
}

std::string CallArguments::textOf(size_t index) const {
    const code::Expression* expression = (*this)[index].expression;
    return expression ? spelling(expression->tokens) : "?";
}

std::string CallArguments::nameOf(const Operand& operand) const {
    const Value value = operand.type->isAggregate() ? Value() : evaluator_.valueOf(operand);
    if (value.isZero())
        return "null";
    const code::Tokens written = operand.expression ? operand.expression->tokens : code::Tokens();
    if (value.cause && value.cause->kind == Cause::Kind::Undeclared && !value.cause->tokens.empty() &&
        !isWithin(value.cause->tokens.front(), written))
        return spelling(value.cause->tokens);
    const Object* variable = operand.isPlace ? operand.value.object : nullptr;
    return written.empty() && variable && variable->name ? std::string(variable->name->text) : spelling(written);
}

} // namespace rootsig::cpp
