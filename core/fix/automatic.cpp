#include "core/fix/automatic.h"

#include "core/analysis/file_names.h"
#include "core/analysis/input.h"
#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/formats/hlsl/signature_string.h"

namespace rootsig {
namespace {

/// While such a problem stands, the parser can only guess what the text around it belongs to.
bool blursStructure(Rule rule) {
    constexpr Rule rules[]{Rule::MissingBracket,      Rule::UnexpectedToken, Rule::MisplacedElement,
                           Rule::DuplicateField,      Rule::NotAString,      Rule::UnterminatedString,
                           Rule::UnterminatedComment, Rule::StrandedLiteral, Rule::InputLimit};
    return std::ranges::count(rules, rule) != 0;
}

/// What prose gives when it is read as a signature.
bool suggestsProse(Rule rule) {
    return rule == Rule::UnknownKeyword || rule == Rule::InvalidNumber || rule == Rule::MissingField;
}

/// Right for one compiler or version, and wrong for another.
bool dependsOnDialect(Rule rule) {
    return rule == Rule::CompilerSpelling || rule == Rule::FlagsVersion;
}

const step::ReplaceText* replacementIn(const Diagnostic& problem) {
    return problem.fixes.empty() ? nullptr
                                 : std::get_if<step::ReplaceText>(&problem.fixes.front().gesture.steps.front());
}

class Judge {
public:
    Judge(const FoundSignature& found, bool isNamedByUser, const Sharing& sharing)
        : found_(found), sharing_(sharing), text_(stringOf(found).text),
          isKnownWhole_(isNamedByUser || found.declarations.back().kind != DeclarationKind::Macro) {}

    std::vector<AutomaticFix> run() {
        // C++ has strings of every kind.
        if (!isKnownWhole_ && !hasShaderSourceExtension(found_.declarations.front().place.file->path()))
            return {};
        std::vector<AutomaticFix> fixes;
        for (const Diagnostic& problem : found_.diagnostics) {
            std::optional<Action> fix = certainFixFor(found_, problem);
            if (fix && (isWrongForEveryUser(problem) || confine(problem, *fix)))
                fixes.push_back({&problem, std::move(*fix)});
            else if (blursStructure(problem.rule) || (!isKnownWhole_ && suggestsProse(problem.rule)))
                return {};
        }
        return fixes;
    }

private:
    Span changedSpan(const Diagnostic& problem) const {
        const step::ReplaceText* text = replacementIn(problem);
        return text ? text->span : nodeAt(found_.parsed.syntax, *problem.element).span;
    }

    /// The text that shows the problem. Nothing if that is the start or the end of the string.
    std::optional<Span> evidenceFor(const Diagnostic& problem) const {
        Span span = changedSpan(problem);
        if (!replacementIn(problem) || problem.rule == Rule::StringWhitespace)
            return span;
        span = {skipBackWhile(text_, span.begin, isSpace), skipWhile(text_, span.end, isSpace)};
        const bool closes = problem.rule == Rule::MissingBracket;
        if (closes && text_.substr(span.end).starts_with(','))
            span.end = skipWhile(text_, span.end + 1, isSpace);
        if (span.begin == 0 || span.end == text_.size())
            return std::nullopt;
        if (closes)
            span.begin = found_.parsed.syntax[problem.element->element].keyword.end;
        return Span{span.begin - 1, std::max(span.end + 1, skipWhile(text_, span.end, isWordCharacter))};
    }

    bool isWrongForEveryUser(const Diagnostic& problem) const {
        const std::optional<Span> evidence = evidenceFor(problem);
        return evidence && !dependsOnDialect(problem.rule) &&
               !stringOf(found_).map.segmentAt(evidence->begin).synthetic && stretches_.holdInOnePiece(*evidence);
    }

    /// Makes the fix change only text that serves this signature alone. False if that cannot be.
    bool confine(const Diagnostic& problem, Action& fix) {
        // A macro that nothing uses may be a piece, left open for others to go on with.
        if (!isKnownWhole_ && !evidenceFor(problem))
            return false;
        if (!isReadOneWay_)
            isReadOneWay_ = sharing_.isReadOneWay(found_);
        if (!*isReadOneWay_)
            return false;
        const SourceMap& map = stringOf(found_).map;
        const auto hasOneUse = [&](const Segment& segment) { return sharing_.hasOneUse(segment); };
        const Span span = changedSpan(problem);
        if (span.empty() ? hasOneUse(map.segmentBefore(span.end))
                         : std::ranges::all_of(map.segmentsIn(span), hasOneUse))
            return true;
        const size_t next = skipWhile(text_, span.end, isSpace);
        if (problem.rule != Rule::MissingComma || !hasOneUse(map.segmentAt(next)))
            return false;
        // After a shared macro, the comma can as well open the literal that follows.
        fix.gesture = {{step::ReplaceText{{next, next + 1}, formatted(", {}", text_[next])}}};
        return true;
    }

    const FoundSignature& found_;
    const Sharing& sharing_;
    std::string_view text_;
    Stretches stretches_{stringOf(found_).map};
    /// An attribute, a subobject or the user says that it is a signature, and all of one.
    bool isKnownWhole_;
    std::optional<bool> isReadOneWay_;
};

} // namespace

std::vector<AutomaticFix> automaticFixesFor(const FoundSignature& found, bool isNamedByUser, const Sharing& sharing) {
    return Judge(found, isNamedByUser, sharing).run();
}

} // namespace rootsig
