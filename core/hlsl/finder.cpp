#include "core/hlsl/finder.h"

#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/base/strings.h"
#include "core/hlsl/literals.h"
#include "core/hlsl/preprocessor.h"
#include "core/text/suggest.h"

#include <utility>

namespace rootsig {
namespace {

/// Starts with an element keyword, or a near miss of a long one, and a bracket.
bool looksLikeSignature(std::string_view text) {
    const size_t begin = skipWhile(text, 0, [](char c) { return isSpace(c) || c == ','; });
    const std::string_view word = Span{begin, skipWhile(text, begin, isWordCharacter)}.of(text);
    if (!trimmed(text.substr(begin + word.size())).starts_with('('))
        return false;
    constexpr std::string_view longKeywords[]{"RootFlags", "RootConstants", "DescriptorTable", "StaticSampler"};
    return findElement(rootLevelSpecs(), word) || guessWord(word, longKeywords);
}

/// Looks for literals that were meant to be in the macro, and follow it instead.
void checkEnding(const Macro& macro, TextPool& pool, Diagnostics& diagnostics) {
    if (macro.body.empty() || macro.body.back().kind != PpKind::String || macro.body.back().unterminated)
        return;
    const PpToken& last = macro.body.back();
    const std::string_view text = (*last.file)->content();
    const size_t start = skipWhile(text, last.end, isBlank);
    const Span comment{start, skipSourceComment(text, start)};
    if (comment.of(text).starts_with("//") &&
        comment.of(text).find('"', lineEndAt(comment.of(text), 0)) != std::string_view::npos)
        diagnostics.add(
            {Rule::StrandedLiteral,
             Severity::Warning,
             {*last.file, {start, lineEndAt(text, start)}},
             "this // comment ends in a backslash, so it swallows the literal on the next line; write it as /* */"});
    else if (const PpToken next = PpLexer(*last.file, last.end, text.size(), pool).next(); next.kind == PpKind::String)
        diagnostics
            .add(Rule::StrandedLiteral, last.place(),
                 formatted(
                     "the macro {} ends here, but more literals follow; end each line before them with a backslash",
                     macro.name.text))
            .related = {{next.place(), "this literal is left out"}};
}

/// Growing step by step would touch twice the memory, which is what a long signature costs most.
void reserveFor(const PpToken& first, std::span<const PpToken> rest, SignatureText& signature) {
    rest = {rest.begin(),
            std::ranges::find_if(rest, [](const PpToken& token) { return token.kind != PpKind::String; })};
    size_t bytes = first.text.size();
    for (const PpToken& token : rest)
        bytes += token.text.size();
    signature.text.reserve(std::min(bytes, limits::signatureBytes));
    signature.map.reserve(1 + rest.size());
}

class Finder {
public:
    Finder(const SourcePtr& file, const Environment& environment, IncludeCache& cache)
        : main_(file), preprocessor_(main_, environment, cache, found_.diagnostics), macros_(preprocessor_.macros()),
          trace_(preprocessor_.trace()), code_(macros_, trace_, [this] { return preprocessor_.next(); }) {}

    SourceFindings run(const MacroSearch& search) {
        findUses();
        std::list<SourceString> uses = std::exchange(found_.strings, {});
        const auto isOwn = [&](const Directive& definition) {
            return definition.operand.file == &main_.source() || definition.operand.text == search.wanted;
        };
        findMacros(isOwn, search.wanted);
        if (!usedMacros_.empty())
            findMacros([&](const Directive& other) { return !isOwn(other) && usedMacros_.contains(&other); }, {});
        if (uses.empty() && found_.strings.empty() && search.fallBackOnIncludes)
            findMacros([](const Directive&) { return true; }, {});
        if (const Directive* overflow = macros_.overflow()) {
            SourceFindings refusal;
            refusal.diagnostics.add(
                Rule::InputLimit, overflow->place(),
                formatted("the conditions and the macros in use pass the limit of {} tokens", limits::directiveTokens));
            return refusal;
        }
        found_.strings.splice(found_.strings.end(), uses);
        found_.inactive = std::move(preprocessor_.inactiveSpans);
        found_.testedMacros = preprocessor_.influences().testedMacros(preprocessor_.inactiveCauses);
        found_.includes = std::move(preprocessor_.includedFiles);
        return std::move(found_);
    }

private:
    std::string describeExcess() const {
        if (spentTokens_ > limits::expandedTokensInFile)
            return formatted("the file's macros expand to more than {} tokens in all", limits::expandedTokensInFile);
        if (stringCount_ >= limits::signaturesInFile)
            return formatted("the file has more than {} signatures", limits::signaturesInFile);
        if (literalCount_ > limits::literalsInFile || literalBytes_ > limits::fileBytes)
            return formatted("the file's signatures pass the limit of {} literals or {} MiB in all",
                             limits::literalsInFile, limits::fileBytes >> 20);
        return {};
    }

