#include "core/evaluator/evaluator.h"

namespace rootsig::cpp {
namespace {

bool areSame(const Cells& first, const Cells& second) {
    return std::ranges::equal(first, second, [](const auto& one, const auto& other) {
        return one.first == other.first && one.second.size == other.second.size &&
               one.second.value.isSameAs(other.second.value);
    });
}

bool calls(const Symbol& caller, const Symbol& callee) {
    return mentions(caller.declaration->body, callee.declaration->text());
}

} // namespace

void Evaluator::defineGlobal(Symbol& variable) {
    const code::Declaration& declaration = *variable.declaration;
    const Setting busy(variable.isBusy, true);
    const Nesting trial(trials_);
    timelessly(*variable.scope, [&] {
        const QualifiedType type = program_.typeOf(declaration, *scope_);
        const bool isFixed = type.isConst || type.type->is(TypeKind::Reference);
        const bool isSized = !type.type->is(TypeKind::Array) || type.type->count;
        if (declaration.initializer && (isFixed || !isSized || type.type->is(TypeKind::Auto)))
            variable.operand = define(declaration, Storage::Lasting);
        else
            variable.operand = create(type.type->referred(), Storage::Lasting, &declaration);
        if (!declaration.initializer || !isFixed)
            variable.operand->value.object->cells = {
                {0, {largestObject, Value::unknown(&causes_.emplace_back(Cause{Cause::Kind::Global, {}, &variable}))}}};
        variable.operand->isConst |= type.isConst;
    });
}

/// Nothing if the function could not be run to its end.
std::optional<Cells> Evaluator::cellsAfter(Symbol& function, Object& global, const Cells& before) {
    const Setting starting(global.cells, before);
    std::optional<Cells> after;
    try {
        run(function, [&](const Operand&) { after = global.cells; });
    } catch (const OutOfSteps&) {
        return std::nullopt;
    }
    return after;
}

/// It keeps its initial value if nothing in sight changes it and no header offers it to other files. With no initial
/// value, it may be filled by one function that takes no arguments and fills it alike each time.
bool Evaluator::settle(Symbol& global) {
    constexpr size_t mostUsers = 32;
    const code::Declaration& declaration = *global.declaration;
    if (!settled_.try_emplace(&global).second || (declaration.has("extern") && !declaration.initializer) ||
        (global.scope->owner && !declaration.scope && !declaration.has("inline")))
        return false;
    const Nesting trial(trials_);
    Object& object = *global.operand->value.object;
    SettledGlobal settled;
    timelessly(*global.scope, [&] {
        const Operand initial = define(declaration, Storage::Lasting);
        initial.value.object->storage = Storage::Temporary;
        const Setting copying(object.cells, {});
        copy(Operand::place(initial.type, Value::pointer(object)), initial);
        settled.initial = object.cells;
    });
    Cells cells = settled.initial;
    size_t users = 0;
    for (Symbol* function : std::vector(program_.functions())) {
        if (function->scope->isBlock || !program_.isVisible(global, function->declaration->name) ||
            !mentions(function->declaration->body, declaration.text()))
            continue;
        const std::optional<Cells> after =
            ++users <= mostUsers ? cellsAfter(*function, object, settled.initial) : std::nullopt;
        const bool isSameWork =
            settled.filler && (calls(*function, *settled.filler) || calls(*settled.filler, *function));
        if (after && (areSame(*after, settled.initial) || (isSameWork && areSame(*after, cells))))
            continue;
        const bool startsEmpty = !declaration.initializer || declaration.initializer->tokens.size() == 2;
        if (!after || settled.filler || !startsEmpty || !function->declaration->members.empty() ||
            !areSame(cellsAfter(*function, object, *after).value_or(Cells()), *after))
            return false;
        settled.filler = function;
        cells = *after;
    }
    if (!settled.filler && !global.privateTo && !global.prototype->has("static") &&
        (global.prototype != &declaration || global.prototype->has("inline")))
        return false;
    object.cells = std::move(cells);
    settled_[&global] = std::move(settled);
    return true;
}

/// Inside the function that fills them, globals start as they are before it.
void Evaluator::resetWhatItFills(const Symbol& function) {
    for (const auto& [global, settled] : settled_) {
        if (!settled || settled->filler != &function)
            continue;
        const Operand initial = create(global->operand->type, Storage::Lasting);
        initial.value.object->cells = settled->initial;
        memory_.copy(global->operand->value, initial.value, initial.type->size());
    }
}

} // namespace rootsig::cpp
