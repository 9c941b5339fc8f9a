#include "core/diff/diff_report.h"

#include "core/base/format.h"
#include "core/base/json.h"
#include "core/base/strings.h"
#include "core/model/describe.h"
#include "core/model/element_variables.h"
#include "core/model/unknowns.h"

namespace rootsig {
namespace {

class Side {
public:
    explicit Side(const NamedSignature& named)
        : named_(named), variables_(named.signature, named.variables), indices_(parameterIndices(named.signature)) {}

    std::string heading() const {
        return formatted("{} (version {}, {})", printable(named_.name), nameOf(named_.signature.dialect.version),
                         describeCost(named_.signature));
    }

    Json headingAsJson() const {
        return {{"name", named_.name},
                {"version", nameOf(named_.signature.dialect.version)},
                {"dwords", isCostKnown(named_.signature) ? Json(dwordCost(named_.signature)) : Json()}};
    }

    std::string describe(const ElementPath& path) const {
        const std::optional<size_t> index = rootIndexOf(path);
        const uint32_t stage = named_.signature.at(path).get(Field::Visibility);
        const std::string names = variables_.namesAt(path);
        return formatted("{}{}{}{}", index ? formatted("[{}] ", *index) : "", describeElement(named_.signature, path),
                         stage == visibility::all ? "" : formatted(" ({})", describeVisibility(stage)),
                         names.empty() ? "" : ": " + names);
    }

    Json asJson(const std::optional<ElementPath>& path) const {
        if (!path)
            return nullptr;
        const auto orNull = [](const std::optional<size_t>& number) { return number ? Json(*number) : Json(nullptr); };
        Json json{{"element", path->element},
                  {"range", orNull(path->range)},
                  {"rootIndex", orNull(rootIndexOf(*path))},
                  {"description", describeElement(named_.signature, *path)}};
        for (const Variable& variable : variables_.at(*path))
            json["variables"].push_back(variable.name);
        return json;
    }

private:
    std::optional<size_t> rootIndexOf(const ElementPath& path) const {
        return isParameter(named_.signature.at(path.root()).kind) ? std::optional(indices_[path.element])
                                                                  : std::nullopt;
    }

