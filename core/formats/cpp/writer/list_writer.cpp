#include "core/formats/cpp/writer/list_writer.h"

#include "core/base/format.h"

#include <numeric>

namespace rootsig::cpp {

ListWriter::ListWriter(const CppSignature& signature, const ListSource& list, Dialect dialect, CodeEdits& edits,
                       ValueWriter& values)
    : signature_(signature), list_(list), edits_(edits), values_(values), style_{dialect} {
    if (list.obstacle)
        throw Refusal("how many elements there are here is not known, so none can be added, removed or moved");
    if (!list.items.empty())
        array_.emplace(signature, list, edits, values);
    const Object* owner = list.owner.value.object;
    const code::Expression* initializer = array_ ? array_->initializer() : nullptr;
    const code::Tokens model = initializer ? initializer->list.front()->tokens : code::Tokens();
    const Type* type = array_ ? &array_->recordType() : owner->type->element ? owner->type->element : owner->type;
    style_.hasHelpers =
        type->name.starts_with("CD3DX12_") || (!model.empty() && model.front().text.starts_with("CD3DX12_"));
    style_.isDesignated = model.size() > 1 && model[1].is(".");
}

std::vector<const code::Statement*> ListWriter::statementsOf(size_t slot) const {
    std::vector<const code::Statement*> statements;
    for (const Site* site : array_->statementsOf(array_->slot(slot)))
        statements.push_back(&straightLine(*site, signature_.unit()));
    const Site* last = array_->lastWriteTo(array_->slot(slot));
    if (statements.empty() && last && isInLoop(last))
        straightLine(*last, signature_.unit());
    if (statements.empty() && !array_->initializer() && !array_->isLoneVariable() && list_.items.size() > 1)
        throw Refusal(formatted(
            "no statement sets one of these elements alone{}; change them in the text",
            last ? ": they come from " + describe(signature_.unit().placeOf(last->statement->tokens.first(1))) : ""));
    return statements;
}

/// Ranges that another table or signature may still use stay where they are.
void ListWriter::removeRangesOf(const ElementSource& element) {
    const ListSource& ranges = element.ranges;
    if (ranges.items.empty() || ranges.obstacle || !ranges.pointer.object->name || !ranges.pointer.object->site)
        return;
    const auto sharesArray = [&](const ElementSource& other) {
        return &other != &element && other.ranges.pointer.object == ranges.pointer.object;
    };
    ListWriter writer(signature_, ranges, style_.dialect, edits_, values_);
    const ArrayCode& array = *writer.array_;
    const auto overlaps = [&](const ElementSource& other) {
        return sharesArray(other) &&
               other.ranges.pointer.offset() < ranges.pointer.offset() + ranges.items.size() * ranges.type->size() &&
               ranges.pointer.offset() <
                   other.ranges.pointer.offset() + other.ranges.items.size() * ranges.type->size();
    };
    const auto isRepeated = [&](const ElementSource& range) { return isInLoop(array.lastWriteTo(range.place)); };
    if (array.declaration() == array.object().site && array.length() && std::ranges::none_of(list_.items, overlaps) &&
        std::ranges::none_of(ranges.items, isRepeated))
        writer.remove(0, ranges.items.size(), true);
}

void ListWriter::removeArray(bool keepsCount) {
    if (!keepsCount)
        values_.pointList(list_, 0, signature_.unit().isC() ? "NULL" : "nullptr");
    const Site* declaration = array_->declaration();
    if (!declaration || declaration != array_->object().site || !array_->object().name ||
        declaration->statement->declarations.size() != 1)
        return;
    // Whatever else uses the variable needs its statements too.
    CodeEdits earlier = edits_;
    for (size_t slot = 0; slot < *array_->length(); ++slot)
        for (const code::Statement* statement : statementsOf(slot))
            edits_.removeStatement(*statement);
    if (array_->mentions().empty())
        edits_.removeStatement(*declaration->statement);
    else
        edits_.restore(std::move(earlier));
}

void ListWriter::remove(size_t index, size_t count, bool keepsCount) {
    const size_t first = array_->first() + index;
    if (array_->length() == count) {
        removeArray(keepsCount);
        for (const ElementSource& element : list_.items)
            if (statementsOf(first).empty() || edits_.isRemoved(statementsOf(first).front()->tokens.front()))
                removeRangesOf(element);
        return;
    }
    for (size_t slot = first; slot < first + count; ++slot)
        for (const code::Statement* statement : statementsOf(slot))
            edits_.removeStatement(*statement);
    if (const code::Expression* initializer = array_->initializer())
        edits_.removeItems(itemsOf(*initializer), first, count);
    array_->renumber([&](size_t slot) { return slot >= first + count ? std::optional(slot - count) : std::nullopt; });
    for (size_t slot = first; slot < first + count && array_->enumeration(); ++slot)
        array_->removeEnumerator(slot);
    array_->resize(-static_cast<int64_t>(count));
    if (!keepsCount)
        values_.adjust(list_.count, -static_cast<int64_t>(count));
    removeRangesOf(list_.items[index]);
}

/// Statements only ever move down, so that all they name is declared before them.
void ListWriter::moveStatements(size_t first, size_t end, size_t after) {
    const std::vector<const Site*> target = array_->statementsOf(array_->slot(after));
    std::vector<const Site*> moved;
    for (size_t slot = first; slot < end; ++slot)
        std::ranges::copy(array_->statementsOf(array_->slot(slot)), std::back_inserter(moved));
    const auto canMove = [&](const Site* site) {
        return site->outer == target.back()->outer && site->statement->kind == code::StatementKind::Expression &&
               site->statement->tokens.data() < target.back()->statement->tokens.data();
    };
    if (target.empty() || moved.empty() || !std::ranges::all_of(moved, canMove))
        return;
    Texts texts;
    for (const Site* site : moved) {
        texts.push_back(edits_.takeEdited(edits_.extentOf(*site->statement)));
        edits_.removeStatement(*site->statement);
    }
    edits_.insertStatements(*target.back()->statement, true, texts);
}

void ListWriter::move(size_t from, size_t to) {
    if (to == from || to == from + 1)
        return;
    // Either way, the first part of a stretch changes places with the rest.
    const size_t first = array_->first() + std::min(from, to);
    const size_t middle = array_->first() + (from < to ? from + 1 : from);
    const size_t end = array_->first() + std::max(from + 1, to);
    std::vector<size_t> sources(end - first);
    std::iota(sources.begin(), sources.end(), size_t{0});
    std::ranges::rotate(sources, sources.begin() + static_cast<ptrdiff_t>(middle - first));
    for (size_t slot = first; slot < end; ++slot)
        statementsOf(slot);
    array_->renumber([&](size_t slot) {
        return slot < first || slot >= end
                   ? std::nullopt
                   : std::optional(slot < middle ? slot + end - middle : slot - (middle - first));
    });
    if (array_->enumeration())
        array_->reorderEnumerators(sources, first);
    if (const code::Expression* initializer = array_->initializer())
        edits_.reorder(std::span<const code::Tokens>(itemsOf(*initializer)).subspan(first, end - first), sources);
    moveStatements(first, middle, end - 1);
}

} // namespace rootsig::cpp
