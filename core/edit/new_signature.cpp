#include "core/edit/new_signature.h"

#include "core/analysis/entry_points.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/edit/gestures.h"
#include "core/edit/plan.h"
#include "core/fit/fit.h"
#include "core/fit/generate.h"
#include "core/formats/hlsl/writer/room_in_source.h"
#include "core/preprocessor/scanned_file.h"

namespace rootsig {
namespace {

/// Branches that are left out count too, so this goes by the text.
std::string freeName(const Analysis& analysis, const std::string& wanted) {
    const auto isTaken = [&](const std::string& name) {
        const auto holds = [&](std::string_view text) { return text.find(name) != std::string_view::npos; };
        return holds(analysis.input.file->content()) ||
               std::ranges::any_of(analysis.includes, holds, &SourceFile::content) ||
               std::ranges::any_of(analysis.options.environment.defines, holds);
    };
    std::string name = wanted;
    for (size_t number = 2; isTaken(name); ++number)
        name = wanted + std::to_string(number);
    return name;
}

/// What the options make of text that names no dialect.
Dialect dialectOf(const Analysis& analysis) {
    Options options;
    options.dialect = analysis.options.dialect;
    options.environment = analysis.options.environment;
    options.usualCompiler = analysis.options.usualCompiler;
    return analyseText("RootFlags(0)", options).signatures.front().model().dialect;
}

/// That of the first line of a block, from `offset` on.
std::string_view indentationAfter(std::string_view text, size_t offset) {
    for (size_t open = text.find('{', offset); open != std::string_view::npos; open = text.find('{', open + 1)) {
        const size_t code = skipWhile(text, open + 1, isSpace);
        const size_t line = lineStartAt(text, code);
        const size_t outer = lineStartAt(text, open);
        const size_t inner = line + skipWhile(text, outer, isBlank) - outer;
        if (line > open && inner < code)
            return Span{inner, code}.of(text);
    }
    return "    ";
}

/// The printer's lines with the file's indentation and line ends.
std::string restyled(std::string_view printed, std::string_view indentation, std::string_view lineBreak) {
    std::string text;
    for (size_t at = 0; at < printed.size(); at = afterLineBreak(printed, lineEndAt(printed, at))) {
        const Span code{skipWhile(printed, at, isBlank), lineEndAt(printed, at)};
        for (size_t depth = (code.begin - at) / indentWidth; depth > 0; --depth)
            text += indentation;
        text.append(code.of(printed)).append(lineBreak);
    }
    return text;
}

const FoundSignature* globalSignatureOf(const Analysis& analysis, const Shader& shader) {
    const std::vector<const FoundSignature*> own = EntrySignatures(analysis).of(shader);
    const auto global = std::ranges::find_if(own, [](const FoundSignature* found) { return !isLocal(found->model()); });
    if (global != own.end())
        return *global;
    return own.empty() && analysis.paired ? &analysis.signatures[*analysis.paired] : nullptr;
}

Result<std::vector<ShaderPtr>> shadersToServe(const Analysis& analysis) {
    std::vector<ShaderPtr> shaders = shadersWithoutSignature(analysis);
    if (shaders.empty())
        return failure(analysis.entryPoints.empty() ? "the file's active code has no entry point to give a signature to"
                                                    : "every entry point of the file has a signature");
    for (const Diagnostic& problem : analysis.diagnostics)
        if (problem.rule == Rule::BrokenDirective)
            return failure(formatted("the compiler would stop at {}; mend that first", describe(problem.place)));
    if (std::ranges::any_of(shaders, &Shader::incomplete))
        return failure("the code passes a limit, so its resources are not known");
    return shaders;
}

std::string attributeFor(std::string_view macro) {
    return formatted("[RootSignature({})]", macro);
}

/// The first include that holds an entry point in need of an attribute; null if none does.
SourcePtr includeWithEntryPoint(const Analysis& analysis, Shaders shaders) {
    for (const ShaderPtr& shader : shaders)
        if (shader->stage != Stage::Library && shader->entryPlace.file != analysis.input.file)
            return shader->entryPlace.file;
    return nullptr;
}

/// The files that share an entry point each define a macro of the same name, which comes from their include.
std::string macroNameFor(const Analysis& analysis, Shaders shaders) {
    const SourcePtr include = includeWithEntryPoint(analysis, shaders);
    std::string name = identifierFrom(stemOf((include ? include : analysis.input.file)->path())) + "_RS";
    const bool isAwaited = include && include->content().find(attributeFor(name)) != std::string_view::npos;
    return isAwaited ? std::move(name) : freeName(analysis, name);
}

size_t firstIncludeIn(const SourcePtr& file) {
    const ScannedFile scanned(file);
    const auto include = std::ranges::find(scanned.directives(), DirectiveKind::Include, &Directive::kind);
    return include == scanned.directives().end() ? 0 : include->span.begin;
}

class SignatureWriter {
public:
    SignatureWriter(const Analysis& analysis, Shaders shaders)
        : analysis_(analysis), file_(analysis.input.file), text_(file_->content()), lineBreak_(lineBreakOf(text_)),
          shaders_(shaders), name_(macroNameFor(analysis, shaders)) {}

