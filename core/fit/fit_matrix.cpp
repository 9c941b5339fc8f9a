#include "core/fit/fit_matrix.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/fit/variable_key.h"
#include "core/model/route.h"

#include <set>

namespace rootsig {
namespace {

std::string describeSlots(const Resource& resource, const Feed& feed, const RegisterFinder& finder) {
    const std::optional<Binding> range = feed.state == FeedState::Fed && feed.element->range
                                             ? bindingAt(finder.signature(), *feed.element)
                                             : std::nullopt;
    if (!range)
        return {};
    const Binding wanted = resource.binding();
    // The elements of an array may be bound one by one, before shader model 5.1.
    const uint64_t first = std::max(wanted.first, range->first);
    const uint64_t count = std::min(wanted.end, range->end) - first;
    const std::optional<uint64_t> slot = finder.routeOf(*range, first).slot;
    if (!slot)
        return {};
    if (wanted.isUnbounded && range->isUnbounded)
        return formatted("slots {} and up", *slot);
    return count == 1 ? formatted("slot {}", *slot) : formatted("slots {}-{}", *slot, *slot + count - 1);
}

Severity urgencyOf(const FitRow& row, const Fit& fit) {
    Severity worst = Severity::Note;
    for (const Feed& feed : row.feeds)
        if (feed.finding)
            worst = std::min(worst, fit.findings[*feed.finding].severity());
    return worst;
}

void addOnce(std::vector<const Shader*>& shaders, const Shader* shader) {
    if (shaders.empty() || shaders.back() != shader)
        shaders.push_back(shader);
}

} // namespace

std::vector<const Shader*> MatrixRow::users() const {
    std::vector<const Shader*> all;
    std::set<const Shader*> seen;
    for (const MatrixCell& cell : cells)
        std::ranges::copy_if(cell.users, std::back_inserter(all),
                             [&](const Shader* user) { return seen.insert(user).second; });
    return all;
}

FitMatrix matrixOf(const Signature& signature, const Fit& fit) {
    FitMatrix matrix;
    matrix.shaders.resize(fit.stages.size());
    const RegisterFinder finder(signature);
    std::map<VariableKey, size_t> positions;
    for (const FitRow& row : fit.rows) {
        positions[keyOf(row.resource)] = matrix.rows.size();
        MatrixRow& added = matrix.rows.emplace_back(MatrixRow{&row});
        for (const Feed& feed : row.feeds)
            added.cells.push_back({{}, describeSlots(row.resource, feed, finder)});
    }
    for (const Consumer& consumer : consumersOf(fit.shaders)) {
        const auto column = static_cast<size_t>(std::ranges::find(fit.stages, consumer.stage) - fit.stages.begin());
        if (column == fit.stages.size())
            continue;
        addOnce(matrix.shaders[column], consumer.shader);
        for (const Demand& demand : consumer.demands)
            if (const auto row = positions.find(keyOf(*demand.resource));
                row != positions.end() && fit.rows[row->second].feeds[column].state != FeedState::Unused)
                addOnce(matrix.rows[row->second].cells[column].users, consumer.shader);
    }
    std::ranges::stable_sort(matrix.rows, {}, [&](const MatrixRow& row) { return urgencyOf(*row.row, fit); });
    return matrix;
}

std::string describeFiles(const std::vector<const Shader*>& shaders, size_t mostNamed) {
    std::vector<std::string> names;
    for (const Shader* shader : std::span(shaders).first(std::min(shaders.size(), mostNamed)))
        names.emplace_back(fileNameOf(shader->path));
    if (names.size() < shaders.size())
        names.push_back(formatted("{} more", shaders.size() - names.size()));
    return listed(names, "and");
}

} // namespace rootsig
