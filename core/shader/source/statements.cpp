#include "core/shader/source/interpreter.h"

#include <utility>

namespace rootsig::hlsl {

using code::Statement;
using code::StatementKind;

Interpreter::Interpreter(const ExpandedCode& code, code::SyntaxCache& cache, std::string_view profilePrefix)
    : program_(cache, [this](const code::Expression& value, Scope& scope) { return constantOf(value, scope); }) {
    program_.declareAll(code, profilePrefix);
}

std::optional<std::vector<std::pair<Access, bool>>> Interpreter::run(std::span<Symbol* const> functions) {
    flow_ = {};
    statics_.clear();
    locals_.clear();
    callStack_.clear();
    Frame outermost{nullptr, &program_.globals()};
    frame_ = &outermost;
    bool finished = true;
    try {
        for (Symbol* function : functions)
            callEntry(*function);
    } catch (const TooMuchWork&) {
        finished = false;
    }
    frame_ = nullptr;
    return finished ? std::optional(flow_.graph.accessesOf(flow_.kept())) : std::nullopt;
}

Interpreter::Local Interpreter::addLocal(std::string_view name, const Value& value) {
    return locals_.emplace_back(Local{name, value.type, flow_.push(value.cells)});
}

void Interpreter::declareLocal(const code::Declaration& declaration) {
    if (declaration.kind == code::DeclarationKind::Variable && !declaration.has("static")) {
        addLocal(declaration.text(),
                 initialValue(declaration.initializer, program_.typeOf(declaration, *frame_->scope)));
        return;
    }
    // HLSL has none of these inside a function.
    if (declaration.kind == code::DeclarationKind::Block || declaration.kind == code::DeclarationKind::Function ||
        declaration.kind == code::DeclarationKind::Namespace)
        return;
    Scope*& scope = localScopes_[{&declaration, frame_->scope}];
    if (!scope)
        program_.declare(declaration, *(scope = &program_.newScope(*frame_->scope)));
    frame_->scope = scope;
    // Its initializer may name the locals that are here now.
    if (Symbol* symbol = Program::findMember(declaration.text(), *scope); symbol && symbol->kind == SymbolKind::Static)
        staticOf(*symbol, true);
}

void Interpreter::executeAll(std::span<const Statement* const> statements) {
    const Address top = flow_.top();
    const size_t count = locals_.size();
    Scope* const scope = frame_->scope;
    for (const Statement* statement : statements)
        if (flow_.isReachable())
            execute(*statement);
    frame_->scope = scope;
    locals_.resize(count);
    flow_.popTo(top);
}

void Interpreter::branch(const Cell& condition, const std::function<void()>& first,
                         const std::function<void()>& second) {
    if (condition.isConstant() || !flow_.isReachable())
        return condition.is(0) ? second() : first();
    Flow::Join end = flow_.open();
    flow_.dependOn(condition);
    first();
    flow_.leave(end);
    flow_.restart(end);
    flow_.dependOn(condition);
    second();
    flow_.arrive(end);
}

void Interpreter::executeLoop(const Statement& loop) {
    Flow::Join exit = flow_.open();
    Flow::Join* const outerBreak = std::exchange(frame_->breakTo, &exit);
    Flow::Join* const outerContinue = frame_->continueAt;
    const auto test = [&] {
        const Cell holds =
            loop.value && flow_.isReachable() ? arithmetic_.truthOf(valueOf(*loop.value)) : Cell::constant(1);
        if (holds.is(0))
            flow_.leave(exit);
        if (holds.isConstant())
            return;
        flow_.dependOn(holds);
        flow_.fork(exit);
    };
    Flow::Loop passes;
    do {
        flow_.startPass(passes);
        if (loop.kind == StatementKind::For)
            test();
        if (!flow_.isReachable())
            break;
        Flow::Join next = flow_.open();
        frame_->continueAt = &next;
        executeAll(std::span(loop.children).first(1));
        flow_.arrive(next);
        if (loop.step && flow_.isReachable())
            evaluate(*loop.step);
        if (loop.kind == StatementKind::Do)
            test();
    } while (flow_.isReachable() && flow_.endPass(passes, exit));
    frame_->breakTo = outerBreak;
    frame_->continueAt = outerContinue;
    flow_.arrive(exit);
}

void Interpreter::executeSwitch(const Statement& statement) {
    Cell selector = arithmetic_.converted(valueOf(*statement.value), types_.numeric(Scalar::Int)).cells.front();
    const std::span<const Statement* const> body = statement.children;
    // Where each label leads. Without a default, that is past the end.
    std::vector<size_t> starts;
    size_t fallback = body.size();
    for (size_t index = 0; index < body.size(); ++index) {
        if (body[index]->kind != StatementKind::Case)
            continue;
        if (!body[index]->value) {
            fallback = index;
            continue;
        }
        const Cell label =
            arithmetic_.converted(valueOf(*body[index]->value), types_.numeric(Scalar::Int)).cells.front();
        if (selector.isConstant() && !label.isConstant())
            selector.knowledge = Knowledge::Unsure;
        if (selector.isConstant() ? label == selector : starts.empty() || body[index - 1]->kind != StatementKind::Case)
            starts.push_back(index);
    }
    if (!selector.isConstant() || starts.empty())
        starts.push_back(fallback);
    Flow::Join end = flow_.open();
    Flow::Join* const outerBreak = std::exchange(frame_->breakTo, &end);
    for (const size_t start : starts) {
        flow_.restart(end);
        if (!selector.isConstant())
            flow_.dependOn(selector);
        executeAll(body.subspan(start));
        flow_.leave(end);
    }
    frame_->breakTo = outerBreak;
    flow_.arrive(end);
}

/// Whatever unreadable code names, it may use, change or call.
void Interpreter::guessAt(code::Tokens tokens) {
    for (size_t index = 0; index < tokens.size(); ++index) {
        if (tokens[index].kind != PpKind::Identifier || (index > 0 && tokens[index - 1].is(".")))
            continue;
        const code::Expression name{code::ExpressionKind::Name, &tokens[index]};
        std::vector<Operand> named{evaluateName(name)};
        callUnknown(named);
        Symbol* function = program_.find(name, *frame_->scope);
        for (; function && function->kind == SymbolKind::Function; function = function->overload)
            branch({Knowledge::Unsure}, [&] { callEntry(*function); }, [] {});
    }
}

void Interpreter::execute(const Statement& statement) {
    using enum StatementKind;
    const Step step(*this);
    const std::span<const Statement* const> children = statement.children;
    switch (statement.kind) {
    case Block: return executeAll(children);
    case Declaration:
        for (const code::Declaration* declaration : statement.declarations)
            declareLocal(*declaration);
        return;
    case Expression: evaluate(*statement.value); return;
    case If:
        return branch(
            arithmetic_.truthOf(valueOf(*statement.value)), [&] { executeAll(children.first(1)); },
            [&] { executeAll(children.subspan(1)); });
    case For:
    case Do:
        if (children.size() > 1) {
            const size_t count = locals_.size();
            execute(*children[1]);
            executeLoop(statement);
            locals_.resize(count);
            return;
        }
        return executeLoop(statement);
    case Switch: return executeSwitch(statement);
    case Case: return;
    case Return:
        if (statement.value)
            store(operandOf(frame_->result), initialValue(statement.value, frame_->result.type));
        return flow_.finish(*frame_->end);
    case Break:
    case Continue:
        if (Flow::Join* target = statement.kind == Break ? frame_->breakTo : frame_->continueAt)
            flow_.leave(*target);
        return;
    default: return guessAt(statement.tokens);
    }
}

} // namespace rootsig::hlsl
