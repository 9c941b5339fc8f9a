#include "core/formats/cpp/reader/branch_search.h"

#include "core/formats/cpp/reader/cpp_signature.h"
#include "core/preprocessor/reversal.h"

namespace rootsig {
namespace {

using namespace cpp;

using Names = std::set<std::string_view>;

/// What the values of descriptions are written with, and where.
struct Ingredients {
    Names macros;
    Names identifiers;
    /// For each function that has a part in one, the end of the last statement that does.
    std::map<const code::Declaration*, const PpToken*> lastTokens;

    void add(const ReadSignature& signature) {
        const auto* source = dynamic_cast<const CppSignature*>(signature.frontEnd.get());
        if (!source)
            return;
        std::unordered_set<const code::Expression*> seen;
        addSite(source->serialization().site);
        source->serialization().description.forEachValue([&](const Value& value) {
            for (const Origin* origin = value.origin; origin; origin = origin->from) {
                addSite(origin->site);
                if (origin->expression && seen.insert(origin->expression).second)
                    addNames(origin->expression->tokens, source->unit().preprocessor());
            }
        });
    }

private:
    void addSite(const Site* site) {
        for (; site; site = site->outer)
            if (!site->statement->tokens.empty()) {
                const PpToken*& last = lastTokens[site->function];
                last = std::max(last, &site->statement->tokens.back(), std::less());
            }
    }

    void addNames(code::Tokens tokens, const Preprocessor& preprocessor) {
        for (const PpToken& token : tokens) {
            if (const Macro* macro = preprocessor.macroOf(token); macro && !macro->functionLike)
                macros.insert(macro->name.text);
            if (token.kind == PpKind::Identifier)
                identifiers.insert(token.text);
        }
    }
};

/// The words of code that only sets a signature, or puts it in a pipeline, do not count.
bool mayBuildWith(const PpToken& word, const PpToken& next) {
    return word.kind == PpKind::Identifier && mayBuildSignature(word.text) && word.text != "pRootSignature" &&
           word.text != "ID3D12RootSignature" && !word.text.ends_with("GraphicsRootSignature") &&
           !word.text.ends_with("ComputeRootSignature") && !next.is(")") && !next.is(";");
}

/// It may build a signature, or define one of the ingredients otherwise.
bool matters(const SkippedBranch& branch, bool isInMain, const Ingredients& ingredients) {
    if (ingredients.lastTokens.empty() && ingredients.identifiers.empty() &&
        !(isInMain && mayBuildSignature(branch.span().of(branch.file->source()->content()))))
        return false;
    TextPool pool;
    PpLexer lexer(branch.file->source(), branch.span().begin, branch.span().end, pool);
    bool declaresConstant = false;
    for (PpToken last, token; (token = lexer.next()).kind != PpKind::End; last = token) {
        declaresConstant = !token.is(";") && (declaresConstant || token.text == "const" || token.text == "constexpr" ||
                                              token.text == "enum");
        if ((isInMain && mayBuildWith(last, token)) ||
            (last.text == "define" && ingredients.macros.contains(token.text)) ||
            (declaresConstant && token.is("=") && ingredients.identifiers.contains(last.text)))
            return true;
    }
    return false;
}

} // namespace

std::vector<Reversal> reversalsOf(const CppFindings& findings) {
    if (!findings.unit)
        return {};
    const Unit& unit = *findings.unit;
    Ingredients ingredients;
    for (const BuiltSignature& built : findings.signatures)
        ingredients.add(built.signature);
    std::vector<Place> stretches;
    for (const auto& [function, last] : ingredients.lastTokens)
        if (!unit.isBuiltIn(*last))
            stretches.push_back({unit.placeOf({last, 1}).file,
                                 {unit.placeOf(function->body.first(1)).span.begin, unit.placeOf({last, 1}).span.end}});

    const ConditionGraph& conditions = unit.preprocessor().conditions();
    std::vector<ConditionId> waiting;
    for (ConditionId id = 1; id < conditions.all().size(); ++id)
        if (const Place& place = conditions[id].place; std::ranges::any_of(stretches, [&](const Place& stretch) {
                return stretch.file == place.file && stretch.span.contains(place.span.begin);
            }))
            waiting.push_back(id);
    for (const SkippedBranch& branch : unit.preprocessor().skippedBranches())
        if (branch.cause != 0 && matters(branch, branch.file->source() == unit.main(), ingredients))
            waiting.push_back(branch.cause);

    // What has decided a condition is tried only if the condition itself cannot be reversed.
    std::map<ConditionId, std::optional<Reversal>> tried;
    while (!waiting.empty()) {
        const ConditionId id = waiting.back();
        waiting.pop_back();
        if (id == 0 || tried.contains(id))
            continue;
        if (!tried.emplace(id, reverse(conditions[id])).first->second)
            std::ranges::copy(conditions[id].causes, std::back_inserter(waiting));
    }
    std::vector<Reversal> reversals;
    for (auto& [id, reversal] : tried)
        if (reversal)
            reversals.push_back(std::move(*reversal));
    return reversals;
}

bool takesValueFrom(const ReadSignature& signature, std::span<const std::string> defines) {
    Ingredients ingredients;
    ingredients.add(signature);
    return std::ranges::any_of(
        defines, [&](const std::string& define) { return ingredients.macros.contains(nameOfDefine(define)); });
}

} // namespace rootsig
