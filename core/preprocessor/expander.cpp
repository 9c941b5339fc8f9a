#include "core/preprocessor/expander.h"

#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/base/strings.h"

namespace rootsig {
namespace {

std::optional<size_t> parameterIndex(const Macro& macro, const PpToken& token) {
    if (token.kind != PpKind::Identifier)
        return std::nullopt;
    const auto found = std::ranges::find(macro.parameters, token.text);
    return found == macro.parameters.end() ? std::nullopt
                                           : std::optional(static_cast<size_t>(found - macro.parameters.begin()));
}

std::string escaped(std::string_view text) {
    std::string result;
    for (const char c : text) {
        if (c == '"' || c == '\\')
            result += '\\';
        result += c;
    }
    return result;
}

PpKind kindOfPasted(std::string_view text) {
    if (isLetter(text.front()))
        return PpKind::Identifier;
    if (text.front() == '"')
        return PpKind::String;
    return isDigit(text.front()) || (text.front() == '.' && isDigit(text[1])) ? PpKind::Number : PpKind::Punctuator;
}

template <typename Item>
void keepFirstOfEach(std::vector<Item>& items) {
    if (items.size() < 2)
        return;
    std::unordered_set<Item> seen;
    std::erase_if(items, [&](const Item& item) { return !seen.insert(item).second; });
}

} // namespace

void Dependencies::removeRepeats() {
    keepFirstOfEach(macros);
    keepFirstOfEach(conditions);
}

Expander::Expander(MacroTable& table, Dependencies& dependencies, std::span<const PpToken> tokens, size_t depth)
    : Expander(
          table, dependencies,
          [tokens, index = size_t{0}]() mutable { return index < tokens.size() ? tokens[index++] : PpToken{}; },
          depth) {}

void Expander::popContext() {
    if (contexts_.back().entry)
        contexts_.back().entry->expanding = false;
    contexts_.pop_back();
}

void Expander::abandon() {
    while (!contexts_.empty())
        popContext();
}

bool Expander::dropFinished() {
    while (!contexts_.empty() && contexts_.back().next == contexts_.back().tokens.size())
        popContext();
    return contexts_.empty();
}

void Expander::putBack(const PpToken& token) {
    contexts_.push_back({{token}});
}

PpToken Expander::nextUnexpanded() {
    if (isIdle() && unread_.empty())
        return outermost_ = source_();
    if (contexts_.empty()) {
        outermost_ = unread_.back();
        unread_.pop_back();
        return outermost_;
    }
    PpToken token = contexts_.back().tokens[contexts_.back().next++];
    if (const MacroEntry* entry = token.kind == PpKind::Identifier ? table_.find(token.text) : nullptr)
        token.painted |= entry->expanding;
    return token;
}

PpToken Expander::expandFrom(PpToken token) {
    for (bool spaceOwed = false;; token = nextUnexpanded()) {
        token.spaceBefore |= spaceOwed;
        if (token.kind != PpKind::Identifier || token.painted)
            return token;
        if (dependencies_.names)
            dependencies_.names->insert(token.text);
        MacroEntry* entry = table_.find(token.text);
        if (!entry)
            return token;
        if (entry->builtIn != BuiltIn::None)
            return builtIn(entry->builtIn, token);
        if (entry->condition != 0)
            dependencies_.conditions.push_back(entry->condition);
        token.painted = entry->expanding;
        if (!entry->definition || token.painted || !expand(token, *entry))
            return token;
        spaceOwed = token.spaceBefore;
    }
}

PpTokens Expander::rest() {
    PpTokens tokens;
    for (PpToken token = next(); token.kind != PpKind::End; token = next())
        tokens.push_back(token);
    return tokens;
}

PpToken Expander::builtIn(BuiltIn kind, const PpToken& name) {
    const PpToken& use = outermost_.file ? outermost_ : name;
    const PresumedPosition& position = table_.position;
    const auto number = [&](auto value) { return synthesize(PpKind::Number, std::to_string(value), name); };
    const auto string = [&](std::string_view text) {
        return synthesize(PpKind::String, formatted("\"{}\"", escaped(text)), name);
    };
    switch (kind) {
    case BuiltIn::Line:
        return number(static_cast<ptrdiff_t>((*use.file)->lineColumn(use.begin).line) + position.lineShift);
    case BuiltIn::FileName: return string(position.file);
    case BuiltIn::BaseFile: return string(position.baseFile);
    case BuiltIn::IncludeLevel: return number(position.includeLevel);
    case BuiltIn::Counter: return number(table_.counter++);
    case BuiltIn::Time: return string("the time of compiling");
    default: return name;
    }
}

void Expander::charge(size_t tokens, const PpToken& use) {
    table_.producedTokens += tokens;
    if (table_.producedTokens > table_.allowance)
        throw LimitReached(use.place(), formatted("expanding {} passes the limit of {} tokens", inQuotes(use.text),
                                                  limits::expandedTokens));
}

bool Expander::expand(const PpToken& name, MacroEntry& entry) {
    Call call{table_.macroOf(*entry.definition), name};
    if (call.macro.functionLike) {
        const PpToken open = nextUnexpanded();
        if (!open.is("(")) {
            putBack(open);
            return false;
        }
        if (!collectArguments(call, open))
            return false;
    }
    dependencies_.macros.push_back(&call.macro);
    PpTokens tokens = substitute(call);
    if (!tokens.empty())
        tokens.front().spaceBefore = false;
    entry.expanding = true;
    contexts_.push_back({std::move(tokens), 0, &entry});
    return true;
}

bool Expander::collectArguments(Call& call, const PpToken& open) {
    const size_t wanted = call.macro.parameters.size();
    call.arguments.emplace_back();
    PpTokens taken{open};
    for (size_t depth = 0;;) {
        const PpToken token = nextUnexpanded();
        if (token.kind == PpKind::End) {
            dependencies_.problems.emplace_back(
                call.name, formatted("the arguments of {} have no closing ')'", inQuotes(call.name.text)));
            // A half-typed call must not hide the rest of the file.
            unread_.assign(taken.rbegin(), taken.rend());
            return false;
        }
        taken.push_back(token);
        charge(1, call.name);
        if (depth == 0 && token.is(")"))
            break;
        if (token.is("("))
            ++depth;
        if (token.is(")"))
            --depth;
        if (depth == 0 && token.is(",") && !(call.macro.variadic && call.arguments.size() == wanted))
            call.arguments.emplace_back();
        else
            call.arguments.back().push_back(token);
    }
    const size_t given =
        wanted == 0 && call.arguments.front().empty() ? call.arguments.size() - 1 : call.arguments.size();
    if (given != wanted && !(call.macro.variadic && given + 1 == wanted))
        dependencies_.problems.emplace_back(
            call.name, formatted("{} takes {}, not {}", inQuotes(call.name.text), counted(wanted, "argument"), given));
    call.arguments.resize(wanted);
    call.expandedArguments.resize(wanted);
    return true;
}

const PpTokens& Expander::expandedArgument(Call& call, size_t index) {
    if (depth_ >= limits::macroNesting)
        throw LimitReached(call.name.place(),
                           formatted("macro arguments nest deeper than the limit of {}", limits::macroNesting));
    std::optional<PpTokens>& tokens = call.expandedArguments[index];
    if (!tokens)
        tokens = Expander(table_, dependencies_, call.arguments[index], depth_ + 1).rest();
    return *tokens;
}

PpToken Expander::synthesize(PpKind kind, std::string text, const PpToken& use) {
    // Pasting and stringizing can double a token's length at each step.
    charge(text.size() / 16, use);
    PpToken token = use;
    token.kind = kind;
    token.text = table_.pool.keep(std::move(text));
    token.synthetic = true;
    token.painted = token.unterminated = false;
    return token;
}

PpToken Expander::stringize(const PpTokens& tokens, const PpToken& use) {
    std::string text = "\"";
    for (const PpToken& token : tokens) {
        if (token.spaceBefore && &token != tokens.data())
            text += ' ';
        const bool literal = token.kind == PpKind::String || token.kind == PpKind::Character;
        text += literal ? escaped(withoutContinuations(token.text)) : std::string(token.text);
        charge(token.text.size() / 16, use);
    }
    // The argument is what the author would edit, if it stands in one place.
    PpToken place = tokens.empty() ? use : tokens.front();
    if (!tokens.empty() && tokens.back().run == place.run && tokens.back().file == place.file)
        place.end = std::max(place.end, tokens.back().end);
    return synthesize(PpKind::String, text + '"', place);
}

/// Joins the tokens on either side of `seam`. The right side may be empty.
void Expander::paste(PpTokens& tokens, size_t seam, bool rightIsVariadic, const PpToken& use) {
    PpToken& left = tokens[seam - 1];
    const bool rightIsEmpty = seam == tokens.size();
    // ", ## __VA_ARGS__" drops the comma when there are no arguments, and pastes nothing.
    if (left.is(",") && rightIsVariadic) {
        if (rightIsEmpty)
            tokens.pop_back();
    } else if (!rightIsEmpty) {
        const std::string text = std::string(left.text).append(tokens[seam].text);
        const bool spaceBefore = left.spaceBefore;
        left = synthesize(kindOfPasted(text), text, use);
        left.spaceBefore = spaceBefore;
        tokens.erase(tokens.begin() + static_cast<ptrdiff_t>(seam));
    }
}

PpTokens Expander::substitute(Call& call) {
    const std::span<const PpToken> body = call.macro.body;
    const uint32_t run = table_.startRun(&call.macro);
    charge(body.size() + 1, call.name);
    PpTokens result;
    result.reserve(body.size());
    bool pasting = false;
    bool leftIsEmpty = true;
    for (size_t index = 0; index < body.size(); ++index) {
        PpToken token = body[index];
        token.run = run;
        if (token.is("##") && index > 0 && index + 1 < body.size()) {
            pasting = true;
            continue;
        }
        const auto followedBy = [&](std::string_view punctuator) {
            return index + 1 < body.size() && body[index + 1].is(punctuator);
        };
        const std::optional<size_t> parameter = parameterIndex(call.macro, token);
        const std::optional<size_t> operand =
            token.is("#") && index + 1 < body.size() ? parameterIndex(call.macro, body[index + 1]) : std::nullopt;
        const size_t start = result.size();
        if (operand) {
            result.push_back(stringize(call.arguments[*operand], call.name));
            ++index;
        } else if (parameter) {
            const PpTokens& argument =
                pasting || followedBy("##") ? call.arguments[*parameter] : expandedArgument(call, *parameter);
            charge(argument.size(), call.name);
            result.insert(result.end(), argument.begin(), argument.end());
        } else {
            result.push_back(token);
        }
        const bool isEmpty = result.size() == start;
        if (!isEmpty)
            result[start].spaceBefore = token.spaceBefore;

        if (pasting && !leftIsEmpty)
            paste(result, start, call.macro.variadic && parameter == call.arguments.size() - 1, call.name);
        leftIsEmpty = result.empty() || (isEmpty && (!pasting || leftIsEmpty));
        pasting = false;
    }
    return result;
}

} // namespace rootsig
