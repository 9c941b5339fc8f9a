#include "core/formats/hlsl/finder.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/formats/hlsl/string_reader.h"

namespace rootsig {
namespace {

/// The names and strings of branches that were left out, for any number of threads.
class BranchWords {
public:
    /// The first of each spelling.
    const PpTokens& of(const SkippedBranch& branch) {
        const std::scoped_lock lock(mutex_);
        const auto [known, isNew] = words_.try_emplace({branch.file, branch.first});
        if (!isNew)
            return known->second;
        NameSet seen;
        PpLexer lexer(branch.file->source(), branch.span().begin, branch.span().end, pool_);
        for (PpToken token = lexer.next(); token.kind != PpKind::End; token = lexer.next())
            if ((token.kind == PpKind::String || token.kind == PpKind::Identifier) && seen.insert(token.text).second)
                known->second.push_back(token);
        return known->second;
    }

private:
    std::mutex mutex_;
    TextPool pool_;
    std::map<std::pair<const ScannedFile*, size_t>, PpTokens> words_;
};

class Finder {
public:
    Finder(const SourcePtr& file, const Environment& environment, IncludeCache& cache)
        : main_(file), sharedWords_(cache.shared<BranchWords>()),
          preprocessor_(main_, dxcMacros(environment), environment, cache, found_.diagnostics) {}

    SourceFindings run(const SourceSearch& search) {
        if (search.keepCode) {
            // Untouched room costs nothing, and growing would copy them all several times.
            code_.own.reserve(limits::codeTokens / 16);
            preprocessor_.record(code_);
        }
        found_.uses = findUses(preprocessor_, reader_, found_.diagnostics);
        found_.isWhole = !preprocessor_.unseenSource();
        const auto isOwn = [&](const Directive& definition) {
            return definition.operand.file == &main_.source() || definition.operand.text == search.wanted;
        };
        findMacros(isOwn, search.wanted);
        findMacros([&](const Directive& other) { return !isOwn(other) && reader_.hasUsed(other); }, {});
        std::vector<ConditionId> shaping = reader_.conditions();
        // Its other branches are checked with its own file, not with each shader again.
        findMacros(
            [&](const Directive& other) {
                return other.operand.text == search.paired && !isOwn(other) && !reader_.hasUsed(other);
            },
            search.paired);
        const bool fallsBack = isEmpty() && search.fallBackOnIncludes;
        if (fallsBack)
            findMacros([](const Directive&) { return true; }, {});
        if (const Directive* overflow = macros_.overflow()) {
            SourceFindings refusal;
            refusal.diagnostics.add(
                Rule::InputLimit, overflow->place(),
                formatted("the conditions and the macros in use pass the limit of {} tokens", limits::directiveTokens));
            return refusal;
        }
        describeFiles();
        if (search.findReversals)
            findReversals(fallsBack ? reader_.conditions() : shaping, fallsBack);
        return std::move(found_);
    }

    const ExpandedCode& code() const { return code_; }

private:
    bool isEmpty() const { return found_.macros.empty() && found_.uses.strings.empty(); }

    template <typename Filter>
    void findMacros(Filter isCandidate, std::string_view wanted) {
        std::vector<const Directive*> candidates;
        for (const auto& [name, entry] : macros_.entries()) {
            const Directive* definition = entry.definition;
            if (!definition || definition->form != MacroForm::ObjectLike)
                continue;
            const PpKind first = definition->bodyStart;
            if ((first == PpKind::String || first == PpKind::Identifier || name == wanted) && isCandidate(*definition))
                candidates.push_back(definition);
        }
        std::ranges::sort(candidates, {}, [](const Directive* definition) {
            const PpToken& name = definition->operand;
            return std::pair<std::string_view, uint32_t>((*name.file)->path(), name.begin);
        });
        // Each is read as if it alone were used at the end of the file.
        const size_t counter = macros_.counter;
        for (const Directive* definition : candidates) {
            if (!reader_.renewAllowance(definition->operand.place()))
                return;
            if (std::optional<SourceString> string = reader_.readMacro(*definition, definition->operand.text == wanted))
                found_.macros.push_back(std::move(*string));
            macros_.counter = counter;
        }
    }

