#include "core/code/parser.h"

namespace rootsig::code {

using enum DeclarationKind;

/// What stands where a declaration could, and declares nothing itself.
bool Parser::readCppOpening(Declarations& into) {
    if (in_.at(":", 1) && (in_.takeIf("public") || in_.takeIf("protected") || in_.takeIf("private"))) {
        in_.take();
    } else if (in_.takeIf("static_assert")) {
        in_.takeBracketed();
    } else if (in_.at("extern") && in_.at("{", 2)) {
        in_.take();
        in_.take();
        std::ranges::copy(declarationsInBraces(Within::Namespace), std::back_inserter(into));
    } else {
        return false;
    }
    return true;
}

void Parser::readCppNamespace(Declaration& space) {
    if (in_.at("inline"))
        space.qualifiers = {in_.take().text};
    in_.take();
    if (in_.atWord()) {
        const Expression* declared = name(false);
        space.name = declared->token;
        space.scope = declared->left;
    }
    space.kind = in_.takeIf("=") ? Alias : Namespace;
    if (space.kind == Alias)
        space.type = name(false);
    else
        space.members = declarationsInBraces(Within::Namespace);
}

/// Moves on to the name, past what says how the record is aligned or exported.
void Parser::readRecordName(Declaration& record) {
    for (;;) {
        if (skipDecoration(&record))
            continue;
        if (!in_.atWord() || !in_.atWord(1) || in_.at("final", 1))
            return;
        record.attributes.push_back({&in_.take()});
    }
}

/// It is named by its first token: "[" for "[]", and "operator" for a conversion.
void Parser::readOperatorName(Declaration& declaration) {
    declaration.name = &in_.take();
    if (in_.atWord() && !in_.at("new") && !in_.at("delete")) {
        declaration.type = typeId();
        return;
    }
    declaration.name = &in_.take();
    if (declaration.name->is("("))
        in_.take();
    while (!in_.at("("))
        in_.take();
}

void Parser::readDeclaredName(Declaration& declaration) {
    // Such as a calling convention.
    while (in_.atWord() && in_.atWord(1) && !in_.at("operator") && !in_.startsLine(in_.position() + 1))
        in_.take();
    if (!in_.at("operator") && !in_.at("~")) {
        const Expression* declared = name(true);
        const bool goesOn = in_.takeIf("::");
        declaration.scope = goesOn ? declared : declared->left;
        if (!goesOn) {
            declaration.name = declared->token;
            declaration.specializes = declared->list;
            return;
        }
    }
    if (in_.at("operator"))
        return readOperatorName(declaration);
    declaration.name = &in_.take();
    in_.take();
}

/// Else the brackets hold a constructor's arguments.
bool Parser::atParameters(const Declaration& declaration) const {
    if (within_ != Within::Namespace)
        return within_ == Within::Record;
    if (!declaration.type || declaration.type->token->text == "void" || in_.at(")", 1) || in_.at("...", 1) ||
        in_.at("[", 1) || atTypeKeyword(1))
        return true;
    const size_t end = afterType(1);
    const size_t afterTheName = afterName(1);
    if (end == 1)
        return false;
    // As in "T (&name)[N]".
    if (in_.at("(", end) && !in_.atWord(end + 1) &&
        (in_.at("[", end + 3) || in_.at("[", end + 4) || in_.at("(", end + 4)))
        return true;
    if (end == afterTheName && !in_.atWord(end))
        return in_.peek(1).text.ends_with('_') ||
               (isType(in_.peek(end - 1).text) && !in_.at("(", end) && !in_.at("{", end)) ||
               (in_.at(")", end) && !in_.at(";", end + 1));
    return in_.atWord(end) || in_.at(",", end) || in_.at(")", end) || in_.at("...", end);
}

void Parser::readCppParameters(Declaration& function) {
    in_.expect("(");
    if (in_.at("void") && in_.at(")", 1))
        in_.take();
    while (!in_.takeIf(")")) {
        const size_t start = in_.position();
        Declaration& parameter = declarations_.emplace_back();
        readCppSpecifiers(parameter);
        readCppDeclarator(parameter);
        parameter.head = in_.since(start);
        parameter.initializer = in_.takeIf("=") ? assignment() : nullptr;
        function.members.push_back(&parameter);
        if (!in_.at(")"))
            in_.expect(",");
    }
}

void Parser::readFunctionTail(Declaration& function) {
    // What follows on the next line is another declaration, if this one is a macro that needs no semicolon.
    while (in_.at("&") || in_.at("&&") || in_.at("const") || in_.at("noexcept") || in_.at("override") ||
           (in_.atWord() && !in_.startsLine(in_.position()))) {
        const std::string_view word = in_.take().text;
        function.qualifiers.push_back(word == "const" ? "const this" : word);
        if (in_.at("("))
            in_.takeBracketed();
    }
    if (in_.takeIf("->"))
        function.type = typeId();
    if (in_.takeIf("="))
        function.qualifiers.push_back(in_.take().text);
    for (bool more = in_.takeIf(":"); more; more = in_.takeIf(",")) {
        const size_t start = in_.position();
        function.bases.push_back(callArguments(start, name(true)));
    }
    if (in_.at("{"))
        function.body = in_.takeBracketed();
}

/// The name may be missing, as a parameter's is.
void Parser::readCppDeclarator(Declaration& declaration) {
    const size_t start = in_.position();
    declaration.type = withModifiers(start, declaration.type);
    while (skipDecoration(&declaration))
        continue;
    if (in_.takeIf("..."))
        declaration.qualifiers.emplace_back("...");
    if (in_.at("(") && declaration.type) {
        // As in "T (&name)[N]" and "R (*name)(P)".
        const size_t star = in_.atWord(1) ? 2 : 1;
        const PpToken& modifier = in_.peek(star);
        declaration.name = in_.atWord(star + 1) ? &in_.peek(star + 1) : nullptr;
        in_.takeBracketed();
        const Expression* target = in_.at("[") ? withDimensions(start, declaration.type) : nullptr;
        if (in_.at("("))
            in_.takeBracketed();
        declaration.type = make(start, {ExpressionKind::Modified, &modifier, target});
        return;
    }
    if (in_.atWord() || in_.at("~") || in_.at("::"))
        readDeclaredName(declaration);
    if (!in_.at("[", 1))
        declaration.dimensions = dimensions();
    while (skipDecoration(&declaration))
        continue;
}

void Parser::readInitializer(Declaration& variable) {
    if (within_ == Within::Record && in_.takeIf(":"))
        variable.bitWidth = binary(1);
    if (in_.takeIf("="))
        variable.initializer = assignment();
    else if (in_.at("{"))
        variable.initializer = primary();
    else if (in_.at("("))
        variable.initializer = callArguments(in_.position(), nullptr);
}

void Parser::cppDeclaration(Declaration& common, Declarations& into, size_t start) {
    readCppSpecifiers(common);
    if (common.inlineType)
        into.push_back(common.inlineType);
    if (in_.takeIf(";"))
        return;
    do {
        Declaration& read = declarations_.emplace_back(common);
        readCppDeclarator(read);
        if (!read.name && !in_.at(":"))
            throw SyntaxError();
        if (in_.at("(") && atParameters(read)) {
            read.kind = Function;
            readCppParameters(read);
        }
        read.head = in_.since(start);
        if (read.kind == Function)
            readFunctionTail(read);
        else if (read.type || read.inlineType)
            readInitializer(read);
        else
            throw SyntaxError();
        if (read.has("typedef")) {
            read.kind = Alias;
            types_.insert(read.text());
        }
        if (!read.templateParameters.empty() && !read.scope)
            templates_.insert(read.text());
        into.push_back(&read);
        if (!read.body.empty())
            return;
    } while (in_.takeIf(","));
    // It may be the head of an `if` or of a loop over a range.
    if (within_ != Within::Function || !(in_.at(")") || in_.at(":")))
        endStatement();
}

} // namespace rootsig::code
