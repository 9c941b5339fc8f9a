#pragma once

#include "core/code/cursor.h"
#include "core/code/known_names.h"

#include <deque>
#include <unordered_map>

namespace rootsig::code {

/// What the parser has to be told of a language.
struct Language {
    bool (*isBuiltInType)(std::string_view word);
    /// The words that open a named block of variables.
    std::span<const std::string_view> blockKeywords;
    /// C or C++, with pointers, references, constructors and lambdas.
    bool isCpp = false;
};

/// Never fails: what it cannot read costs only the statement or declaration that it is in.
class Parser {
public:
    explicit Parser(Language language) : language_(language) {}

    /// The tokens must outlive the parser.
    Declarations parseFile(Tokens tokens);
    /// Parsed when it is first asked for.
    const Statement& bodyOf(const Declaration& function);

private:
    friend class SharingParser;

    enum class Within : uint8_t { Namespace, Record, Function };

    /// Counts a level of nesting for as long as it lives, and gives the statement up past the limit.
    class Level {
    public:
        explicit Level(Parser& parser);
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;
        ~Level() { depth_ = outer_; }
        /// For a chain of operators, which the tree nests too.
        void deepen();

    private:
        size_t& depth_;
        size_t outer_;
    };

    // In expressions.cpp.
    const Expression* make(size_t start, Expression expression);
    bool isType(std::string_view word) const { return types_.contains(word) || language_.isBuiltInType(word); }
    const Expression* expression();
    const Expression* assignment();
    const Expression* binary(int lowest);
    const Expression* unary();
    const Expression* postfix(size_t start, const Expression* operand);
    const Expression* primary();
    const Expression* name(bool isDeclared);
    const Expression* typeName();
    std::vector<const Expression*> templateArguments();
    std::vector<const Expression*> listUntil(std::string_view closer);
    std::vector<const Expression*> dimensions();
    /// How far ahead the token after the name that starts `ahead` is; `ahead` itself if there is no name.
    size_t afterName(size_t ahead) const;
    bool atCast() const;
    bool atTemplateArguments(std::string_view word, bool isDeclared) const;

    // In cpp_expressions.cpp.
    const Expression* cppUnary();
    const Expression* cppPrimary();
    const Expression* newExpression();
    const Expression* lambda();
    const Expression* designated();
    const Expression* typeOrExpression(int lowest);
    const Expression* callArguments(size_t start, const Expression* callee);
    bool atCppCast() const;

    // In cpp_types.cpp.
    const Expression* baseType();
    const Expression* withModifiers(size_t start, const Expression* type);
    const Expression* withDimensions(size_t start, const Expression* type);
    const Expression* typeId();
    bool skipDecoration(Declaration* declaration = nullptr);
    bool takeQualifier(Declaration& declaration);
    bool atRecordDefinition() const;
    bool atDeclaratorName() const;
    void readCppSpecifiers(Declaration& declaration);
    /// How far ahead the token after a type and its modifiers is; `ahead` itself if there is no type.
    size_t afterType(size_t ahead) const;
    bool atTypeKeyword(size_t ahead = 0) const;

    // In cpp_declarations.cpp.
    void cppDeclaration(Declaration& common, Declarations& into, size_t start);
    bool readCppOpening(Declarations& into);
    void readCppNamespace(Declaration& space);
    void readRecordName(Declaration& record);
    void readCppDeclarator(Declaration& declaration);
    void readDeclaredName(Declaration& declaration);
    void readOperatorName(Declaration& declaration);
    void readCppParameters(Declaration& function);
    void readFunctionTail(Declaration& function);
    void readInitializer(Declaration& variable);
    bool atParameters(const Declaration& declaration) const;

    // In statements.cpp.
    const Statement* statement();
    void readStatement(Statement& statement);
    void readBlock(Statement& block);
    void readFor(Statement& loop);
    void readConditional(Statement& statement);
    bool readCppStatement(Statement& statement);
    const Expression* condition();
    void endStatement();
    bool atDeclaration() const;
    bool atCppDeclaration() const;

    // In declarations.cpp.
    Declarations declarationsInBraces(Within within);
    void declarationOrRecover(Declarations& into);
    void declaration(Declarations& into);
    bool readNamedScope(Declaration& common, Declarations& into);
    void readTemplateParameters(Declaration& declaration);
    void readSpecifiers(Declaration& declaration);
    const Declaration* recordOrEnumeration(const Declaration& common);
    void readEnumerators(Declaration& enumeration);
    void readDeclarator(Declaration& declaration);
    void readParameters(Declaration& function);
    void readAnnotations(Declaration& declaration);
    std::vector<Annotation> attributes();
    Annotation annotation();

    Language language_;
    Within within_ = Within::Namespace;
    size_t failures_ = 0;
    Cursor in_;
    size_t depth_ = 0;
    /// The parser keeps no scopes: a name that is a type or a template anywhere counts as one everywhere.
    KnownNames types_;
    KnownNames templates_;
    std::deque<Expression> expressions_;
    std::deque<Statement> statements_;
    std::deque<Declaration> declarations_;
    std::unordered_map<const Declaration*, const Statement*> bodies_;
};

/// `const`, `static`, `inout` and their kin, which can be neither a type nor a name.
bool isQualifier(std::string_view word);

} // namespace rootsig::code
