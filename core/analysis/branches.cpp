#include "core/analysis/branches.h"

#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/binary/rts0.h"
#include "core/formats/cpp/reader/branch_search.h"
#include "core/formats/hlsl/signature_string.h"

#include <deque>
#include <set>
#include <unordered_set>

namespace rootsig {
namespace {

/// Each analysis has source files of its own, so places are told apart by path.
using PlaceKey = std::pair<std::string, Span>;

PlaceKey keyOf(const Place& place) {
    return {place.file->path(), place.span};
}

bool reports(const Diagnostics& diagnostics, Rule rule) {
    return std::ranges::count(diagnostics, rule, &Diagnostic::rule) != 0;
}

bool runsCode(const Analysis& analysis) {
    return analysis.input.kind == InputKind::Cpp;
}

size_t mostBranchesOf(const Analysis& analysis) {
    return runsCode(analysis) ? limits::cppBranches : limits::branches;
}

Selection with(Selection selection, const Reversal& reversal) {
    selection.condition = reversal.condition;
    selection.defines.insert(selection.defines.end(), reversal.defines.begin(), reversal.defines.end());
    selection.undefines.insert(selection.undefines.end(), reversal.undefines.begin(), reversal.undefines.end());
    return selection;
}

/// Visits the analyses, breadth first. Returns the condition at which the limit was reached, if it was.
std::optional<Place> forEachOtherBranch(const Analysis& analysis, Options options,
                                        const std::function<void(Analysis)>& visit) {
    if (!analysis.input.isSource() || reports(analysis.diagnostics, Rule::InputLimit))
        return std::nullopt;
    options.findReversals = true;
    // They were compiled for one branch.
    options.shaders.clear();
    options.calls.clear();
    options.callers.clear();
    // For C++ it also says that the file is run whatever words it has.
    options.fallBackOnIncludes &=
        runsCode(analysis) || std::ranges::none_of(analysis.signatures, [&](const FoundSignature& found) {
            return found.declarations.back().place.file == analysis.input.file;
        });
    std::deque<Selection> waiting;
    std::set<std::pair<PlaceKey, bool>> reversed;
    std::set<std::string> tried;
    const auto queueReversals = [&](const Analysis& from) {
        for (const Reversal& reversal : from.reversals) {
            reversed.emplace(keyOf(reversal.condition), !reversal.outcome);
            Selection selection = with(from.selection, reversal);
            if (reversed.emplace(keyOf(reversal.condition), reversal.outcome).second &&
                tried.insert(describe(selection)).second)
                waiting.push_back(std::move(selection));
        }
    };
    queueReversals(analysis.options.findReversals ? analysis : analyse(analysis.input, options));
    const auto countStops = [](const Analysis& of) {
        return std::ranges::count(of.diagnostics, Rule::BrokenDirective, &Diagnostic::rule);
    };
    size_t bytes = 0;
    for (size_t count = 0; !waiting.empty(); ++count, waiting.pop_front()) {
        if (count == mostBranchesOf(analysis) || bytes > limits::branchBytes)
            return waiting.front().condition;
        options.environment = waiting.front().appliedTo(analysis.options.environment);
        Analysis other = analyse(analysis.input, options);
        other.selection = waiting.front();
        queueReversals(other);
        // The other branches of such code would most likely take as long.
        if (runsCode(other) && reports(other.diagnostics, Rule::InputLimit))
            return waiting.front().condition;
        bytes += other.input.file->content().size();
        for (const SourcePtr& include : other.includes)
            bytes += include->content().size();
        // An #error says that these defines do not go together.
        if (countStops(other) <= countStops(analysis))
            visit(std::move(other));
    }
    return std::nullopt;
}

bool lacksLiteral(const FoundSignature& found) {
    return reports(found.diagnostics, Rule::NotAString);
}

/// The value that selected the branch went into the text, and was only a stand-in.
bool usesStandIn(const FoundSignature& found) {
    return takesValueFrom(found, found.selection.defines) ||
           std::ranges::any_of(stringOf(found).macrosUsed, [&](const Place& macro) {
               return std::ranges::count(found.selection.defines, macro.span.of(macro.file->content())) != 0;
           });
}

/// Nobody chose the branch, so a word that is unknown here may be known where it is built, and its shader may
/// be built with further defines.
void softenForOtherPlatforms(FoundSignature& found) {
    const auto isUnknownWord = [](const Diagnostic& problem) {
        return problem.rule == Rule::UnknownKeyword || problem.rule == Rule::NotAString;
    };
    // In C++, one define may raise a count and another, which always comes with it, fill what is counted.
    const bool mayFollowFromGap = lacksLiteral(found) || reports(found.diagnostics, Rule::UnsetField);
    Diagnostics softened;
    for (Diagnostic problem : found.diagnostics) {
        if (problem.severity == Severity::Error && (isUnknownWord(problem) || mayFollowFromGap || problem.isMisfit))
            problem.severity = Severity::Warning;
        problem.related.push_back({found.selection.condition, "checked with " + describe(found.selection)});
        softened.add(std::move(problem));
    }
    found.diagnostics = std::move(softened);
}

/// Gathers the signatures of all branches, each once.
class BranchSignatures {
public:
    void add(FoundSignature found) {
        for (const Place& macro : stringOf(found).macrosUsed)
            if (std::ranges::count(found.declarations, macro, &Declaration::place) == 0 ||
                found.model().contextFlags != 0)
                pieces_.insert(keyOf(macro));
        if (!found.selection.empty() && found.diagnostics.hasErrors() && usesStandIn(found))
            return;
        bool isNew = false;
        for (const Declaration& declaration : found.declarations) {
            isNew |= seen_.insert(identityOf(declaration, found)).second;
            if (!lacksLiteral(found))
                complete_.insert(keyOf(declaration.place));
        }
        if (isNew || found.selection.empty())
            signatures_.push_back(std::move(found));
    }