    /// Each string has the whole allowance, so that one runaway macro hides no other; the sum is bounded too.
    bool renewAllowance(const Place& place) {
        spentTokens_ += std::exchange(macros_.producedTokens, 0);
        if (std::string excess = isSpent_ ? std::string() : describeExcess(); !excess.empty()) {
            found_.diagnostics.add(Rule::InputLimit, place, std::move(excess));
            isSpent_ = true;
        }
        return !isSpent_;
    }

    void findUses() {
        for (PpToken before;;) {
            if (code_.isIdle()) {
                // The token after a '[' that ended an expansion comes from the file.
                const PpToken start = preprocessor_.nextIntroducer();
                if (start.kind == PpKind::End || !renewAllowance(start.place()))
                    return;
                if (preprocessor_.passed().kind != PpKind::End)
                    before = preprocessor_.passed();
                trace_ = {};
                code_.putBack(start);
            }
            try {
                const PpToken token = code_.next();
                if (token.kind == PpKind::Identifier && introducesSignature(token.text)) {
                    if (token.text.size() > std::string_view("RootSignature").size())
                        readSubobject(token);
                    else if (before.is("["))
                        readAttribute(token);
                }
                before = token;
            } catch (const LimitReached& limit) {
                found_.diagnostics.add(Rule::InputLimit, limit.place, limit.what());
                code_.abandon();
            }
        }
    }

    bool takeIf(std::string_view punctuator, PpToken& token) {
        token = code_.next();
        if (!token.is(punctuator))
            code_.putBack(token);
        return token.is(punctuator);
    }

    void readAttribute(const PpToken& keyword) {
        PpToken open;
        if (!takeIf("(", open))
            return;
        SourceString string = readUse({DeclarationKind::Attribute, {}, keyword.place()}, open, ")");
        string.declaration.name = readFunctionName();
        found_.strings.push_back(std::move(string));
    }

    void readSubobject(const PpToken& keyword) {
        const PpToken name = code_.next();
        PpToken open;
        if (name.kind != PpKind::Identifier || !takeIf("=", open) || !takeIf("{", open))
            return;
        const DeclarationKind kind =
            keyword.text.starts_with("Local") ? DeclarationKind::LocalSubobject : DeclarationKind::GlobalSubobject;
        found_.strings.push_back(readUse({kind, std::string(name.text), keyword.place()}, open, "}"));
    }

    SourceString readUse(Declaration declaration, const PpToken& open, std::string_view closer) {
        SourceString string{std::move(declaration), {{}, {}, Host::Hlsl}};
        // Each use within one expansion inherits the trace of those before it.
        if (!trace_.macros.empty())
            code_.charge(trace_.macros.size() + trace_.influences.size(), trace_.macros.front()->name);
        trace_.influences.push_back(preprocessor_.currentInfluence());
        size_t depth = 0;
        for (PpToken token = code_.next(); depth > 0 || !token.is(closer); token = code_.next()) {
            if (token.kind == PpKind::End || token.is("]") || token.is(";") || token.is("{") || token.is("[")) {
                if (!string.diagnostics.hasErrors())
                    string.diagnostics.add(Rule::NotAString, open.place(),
                                           formatted("this '{}' has no closing '{}'", open.text, closer));
                code_.putBack(token);
                break;
            }
            // A subobject's initializer may end in a comma, and the arguments of an unknown macro are not worth a word
            // each.
            if (depth == 0 && !token.is("(") && !(token.is(",") && closer == "}"))
                append(token, code_, string);
            if (token.is("("))
                ++depth;
            if (token.is(")") && depth > 0)
                --depth;
        }
        finish(string, open);
        return string;
    }

    /// The name before the first bracket outside attributes.
    std::string readFunctionName() {
        constexpr size_t farthest = 256;
        std::string name;
        ptrdiff_t depth = 1;
        for (size_t count = 0; count < farthest; ++count) {
            const PpToken token = code_.next();
            if (token.kind == PpKind::End || token.is(";") || token.is("{") || (depth <= 0 && token.is("(")))
                break;
            depth += (token.is("[") ? 1 : 0) - (token.is("]") ? 1 : 0);
            if (depth <= 0 && token.kind == PpKind::Identifier)
                name = token.text;
        }
        return name;
    }

