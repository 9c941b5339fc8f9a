#include "core/code/parser.h"

namespace rootsig::code {

const Statement& Parser::bodyOf(const Declaration& function) {
    const Statement*& body = bodies_[&function];
    if (!body) {
        in_ = Cursor(function.body);
        within_ = Within::Function;
        body = statement();
    }
    return *body;
}

const Statement* Parser::statement() {
    const size_t start = in_.position();
    Statement& read = statements_.emplace_back();
    try {
        const Level level(*this);
        readStatement(read);
    } catch (const SyntaxError&) {
        read = {StatementKind::Unknown};
        within_ = Within::Function;
        if (!in_.atEnd() || in_.position() > start)
            in_.recover(start);
    }
    read.tokens = in_.since(start);
    return &read;
}

bool Parser::atCppDeclaration() const {
    constexpr std::string_view openers[]{"using", "namespace", "static_assert", "alignas", "thread_local"};
    constexpr std::string_view operators[]{"delete", "new", "throw", "sizeof", "co_return", "co_await"};
    constexpr std::string_view afterNames[]{"=", ";", ",", "[", "(", "{", ":"};
    const std::string_view first = in_.peek().text;
    if (isQualifier(first) && first != "in" && first != "out")
        return true;
    if (atTypeKeyword() || std::ranges::count(openers, first) != 0)
        return !in_.at("(", 1) || first == "decltype" || !atTypeKeyword();
    const size_t end = afterType(0);
    if (end == 0 || !in_.atWord(end) || std::ranges::count(operators, first) != 0)
        return false;
    if (end == afterName(0))
        return !in_.startsLine(in_.position() + end) || isType(first) || end > 1;
    return std::ranges::count(afterNames, in_.peek(end + 1).text) != 0 &&
           (!in_.at("&&", end - 1) || in_.at("=", end + 1) || in_.at(":", end + 1));
}

bool Parser::atDeclaration() const {
    if (language_.isCpp)
        return atCppDeclaration();
    constexpr std::string_view openers[]{"struct", "class", "enum", "typedef", "using"};
    if (isQualifier(in_.peek().text) || std::ranges::count(openers, in_.peek().text) != 0)
        return true;
    const size_t end = afterName(0);
    return end > 0 && in_.atWord(end) && (!in_.startsLine(in_.position() + end) || isType(in_.peek().text));
}

/// A semicolon that is still to be typed is taken as read.
void Parser::endStatement() {
    if (!in_.takeIf(";") && !in_.at("}") && !(in_.atWord() && in_.startsLine(in_.position())))
        throw SyntaxError();
}

const Expression* Parser::condition() {
    in_.expect("(");
    const Expression* value = expression();
    in_.expect(")");
    return value;
}

void Parser::readBlock(Statement& block) {
    in_.expect("{");
    while (!in_.atEnd() && !in_.takeIf("}"))
        block.children.push_back(statement());
}

void Parser::readFor(Statement& loop) {
    in_.expect("(");
    const Statement* initializer = statement();
    if (language_.isCpp && initializer->declarations.size() == 1 && in_.takeIf(":")) {
        loop.kind = StatementKind::RangeFor;
        loop.declarations = initializer->declarations;
        loop.value = expression();
        in_.expect(")");
        loop.children = {statement()};
        return;
    }
    loop.value = in_.at(";") ? nullptr : expression();
    in_.expect(";");
    loop.step = in_.at(")") ? nullptr : expression();
    in_.expect(")");
    loop.children = {statement(), initializer};
}

/// An `if` or `switch`. One that declares a variable becomes a block of that declaration and itself.
void Parser::readConditional(Statement& read) {
    Statement* conditional = &read;
    const size_t start = in_.position() - 1;
    in_.takeIf("constexpr");
    in_.expect("(");
    const size_t afterDeclared = afterType(0) + 1;
    if (language_.isCpp && atDeclaration() && (in_.at("=", afterDeclared) || in_.at("{", afterDeclared))) {
        const Statement* opening = statement();
        conditional = &statements_.emplace_back(Statement{read.kind});
        read = {.children = {opening, conditional}};
        if (in_.at(")") && !opening->declarations.empty())
            conditional->value = make(in_.position(), {ExpressionKind::Name, opening->declarations.back()->name});
    }
    if (!conditional->value)
        conditional->value = expression();
    in_.expect(")");
    if (conditional->kind == StatementKind::Switch) {
        readBlock(*conditional);
    } else {
        conditional->children = {statement()};
        if (in_.takeIf("else"))
            conditional->children.push_back(statement());
    }
    conditional->tokens = in_.since(start);
}

bool Parser::readCppStatement(Statement& read) {
    if (in_.takeIf("try") || in_.takeIf("__try")) {
        readBlock(read);
        // They run only after a failure.
        while (in_.takeIf("catch") || in_.takeIf("__except")) {
            in_.takeBracketed();
            statement();
        }
    } else if (in_.takeIf("goto")) {
        read = {StatementKind::Goto, name(false)};
        endStatement();
    } else if (in_.atWord() && in_.at(":", 1) && !in_.at("default")) {
        read = {StatementKind::Label, name(false)};
        in_.take();
    } else {
        return false;
    }
    return true;
}

void Parser::readStatement(Statement& read) {
    using enum StatementKind;
    if (!language_.isCpp || in_.at("[", 1))
        attributes();
    if (language_.isCpp && readCppStatement(read))
        return;
    const auto opens = [&](std::string_view keyword, StatementKind kind) {
        read.kind = kind;
        return in_.takeIf(keyword);
    };
    if (in_.at("{")) {
        readBlock(read);
    } else if (opens("if", If) || opens("switch", Switch)) {
        readConditional(read);
    } else if (opens("for", For)) {
        readFor(read);
    } else if (opens("while", For)) {
        read.value = condition();
        read.children = {statement()};
    } else if (opens("do", Do)) {
        read.children = {statement()};
        in_.expect("while");
        read.value = condition();
        endStatement();
    } else if (opens("case", Case)) {
        read.value = assignment();
        in_.expect(":");
    } else if (opens("default", Case)) {
        in_.expect(":");
    } else if (opens("break", Break) || opens("continue", Continue)) {
        endStatement();
    } else if (opens("return", Return)) {
        read.value = in_.at(";") ? nullptr : expression();
        endStatement();
    } else if (!opens(";", Block)) {
        read.kind = atDeclaration() ? StatementKind::Declaration : StatementKind::Expression;
        if (read.kind == StatementKind::Declaration)
            return declaration(read.declarations);
        read.value = expression();
        endStatement();
    }
}

} // namespace rootsig::code
