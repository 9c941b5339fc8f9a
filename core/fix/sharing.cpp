#include "core/fix/sharing.h"

#include "core/base/files.h"
#include "core/base/strings.h"
#include "core/formats/hlsl/signature_string.h"
#include "core/formats/hlsl/writer/literal_gap.h"
#include "core/formats/hlsl/writer/rewriter.h"
#include "core/preprocessor/scanned_file.h"

namespace rootsig {
namespace {

/// Its users may be anywhere, so no search could find them all.
bool isHeader(std::string_view path) {
    const std::string extension = extensionOf(path);
    return extension != "hlsl" && extension != "fx" && extension != "usf";
}

/// Less the names that it defines.
void addWordsUsed(std::string_view text, std::unordered_set<std::string_view>& words) {
    std::string_view previous;
    for (size_t at = 0; at < text.size(); ++at) {
        const Span word{at, skipWhile(text, at, isWordCharacter)};
        if (word.empty())
            continue;
        if (previous != "define" && previous != "undef")
            words.insert(word.of(text));
        previous = word.of(text);
        at = word.end;
    }
}

/// An #if between the brackets of an attribute or a subobject.
bool holdsDirective(const Declaration& use) {
    const std::string_view rest = use.place.file->content().substr(use.place.span.end);
    return use.kind != DeclarationKind::Macro &&
           rest.substr(0, rest.find_first_of("]}")).find('#') != std::string_view::npos;
}

std::string_view textOf(const Place& place) {
    return place.span.of(place.file->content());
}

} // namespace

Sharing::Sharing(const Analysis& analysis, InclusionTest isIncluded)
    : analysis_(analysis), isIncluded_(std::move(isIncluded)) {
    for (const FoundSignature& found : analysis.signatures)
        for (const Segment& segment : stringOf(found).map.segments())
            if (segment.place.file == analysis.input.file)
                ++uses_[segment.place.span];
    for (const Span branch : analysis.inactive)
        addWordsUsed(branch.of(analysis.input.file->content()), inactiveWords_);
}

/// Goes by the text, since no define selects the branch of another compiler.
bool Sharing::mayHaveAnotherBody(const Place& macro) const {
    if (!definitions_) {
        definitions_.emplace();
        std::vector<SourcePtr> files = analysis_.includes;
        files.push_back(analysis_.input.file);
        for (const SourcePtr& file : files)
            for (const ScannedFile scanned(file); const Directive& directive : scanned.directives())
                if (directive.kind == DirectiveKind::Define)
                    ++(*definitions_)[std::string(directive.operand.text)];
    }
    const auto count = definitions_->find(textOf(macro));
    return count == definitions_->end() || count->second > 1 || macro.file->path().starts_with(commandLinePath) ||
           (macro.file != analysis_.input.file && inactiveWords_.contains("include"));
}

bool Sharing::isReadOneWay(const FoundSignature& found) const {
    if (stringOf(found).host == Host::Bare)
        return true;
    const auto isUsedInactively = [&](const Place& macro) { return inactiveWords_.contains(textOf(macro)); };
    if (isHeader(analysis_.input.file->path()) || stringOf(found).uncertainty ||
        std::ranges::any_of(found.declarations, holdsDirective) ||
        std::ranges::any_of(stringOf(found).macrosUsed, isUsedInactively) || (isIncluded_ && isIncluded_()))
        return false;
    // An #if may choose between such a signature and a counterpart, but cannot change it.
    const auto isItsOwn = [&](const Place& macro) { return macro == found.declarations.front().place; };
    const auto isHere = [&](const Declaration& use) { return use.place.file == analysis_.input.file; };
    if (std::ranges::all_of(stringOf(found).macrosUsed, isItsOwn) && std::ranges::all_of(found.declarations, isHere))
        return true;
    return stringOf(found).testedMacros.empty() &&
           std::ranges::none_of(stringOf(found).macrosUsed,
                                [&](const Place& macro) { return mayHaveAnotherBody(macro); });
}

bool Sharing::hasOneUse(const Segment& segment) const {
    return !segment.synthetic && segment.place.file == analysis_.input.file && uses_.at(segment.place.span) == 1;
}

Stretches::Stretches(const SourceMap& map) {
    const std::vector<Segment>& segments = map.segments();
    for (size_t index = 1; index < segments.size(); ++index) {
        const Segment& first = segments[index - 1];
        const Segment& second = segments[index];
        if (first.synthetic || second.synthetic || first.run != second.run || first.place.file != second.place.file ||
            !triviaBetweenLiterals(first.place.file->content(), {first.place.span.end, second.place.span.begin}))
            seams_.push_back(second.text.begin);
    }
}

bool Stretches::holdInOnePiece(Span span) const {
    const auto seam = std::ranges::upper_bound(seams_, span.begin);
    return seam == seams_.end() || *seam >= span.end;
}

} // namespace rootsig
