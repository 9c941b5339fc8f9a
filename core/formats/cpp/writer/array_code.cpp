#include "core/formats/cpp/writer/array_code.h"

#include "core/base/format.h"
#include "core/preprocessor/condition.h"

namespace rootsig::cpp {
namespace {

using code::Expression;
using code::ExpressionKind;

/// How many enumerators straight after this one only give it another name.
size_t aliasesAfter(const code::Declarations& members, size_t position) {
    size_t count = 0;
    for (const code::Declaration* next : std::span(members).subspan(position + 1)) {
        if (!next->initializer || next->initializer->tokens.size() != 1 ||
            next->initializer->tokens.front().text != members[position]->text())
            break;
        ++count;
    }
    return count;
}

std::vector<code::Tokens> enumeratorsOf(const code::Declaration& enumeration) {
    std::vector<code::Tokens> items;
    std::ranges::transform(enumeration.members, std::back_inserter(items), &code::Declaration::head);
    return items;
}

} // namespace

ArrayCode::ArrayCode(const CppSignature& signature, const ListSource& list, CodeEdits& edits, ValueWriter& values)
    : BuilderCode(signature, list.pointer), signature_(signature), list_(list), edits_(edits), values_(values),
      recordType_(object().type), start_(Value::pointer(*list.pointer.object)) {
    const uint64_t stride = list.type->size();
    // Down to the innermost array of records that the list is in, or else the record itself.
    for (uint64_t offset = list.pointer.offset();
         recordType_->size() != stride || recordType_->is(TypeKind::Array) || recordType_->name == "array";) {
        const bool isArray = recordType_->is(TypeKind::Array);
        const std::vector<DataMember>& members = recordType_->layout().members;
        const auto member = std::ranges::find_if(
            members, [&](const DataMember& each) { return offset - each.offset < each.type->size(); });
        if (!isArray && member == members.end())
            throw Refusal("these elements are in no array of their own; change them in the text");
        const uint64_t skipped = !isArray ? member->offset
                                 : recordType_->element->size() == stride
                                     ? 0
                                     : offset - offset % std::max<uint64_t>(recordType_->element->size(), 1);
        length_ = isArray ? recordType_->count : 1;
        recordType_ = isArray ? recordType_->element : member->type;
        start_ = start_ + skipped;
        offset -= skipped;
    }
    if (isLoneVariable())
        length_ = 1;
    first_ = (list.pointer.offset() - start_.offset()) / stride;
    for (const IndexUse* use : indexUses())
        if (const Origin* enumerator = enumeratorOf(use->index, signature.unit()))
            enumeration_ = enumerator->enumeration;
}

std::vector<const IndexUse*> ArrayCode::indexUses() const {
    std::vector<const IndexUse*> uses;
    for (const IndexUse& use : signature_.unit().evaluator().indexUses())
        if (use.address.object == &object() && use.index.is(Value::Kind::Integer) &&
            use.address.offset() == slot(use.index.offset()).value.offset() &&
            signature_.unit().isInMain(use.site ? use.site->function->body.front() : *use.expression->token))
            uses.push_back(&use);
    return uses;
}

const Expression* ArrayCode::initializer() const {
    const Expression* list = object().declaration ? object().declaration->initializer : nullptr;
    if (!list || list->kind != ExpressionKind::List || isLoneVariable() || list->list.empty() ||
        list->list.front()->kind == ExpressionKind::Literal)
        return nullptr;
    // A std::array may have a second pair of braces.
    const Expression* inner = list->list.front();
    const bool isWrapped =
        object().type->name == "array" && list->list.size() == 1 && inner->kind == ExpressionKind::List &&
        !inner->list.empty() &&
        (inner->list.front()->kind == ExpressionKind::List || inner->list.front()->kind == ExpressionKind::Call);
    list = isWrapped ? inner : list;
    return list->list.size() >= first_ + list_.items.size() ? list : nullptr;
}

const IndexUse* ArrayCode::subscriptOf(size_t index) const {
    const std::vector<const Site*> statements = statementsOf(slot(index));
    for (const IndexUse* use : signature_.indexUsesOf(slot(index).value))
        if (use->expression->kind == ExpressionKind::Index && std::ranges::count(statements, use->site) != 0)
            return use;
    return nullptr;
}

void ArrayCode::renumber(const Renumbering& renumbering) {
    const Origin* own = signature_.useOf(list_.pointer);
    for (const IndexUse* use : indexUses()) {
        const PpToken* token = use->expression->token;
        const bool pointsAtList = own && own->expression && isWithin(*token, own->expression->tokens);
        const std::optional<size_t> index = pointsAtList ? std::nullopt : renumbering(use->index.offset());
        if (index && !edits_.isRemoved(*token))
            values_.adjust(use->index, static_cast<int64_t>(*index) - use->index.number);
    }
}

void ArrayCode::resize(int64_t change) {
    if (!length_ || isLoneVariable())
        return;
    // One with room to spare keeps its length.
    const bool isFull =
        initializer() || first_ + list_.items.size() == *length_ || !statementsOf(slot(*length_ - 1)).empty();
    if (isFull)
        values_.adjust(object().length, change);
}

std::vector<std::optional<size_t>> ArrayCode::enumeratorValues() const {
    std::vector<std::optional<size_t>> values;
    for (const code::Declaration* enumerator : enumeration_->members) {
        const Expression* given = enumerator->initializer;
        const std::optional<size_t> next = values.empty()  ? 0
                                           : values.back() ? std::optional(*values.back() + 1)
                                                           : std::nullopt;
        values.push_back(!given                                   ? next
                         : given->kind == ExpressionKind::Literal ? integerOf(given->token->text)
                                                                  : std::nullopt);
    }
    return values;
}

size_t ArrayCode::positionOf(size_t value) const {
    const std::vector<std::optional<size_t>> values = enumeratorValues();
    return static_cast<size_t>(std::ranges::find(values, value) - values.begin());
}

void ArrayCode::shiftEnumerators(size_t fromValue, int64_t change) {
    const std::vector<std::optional<size_t>> values = enumeratorValues();
    for (size_t position = 0; position < values.size(); ++position)
        if (const Expression* given = enumeration_->members[position]->initializer;
            given && values[position] >= fromValue)
            edits_.replace(given->tokens, std::to_string(static_cast<int64_t>(*values[position]) + change));
}

void ArrayCode::insertEnumerator(size_t index, const std::string& name) {
    const size_t position = positionOf(index);
    const code::Declarations& members = enumeration_->members;
    const bool isNumbered = members[std::min(position, members.size() - 1)]->initializer &&
                            (position < members.size() || members.size() > 1);
    shiftEnumerators(index, 1);
    edits_.insertItem(enumeratorsOf(*enumeration_), position, isNumbered ? formatted("{} = {}", name, index) : name);
}

void ArrayCode::removeEnumerator(size_t index) {
    const size_t position = positionOf(index);
    if (position == enumeration_->members.size())
        return;
    shiftEnumerators(index + 1, -1);
    const std::span removed =
        std::span(enumeration_->members).subspan(position, 1 + aliasesAfter(enumeration_->members, position));
    edits_.removeItems(enumeratorsOf(*enumeration_), position, removed.size());
    for (const PpToken& token : signature_.unit().tokens()) {
        if (std::ranges::count(removed, token.text, &code::Declaration::text) == 0 || edits_.isRemoved(token))
            continue;
        edits_.caution(
            formatted("{} goes too, so the code that still uses it, as at {}, will not compile until you remove that.",
                      inQuotes(token.text), describe(token.place())));
        return;
    }
}

void ArrayCode::reorderEnumerators(std::span<const size_t> sources, size_t firstIndex) {
    const code::Declarations& members = enumeration_->members;
    std::vector<code::Tokens> names;
    std::vector<const Expression*> numbers;
    bool hasAliases = false;
    for (size_t index = 0; index < sources.size(); ++index) {
        const size_t position = positionOf(firstIndex + index);
        if (position == enumeration_->members.size())
            throw Refusal(
                formatted("no enumerator stands for index {}; change the order in the text", firstIndex + index));
        names.emplace_back(members[position]->name, 1);
        numbers.push_back(members[position]->initializer);
        hasAliases |= aliasesAfter(members, position) != 0;
    }
    if (!hasAliases)
        return edits_.reorder(names, sources);
    // A name cannot move past its alias, so the numbers change instead.
    if (!std::ranges::all_of(members, &code::Declaration::initializer))
        throw Refusal("an enumerator of these indices has a second name, and not all have a number; change the order "
                      "in the text");
    for (size_t index = 0; index < sources.size(); ++index)
        edits_.replace(numbers[sources[index]]->tokens, std::to_string(firstIndex + index));
}

std::vector<const PpToken*> ArrayCode::mentions() const {
    const Site* site = declaration();
    if (!site || !object().name || site != object().site)
        throw Refusal("these elements are not in a variable of the function that builds them; change them in the text");
    std::vector<const PpToken*> found;
    for (const PpToken* token = object().name + 1; token < std::to_address(site->outer->statement->tokens.end());
         ++token)
        if (token->text == object().name->text && !token[-1].is(".") && !token[-1].is("->") && !token[-1].is("::") &&
            !edits_.isRemoved(*token))
            found.push_back(token);
    return found;
}

} // namespace rootsig::cpp
