#include "core/analysis/readers.h"

#include "core/analysis/input.h"
#include "core/analysis/packs.h"
#include "core/analysis/project_settings.h"
#include "core/analysis/subobjects.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/base/suggest.h"
#include "core/formats/hlsl/dxc_macros.h"
#include "core/formats/json/json_form.h"
#include "core/formats/metadata/metadata.h"
#include "core/rules/advice.h"
#include "core/rules/requirements.h"
#include "core/rules/validate.h"
#include "core/text/parser.h"

#include <algorithm>
#include <set>

namespace rootsig {
namespace {

/// Reading 1.0 text as a later version turns everything volatile into static.
void warnOfOverriddenVersion(FoundSignature& found, const std::optional<DialectComment>& comment) {
    const Version version = found.model().dialect.version;
    if (comment && comment->choice.version == Version::V1_0 && version != Version::V1_0)
        found.diagnostics.add({Rule::DialectComment, Severity::Warning, comment->place,
                               formatted("this 1.0 text is being read as {}, where descriptors are static by default; "
                                         "convert it to keep the meaning",
                                         nameOf(version))});
}

std::string listNames(const std::vector<std::string_view>& names) {
    constexpr size_t mostListed = 12;
    std::vector<std::string> shown(names.begin(),
                                   names.begin() + static_cast<ptrdiff_t>(std::min(names.size(), mostListed)));
    if (names.size() > mostListed)
        shown.push_back(formatted("{} more", names.size() - mostListed));
    return listed(shown, "and");
}

} // namespace

void parseFound(FoundSignature& found, SignatureString string, const StringParser& parser, const Options& options) {
    const std::optional<Profile> profile = parseProfile(options.environment.profile);
    const DialectChoice chosen = options.dialect.overriding({profile ? profile->version : std::nullopt, {}});
    DialectChoice choice = chosen.overriding(string.dialectComment ? string.dialectComment->choice : DialectChoice{});
    string.usualCompiler = options.usualCompiler;
    if (!choice.compiler && choice.version != Version::V1_2)
        choice.compiler = options.usualCompiler;
    found.diagnostics.setLimit(options.diagnosticLimit);
    found.parsed = parser(string, choice.resolved(), found.diagnostics);
    warnOfOverriddenVersion(found, string.dialectComment);
    found.frontEnd = std::make_shared<SignatureString>(std::move(string));
}

void chooseCompiler(Signature& signature, const Options& options) {
    // Only clang can write an empty table, and raw(...) cannot stand in for one.
    const bool hasEmptyTable = std::ranges::any_of(signature.elements, [](const Element& element) {
        return element.kind == ElementKind::Table && element.ranges.empty() && !element.isKindUnknown;
    });
    const bool needsClang = hasEmptyTable || signature.dialect.version == Version::V1_2;
    const Compiler compiler =
        needsClang ? Compiler::Clang : options.dialect.compiler.value_or(signature.dialect.compiler);
    if (compiler != signature.dialect.compiler)
        signature = withCompiler(signature, compiler);
    if (compiler != Compiler::Dxc)
        return;
    // DXC rejects RootFlags(), and a field of a later version even if it says only what this version implies.
    forEachNode(signature.elements, [&](Element& element, const ElementPath&) {
        if (element.kind == ElementKind::RootFlags && !element.hasUnknowns())
            element.set(Field::RootFlags, element.get(Field::RootFlags));
        for (const Field field : specOf(element.kind).fields)
            if (signature.dialect.version < specOf(field).since && element.isWritten(field))
                setStored(element, field, element.get(field), signature.dialect);
    });
}

bool isFull(const Analysis& analysis) {
    return analysis.elementCount > limits::elementsInFile;
}

void countElements(Analysis& analysis, const FoundSignature& found) {
    for (const Element& element : found.model().elements)
        analysis.elementCount += 1 + element.ranges.size();
    if (isFull(analysis))
        analysis.diagnostics.add(
            Rule::InputLimit, found.declarations.front().place,
            formatted("the file's signatures have more than {} elements and ranges in all", limits::elementsInFile));
}

void judge(FoundSignature& found, const Options& options) {
    found.wellFormed = !found.diagnostics.hasErrors();
    found.report(validate(found.model()));
    if (options.tier != 0)
        found.report(checkTier(found.model(), options.tier));
    if (!found.diagnostics.hasErrors())
        found.report(adviceFor(found.model(), options.vendor));
}

void readBareText(Analysis& analysis) {
    const SourcePtr& file = analysis.input.file;
    if (file->content().size() > limits::signatureBytes) {
        analysis.diagnostics.add(
            Rule::InputLimit, {file, {}},
            formatted("the signature is longer than the limit of {} MiB", limits::signatureBytes >> 20));
        return;
    }
    FoundSignature& found = analysis.signatures.emplace_back();
    found.declarations = {{DeclarationKind::File, std::string(stemOf(file->path())), {file, {}}}};
    SignatureString string(bareText(file));
    const Tokens tokens = tokenize(string.text, Host::Bare);
    string.dialectComment = findDialectComment(file, tokens.comments, found.diagnostics);
    const auto parser = [&](const SignatureText& text, Dialect dialect, Diagnostics& diagnostics) {
        return parse(text, tokens, dialect, diagnostics);
    };
    parseFound(found, std::move(string), parser, analysis.options);
    judge(found, analysis.options);
}

void readModule(Analysis& analysis) {
    const SourcePtr& file = analysis.input.file;
    for (MetadataSignature& read : readMetadata(file, analysis.diagnostics)) {
        FoundSignature& found = analysis.signatures.emplace_back();
        for (const auto& [name, span] : read.functions)
            found.declarations.push_back({name.empty() ? DeclarationKind::File : DeclarationKind::Function,
                                          name.empty() ? std::string(stemOf(file->path())) : name,
                                          {file, span}});
        found.frontEnd = readOnlyFrontEnd(file);
        found.parsed = std::move(read.parsed);
        found.diagnostics = std::move(read.diagnostics);
        chooseCompiler(found.parsed.model, analysis.options);
        judge(found, analysis.options);
    }
}

void readJson(Analysis& analysis) {
    const SourcePtr& file = analysis.input.file;
    std::optional<JsonSignature> read = readJsonForm(file, analysis.diagnostics);
    if (!read)
        return;
    FoundSignature& found = analysis.signatures.emplace_back();
    found.declarations = {{DeclarationKind::File,
                           read->name.empty() ? std::string(stemOf(file->path())) : read->name,
                           {file, read->nameSpan}}};
    found.frontEnd = readOnlyFrontEnd(file, std::move(read->remarks));
    found.parsed = std::move(read->parsed);
    found.diagnostics = std::move(read->diagnostics);
    chooseCompiler(found.parsed.model, analysis.options);
    judge(found, analysis.options);
}

Analysis analyse(Input input, Options options) {
    Analysis analysis{std::move(input), std::move(options)};
    switch (analysis.input.kind) {
    case InputKind::Text: readBareText(analysis); break;
    case InputKind::Source: readSource(analysis); break;
    case InputKind::Cpp: readCppSource(analysis); break;
    case InputKind::Metadata: readModule(analysis); break;
    case InputKind::Json: readJson(analysis); break;
    case InputKind::Binary:
        if (!readPack(analysis))
            readBlob(analysis, {}, analysis.input.file);
        break;
    }
    checkStaticSamplersAgree(analysis.signatures);
    checkShaders(analysis);
    checkGivenCalls(analysis);
    size_t nextId = 1;
    analysis.diagnostics.switchOff(analysis.options.switchedOff);
    analysis.diagnostics.identify(nextId, std::nullopt);
    for (FoundSignature& found : analysis.signatures) {
        found.diagnostics.switchOff(analysis.options.switchedOff);
        found.diagnostics.identify(nextId, analysis.indexOf(found));
    }
    return analysis;
}

Analysis analyseInProject(Input input, Options options) {
    const std::shared_ptr<SettingsFinder> finder =
        options.settings ? options.settings : std::make_shared<SettingsFinder>();
    const ProjectSettings* settings = finder->settingsFor(input.file->path());
    if (!settings)
        return analyse(std::move(input), std::move(options));
    options = settings->beneath(std::move(options));
    if (input.kind == InputKind::Cpp)
        options.with = finder->filesMatching(options.with);
    Analysis analysis = analyse(std::move(input), std::move(options));
    analysis.diagnostics.append(settings->diagnostics);
    analysis.settingsPath = settings->path;
    return analysis;
}

Analysis analyseBytes(const std::string& path, std::string bytes, Options options) {
    Result<Input> input = makeInput(path, std::move(bytes));
    if (input)
        return analyseInProject(std::move(*input), std::move(options));
    Analysis undecodable{{makeSource(path, {})}, std::move(options)};
    undecodable.diagnostics.add(Rule::UnknownFormat, {undecodable.input.file, {}}, input.error());
    return undecodable;
}

Result<Analysis> analyseFile(const std::string& path, Options options) {
    if (isScanned(path))
        return readInput(path).map([&](Input input) { return analyseInProject(std::move(input), std::move(options)); });
    return readFile(path).map(
        [&](std::string bytes) { return analyseBytes(path, std::move(bytes), std::move(options)); });
}

Analysis analyseText(std::string text, Options options) {
    return analyse({makeSource("text", std::move(text))}, std::move(options));
}

const FoundSignature* Analysis::find(std::string_view name) const {
    const auto found =
        std::ranges::find_if(signatures, [&](const FoundSignature& signature) { return signature.isNamed(name); });
    return found == signatures.end() ? nullptr : &*found;
}

Result<const FoundSignature*> Analysis::choose(std::string_view name) const {
    const auto isSelected = [](const FoundSignature& found) { return found.selection.empty(); };
    const bool isEmpty = std::ranges::none_of(signatures, isSelected);
    if (isEmpty) {
        std::string why = "the file holds no root signature";
        if (!testedMacros.empty())
            why += formatted(" in its active code; the branches left out depend on {}",
                             listNames({testedMacros.begin(), testedMacros.end()}));
        if (input.kind == InputKind::Cpp && options.with.empty())
            why += "; if it builds one through a class of the project, read it with that class's source file";
        return failure(why);
    }
    std::vector<const FoundSignature*> matches;
    std::vector<std::string_view> names;
    for (const FoundSignature& signature : signatures) {
        if (!isSelected(signature))
            continue;
        // A file that is itself the signature has no name to get wrong.
        const bool nameless = signatures.size() == 1 && signature.isDeclaredAs(DeclarationKind::File);
        if (name.empty() ? signature.partOf.empty() : signature.isNamed(name) || nameless)
            matches.push_back(&signature);
        for (const Declaration& declaration : signature.declarations)
            if (signature.partOf.empty() && !declaration.name.empty())
                names.push_back(declaration.name);
    }
    if (matches.size() == 1)
        return matches.front();
    if (!matches.empty())
        return failure(formatted("the file holds {} signatures{}; choose from {}", matches.size(),
                                 name.empty() ? "" : " of that name", listNames(names)));
    const std::optional<Guess> guess = guessWord(name, names);
    return failure(formatted("no signature is named {}; {}", inQuotes(name),
                             guess ? formatted("did you mean {}?", inQuotes(names[guess->index]))
                                   : "the file has " + listNames(names)));
}

std::vector<std::string> Analysis::filesRead() const {
    std::vector<std::string> paths{fileBehind(input.file->path())};
    for (const SourcePtr& include : includes)
        paths.push_back(include->path());
    if (!settingsPath.empty())
        paths.push_back(settingsPath);
    return paths;
}

Diagnostics Analysis::problems(const FoundSignature* only) const {
    Diagnostics all = diagnostics;
    // Signatures that share a macro share its problems.
    std::set<std::tuple<const SourceFile*, Span, std::string_view>> seen;
    for (const FoundSignature& signature : signatures) {
        if (only && only != &signature)
            continue;
        for (const Diagnostic& diagnostic : signature.diagnostics)
            if (seen.emplace(diagnostic.place.file.get(), diagnostic.place.span, diagnostic.message).second)
                all.add(diagnostic);
    }
    all.sort();
    return all;
}

} // namespace rootsig
