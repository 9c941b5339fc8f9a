#include "core/code/parser.h"

#include <utility>

namespace rootsig::code {

using enum DeclarationKind;

bool isQualifier(std::string_view word) {
    constexpr std::string_view qualifiers[]{"const", "static", "inline", "extern",  "volatile", "typedef",
                                            "in",    "out",    "inout",  "uniform", "constexpr"};
    return std::ranges::find(qualifiers, word) != std::end(qualifiers);
}

Declarations Parser::parseFile(Tokens tokens) {
    within_ = Within::Namespace;
    in_ = Cursor(tokens);
    Declarations all;
    while (in_.position() < tokens.size())
        if (!in_.takeIf("}"))
            declarationOrRecover(all);
    return all;
}

void Parser::declarationOrRecover(Declarations& into) {
    const size_t start = in_.position();
    const Within within = within_;
    try {
        const Level level(*this);
        if (in_.at("{"))
            in_.takeBracketed();
        else if (!in_.takeIf(";"))
            declaration(into);
    } catch (const SyntaxError&) {
        ++failures_;
        within_ = within;
        in_.recover(start);
    }
}

Declarations Parser::declarationsInBraces(Within within) {
    Declarations members;
    in_.expect("{");
    const Within outer = std::exchange(within_, within);
    while (!in_.atEnd() && !in_.takeIf("}"))
        declarationOrRecover(members);
    within_ = outer;
    return members;
}

Annotation Parser::annotation() {
    if (!in_.atWord())
        throw SyntaxError();
    Annotation read{&in_.take()};
    while (in_.takeIf("::"))
        in_.take();
    if (in_.at("(")) {
        const Tokens bracketed = in_.takeBracketed();
        read.arguments = bracketed.subspan(1, std::max<size_t>(bracketed.size(), 2) - 2);
    }
    return read;
}

std::vector<Annotation> Parser::attributes() {
    std::vector<Annotation> all;
    while (in_.at("[")) {
        // Those in double brackets are for other targets.
        if (in_.at("[", 1)) {
            in_.takeBracketed();
            continue;
        }
        for (in_.take(); !in_.takeIf("]"); in_.takeIf(","))
            all.push_back(annotation());
    }
    return all;
}

void Parser::readAnnotations(Declaration& declaration) {
    while (in_.at(":") || in_.at("<")) {
        if (in_.takeIf("<")) {
            // An effect's annotations end in ";>", or are empty.
            for (bool mayEnd = true; !(mayEnd && in_.takeIf(">"));)
                mayEnd = in_.take().is(";");
        } else if (in_.take(); in_.atWord()) {
            declaration.annotations.push_back(annotation());
        } else {
            declaration.initializer = binary(1);
        }
    }
}

void Parser::readTemplateParameters(Declaration& declaration) {
    in_.expect("<");
    while (!in_.takeClosingAngle()) {
        Declaration& parameter = declarations_.emplace_back();
        if (!in_.takeIf("typename") && !in_.takeIf("class"))
            parameter.type = language_.isCpp ? baseType() : name(true);
        in_.takeIf("...");
        parameter.name = in_.atWord() ? &in_.take() : nullptr;
        if (!parameter.type)
            types_.insert(parameter.text());
        if (in_.takeIf("="))
            parameter.initializer = parameter.type ? unary() : typeName();
        declaration.templateParameters.push_back(&parameter);
        in_.takeIf(",");
    }
}

const Declaration* Parser::recordOrEnumeration(const Declaration& common) {
    Declaration& read = declarations_.emplace_back();
    const size_t start = in_.position();
    read.kind = in_.at("enum") ? Enumeration : Record;
    if (in_.take().text == "union")
        read.qualifiers = {"union"};
    read.templateParameters = common.templateParameters;
    read.alignment = common.alignment;
    if (in_.takeIf("class") || in_.takeIf("struct"))
        read.qualifiers = {"class"};
    attributes();
    if (language_.isCpp)
        readRecordName(read);
    if (in_.atWord()) {
        const Expression* declared = name(true);
        read.name = declared->token;
        read.scope = declared->left;
        read.specializes = declared->list;
        types_.insert(read.text());
        if (!read.templateParameters.empty())
            templates_.insert(read.text());
    }
    in_.takeIf("final");
    for (bool more = in_.takeIf(":"); more; more = in_.takeIf(","))
        read.bases.push_back(typeName());
    read.type = read.bases.empty() ? nullptr : read.bases.front();
    read.head = in_.since(start);
    const size_t failures = failures_;
    if (read.kind == Record)
        read.members = declarationsInBraces(Within::Record);
    else if (!in_.at(";"))
        readEnumerators(read);
    read.isDamaged = failures_ != failures;
    return &read;
}

void Parser::readEnumerators(Declaration& enumeration) {
    for (in_.expect("{"); !in_.takeIf("}"); in_.takeIf(",")) {
        const size_t start = in_.position();
        Declaration& value = declarations_.emplace_back(Declaration{Variable, name(false)->token});
        attributes();
        value.initializer = in_.takeIf("=") ? assignment() : nullptr;
        value.head = in_.since(start);
        enumeration.members.push_back(&value);
        // Without the comma, the name may be a macro that stands for any number of values.
        failures_ += in_.at(",") || in_.at("}") ? 0 : 1;
    }
}

/// Of the words before the declared name, the last is the type. So a qualifier or macro need not be known.
void Parser::readSpecifiers(Declaration& declaration) {
    for (;;) {
        std::ranges::copy(attributes(), std::back_inserter(declaration.attributes));
        if (isQualifier(in_.peek().text)) {
            declaration.qualifiers.push_back(in_.take().text);
            continue;
        }
        if (in_.at("struct") || in_.at("class") || in_.at("enum") || in_.at("interface")) {
            const size_t end = afterName(in_.at("class", 1) ? 2 : 1);
            if (in_.at("{", end) || in_.at(":", end) || in_.at("[", 1))
                declaration.inlineType = recordOrEnumeration(declaration);
            else
                in_.take();
            continue;
        }
        const size_t end = afterName(0);
        const bool hasType = declaration.type || declaration.inlineType;
        if (end == 0 || in_.at("operator") || (hasType && !in_.atWord(end)))
            return;
        // Without its semicolon, a declaration would run into the next.
        if (hasType && isType(declaration.type ? declaration.type->token->text : "") &&
            in_.startsLine(in_.position() + end))
            return;
        if (declaration.inlineType)
            return;
        if (declaration.type)
            declaration.qualifiers.push_back(declaration.type->token->text);
        declaration.type = name(true);
    }
}

void Parser::readParameters(Declaration& function) {
    in_.expect("(");
    if (in_.at("void") && in_.at(")", 1))
        in_.take();
    while (!in_.takeIf(")")) {
        Declaration& parameter = declarations_.emplace_back();
        readSpecifiers(parameter);
        if (!parameter.type)
            throw SyntaxError();
        parameter.name = in_.atWord() ? &in_.take() : nullptr;
        parameter.dimensions = dimensions();
        readAnnotations(parameter);
        parameter.initializer = in_.takeIf("=") ? assignment() : nullptr;
        function.members.push_back(&parameter);
        if (!in_.at(")"))
            in_.expect(",");
    }
}

void Parser::readDeclarator(Declaration& declaration) {
    if (in_.takeIf("operator")) {
        // It is named by its first token: "[" for "[]".
        declaration.name = &in_.take();
        if (declaration.name->is("(") || declaration.name->is("["))
            in_.take();
    } else {
        const Expression* declared = name(in_.at("(", afterName(0)));
        declaration.name = declared->token;
        declaration.scope = declared->left;
        declaration.specializes = declared->list;
    }
    if (declaration.has("typedef")) {
        declaration.kind = Alias;
        types_.insert(declaration.text());
    }
    if (in_.at("(")) {
        declaration.kind = Function;
        readParameters(declaration);
        in_.takeIf("const");
        if (!declaration.templateParameters.empty())
            templates_.insert(declaration.text());
    }
    declaration.dimensions = dimensions();
    readAnnotations(declaration);
}

bool Parser::readNamedScope(Declaration& common, Declarations& into) {
    const size_t start = in_.position();
    if (in_.takeIf("using")) {
        common.kind = in_.takeIf("namespace") ? UsingNamespace : Alias;
        in_.takeIf("typename");
        in_.takeIf("enum");
        common.type = name(true);
        common.name = common.type->token;
        if (in_.takeIf("=")) {
            common.type = typeName();
            common.dimensions = dimensions();
            (common.templateParameters.empty() ? types_ : templates_).insert(common.text());
        }
        common.head = in_.since(start);
        endStatement();
    } else if (language_.isCpp && (in_.at("namespace") || (in_.at("inline") && in_.at("namespace", 1)))) {
        readCppNamespace(common);
    } else if (in_.at("namespace") || std::ranges::count(language_.blockKeywords, in_.peek().text) != 0) {
        common.kind = in_.at("namespace") ? Namespace : Block;
        common.qualifiers = {in_.take().text};
        common.name = in_.atWord() ? &in_.take() : nullptr;
        readAnnotations(common);
        common.head = in_.since(start);
        common.members = declarationsInBraces(Within::Namespace);
    } else {
        return false;
    }
    into.push_back(&declarations_.emplace_back(std::move(common)));
    return true;
}

void Parser::declaration(Declarations& into) {
    const size_t start = in_.position();
    if (language_.isCpp && readCppOpening(into))
        return;
    Declaration common{.attributes = attributes()};
    while (in_.takeIf("template") && in_.at("<"))
        readTemplateParameters(common);
    if (readNamedScope(common, into))
        return;
    if (language_.isCpp)
        return cppDeclaration(common, into, start);
    readSpecifiers(common);
    if (common.inlineType)
        into.push_back(common.inlineType);
    if (in_.takeIf(";"))
        return;
    do {
        Declaration& read = declarations_.emplace_back(common);
        readDeclarator(read);
        read.head = in_.since(start);
        if (!read.type && !read.inlineType)
            throw SyntaxError();
        if (read.kind == Function && in_.at("{")) {
            read.body = in_.takeBracketed();
            into.push_back(&read);
            return;
        }
        // An effect's sampler has its state after its name.
        const bool hasState = in_.at("{") || (in_.at("=") && in_.at("sampler_state", 1));
        while (hasState && !in_.at("{"))
            in_.take();
        if (hasState)
            in_.takeBracketed();
        else if (in_.takeIf("="))
            read.initializer = assignment();
        into.push_back(&read);
    } while (in_.takeIf(","));
    endStatement();
}

} // namespace rootsig::code
