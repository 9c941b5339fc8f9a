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
    return dumped({{"before", old.headingAsJson()},
                   {"after", now.headingAsJson()},
                   {"equal", diff.isEqual() || diff.differs() ? Json(diff.isEqual()) : Json()},
                   {"breaksCallers", diff.breaksCallers()},
                   {"changes", std::move(changes)}});
}

} // namespace rootsig
