#include "core/hlsl/preprocessor.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/base/paths.h"
#include "core/base/strings.h"

#include <utility>

namespace rootsig {
namespace {

using enum DirectiveKind;

bool opensGroup(DirectiveKind kind) {
    return kind == If || kind == Ifdef || kind == Ifndef;
}

bool endsBranch(DirectiveKind kind) {
    return kind == Elif || kind == Else || kind == Endif;
}

/// The name between the quotes or angle brackets that the tokens spell.
std::optional<std::string> headerName(std::span<const PpToken> tokens) {
    if (tokens.empty())
        return std::nullopt;
    if (const std::string_view text = tokens.front().text; tokens.front().kind == PpKind::String)
        return std::string(text.substr(1, text.find('"', 1) - 1));
    std::string name;
    for (const PpToken& token : tokens.subspan(1)) {
        if (token.is(">"))
            return tokens.front().is("<") ? std::optional(name) : std::nullopt;
        name.append(token.spaceBefore && !name.empty() ? " " : "").append(token.text);
    }
    return std::nullopt;
}

} // namespace

Preprocessor::Preprocessor(const ScannedFile& main, const Environment& environment, IncludeCache& cache,
                           Diagnostics& diagnostics)
    : main_(main), environment_(environment), cache_(cache), diagnostics_(diagnostics) {
    const ScannedFile& preamble = cache.scanText("<command line>", environment.preamble());
    const Influences::Id unknownTarget =
        environment.profile.empty()
            ? influences_.add(
                  {{},
                   {},
                   std::make_shared<Doubt>(Doubt{{}, "it tests the shader target; give the target profile (-T)"})})
            : 0;
    macros_.entries.reserve(64 + main.directives().size());
    for (const Directive& directive : preamble.directives()) {
        const std::string_view name = directive.kind == Define ? directive.operand.text : "";
        // The first definition is the predefined one; a second comes from -D.
        const bool isGuess = name.starts_with(targetMacroPrefix) && !macros_.find(name);
        follow(directive);
        if (isGuess)
            macros_.entries[name].influence = unknownTarget;
    }
    enter(admit(main.directives().size() - 1, {main.source(), {}}) ? main : cache.scanText("<nothing>", ""));
}

bool Preprocessor::admit(size_t directives, const Place& place) {
    directiveCount_ += directives;
    if (directiveCount_ <= limits::directives)
        return true;
    diagnostics_.add(Rule::InputLimit, place,
                     formatted("the file and its includes pass the limit of {} directives", limits::directives));
    includesStopped_ = true;
    return false;
}

void Preprocessor::enter(const ScannedFile& file) {
    frames_.push_back({&file, 0, PpLexer(file.source(), 0, 0, macros_.pool), 0, conditionals_.depth()});
    startCode(0);
}

void Preprocessor::startCode(size_t directive) {
    Frame& frame = frames_.back();
    const Span code = frame.file->codeBefore(directive);
    frame.directive = directive;
    frame.code = PpLexer(frame.file->source(), code.begin, code.end, macros_.pool);
    frame.run = 0;
    frame.hasSuspects.reset();
}

PpToken Preprocessor::next() {
    for (;;) {
        Frame& frame = frames_.back();
        PpToken token = frame.code.next();
        if (token.kind != PpKind::End) {
            if (frame.run == 0)
                frame.run = macros_.startRun(nullptr);
            token.run = frame.run;
            return token;
        }
        if (!advance())
            return token;
    }
}

PpToken Preprocessor::nextNearIntroducer() {
    Frame& frame = frames_.back();
    if (!frame.hasSuspects)
        frame.hasSuspects =
            introducers_.mayBeNamedIn(frame.file->codeBefore(frame.directive).of(frame.file->source()->content()));
    // A '[' reaches across directives, but not across code.
    if (!*frame.hasSuspects && !passed_.is("["))
        frame.code.skipTo(frame.file->skipToIntroducer(frame.code.position()));
    return frame.code.next();
}

PpToken Preprocessor::nextIntroducer() {
    passed_ = {};
    do {
        for (PpToken token = nextNearIntroducer(); token.kind != PpKind::End; token = nextNearIntroducer()) {
            if (token.kind == PpKind::Identifier && introducers_.leadsToSignature(token.text))
                return token;
            passed_ = token;
        }
        trace_.influences.clear();
    } while (advance());
    return {};
}

bool Preprocessor::advance() {
    if (macros_.overflow())
        return false;
    const ScannedFile& file = *frames_.back().file;
    const size_t index = frames_.back().directive;
    const Directive& directive = file.directives()[index];
    if (directive.kind == EndOfFile) {
        conditionals_.closeDownTo(frames_.back().outerConditionals);
        if (frames_.size() == 1)
            return false;
        frames_.pop_back();
    } else if (opensGroup(directive.kind) || endsBranch(directive.kind)) {
        followConditional(index);
    } else {
        startCode(index + 1);
        follow(directive);
    }
    return true;
}

void Preprocessor::follow(const Directive& directive) {
    if (directive.kind == Define || directive.kind == Undef)
        define(directive);
    if (directive.kind == Include)
        include(directive);
    if (directive.kind == Pragma && !frames_.empty() && directive.operand.text == "once")
        onlyOnce_.insert(frames_.back().file);
    if (directive.kind == Error)
        diagnostics_.add(Rule::Preprocessor, directive.place(),
                         formatted("the compiler would stop at {}", inQuotes(directive.text())));
}

void Preprocessor::define(const Directive& directive) {
    if (directive.kind == Define ? directive.form == MacroForm::None : directive.operand.kind == PpKind::End) {
        diagnostics_.add(Rule::Preprocessor, directive.place(), "the macro's name or parameter list cannot be read");
        return;
    }
    if (directive.form == MacroForm::TooManyParameters) {
        diagnostics_.add(Rule::InputLimit, directive.place(),
                         formatted("the macro has more than {} parameters", limits::macroParameters));
        return;
    }
    MacroEntry& entry = macros_.entries[directive.operand.text];
    entry.definition = directive.kind == Define ? &directive : nullptr;
    entry.influence = conditionals_.influence();
    entry.settled = true;
    introducers_.noteChange(directive);
}

void Preprocessor::followConditional(size_t index) {
    const Frame& frame = frames_.back();
    const std::vector<Directive>& directives = frame.file->directives();
    while (directives[index].kind != EndOfFile) {
        const Directive& directive = directives[index];
        if (endsBranch(directive.kind) && conditionals_.depth() == frame.outerConditionals) {
            diagnostics_.add(Rule::Preprocessor, directive.place(), "no #if is open here");
            break;
        }
        if (directive.kind == Endif) {
            conditionals_.close();
            break;
        }
        const bool active = conditionals_.enterBranch(directive);
        trace_.influences.push_back(conditionals_.influence());
        if (active)
            break;
        index = directive.guardEnd != 0 ? directive.guardEnd : skipBranch(index);
        if (frames_.size() == 1) {
            inactiveSpans.push_back({directive.span.end, directives[index].span.begin});
            inactiveCauses.push_back(conditionals_.influence());
        }
    }
    const bool isUnclosed = directives[index].kind == EndOfFile;
    startCode(isUnclosed ? index : index + 1);
    // A branch that is left out and has no #endif takes the rest of the file with it.
    if (isUnclosed)
        frames_.back().code.skipTo(directives[index].span.begin);
}

/// Returns the directive that ends the branch, noting what the branch could have defined.
size_t Preprocessor::skipBranch(size_t index) {
    const std::vector<Directive>& directives = frames_.back().file->directives();
    const Influences::Id cause = conditionals_.influence();
    for (size_t depth = 0;;) {
        const Directive& directive = directives[++index];
        if (directive.kind == EndOfFile || (depth == 0 && endsBranch(directive.kind)))
            return index;
        if (opensGroup(directive.kind))
            ++depth;
        if (directive.kind == Endif)
            --depth;
        if (cause == 0 || directive.operand.kind == PpKind::End)
            continue;
        if (directive.kind == Define || directive.kind == Undef) {
            MacroEntry& entry = macros_.entries[directive.operand.text];
            entry.influence = influences_.both(entry.influence, cause);
        } else if (directive.kind == Include && influences_.doubtOf(cause) && !conditionals_.unseenSource) {
            conditionals_.unseenSource = std::make_shared<Doubt>(
                Doubt{directive.place(),
                      formatted("an include under the condition at {}, which is open since {}",
                                describe(influences_.doubtOf(cause)->place), influences_.doubtOf(cause)->reason)});
        }
    }
}

std::optional<std::string> Preprocessor::includeName(const Directive& directive) {
    const PpTokens operands = macros_.operandsOf(directive);
    if (directive.operand.kind != PpKind::Identifier)
        return headerName(operands);
    Trace trace;
    Expander expander(macros_, trace, operands);
    PpTokens tokens;
    try {
        for (PpToken token = expander.next(); token.kind != PpKind::End; token = expander.next())
            tokens.push_back(token);
    } catch (const LimitReached& limit) {
        diagnostics_.add(Rule::InputLimit, limit.place, limit.what());
        return std::nullopt;
    }
    return headerName(tokens);
}

Result<const ScannedFile*> Preprocessor::findInclude(std::string_view name) {
    // As DXC does, look beside every file of the include stack, for angle brackets too.
    std::vector<std::string_view> folders;
    for (auto frame = frames_.rbegin(); frame != frames_.rend(); ++frame)
        folders.push_back(folderOf(frame->file->source()->path()));
    folders.insert(folders.end(), environment_.includeFolders.begin(), environment_.includeFolders.end());
    for (const std::string_view folder : folders) {
        Result<const ScannedFile*> found = cache_.find(folder, name);
        if (found && !*found)
            continue;
        // The main file may have unsaved edits, and #pragma once must know it again.
        const std::string& mainPath = main_.source()->path();
        const bool isMain = found && fileNameOf((*found)->source()->path()) == fileNameOf(mainPath) &&
                            canonicalPath((*found)->source()->path()) == canonicalPath(mainPath);
        return isMain ? &main_ : found;
    }
    return nullptr;
}

void Preprocessor::include(const Directive& directive) {
    if (includesStopped_ || frames_.empty())
        return;
    const Place place = directive.place();
    const auto stop = [&](std::string why) {
        includesStopped_ = true;
        diagnostics_.add(Rule::InputLimit, place, std::move(why));
    };
    if (++includeCount_ > limits::includes)
        return stop(formatted("there are more than {} includes", limits::includes));
    const std::optional<std::string> name = includeName(directive);
    const Result<const ScannedFile*> found =
        name ? findInclude(*name) : failure("its name is not in quotes or angle brackets");
    if (!found || !*found) {
        const std::string shown = name ? inQuotes(*name) : "this file";
        const std::string why = found ? "was not found; add its folder to the include folders (-I)"
                                      : formatted("cannot be read: {}", found.error());
        diagnostics_.add(Rule::MissingInclude, place, formatted("{} {}", shown, why));
        if (!conditionals_.unseenSource)
            conditionals_.unseenSource = std::make_shared<Doubt>(Doubt{place, formatted("{}, which {}", shown, why)});
        return;
    }
    const ScannedFile& file = **found;
    if (onlyOnce_.contains(&file))
        return;
    const bool isNew = entered_.insert(&file).second;
    // What an include guard skips costs nothing, so it does not count.
    const std::vector<Directive>& directives = file.directives();
    const Directive& guard = directives.front();
    const size_t skipped = !isNew && macros_.definitionOf(guard.operand.text) ? guard.guardEnd : 0;
    includedBytes_ += file.source()->content().size() - (directives[skipped].span.begin - guard.span.begin);
    if (frames_.size() > limits::includeDepth)
        return stop(formatted("includes nest deeper than {}; files that include each other need #pragma once",
                              limits::includeDepth));
    if (includedBytes_ > limits::includedBytes)
        return stop(formatted("the includes pass the limit of {} MiB", limits::includedBytes >> 20));
    if (!admit(directives.size() - 1 - skipped, place))
        return;
    if (isNew && &file != &main_)
        includedFiles.push_back(file.source());
    enter(file);
}

} // namespace rootsig
