#include "core/evaluator/evaluator.h"

namespace rootsig::cpp {
namespace {

using code::Expression;
using code::ExpressionKind;
using enum TypeKind;

/// The first step of an item such as ".a.b = c"; null for any other item.
const Expression* designatorOf(const Expression* item) {
    if (!item || item->kind != ExpressionKind::Assignment)
        return nullptr;
    const Expression* step = item->left;
    while (step->left)
        step = step->left;
    return step->kind == ExpressionKind::Member || step->kind == ExpressionKind::Index ? step : nullptr;
}

bool hasConstructors(const Type& type) {
    return type.is(Record) && type.scope->symbols.contains("");
}

bool takesListWhole(const Type& record) {
    for (const Symbol* constructor = record.scope->symbols.at(""); constructor; constructor = constructor->previous)
        if (const code::Declarations& parameters = constructor->prototype->members;
            !parameters.empty() && mentions(parameters.front()->head, "initializer_list") &&
            (parameters.size() == 1 || parameters[1]->initializer))
            return true;
    return false;
}

} // namespace

const Operand& Evaluator::peek(Items& items) {
    const Setting inScope(scope_, &items.scope);
    if (!items.evaluated)
        items.evaluated = evaluate(designatorOf(items.peek()) ? *items.peek()->right : *items.peek());
    return *items.evaluated;
}

Operand Evaluator::designated(const Operand& whole, const Expression& designator) {
    const Operand outer = designator.left ? designated(whole, *designator.left) : whole;
    if (designator.kind == ExpressionKind::Member)
        return member(outer, designator.right->token->text);
    return pointee(advanced(loaded(outer), designator.right ? valueOf(evaluate(*designator.right)) : Value()));
}

/// Takes one item, or for an aggregate whose braces are left out, as many as it has parts.
void Evaluator::fillFromItems(const Operand& place, Items& items) {
    const Step step(*this);
    const Operand item = peek(items);
    const bool isWhole =
        item.isList() || item.type->offsetOf(place.type) || designatorOf(items.peek()) ||
        (place.type->is(Record) && (item.type->is(Unknown) || place.type->layout().members.empty())) ||
        (place.type->is(Array) && (place.type->count == 0 || items.peek()->token->kind == PpKind::String));
    if (place.type->is(Array) && !isWhole) {
        fillArray(place, items, false);
    } else if (place.type->is(Record) && !isWhole && !hasConstructors(*place.type)) {
        fillRecord(place, items, false);
    } else {
        ++items.next;
        items.evaluated.reset();
        initialize(place, item);
    }
}

uint64_t Evaluator::fillArray(const Operand& array, Items& items, bool ownsList) {
    const Type* element = array.type->element;
    const uint64_t room = array.type->size() / std::max<uint64_t>(element->size(), 1);
    const auto at = [&](uint64_t index) { return Operand::place(element, array.value + index * element->size()); };
    uint64_t count = 0;
    for (uint64_t index = 0; items.peek() && (ownsList || !designatorOf(items.peek())); ++index) {
        const Expression* designator = designatorOf(items.peek());
        const Operand place = designator ? designated(array, *items.peek()->left) : at(index);
        if (designator)
            index = (place.value.offset() - array.value.offset()) / std::max<uint64_t>(element->size(), 1);
        if (index >= room)
            break;
        fillFromItems(place, items);
        count = std::max(count, index + 1);
    }
    if (element->layout().runsCode && array.type->count > count)
        initializeByDefault(Operand::place(types_.arrayOf(element, *array.type->count - count), at(count).value));
    return count;
}

void Evaluator::leaveOut(const Operand& record, size_t index, size_t firstLeftOut, const Expression* list) {
    const DataMember& member = record.type->layout().members[index];
    const Operand place = Operand::place(member.type, record.value + member.offset);
    if (member.declaration && member.declaration->initializer) {
        const Setting inScope(scope_, record.type->scope);
        return initialize(place, evaluate(*member.declaration->initializer), member.declaration);
    }
    const std::span<const code::Declaration* const> declared = record.type->declaration->members;
    if (list && !member.type->isAggregate() && declared.size() == record.type->layout().members.size()) {
        Value zero = Value::integer(0);
        zero.origin = &origins_.emplace_back(
            Origin{.site = site_, .list = list, .leftOut = declared.subspan(firstLeftOut, index + 1 - firstLeftOut)});
        memory_.write(place.value, member.type->size(), zero);
    }
    initializeByDefault(place);
}

void Evaluator::fillRecord(const Operand& record, Items& items, bool ownsList) {
    const std::vector<DataMember>& members = record.type->layout().members;
    const bool isUnion = record.type->declaration->has("union");
    std::vector<bool> isGiven(members.size());
    for (size_t index = 0; items.peek() && (ownsList || !designatorOf(items.peek())); ++index) {
        const Expression* designator = designatorOf(items.peek());
        if (designator) {
            const std::string_view name = designator->right->token->text;
            index = static_cast<size_t>(std::ranges::find_if(members,
                                                             [&](const DataMember& member) {
                                                                 return member.name == name ||
                                                                        (member.name.empty() &&
                                                                         member.type->findMember(name));
                                                             }) -
                                        members.begin());
        }
        if (index >= members.size() || (isUnion && index > 0 && !designator))
            break;
        isGiven[index] = true;
        fillFromItems(designator ? designated(record, *items.peek()->left) : part(record, members[index]), items);
    }
    // Members that were not read may be what the other items are for.
    if (ownsList && items.peek())
        return store(record, Value::unknown(causeOf({}, items.list.tokens)));
    for (size_t index = 0, firstLeftOut = 0; index < members.size() && !isUnion; ++index) {
        if (isGiven[index])
            firstLeftOut = index + 1;
        else
            leaveOut(record, index, firstLeftOut, ownsList && !items.list.list.empty() ? &items.list : nullptr);
    }
}

void Evaluator::initializeInitializerList(const Operand& place, const Expression& list, Scope& scope) {
    const Operand first = member(place, "first");
    const Operand array = create(types_.arrayOf(first.type->element, list.list.size()), Storage::Lasting);
    initializeFromList(array, list, scope);
    store(first, array.value);
    store(member(place, "count"), Value::integer(static_cast<int64_t>(list.list.size())));
}

std::optional<uint64_t> Evaluator::initializeFromList(const Operand& place, const Expression& list, Scope& scope) {
    const Step step(*this);
    const Setting inScope(scope_, &scope);
    const Type& type = *place.type;
    Items items{list, scope};
    // A long list of numbers has been cut short, and a pack is not counted here.
    if (type.isAggregate() && !hasConstructors(type) && !list.list.empty() && list.list.back()->token->is("...")) {
        store(place, Value::unknown(causeOf({}, list.tokens)));
    } else if (type.is(Record) && type.name == "initializer_list" && type.findMember("first")) {
        initializeInitializerList(place, list, scope);
    } else if (hasConstructors(type) && takesListWhole(type) && !list.list.empty()) {
        construct(place, {list, {{.expression = &list, .scope = &scope}}});
    } else if (hasConstructors(type) || !type.isAggregate()) {
        construct(place, {list, evaluateAll(list.list)});
    } else if (type.is(Record) && list.list.size() == 1 && !designatorOf(items.peek()) && !peek(items).isList() &&
               peek(items).type->offsetOf(&type)) {
        initialize(place, peek(items));
    } else {
        store(place, Value::integer(0));
        if (type.is(Array))
            return fillArray(place, items, true);
        fillRecord(place, items, true);
    }
    return std::nullopt;
}

} // namespace rootsig::cpp
