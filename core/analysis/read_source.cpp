#include "core/analysis/readers.h"

#include "core/analysis/entry_points.h"
#include "core/analysis/file_names.h"
#include "core/analysis/input.h"
#include "core/analysis/subobjects.h"
#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/binary/c_array.h"
#include "core/formats/hlsl/finder.h"
#include "core/formats/hlsl/parse_cache.h"
#include "core/model/layout.h"
#include "core/rules/finding.h"

#include <map>
#include <set>

namespace rootsig {
namespace {

/// The comments that fill the lines directly above a position.
std::vector<Span> commentsAbove(const Place& place) {
    const std::string_view text = place.file->content();
    std::vector<Span> comments;
    // Bounded, since a generated file may have thousands of declarations on one line.
    constexpr size_t farthest = 1024;
    const size_t nearest = place.span.begin - std::min(place.span.begin, farthest);
    for (size_t line = nearest + lineStartAt(text.substr(nearest), place.span.begin - nearest);
         line > 0 && isLineBreak(text[line - 1]);) {
        const size_t end = beforeLineBreak(text, line);
        line = lineStartAt(text, end);
        const size_t begin = skipWhile(text, line, isBlank);
        const Span comment{begin, skipComment(text.substr(0, end), begin)};
        if (comment.empty() || skipWhile(text, comment.end, isBlank) != end)
            break;
        comments.insert(comments.begin(), comment);
    }
    return comments;
}

bool isAlias(const SourceString& macro) {
    return macro.text.map.segments().front().macro != macro.declaration.name && macro.macrosUsed.size() == 2;
}

/// A signature that has yet to be parsed.
struct Candidate : FoundSignature {
    SignatureString source;
};

/// Macros, attributes and subobjects that stand for the very same literals are one signature.
class Merger {
public:
    explicit Merger(std::vector<Candidate>& signatures) : signatures_(signatures) {}

    /// Leaves the string only its declaration.
    void add(SourceString& string) {
        const Declaration& declaration = string.declaration;
        Diagnostics commentProblems;
        std::optional<DialectComment> comment =
            findDialectComment(declaration.place.file, commentsAbove(declaration.place), commentProblems);
        const std::vector<Segment>& segments = string.text.map.segments();
        std::vector<size_t>& alike = byContent_[{
            std::hash<std::string>()(string.text.text), segments.front().place.file.get(), segments.front().place.span,
            segments.back().place.span, string.diagnostics.count(Severity::Error)}];
        auto same = std::ranges::find_if(alike, [&](size_t index) {
            return signatures_[index].source.text == string.text.text &&
                   canJoin(signatures_[index], declaration, comment);
        });
        if (same == alike.end()) {
            same = alike.insert(same, signatures_.size());
            signatures_.push_back({{{}, std::move(string.diagnostics)}, SignatureString(std::move(string.text))});
        }
        Candidate& found = signatures_[*same];
        found.declarations.push_back(declaration);
        found.diagnostics.append(commentProblems);
        if (!found.source.dialectComment)
            found.source.dialectComment = std::move(comment);
        if (!found.source.uncertainty)
            found.source.uncertainty = std::move(string.uncertainty);
        found.source.macrosUsed.insert(found.source.macrosUsed.end(), string.macrosUsed.begin(),
                                       string.macrosUsed.end());
        std::vector<std::string> tested;
        std::ranges::set_union(found.source.testedMacros, string.testedMacros, std::back_inserter(tested));
        found.source.testedMacros = std::move(tested);
    }

private:
    static bool canJoin(const Candidate& found, const Declaration& declaration,
                        const std::optional<DialectComment>& comment) {
        const DeclarationKind last = found.declarations.back().kind;
        const bool sameScope =
            last == DeclarationKind::Macro ||
            (last == DeclarationKind::LocalSubobject) == (declaration.kind == DeclarationKind::LocalSubobject);
        return sameScope &&
               (!comment || !found.source.dialectComment || comment->choice == found.source.dialectComment->choice);
    }