    Result<Action> write(Action action, const Signature& signature, const Remarks& remarks, bool mustFit) const {
        Gesture& gesture = action.gesture;
        gesture.steps = {declaration(signature, remarks)};
        for (const ShaderPtr& shader : shaders_) {
            const auto& [file, name] = shader->entryPlace;
            const bool isOwn = file == file_;
            if (shader->stage == Stage::Library ||
                (!isOwn && file->content().find(attributeFor(name_)) != std::string_view::npos))
                continue;
            const Result<size_t> room =
                roomForAttribute(file, isOwn ? std::span(analysis_.inactive) : std::span<const Span>(), name);
            if (!room || name.of(file->content()) != shader->entry)
                return failure(formatted("the entry point {} cannot be given a [RootSignature], since {}",
                                         inQuotes(shader->entry), room ? "a macro makes it" : room.error()));
            gesture.steps.emplace_back(isOwn ? attributeAt(*room) : conditionalAttributeAt(file, *room));
            if (!isOwn)
                action.consequences.push_back(
                    formatted("an unsaved edit in {} gives {} the signature, only where {} is defined",
                              fileNameOf(file->path()), inQuotes(shader->entry), name_));
        }
        return planCodeEdits(analysis_, gesture)
            .and_then([&](const Plan& plan) { return confirm(*plan.after, signature, mustFit); })
            .map([&] { return std::move(action); });
    }

private:
    step::EditCode declaration(const Signature& signature, const Remarks& remarks) const {
        size_t first = text_.size();
        for (const ShaderPtr& shader : shaders_)
            first = std::min(first,
                             shader->entryPlace.file == file_ ? shader->entryPlace.span.begin : firstIncludeIn(file_));
        const size_t at = roomForDeclaration(file_, analysis_.inactive, first);
        std::string lines = printMacro(signature, name_, remarks) + '\n';
        if (std::ranges::count(shaders_, Stage::Library, &Shader::stage) != 0)
            lines += formatted("GlobalRootSignature {} = {{ {} }};\n\n", freeName(analysis_, "GlobalSignature"), name_);
        const size_t lineAbove = beforeLineBreak(text_, at);
        if (!trimmed(Span{lineStartAt(text_, lineAbove), lineAbove}.of(text_)).empty())
            lines.insert(0, "\n");
        return {{file_, Span::at(at)}, restyled(lines, indentationAfter(text_, first), lineBreak_)};
    }

    step::EditCode attributeAt(size_t at) const {
        const std::string_view before = Span{lineStartAt(text_, at), at}.of(text_);
        return {{file_, Span::at(at)},
                attributeFor(name_) + (trimmed(before).empty() ? std::string(lineBreak_).append(before) : " ")};
    }

    /// Other files may include it too, with other resources.
    step::EditCode conditionalAttributeAt(const SourcePtr& include, size_t at) const {
        const std::string_view text = include->content();
        const Span before{lineStartAt(text, at), at};
        const bool startsLine = trimmed(before.of(text)).empty();
        const std::string_view lineBreak = lineBreakOf(text);
        return {{include, Span::at(startsLine ? before.begin : at)},
                formatted("{1}#ifdef {2}{0}{3}{4}{0}#endif{0}", lineBreak, startsLine ? "" : lineBreak, name_,
                          startsLine ? before.of(text) : "", attributeFor(name_))};
    }

    Result<void> confirm(const Analysis& after, const Signature& signature, bool mustFit) const {
        const FoundSignature* found = after.find(name_);
        const auto isSame = [](const ShaderPtr& old, const ShaderPtr& now) { return old->path == now->path; };
        if (!found || found->model().elements != signature.elements || !shadersWithoutSignature(after).empty() ||
            !std::ranges::equal(analysis_.entryPoints, after.entryPoints, isSame))
            return failure("the code around the entry points would not be read as intended with a signature in it");
        for (const Diagnostic& problem : found->diagnostics)
            if (problem.severity == Severity::Error && (mustFit || !problem.isMisfit))
                return failure("the new signature would have an error: " + problem.message);
        return {};
    }

    const Analysis& analysis_;
    const SourcePtr& file_;
    std::string_view text_;
    std::string_view lineBreak_;
    Shaders shaders_;
    std::string name_;
};

} // namespace

std::vector<ShaderPtr> shadersWithoutSignature(const Analysis& analysis) {
    std::vector<ShaderPtr> shaders = analysis.entryPoints;
    std::erase_if(shaders, [&](const ShaderPtr& shader) { return globalSignatureOf(analysis, *shader) != nullptr; });
    return shaders;
}

Result<Action> generateInSource(const Analysis& analysis) {
    const Result<std::vector<ShaderPtr>> shaders = shadersToServe(analysis);
    if (!shaders)
        return failure(shaders.error());
    Result<GeneratedSignature> generated = generateSignature(*shaders, dialectOf(analysis));
    if (!generated)
        return failure(generated.error());
    if (std::ranges::count(analysis.diagnostics, Rule::MissingInclude, &Diagnostic::rule) != 0)
        generated->caveats.emplace_back("an include is missing, so the signature binds nothing that it declares");
    return SignatureWriter(analysis, *shaders)
        .write({"generate-signature", "Generate a signature", {}, false, generated->caveats}, generated->signature,
               generated->remarks, true);
}

Result<Action> startInSource(const Analysis& analysis, ElementKind kind) {
    const Result<std::vector<ShaderPtr>> shaders = shadersToServe(analysis);
    if (!shaders)
        return failure(shaders.error());
    Signature signature{dialectOf(analysis), {}};
    const Gesture adding = gesture::add(signature, std::nullopt, kind);
    signature.elements = *intendedElements({}, adding.steps.front());
    return SignatureWriter(analysis, *shaders)
        .write({"start-signature", "Start a signature", {{}, adding.selection}}, signature, {}, false);
}

} // namespace rootsig
