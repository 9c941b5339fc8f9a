#pragma once

#include "core/code/parser.h"
#include "core/evaluator/value.h"

namespace rootsig::cpp {

enum class SymbolKind : uint8_t { Variable, Field, Enumerator, Function, Type, Alias, Namespace };

struct Symbol {
    SymbolKind kind = SymbolKind::Variable;
    /// The one that has the body or the initializer, where there is one.
    const code::Declaration* declaration = nullptr;
    /// The one that it was declared in.
    Scope* scope = nullptr;
    /// The first one, which has the default arguments and says `static` or `virtual`.
    const code::Declaration* prototype = nullptr;
    /// Worked out on demand.
    const Type* type = nullptr;
    /// A namespace's; for an enumerator outside its enumeration, that one's.
    Scope* members = nullptr;
    /// A variable's place or a constant's value, once it has been asked for.
    std::optional<Operand> operand = {};
    /// What a pack of parameters holds.
    std::optional<std::vector<Operand>> pack = {};
    /// The one of the same name before it.
    Symbol* previous = nullptr;
    /// The source file that has it to itself.
    const SourcePtr* privateTo = nullptr;
    /// It is being worked out, so another request for it goes in a circle.
    bool isBusy = false;
};

struct Scope {
    Scope* parent = nullptr;
    /// The record or enumeration whose members these are.
    const Type* owner = nullptr;
    /// Its variables are local.
    bool isBlock = false;
    /// Bases, and namespaces that are used.
    std::vector<Scope*> used = {};
    std::unordered_map<std::string_view, Symbol*> symbols = {};
};

struct QualifiedType {
    const Type* type = nullptr;
    bool isConst = false;
};

/// The names and types that the code declares. The first declaration of a type holds, so built-in ones come first.
class Program {
public:
    /// What only running code can tell.
    struct Services {
        std::function<std::optional<int64_t>(const code::Expression&, Scope&)> constant;
        std::function<const Type*(const code::Expression&, Scope&)> typeOf;
        std::function<bool(std::string_view record)> isWatched;
        /// Whether #pragma pack may apply at a token.
        std::function<bool(const PpToken&)> isPacked;
    };

    /// `sources` are the files that a compiler would be given one by one.
    Program(Services services, std::vector<const SourcePtr*> sources);

    /// Null if it adds no symbol.
    Symbol* declare(const code::Declaration& declaration, Scope& scope);
    Symbol& add(std::string_view name, Symbol symbol);
    Scope& newScope(Scope& parent) { return scopes_.emplace_back(Scope{&parent, nullptr, true}); }
    Scope& globals() { return scopes_.front(); }

    Symbol* find(const code::Expression& name, Scope& scope);
    Symbol* find(std::string_view name, const Scope& scope, const PpToken* use = nullptr);
    /// In the scope and those that it uses, but not in those around it.
    Symbol* findMember(std::string_view name, const Scope& scope, const PpToken* use = nullptr, size_t depth = 0);
    bool isVisible(const Symbol& symbol, const PpToken* use) const;
    /// What a namespace, a record or an enumeration holds; null for any other name.
    Scope* scopeNamed(const code::Expression& name, Scope& scope);
    /// All those with a body that were declared outside functions, in order.
    const std::vector<Symbol*>& functions() const { return functions_; }
    const std::vector<Symbol*>& variables() const { return variables_; }
    /// Declares the members of the records in a file, which else happens on demand.
    void declareMembersIn(const SourcePtr* file);

    // In program_types.cpp.
    /// Null if the expression is no type.
    const Type* findType(const code::Expression& expression, Scope& scope);
    /// Never null.
    QualifiedType typeOf(const code::Expression* expression, Scope& scope, QualifiedType base = {});
    QualifiedType typeOf(const code::Declaration& declaration, Scope& scope);
    /// A scope in which the parameters of a template stand for these arguments, or for their defaults.
    Scope& bind(const code::Declarations& parameters, std::span<const TemplateArgument> arguments, Scope& parent);
    void bind(const code::Declaration& parameter, const TemplateArgument& argument, Scope& scope);
    std::vector<TemplateArgument> argumentsOf(const code::Expression& name, Scope& scope);

    code::Parser parser;
    Types types;

private:
    Symbol& add(SymbolKind kind, const code::Declaration& declaration, Scope& scope);
    Scope& namespaceNamed(const PpToken& name, const code::Expression* outer, Scope& scope);
    void declareNamespace(const code::Declaration& space, Scope& scope);
    Symbol* declareFunction(const code::Declaration& function, Scope& scope);
    Symbol* declareVariable(const code::Declaration& variable, Scope& scope);
    Symbol* declareType(const code::Declaration& type, Scope& scope);
    Symbol* followAlias(Symbol* symbol);

    // In program_types.cpp.
    const Type* typeOf(Symbol& symbol, const code::Expression* name, Scope& scope);
    const Type* instantiate(const code::Declaration& declaration, Scope& scope,
                            std::vector<TemplateArgument> arguments);
    const Type* taggedType(const code::Expression& name, Scope& scope);
    const Type* makeEnumeration(const code::Declaration& enumeration, Scope& scope);
    const Type* arrayOf(const Type* element, const code::Expression* size, Scope& scope);
    void layOut(const Type& record, std::vector<const Type*> bases, Layout& layout);
    uint64_t alignmentOf(const code::Declaration& declaration, Scope& scope, Layout& layout);

    Services services_;
    std::vector<const SourcePtr*> sources_;
    std::deque<Scope> scopes_{1};
    std::deque<Symbol> symbols_;
    std::vector<Symbol*> functions_;
    std::vector<Symbol*> variables_;
    std::vector<Symbol*> records_;
    std::map<std::tuple<const code::Declaration*, Scope*, std::vector<TemplateArgument>>, const Type*> instances_;
    size_t depth_ = 0;
};

/// Counts a level of recursion for as long as it lives.
class Nesting {
public:
    explicit Nesting(size_t& depth) : depth_(depth) { ++depth_; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

private:
    size_t& depth_;
};

} // namespace rootsig::cpp
