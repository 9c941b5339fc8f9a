#include "core/preprocessor/preprocessor.h"

#include "core/base/format.h"
#include "core/base/strings.h"

namespace rootsig {
namespace {

using enum DirectiveKind;

std::string directivesOf(const Environment& environment) {
    std::string text;
    for (const std::string& define : environment.defines) {
        const std::string_view name = nameOfDefine(define);
        text += formatted("#define {} {}\n", name, name == define ? "1" : define.substr(name.size() + 1));
    }
    for (const std::string& name : environment.undefines)
        text += formatted("#undef {}\n", name);
    return text;
}

} // namespace

Preprocessor::Preprocessor(const ScannedFile& main, std::span<const PredefinedMacros> predefined,
                           const Environment& environment, IncludeCache& cache, Diagnostics& diagnostics)
    : main_(main), environment_(environment), cache_(cache), diagnostics_(diagnostics) {
    for (const PredefinedMacros& group : predefined) {
        const ConditionId unknown =
            group.whyUnknown.empty()
                ? 0
                : graph_.add({.uncertainty = std::make_shared<Uncertainty>(Uncertainty{{}, group.whyUnknown})});
        predefine(group.directives, [&](MacroEntry& entry) {
            entry.condition = unknown;
            entry.override = group.override;
        });
    }
    predefine(directivesOf(environment), [](MacroEntry& entry) { entry.onCommandLine = true; });
    noteFile(main);
    enter(admit(main.directives().size() - 1, {main.source(), {}}) ? main : cache.scanText("<nothing>", ""));
}

void Preprocessor::predefine(const std::string& directives, const std::function<void(MacroEntry&)>& mark) {
    for (const Directive& directive : cache_.scanText("<command line>", directives).directives()) {
        if (directive.kind != Define && directive.kind != Undef)
            continue;
        define(directive);
        if (MacroEntry* entry = macros_.find(directive.operand.text))
            mark(*entry);
    }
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

void Preprocessor::enter(const ScannedFile& file, ConditionId cause) {
    if (entered_.insert(&file).second)
        for (const SourceFault& fault : file.faults())
            diagnostics_.add(Rule::BrokenDirective, {file.source(), fault.span}, std::string(fault.message));
    conditionals_.enterFile(cause);
    const std::string_view path = file.source()->path();
    macros_.position = {frames_.empty() ? path : frames_.front().position.file, path, 0, frames_.size()};
    frames_.push_back(
        {&file, 0, PpLexer(file.source(), 0, 0, macros_.pool), macros_.position, 0, conditionals_.depth()});
    startCode(0);
}

void Preprocessor::startCode(size_t directive) {
    Frame& frame = frames_.back();
    const Span code = frame.file->directives()[directive].followsCode ? frame.file->codeBefore(directive) : Span();
    frame.directive = directive;
    frame.code = PpLexer(frame.file->source(), code.begin, code.end, macros_.pool);
    frame.run = macros_.startRun(nullptr);
    frame.uncertain = graph_[currentCondition()].uncertainty != nullptr;
}

PpToken Preprocessor::next() {
    const bool isFresh = expander_.isDrained();
    PpToken token = isFresh ? nextUnexpanded() : nextExpanded(nullptr);
    // Most tokens are no macros, and need not pass through the expander.
    if (isFresh && token.kind == PpKind::Identifier && macros_.find(token.text))
        token = nextExpanded(&token);
    if (token.kind != PpKind::End && isRecording()) {
        recorded_->own.push_back(token);
        ++recorded_->size;
    }
    return token;
}

const Passage* Preprocessor::passageAhead(PassageFilter filter) {
    if (!expander_.isDrained())
        return nullptr;
    PpToken first;
    for (;;) {
        PpLexer ahead = frames_.back().code;
        if (first = ahead.next(); first.kind != PpKind::End)
            break;
        frames_.back().code = ahead;
        if (!advance())
            return nullptr;
    }
    const Frame& frame = frames_.back();
    if (frame.file == &main_ || frame.uncertain ||
        frame.code.position() != frame.file->codeBefore(frame.directive).begin)
        return nullptr;
    // A macro that comes first inherits the conditions of the directives before it.
    const auto isUncertain = [&](ConditionId id) { return graph_[id].uncertainty != nullptr; };
    if (macros_.find(first.text) && std::ranges::any_of(dependencies_.conditions, isUncertain))
        return nullptr;
    return passages_.find({frame.file->directives()[frame.directive], frame.code, macros_, graph_, main_, filter});
}

void Preprocessor::passOver(const Passage& passage) {
    Frame& frame = frames_.back();
    frame.code = PpLexer(frame.file->source(), 0, 0, macros_.pool);
    macros_.producedTokens += passage.producedTokens;
    if (isRecording()) {
        recorded_->passages.emplace_back(recorded_->own.size(), &passage);
        recorded_->size += passage.tokens.size();
    }
}

PpToken Preprocessor::nextExpanded(const PpToken* first) {
    try {
        PpToken token = first ? expander_.nextFrom(*first) : expander_.next();
        for (; token.text == "_Pragma"; token = expander_.next())
            followPragmaOperator();
        constexpr size_t latest = 16;
        const std::span<const ConditionId> conditions = dependencies_.conditions;
        if (macros_.runs[token.run])
            for (const ConditionId id : conditions.last(std::min(conditions.size(), latest)))
                token.uncertain |= graph_[id].uncertainty != nullptr;
        token.uncertain |= frames_.back().uncertain;
        return token;
    } catch (const LimitReached&) {
        expander_.abandon();
        throw;
    }
}

void Preprocessor::putBack(const PpToken& token) {
    if (token.kind != PpKind::End && isRecording()) {
        recorded_->own.pop_back();
        --recorded_->size;
    }
    expander_.putBack(token);
}

PpToken Preprocessor::nextUnexpanded() {
    PpToken token = frames_.back().code.next();
    while (token.kind == PpKind::End && advance())
        token = frames_.back().code.next();
    token.run = frames_.back().run;
    if (frames_.back().uncertain)
        token.uncertain = true;
    return token;
}

bool Preprocessor::advance() {
    if (macros_.overflow())
        return false;
    const size_t index = frames_.back().directive;
    const Directive& directive = frames_.back().file->directives()[index];
    if (directive.kind == EndOfFile) {
        if (frames_.size() == 1)
            return false;
        conditionals_.closeDownTo(frames_.back().groupsAtStart - 1);
        frames_.pop_back();
        macros_.position = frames_.back().position;
    } else if (directive.opensGroup() || directive.endsBranch()) {
        followConditional(index);
    } else {
        startCode(index + 1);
        follow(directive);
    }
    return true;
}

void Preprocessor::follow(const Directive& directive) {
    switch (directive.kind) {
    case Define:
    case Undef: return define(directive);
    case Include: return include(directive);
    case Line: return followLine(directive);
    case Error: return reportStop(directive, "");
    case Unknown: return reportStop(directive, ", a directive that it does not have");
    default: break;
    }
    if (directive.kind == Pragma && directive.operand.text == "once")
        onlyOnce_.insert(frames_.back().file);
}

/// Only a warning, since the file may be meant for other defines or another language.
void Preprocessor::reportStop(const Directive& directive, std::string_view what) {
    const std::shared_ptr<const Uncertainty>& uncertainty = graph_[conditionals_.condition()].uncertainty;
    diagnostics_.add(
        {uncertainty ? Rule::Preprocessor : Rule::BrokenDirective, Severity::Warning, directive.place(),
         formatted("the compiler {} stop at {}{}", uncertainty ? "might" : "would", inQuotes(directive.text()), what)});
}

void Preprocessor::define(const Directive& directive) {
    if (directive.kind == Define ? directive.form == MacroForm::None : directive.operand.kind == PpKind::End) {
        diagnostics_.add(Rule::BrokenDirective, directive.place(), "the macro's name or parameter list cannot be read");
        return;
    }
    if (directive.form == MacroForm::TooManyParameters) {
        diagnostics_.add(Rule::InputLimit, directive.place(),
                         formatted("the macro has more than {} parameters", limits::macroParameters));
        return;
    }
    const bool isDefault = directive.kind == Define && conditionals_.takeAsDefault(directive.operand.text);
    MacroEntry& entry = macros_.entryFor(directive.operand.text);
    entry = {.definition = directive.kind == Define ? &directive : nullptr,
             .condition = conditionals_.condition(),
             .override = isDefault ? Override::Value : Override::None,
             .settled = true,
             .expanding = entry.expanding};
}

void Preprocessor::followLine(const Directive& directive) {
    const PpTokens operands = expandedOperands(directive);
    const std::optional<uint64_t> line = operands.empty() ? std::nullopt : parseUnsigned(operands.front().text);
    if (!line || *line > UINT32_MAX) {
        diagnostics_.add(Rule::BrokenDirective, directive.place(), "#line needs a line number");
        return;
    }
    PresumedPosition& position = frames_.back().position;
    const size_t nextLine = frames_.back().file->source()->lineColumn(directive.span.end).line + 1;
    position.lineShift = static_cast<ptrdiff_t>(*line) - static_cast<ptrdiff_t>(nextLine);
    if (operands.size() > 1 && operands[1].kind == PpKind::String)
        position.file = operands[1].content();
    position.baseFile = frames_.front().position.file;
    macros_.position = position;
}

void Preprocessor::followPragmaOperator() {
    const auto take = [&](PpKind kind, std::string_view text) {
        const PpToken token = expander_.next();
        const bool matches = token.kind == kind && (text.empty() || token.text == text);
        if (!matches)
            expander_.putBack(token);
        return matches ? std::optional(token) : std::nullopt;
    };
    const std::optional<PpToken> pragma = take(PpKind::Punctuator, "(") ? take(PpKind::String, {}) : std::nullopt;
    if (pragma && take(PpKind::Punctuator, ")") && trimmed(pragma->content()) == "once")
        onlyOnce_.insert(frames_.back().file);
}

void Preprocessor::followConditional(size_t index) {
    Frame& frame = frames_.back();
    const std::vector<Directive>& directives = frame.file->directives();
    while (directives[index].kind != EndOfFile) {
        const Directive& directive = directives[index];
        if (directive.endsBranch() && conditionals_.depth() == frame.groupsAtStart)
            break;
        if (directive.kind == Endif) {
            conditionals_.closeDownTo(conditionals_.depth() - 1);
            break;
        }
        const bool active = conditionals_.enterBranch(directive);
        dependencies_.conditions.push_back(conditionals_.condition());
        if (active)
            break;
        const size_t last = directive.guardEnd != 0 ? directive.guardEnd : skipBranch(index);
        if (directive.guardEnd == 0 || frames_.size() == 1)
            skipped_.push_back({frame.file, index, last, conditionals_.condition()});
        index = last;
    }
    const bool isUnclosed = directives[index].kind == EndOfFile;
    startCode(isUnclosed ? index : index + 1);
    // A branch that is left out and has no #endif takes the rest of the file with it.
    if (isUnclosed)
        frame.code = PpLexer(frame.file->source(), 0, 0, macros_.pool);
}

/// Returns the directive that ends the branch, noting what the branch could have defined.
size_t Preprocessor::skipBranch(size_t index) {
    const std::vector<Directive>& directives = frames_.back().file->directives();
    const ConditionId cause = conditionals_.condition();
    const std::shared_ptr<const Uncertainty> uncertainty = graph_[cause].uncertainty;
    for (size_t depth = 0;;) {
        const Directive& directive = directives[++index];
        if (directive.kind == EndOfFile || (depth == 0 && directive.endsBranch()))
            return index;
        if (directive.opensGroup())
            ++depth;
        if (directive.kind == Endif)
            --depth;
        if (cause == 0 || directive.operand.kind == PpKind::End)
            continue;
        if (directive.kind == Define || directive.kind == Undef) {
            MacroEntry& entry = macros_.entryFor(directive.operand.text);
            entry.condition = graph_.both(entry.condition, cause);
            // It is selected through its branch, which may define more that goes with it.
            if (directive.kind == Define && !entry.isDefined())
                entry.override = Override::None;
        } else if (directive.kind == Include && uncertainty && !conditionals_.unseenSource) {
            conditionals_.unseenSource = std::make_shared<Uncertainty>(
                Uncertainty{directive.place(), formatted("an include under the condition at {}, which is open since {}",
                                                         describe(uncertainty->place), uncertainty->reason)});
        }
    }
}

PpTokens Preprocessor::expandedOperands(const Directive& directive) {
    const PpTokens operands = macros_.operandsOf(directive);
    try {
        return Expander(macros_, dependencies_, operands).rest();
    } catch (const LimitReached& limit) {
        diagnostics_.add(Rule::InputLimit, limit.place, limit.what());
        return {};
    }
}

} // namespace rootsig