    void describeFiles() {
        std::vector<ConditionId> causes;
        for (const SkippedBranch& branch : preprocessor_.skippedBranches()) {
            if (branch.file != &main_)
                continue;
            found_.inactive.push_back(branch.span());
            causes.push_back(branch.cause);
        }
        found_.testedMacros = preprocessor_.conditions().testedMacros(causes);
        for (const ScannedFile* file : preprocessor_.files()) {
            if (file != &main_)
                found_.includes.push_back(file->source());
            for (const Span comment : file->ambiguousComments())
                warnIfSwallowingMatters({file->source(), comment});
        }
    }

    void warnIfSwallowingMatters(const Place& comment) {
        const std::string_view text = comment.file->content();
        const Span next{afterLineBreak(text, comment.span.end),
                        lineEndAt(text, afterLineBreak(text, comment.span.end))};
        const std::string line = lowercased(trimmed(next.of(text)));
        if (!isEmpty() && !line.starts_with("//") &&
            (line.starts_with('#') || line.find('"') != std::string::npos ||
             line.find("rootsignature") != std::string::npos))
            found_.diagnostics.add(Rule::CompilersDiffer, comment,
                                   "this comment ends in a Shift-JIS character whose last byte is a backslash, so a "
                                   "compiler that uses another code page drops the next line; end it with a full stop, "
                                   "or save the file as UTF-8");
    }

    bool leadsToSignature(std::string_view word, size_t depth = 0) {
        constexpr size_t deepest = 4;
        const Directive* definition = depth < deepest ? macros_.definitionOf(word) : nullptr;
        if (!definition)
            return introducesSignature(word);
        if (const auto [known, isNew] = leadingMacros_.try_emplace(definition, false); !isNew)
            return known->second;
        return leadingMacros_[definition] =
                   std::ranges::any_of(macros_.macroOf(*definition).body, [&](const PpToken& token) {
                       return token.kind == PpKind::Identifier && leadsToSignature(token.text, depth + 1);
                   });
    }

    /// It errs toward true, since selecting the branch settles it.
    bool mayHideSignature(const SkippedBranch& branch, bool macrosCount, bool includesCount) {
        BranchWords& words = branch.file == &main_ ? ownWords_ : sharedWords_;
        return std::ranges::any_of(words.of(branch), [&](const PpToken& word) {
            if (word.kind == PpKind::String)
                return macrosCount && looksLikeSignature(word.content());
            return (macros_.find(word.text) ? leadsToSignature(word.text) : introducesSignature(word.text)) ||
                   (includesCount && word.text == "include");
        });
    }

    /// What a header includes for its C++ readers has no macro that a shader lacks, and can be very large.
    bool isForCpp(const SkippedBranch& branch) const {
        const std::optional<Reversal> reversal = reverse(preprocessor_.conditions()[branch.cause]);
        return reversal && std::ranges::count(reversal->defines, "__cplusplus") != 0;
    }

    void findReversals(std::vector<ConditionId> conditions, bool fallsBack) {
        const auto isBroken = [](const SourceString& string) { return string.diagnostics.hasErrors(); };
        const bool includesCount = (fallsBack && isEmpty()) || std::ranges::any_of(found_.macros, isBroken) ||
                                   std::ranges::any_of(found_.uses.strings, isBroken);
        for (const SkippedBranch& branch : preprocessor_.skippedBranches())
            if (branch.cause != 0 &&
                mayHideSignature(branch, fallsBack || branch.file == &main_, includesCount && !isForCpp(branch)))
                conditions.push_back(branch.cause);
        preprocessor_.conditions().forEachCause(conditions, [&](const Condition& condition) {
            if (std::optional<Reversal> reversal = reverse(condition))
                found_.reversals.push_back(std::move(*reversal));
            return true;
        });
        std::ranges::sort(found_.reversals, {}, [](const Reversal& reversal) {
            return std::pair<std::string_view, Span>(reversal.condition.file->path(), reversal.condition.span);
        });
    }

    SourceFindings found_;
    ExpandedCode code_;
    ScannedFile main_;
    BranchWords ownWords_;
    BranchWords& sharedWords_;
    Preprocessor preprocessor_;
    MacroTable& macros_ = preprocessor_.macros();
    StringReader reader_{preprocessor_, found_.diagnostics};
    std::unordered_map<const Directive*, bool> leadingMacros_;
};

} // namespace

SourceFindings findInSource(const SourcePtr& file, const Environment& environment, IncludeCache& cache,
                            const SourceSearch& search) {
    const auto finder = std::make_shared<Finder>(file, environment, cache);
    SourceFindings findings = finder->run(search);
    if (search.keepCode)
        findings.code = {finder, &finder->code()};
    return findings;
}

} // namespace rootsig
