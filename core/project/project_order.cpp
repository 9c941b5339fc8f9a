#include "core/project/project_order.h"

#include "core/base/strings.h"

#include <numeric>

namespace rootsig {
namespace {

using Kind = ProjectRow::Kind;

/// Notes do not bring a row forward.
Severity urgencyOf(const ProjectRow& row) {
    return row.severity.value_or(Severity::Note);
}

/// Text in which numbers sort by their value: 2 before 10, and 0xff before 0x100.
std::string sortable(std::string_view name) {
    const std::string text = lowercased(name);
    std::string key;
    for (size_t at = 0; at < text.size();) {
        const bool isHex = text.compare(at, 2, "0x") == 0;
        const size_t end = isHex ? skipWhile(text, at, isWordCharacter) : skipWhile(text, at, isDigit);
        if (end != at)
            key.append({'0', static_cast<char>(std::min<size_t>(end - at, 127))});
        const size_t next = std::max(end, at + 1);
        key.append(text, at, next - at);
        at = next;
    }
    return key;
}

std::pair<uint64_t, std::string> keyOf(const ProjectRow& row, ProjectColumn column) {
    switch (column) {
    case ProjectColumn::ShaderCount: return {row.shaders, {}};
    // Copies of one thing stay together.
    case ProjectColumn::Copies: return {row.copies, std::string(row.copies == 1 ? "" : row.shortId())};
    case ProjectColumn::Details:
        if (row.kind == Kind::Signature)
            return {row.signature->dwords, {}};
        [[fallthrough]];
    default: return {0, sortable(row.textIn(column))};
    }
}

void rank(const std::vector<ProjectRow*>& rows) {
    std::vector<std::pair<uint64_t, std::string>> keys(rows.size());
    std::vector<uint32_t> order(rows.size());
    for (size_t column = 0; rows.size() > 1 && column < projectColumnCount; ++column) {
        for (size_t index = 0; index < rows.size(); ++index)
            keys[index] = keyOf(*rows[index], static_cast<ProjectColumn>(column));
        std::iota(order.begin(), order.end(), 0U);
        std::ranges::stable_sort(order, {}, [&](uint32_t index) -> const auto& { return keys[index]; });
        for (uint32_t position = 0; position < order.size(); ++position)
            rows[order[position]]->ranks[column] = position;
    }
}

template <typename Items, typename RowOf, typename KeyOf>
void sortAndRank(Items& items, const RowOf& rowOf, const KeyOf& usualKeyOf) {
    std::vector<ProjectRow*> rows;
    rows.reserve(items.size());
    for (auto& item : items)
        rows.push_back(&std::invoke(rowOf, item));
    rank(rows);
    std::ranges::sort(items, {}, [&](auto& item) { return usualKeyOf(std::invoke(rowOf, item)); });
}

uint32_t rankIn(const ProjectRow& row, ProjectColumn column) {
    return row.ranks[static_cast<size_t>(column)];
}

} // namespace

void putInOrder(std::vector<ProjectGroup>& groups) {
    for (ProjectGroup& group : groups)
        sortAndRank(group.rows, std::identity(), [](const ProjectRow& row) {
            return std::tuple(row.kind, urgencyOf(row),
                              rankIn(row, row.kind == Kind::Problem ? ProjectColumn::File : ProjectColumn::Name));
        });
    sortAndRank(groups, &ProjectGroup::head, [](const ProjectRow& head) {
        return std::tuple(urgencyOf(head), head.kind, ~head.shaders, rankIn(head, ProjectColumn::Name));
    });
}

} // namespace rootsig