    const NamedSignature& named_;
    ElementVariables variables_;
    std::vector<size_t> indices_;
};

std::string_view nameOf(Change change) {
    constexpr std::string_view names[]{"same", "changed", "added", "removed", "unknown"};
    return names[static_cast<size_t>(change)];
}

Json changesAsJson(const Diff& diff, const Side& old, const Side& now) {
    Json changes = Json::array();
    for (const DiffRow& row : diff.rows) {
        if (row.change == Change::Same)
            continue;
        Json differences = Json::array();
        for (const Difference& difference : row.differences)
            differences.push_back({{"property", difference.property},
                                   {"before", difference.before},
                                   {"after", difference.after},
                                   {"breaksCallers", difference.breaksCallers}});
        changes.push_back({{"change", nameOf(row.change)},
                           {"before", old.asJson(row.before)},
                           {"after", now.asJson(row.after)},
                           {"breaksCallers", row.breaksCallers},
                           {"differences", std::move(differences)}});
    }
    return changes;
}

/// "new/scene.hlsl: SceneRS with WIDE".
std::string titleOf(const SetMember& member) {
    return formatted("{}: {}{}{}", member.path, member.names.front(), member.branch.empty() ? "" : " with ",
                     member.branch);
}

Json memberAsJson(const SetMember* member) {
    if (!member)
        return nullptr;
    Json json = Side({member->names.front(), member->model}).headingAsJson();
    json.update({{"file", member->path}, {"branch", member->branch.empty() ? Json() : Json(member->branch)}});
    return json;
}

} // namespace

std::string describeDifference(const Difference& difference) {
    return formatted("{} {} -> {}", difference.property, difference.before, difference.after);
}

std::string diffAsText(const Diff& diff, const NamedSignature& before, const NamedSignature& after) {
    if (diff.isEqual())
        return {};
    const Side old(before);
    const Side now(after);
    std::string text = formatted("--- {}\n+++ {}\n", old.heading(), now.heading());
    size_t breaking = 0;
    for (const DiffRow& row : diff.rows) {
        if (row.change == Change::Same)
            continue;
        breaking += row.breaksCallers ? 1 : 0;
        std::string subject = nounFor(ElementKind::RootFlags);
        if (row.after || row.before)
            subject = row.after ? now.describe(*row.after) : old.describe(*row.before);
        text += formatted("{} {:7} {}\n", row.breaksCallers ? '!' : ' ', nameOf(row.change), subject);
        for (const Difference& difference : row.differences)
            text +=
                formatted("{}           {}\n", difference.breaksCallers ? '!' : ' ', describeDifference(difference));
    }
    text += counted(static_cast<uint64_t>(std::ranges::count_if(diff.rows, &DiffRow::differs)), "change");
    if (breaking != 0)
        text += formatted("; {} marked ! will break calling code", breaking);
    if (const auto unknown = std::ranges::count(diff.rows, Change::Unknown, &DiffRow::change))
        return formatted("{}; {} marked unknown may differ too\n", text, unknown);
    return text + (breaking == 0 ? "; existing binding calls stay valid\n" : "\n");
}

std::string diffAsJson(const Diff& diff, const NamedSignature& before, const NamedSignature& after) {
    const Side old(before);
    const Side now(after);
    return dumped({{"before", old.headingAsJson()},
                   {"after", now.headingAsJson()},
                   {"equal", diff.isEqual() || diff.differs() ? Json(diff.isEqual()) : Json()},
                   {"breaksCallers", diff.breaksCallers()},
                   {"changes", changesAsJson(diff, old, now)}});
}

std::string setDiffAsText(const std::vector<MemberPair>& pairs) {
    std::string text;
    for (const MemberPair& pair : pairs) {
        if (pair.change == Change::Same)
            continue;
        if (pair.before && pair.after && !pair.isBlocked())
            text += diffAsText(pair.diff, {titleOf(*pair.before), pair.before->model, pair.before->variables},
                               {titleOf(*pair.after), pair.after->model, pair.after->variables});
        else
            text += formatted("{} {:7} {}{}\n", pair.breaksCallers() ? '!' : ' ', nameOf(pair.change),
                              printable(titleOf(pair.after ? *pair.after : *pair.before)),
                              pair.isBlocked() ? ", which has errors" : "");
        text += '\n';
    }
    if (text.empty())
        return text;
    std::vector<std::string> counts;
    for (const Change change : {Change::Changed, Change::Added, Change::Removed, Change::Unknown, Change::Same})
        if (const auto count = std::ranges::count(pairs, change, &MemberPair::change))
            counts.push_back(formatted("{} {}", count, nameOf(change)));
    const auto breaking = std::ranges::count_if(pairs, &MemberPair::breaksCallers);
    return formatted("{}{}: {}{}\n", text, counted(pairs.size(), "signature"), joined(counts, ", "),
                     breaking == 0 ? "" : formatted("; {} will break calling code", breaking));
}

std::string setDiffAsJson(const std::vector<MemberPair>& pairs, bool isWhole) {
    Json list = Json::array();
    for (const MemberPair& pair : pairs) {
        Json changes = Json::array();
        if (!pair.diff.rows.empty())
            changes = changesAsJson(pair.diff, Side({{}, pair.before->model, pair.before->variables}),
                                    Side({{}, pair.after->model, pair.after->variables}));
        list.push_back({{"change", nameOf(pair.change)},
                        {"before", memberAsJson(pair.before)},
                        {"after", memberAsJson(pair.after)},
                        {"breaksCallers", pair.breaksCallers()},
                        {"changes", std::move(changes)}});
    }
    const bool differs = std::ranges::any_of(pairs, &MemberPair::differs);
    const bool isKnown = isWhole && std::ranges::count(pairs, Change::Unknown, &MemberPair::change) == 0;
    return dumped({{"equal", differs || isKnown ? Json(!differs) : Json()},
                   {"breaksCallers", std::ranges::any_of(pairs, &MemberPair::breaksCallers)},
                   {"signatures", std::move(list)}});
}

} // namespace rootsig