    /// It would be dropped, with whatever its branch's shaders say of it.
    bool has(const FoundSignature& found) const {
        if (lacksLiteral(found) && found.diagnostics.hasErrors() &&
            complete_.contains(keyOf(found.declarations.back().place)))
            return true;
        return std::ranges::all_of(found.declarations, [&](const Declaration& declaration) {
            return seen_.contains(identityOf(declaration, found)) && complete_.contains(keyOf(declaration.place));
        });
    }

    std::vector<FoundSignature> take(std::string_view wanted) {
        std::erase_if(signatures_, [&](const FoundSignature& found) {
            const Declaration& last = found.declarations.back();
            const bool isPieceElsewhere = last.kind == DeclarationKind::Macro && found.partOf.empty() &&
                                          !found.isNamed(wanted) && pieces_.contains(keyOf(last.place));
            return found.diagnostics.hasErrors() &&
                   (isPieceElsewhere || (lacksLiteral(found) && complete_.contains(keyOf(last.place))));
        });
        for (FoundSignature& found : signatures_)
            if (!found.selection.empty())
                softenForOtherPlatforms(found);
        return std::move(signatures_);
    }

private:
    using Identity = std::tuple<PlaceKey, std::string, size_t>;

    static Identity identityOf(const Declaration& declaration, const FoundSignature& found) {
        // A name in C++ gets a number from its namesakes, which differ between branches.
        return {keyOf(declaration.place), declaration.kind == DeclarationKind::Description ? "" : declaration.name,
                std::hash<std::string>()(contentOf(found))};
    }

    std::vector<FoundSignature> signatures_;
    std::set<Identity> seen_;
    /// Macros that some branch takes as a piece, or as a local signature.
    std::set<PlaceKey> pieces_;
    /// Declarations that some branch gives all their literals.
    std::set<PlaceKey> complete_;
};

} // namespace

std::string contentOf(const FoundSignature& found) {
    return found.isDeclaredAs(DeclarationKind::Description) ? writeRts0(found.model()) : stringOf(found).text;
}

std::vector<Analysis> analyseOtherBranches(const Analysis& analysis) {
    std::vector<Analysis> others;
    forEachOtherBranch(analysis, analysis.options, [&](Analysis other) { others.push_back(std::move(other)); });
    return others;
}

void addOtherBranches(Analysis& analysis) {
    if (analysis.options.findReversals && analysis.reversals.empty())
        return;
    BranchSignatures all;
    for (const FoundSignature& found : analysis.signatures)
        all.add(found);
    std::vector<SourcePtr> includes = analysis.includes;
    std::unordered_set<SourcePtr> known(includes.begin(), includes.end());
    Options options = analysis.options;
    options.isChecked = [&](const FoundSignature& found) { return all.has(found); };
    const std::optional<Place> unreached = forEachOtherBranch(analysis, std::move(options), [&](Analysis other) {
        for (FoundSignature& found : other.signatures) {
            found.selection = other.selection;
            all.add(std::move(found));
        }
        std::ranges::copy_if(other.includes, std::back_inserter(includes),
                             [&](const SourcePtr& include) { return known.insert(include).second; });
    });
    analysis.signatures = all.take(analysis.options.wantedMacro);
    analysis.includes = std::move(includes);
    if (unreached)
        analysis.diagnostics.add({Rule::InputLimit, Severity::Warning, *unreached,
                                  formatted("the file's branches pass the limit of {}, or {} MiB in all; this one and "
                                            "others are checked only when defines select them",
                                            mostBranchesOf(analysis), limits::branchBytes >> 20)});
}

} // namespace rootsig
