#include "core/formats/cpp/reader/cpp_signature.h"

#include "core/base/strings.h"

namespace rootsig::cpp {
namespace {

constexpr int offsetBits = 32;

std::pair<const code::Expression*, const code::Declaration*> keyOf(const Origin& origin) {
    return origin.list ? std::pair(origin.list, origin.leftOut.back())
                       : std::pair(origin.expression, origin.initializes);
}

} // namespace

std::optional<Span> commentIn(std::string_view text, Span line) {
    for (size_t at = line.begin; at < line.end; ++at) {
        if (text[at] == '"' || text[at] == '\'')
            at = skipLiteral(text, at).first - 1;
        else if (const size_t end = skipComment(text, at); end != at && skipWhile(text, end, isBlank) == line.end)
            return Span{at, end};
        else if (end != at)
            at = end - 1;
    }
    return std::nullopt;
}

CppSignature::CppSignature(std::shared_ptr<const Unit> unit, Serialization serialization)
    : unit_(std::move(unit)), serialization_(std::move(serialization)), files_{unit_->main()} {
    serialization_.description.forEachValue([&](const Value& value) {
        for (const Origin* origin = value.origin; origin; origin = origin->from)
            ++sharers_[keyOf(*origin)];
    });
    for (size_t index = serialization_.indexUses.begin; index < serialization_.indexUses.end; ++index)
        if (const IndexUse& use = unit_->evaluator().indexUses()[index]; !unit_->isBuiltIn(*use.expression->token))
            indexUses_.emplace(std::pair(use.address.object, use.address.number), &use);
    findAnchor();
}

/// The builder is the innermost call that holds both the serializing and all that went into the description.
void CppSignature::findAnchor() {
    std::vector<const Site*> outward;
    std::unordered_map<const Site*, size_t> levels;
    for (const Site* site = serialization_.site; site; site = site->outer) {
        levels[site] = outward.size();
        outward.push_back(site);
        functions_.insert(site->function);
    }
    size_t level = 0;
    const auto include = [&](const Site* site) {
        for (; site && !levels.contains(site); site = site->outer)
            functions_.insert(site->function);
        level = std::max(level, site ? levels[site] : 0);
    };
    const Description& description = serialization_.description;
    description.forEachValue([&](const Value& value) {
        for (const Origin* origin = value.origin; origin; origin = origin->from)
            include(origin->site);
    });
    if (const Object* record = description.flags.place.value.object)
        include(record->site);
    while (level + 1 < outward.size() && !unit_->isInMain(outward[level]->function->body.front()))
        ++level;
    while (level > 0 && outward[level - 1]->function == outward[level]->function)
        --level;
    anchor_ = outward.empty() ? nullptr : outward[level];
}

Span CppSignature::spanOf(const Place& place) {
    const auto file = static_cast<size_t>(std::ranges::find(files_, place.file) - files_.begin());
    if (file == files_.size())
        files_.push_back(place.file);
    return {(file << offsetBits) + place.span.begin, (file << offsetBits) + place.span.end};
}

Place CppSignature::placeOf(Span span) const {
    const size_t file = std::min(span.begin >> offsetBits, files_.size() - 1);
    const size_t size = files_[file]->content().size();
    return {files_[file],
            {std::min(span.begin - (file << offsetBits), size), std::min(span.end - (file << offsetBits), size)}};
}

std::pair<const ListSource*, size_t> CppSignature::listAt(const ElementPath& path, ElementKind kind) const {
    const Description& description = serialization_.description;
    const ListSource& parameters = description.parameters;
    if (path.range)
        return {&parameters.items[path.element - 1].ranges, *path.range};
    if (kind != ElementKind::StaticSampler)
        return {&parameters, path.element - 1};
    return {&description.samplers, path.element - 1 - parameters.items.size() - (parameters.obstacle ? 1 : 0)};
}

const ElementSource* CppSignature::sourceAt(const ElementPath& path) const {
    const ListSource& parameters = serialization_.description.parameters;
    if (path.element == 0)
        return &serialization_.description.flags;
    const bool isSampler = path.element > parameters.items.size() + (parameters.obstacle ? 1 : 0);
    const auto [list, index] = listAt(path, isSampler ? ElementKind::StaticSampler : ElementKind::Table);
    return index < list->items.size() ? &list->items[index] : nullptr;
}

size_t CppSignature::sharersOf(const Origin& origin) const {
    const auto found = sharers_.find(keyOf(origin));
    return found == sharers_.end() ? 0 : found->second;
}

const Origin* CppSignature::useOf(const Value& value) const {
    const Origin* use = nullptr;
    for (const Origin* origin = value.origin; origin && !origin->initializes; origin = origin->from) {
        const code::Expression* written = origin->list ? origin->list : origin->expression;
        if (!written->token || unit_->isBuiltIn(*written->token))
            continue;
        if (use && sharersOf(*origin) > sharersOf(*use))
            break;
        // A cast is part of what it converts.
        const bool isInside = use && use->expression && isWithin(*written->token, use->expression->tokens);
        if (!isInside)
            use = origin;
    }
    return use;
}

std::vector<const IndexUse*> CppSignature::indexUsesOf(const Value& address) const {
    std::vector<const IndexUse*> uses;
    for (auto [use, end] = indexUses_.equal_range({address.object, address.number}); use != end; ++use)
        uses.push_back(use->second);
    return uses;
}

const Origin* enumeratorOf(const Value& value, const Unit& unit) {
    for (const Origin* origin = value.origin; origin; origin = origin->from)
        if (origin->initializes)
            return origin->enumeration && !unit.isBuiltIn(*origin->initializes->name) ? origin : nullptr;
    return nullptr;
}

std::optional<Span> CppSignature::lineOf(const ReadSignature& signature, const ElementPath& path) const {
    const Place keyword = placeOf(nodeAt(signature.parsed.syntax, path).keyword);
    const Span line = keyword.file->lineAt(keyword.span.begin);
    const auto& siblings = siblingsAt(signature.parsed.syntax, path);
    for (const size_t other : {path.index() - 1, path.index() + 1})
        if (other < siblings.size() && placeOf(siblings[other].keyword).file == keyword.file &&
            line.touches(placeOf(siblings[other].keyword).span.begin))
            return std::nullopt;
    return line;
}

Remarks CppSignature::remarksOf(const ReadSignature& signature) const {
    Remarks remarks;
    forEachNode(signature.parsed.syntax, [&](const ElementSyntax&, const ElementPath& path) {
        const ElementSource* source = path.element == 0 ? nullptr : sourceAt(path);
        if (!source)
            return;
        for (const IndexUse* use : indexUsesOf(source->place.value))
            if (const Origin* enumerator = enumeratorOf(use->index, *unit_))
                remarks.try_emplace(path, enumerator->initializes->text());
        const std::optional<Span> line = remarks.contains(path) ? std::nullopt : lineOf(signature, path);
        const std::string_view file = signature.placeOf(path).file->content();
        if (const std::optional<Span> comment = line ? commentIn(file, *line) : std::nullopt) {
            const std::string_view text = comment->of(file);
            const std::string_view words =
                trimmed(text.substr(2, text.size() - (text.starts_with("/*") && text.size() >= 4 ? 4 : 2)));
            if (!words.empty())
                remarks[path] = printable(words);
        }
    });
    return remarks;
}

} // namespace rootsig::cpp
