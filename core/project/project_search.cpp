#include "core/project/project_search.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/model/route.h"

#include <set>

namespace rootsig {
namespace {

using Kind = ProjectRow::Kind;

struct Term {
    std::function<bool(const ProjectRow&)> matches;
    /// What a signature has by this term, the rows under it have too.
    bool isInherited = false;
};

bool holds(std::string_view words, std::string_view part) {
    return words.find(part) != std::string_view::npos;
}

const Shader* shaderOf(const ProjectRow& row) {
    return row.kind == Kind::Shader ? row.shader->shader.get() : nullptr;
}

/// A signature has the registers that it binds, and a shader those that it uses.
template <typename Test>
Term registerTerm(const Test& test) {
    return {[test](const ProjectRow& row) {
        if (row.kind == Kind::Signature)
            return std::ranges::any_of(row.signature->bindings, test);
        const Shader* shader = shaderOf(row);
        return shader && std::ranges::any_of(shader->resources, [&](const Resource& resource) {
                   return resource.isAllocated() && test(resource.binding());
               });
    }};
}

std::optional<uint64_t> spaceNamed(std::string_view word) {
    constexpr std::string_view prefix = "space";
    return word.starts_with(prefix) ? parseUnsigned(word.substr(prefix.size())) : std::nullopt;
}

Term termOf(const std::string& word) {
    if (const Result<Binding> wanted = parseWantedRegisters(word))
        return registerTerm([wanted = *wanted](const Binding& binding) {
            return binding.registerClass == wanted.registerClass && binding.space == wanted.space &&
                   binding.first < wanted.end && wanted.first < binding.end;
        });
    if (const std::optional<uint64_t> space = spaceNamed(word))
        return registerTerm([space](const Binding& binding) { return binding.space == space; });
    // Not the shaders that only have a variable called vertexBuffer.
    if (const Stage stage = stageNamed(word); stage != Stage::Unknown)
        return {[stage, word](const ProjectRow& row) {
            const Shader* shader = shaderOf(row);
            return shader ? shader->stage == stage || std::ranges::count(shader->exports, stage, &Export::stage) != 0
                          : holds(row.words, word);
        }};
    for (const Severity severity : {Severity::Error, Severity::Warning})
        if (word == nameOf(severity) || word == std::string(nameOf(severity)) + 's')
            return {[severity](const ProjectRow& row) { return row.severity == severity; }};
    if (word == "copies" || word == "duplicates")
        return {[](const ProjectRow& row) { return row.copies > 1; }};
    if (word.starts_with('='))
        return {[id = word.substr(1)](const ProjectRow& row) { return !row.id().empty() && row.id().starts_with(id); },
                true};
    return {[word](const ProjectRow& row) {
                return holds(row.words, word) || (row.kind == Kind::Shader && holds(row.shader->words, word));
            },
            true};
}

std::vector<Term> termsOf(std::string_view query) {
    const std::string text = lowercased(query);
    const auto isSeparator = [](char c) { return isSpace(c) || c == ','; };
    std::vector<std::string> words;
    for (size_t at = skipWhile(text, 0, isSeparator); at < text.size();) {
        const size_t end = skipWhile(text, at, std::not_fn(isSeparator));
        const std::string word = text.substr(at, end - at);
        // "t3, space1" is one register.
        if (!words.empty() && parseWantedRegisters(words.back() + ',' + word))
            words.back().append(",").append(word);
        else
            words.push_back(word);
        at = skipWhile(text, end, isSeparator);
    }
    std::vector<Term> terms;
    std::ranges::transform(words, std::back_inserter(terms), termOf);
    return terms;
}

std::optional<FoundGroup> search(const ProjectGroup& group, const std::vector<Term>& terms) {
    bool isHeadFound = true;
    std::vector<const Term*> open;
    for (const Term& term : terms) {
        const bool matches = term.matches(group.head);
        isHeadFound &= matches;
        if (!matches || !term.isInherited)
            open.push_back(&term);
    }
    FoundGroup found{&group};
    for (const ProjectRow& row : group.rows)
        if (std::ranges::all_of(open, [&](const Term* term) { return term->matches(row); }))
            found.rows.push_back(&row);
    found.hasMatchInside = !open.empty() && !found.rows.empty();
    return isHeadFound || !found.rows.empty() ? std::optional(std::move(found)) : std::nullopt;
}

/// Problems stay above shaders, and headings below signatures.
template <typename Items, typename RowOf>
void sortBy(Items& items, const RowOf& rowOf, ProjectSorting sorting) {
    // Fetched once, since the rows lie far apart in memory.
    std::vector<std::pair<uint64_t, size_t>> keys;
    keys.reserve(items.size());
    for (const auto& item : items) {
        const ProjectRow& row = rowOf(item);
        const uint32_t rank = row.ranks[static_cast<size_t>(*sorting.column)];
        keys.emplace_back(uint64_t{static_cast<uint8_t>(row.kind)} << 32 | (sorting.isDescending ? ~rank : rank),
                          keys.size());
    }
    std::ranges::sort(keys);
    Items sorted;
    sorted.reserve(items.size());
    for (const auto& [key, index] : keys)
        sorted.push_back(std::move(items[index]));
    items = std::move(sorted);
}

} // namespace

std::vector<FoundGroup> searchProject(const ProjectRows& rows, std::string_view query, ProjectSorting sorting) {
    const std::vector<Term> terms = termsOf(query);
    std::vector<FoundGroup> groups;
    for (const ProjectGroup& group : rows.groups)
        if (std::optional<FoundGroup> found = search(group, terms))
            groups.push_back(std::move(*found));
    if (!sorting.column)
        return groups;
    for (FoundGroup& found : groups)
        if (found.rows.size() > 1)
            sortBy(found.rows, [](const ProjectRow* row) -> const ProjectRow& { return *row; }, sorting);
    sortBy(groups, [](const FoundGroup& found) -> const ProjectRow& { return found.group->head; }, sorting);
    return groups;
}

std::string describe(const std::vector<FoundGroup>& groups) {
    size_t signatures = 0;
    size_t problems = 0;
    // A library stands under each of its signatures.
    std::set<const Shader*> libraries;
    size_t shaders = 0;
    for (const FoundGroup& found : groups) {
        signatures += found.group->head.kind == Kind::Signature ? 1 : 0;
        for (const ProjectRow* row : found.rows) {
            problems += row->kind == Kind::Problem ? 1 : 0;
            if (const Shader* shader = shaderOf(*row))
                shaders += row->shader->uses.size() < 2 || libraries.insert(shader).second ? 1 : 0;
        }
    }
    std::vector<std::string> parts{counted(signatures, "signature"), counted(shaders, "shader")};
    if (problems != 0)
        parts.push_back(counted(problems, "problem"));
    return "Found " + listed(parts, "and");
}

} // namespace rootsig