    std::vector<Candidate>& signatures_;
    std::map<std::tuple<size_t, const SourceFile*, Span, Span, size_t>, std::vector<size_t>> byContent_;
};

bool isUnusedMacro(const FoundSignature& found) {
    return found.declarations.back().kind == DeclarationKind::Macro;
}

void markParts(std::vector<Candidate>& signatures) {
    std::map<std::pair<const SourceFile*, Span>, Candidate*> unused;
    for (Candidate& found : signatures)
        for (const Declaration& declaration : found.declarations)
            if (isUnusedMacro(found))
                unused[{declaration.place.file.get(), declaration.place.span}] = &found;
    for (const Candidate& whole : signatures)
        for (const Place& macro : whole.source.macrosUsed)
            if (const auto part = unused.find({macro.file.get(), macro.span});
                part != unused.end() && part->second != &whole)
                part->second->partOf = whole.name().empty() ? "an attribute" : whole.name();
}

/// Ranges that some other file puts in a table.
bool isRangeList(const FoundSignature& found, const Options& options) {
    const std::string_view ranges = trimmed(stringOf(found).text);
    Options plain;
    plain.dialect = options.dialect;
    return !analyseText(
                formatted("DescriptorTable({})", ranges.substr(0, ranges.size() - (ranges.ends_with(',') ? 1 : 0))),
                plain)
                .problems()
                .hasErrors();
}

/// Broken as a signature only because it was never meant to be a whole one.
bool isMereFragment(const FoundSignature& found, const Options& options) {
    if (!found.diagnostics.hasErrors() || !isUnusedMacro(found))
        return false;
    const bool misplaced = std::ranges::count(found.diagnostics, Rule::MisplacedElement, &Diagnostic::rule) != 0;
    return !found.partOf.empty() || (misplaced && isRangeList(found, options));
}

void interpret(Candidate& found, bool isForNodes, const Options& options) {
    parseFound(found, std::move(found.source),
               std::bind_front(&ParseCache::parse, &options.includes->shared<ParseCache>()), options);
    Signature& model = found.parsed.model;
    if (found.isDeclaredAs(DeclarationKind::LocalSubobject))
        model.contextFlags = rootFlag::local;
    model.isForNodes = isForNodes;
    judge(found, options);
    if (const std::optional<size_t> index = model.rootFlagsIndex();
        index && isLocal(model) && found.isDeclaredAs(DeclarationKind::GlobalSubobject))
        found.report({{Rule::LocalFlags, ElementPath{*index}, Field::RootFlags,
                       "a GlobalRootSignature cannot have LOCAL_ROOT_SIGNATURE; remove the flag"}});
    for (const Declaration& declaration : found.declarations)
        if (declaration.kind == DeclarationKind::Attribute && isLocal(model) && model.dialect.compiler == Compiler::Dxc)
            found.diagnostics.add(Rule::RefusedAttribute, declaration.place,
                                  "DXC refuses LOCAL_ROOT_SIGNATURE in an attribute, which holds a global signature; "
                                  "use a LocalRootSignature subobject");
    if (const std::optional<Uncertainty>& uncertainty = stringOf(found).uncertainty)
        found.diagnostics.add(
            Rule::UncertainBranch, uncertainty->place,
            formatted("the signature depends on this line, whose outcome is unknown: {}", uncertainty->reason));
}

} // namespace

bool readArrays(Analysis& analysis) {
    const SourcePtr& file = analysis.input.file;
    if (hasShaderSourceExtension(file->path()))
        return false;
    std::vector<CArray> arrays = findContainerArrays(file, analysis.diagnostics);
    for (CArray& array : arrays)
        readBlob(analysis, array.name,
                 std::make_shared<const SourceFile>(formatted("{}({})", file->path(), array.name),
                                                    std::move(array.bytes), true));
    return !arrays.empty();
}

void readSource(Analysis& analysis) {
    if (readArrays(analysis))
        return;
    Options& options = analysis.options;
    if (!options.includes)
        options.includes = std::make_shared<IncludeCache>();
    const Pairing* pairing = pairingFor(analysis.input.file->path(), options);
    SourceSearch search{options.wantedMacro, options.fallBackOnIncludes && !pairing, options.findReversals};
    search.keepCode = options.sourceReading != SourceReading::Never;
    if (pairing)
        search.paired = pairing->name;
    SourceFindings findings = findInSource(analysis.input.file, options.environment, *options.includes, search);
    analysis.diagnostics = std::move(findings.diagnostics);
    analysis.includes = std::move(findings.includes);
    analysis.inactive = std::move(findings.inactive);
    analysis.testedMacros = std::move(findings.testedMacros);
    analysis.reversals = std::move(findings.reversals);

    const Shader library = libraryOfSource(findings.uses);
    const std::set<std::string_view> forNodes = signaturesForNodes(library);

    // A macro that only names another comes after it, so that the one with the literals gives the name.
    std::ranges::stable_partition(findings.macros, std::not_fn(isAlias));
    std::vector<Candidate> candidates;
    candidates.reserve(findings.macros.size() + findings.uses.strings.size());
    Merger merger(candidates);
    for (std::vector<SourceString>* strings : {&findings.macros, &findings.uses.strings})
        for (SourceString& string : *strings)
            merger.add(string);
    markParts(candidates);
    analysis.signatures.reserve(candidates.size());
    for (Candidate& found : candidates) {
        const bool wanted = !options.wantedMacro.empty() && found.isNamed(options.wantedMacro);
        if (!wanted && !found.partOf.empty() && found.declarations.front().place.file != analysis.input.file)
            continue;
        if (isFull(analysis))
            break;
        interpret(found, forNodes.contains(found.subobjectName()), options);
        countElements(analysis, found);
        if (wanted || !isMereFragment(found, options))
            analysis.signatures.push_back(std::move(found));
    }
    checkSharedExports(analysis.signatures, library);
    checkSourceAssociations(analysis.signatures, library);
    addEntryPoints(analysis, readEntryPoints(findings, pairing, analysis), library, pairing);
}

} // namespace rootsig