    template <typename Filter>
    void findMacros(Filter isCandidate, std::string_view wanted) {
        std::vector<const Directive*> candidates;
        for (const auto& [name, entry] : macros_.entries) {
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
        for (const Directive* definition : candidates)
            if (const PpToken& name = definition->operand; renewAllowance(name.place()))
                readMacro(name, name.text == wanted || opensAsSignature(definition));
    }

    /// Judges by the first literal, without expanding: a long body could use up the allowance before it is seen.
    bool opensAsSignature(const Directive* definition) {
        for (size_t depth = 0; definition && definition->form == MacroForm::ObjectLike && depth < limits::macroNesting;
             ++depth) {
            const PpTokens& body = macros_.macroOf(*definition).body;
            const PpToken first = body.empty() ? PpToken{} : body.front();
            if (first.kind == PpKind::String)
                return looksLikeSignature(first.text.substr(1));
            definition = macros_.definitionOf(first.text);
        }
        return false;
    }

    void readMacro(const PpToken& name, bool wanted) {
        constexpr size_t enoughToJudge = 256;
        // Most macros are no signatures, and a runaway one among them must not use up the file's allowance.
        constexpr size_t allowanceToJudge = 20'000;
        macros_.allowance = wanted ? limits::expandedTokens : allowanceToJudge;
        trace_ = {};
        SourceString string{{DeclarationKind::Macro, std::string(name.text), name.place()}, {{}, {}, Host::Hlsl}};
        Expander expander(macros_, trace_, std::span(&name, 1));
        try {
            for (PpToken token = expander.next(); token.kind != PpKind::End; token = expander.next()) {
                const bool isCode =
                    string.text.text.empty() && token.kind != PpKind::String && token.kind != PpKind::Identifier;
                if (!wanted && (isCode || string.diagnostics.count(Severity::Error) > enoughToJudge))
                    return;
                append(token, expander, string);
                wanted = wanted || looksLikeSignature(string.text.text);
                if (wanted)
                    macros_.allowance = limits::expandedTokens;
                else if (string.text.text.size() > enoughToJudge)
                    return;
            }
        } catch (const LimitReached& limit) {
            string.diagnostics.add(Rule::InputLimit, name.place(), limit.what());
            string.text = {{}, {}, Host::Hlsl};
        }
        if (!wanted)
            return;
        finish(string, name);
        found_.strings.push_back(std::move(string));
    }

    void append(const PpToken& token, const Expander& from, SourceString& string) {
        if (token.kind != PpKind::String) {
            std::string problem = formatted("{} is not a string literal", inQuotes(token.text));
            if (token.kind == PpKind::Identifier) {
                const std::shared_ptr<const Doubt>& unseen = preprocessor_.unseenSource();
                problem += unseen ? formatted(" or a known macro; it may come from {}", unseen->reason)
                                  : " or a macro for one";
            }
            string.diagnostics.add(Rule::NotAString, token.place(), std::move(problem));
            return;
        }
        if (string.text.text.size() + token.text.size() > limits::signatureBytes)
            throw LimitReached(token.place(), formatted("the signature is longer than the limit of {} MiB",
                                                        limits::signatureBytes >> 20));
        literalBytes_ += token.text.size();
        if (++literalCount_ > limits::literalsInFile || literalBytes_ > limits::fileBytes)
            throw LimitReached(token.place(), describeExcess());
        if (token.unterminated)
            string.diagnostics.add(Rule::UnterminatedString, token.place(), "this literal has no closing quote");
        const Macro* macro = macros_.runs[token.run];
        if (string.text.map.segments().empty())
            reserveFor(token, from.upcoming(), string.text);
        appendLiteral(token, macro ? Span{macro->name.begin, macro->name.end}.of((*macro->name.file)->content()) : "",
                      string.text);
    }

    void finish(SourceString& string, const PpToken& anchor) {
        ++stringCount_;
        if (string.text.map.segments().empty()) {
            if (!string.diagnostics.hasErrors())
                string.diagnostics.add(Rule::NotAString, anchor.place(), "a string literal is missing here");
            string.text.map.append({{}, anchor.place(), 0, true});
        }
        for (auto& [token, problem] : std::exchange(trace_.problems, {}))
            string.diagnostics.add(Rule::NotAString, token.place(), std::move(problem));
        trace_.removeRepeats();
        for (const Macro* macro : trace_.macros) {
            string.macrosUsed.push_back(macro->name.place());
            checkEnding(*macro, macros_.pool, string.diagnostics);
            usedMacros_.insert(macro->definition);
        }
        for (const Influences::Id id : trace_.influences)
            if (const auto& doubt = preprocessor_.influences().doubtOf(id); doubt && !string.doubt)
                string.doubt = Doubt{doubt->place.file ? doubt->place : anchor.place(), doubt->reason};
        string.testedMacros = preprocessor_.influences().testedMacros(trace_.influences);
    }

    SourceFindings found_;
    ScannedFile main_;
    Preprocessor preprocessor_;
    MacroTable& macros_;
    Trace& trace_;
    Expander code_;
    std::unordered_set<const Directive*> usedMacros_;
    size_t spentTokens_ = 0;
    size_t stringCount_ = 0;
    size_t literalCount_ = 0;
    size_t literalBytes_ = 0;
    bool isSpent_ = false;
};

} // namespace

std::string_view nameOf(DeclarationKind kind) {
    constexpr std::string_view names[]{"file", "macro", "attribute", "global", "local", "part", "function"};
    return names[static_cast<size_t>(kind)];
}

SourceFindings findInSource(const SourcePtr& file, const Environment& environment, IncludeCache& cache,
                            const MacroSearch& search) {
    return Finder(file, environment, cache).run(search);
}

} // namespace rootsig
