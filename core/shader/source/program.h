#pragma once

#include "core/code/sharing_parser.h"
#include "core/shader/source/types.h"

#include <functional>
#include <memory_resource>

namespace rootsig::hlsl {

enum class SymbolKind : uint8_t {
    /// A resource, or a member of a constant buffer, or a structure with both.
    Uniform,
    Static,
    Function,
    Type,
    Namespace,
    Constant,
};

struct Symbol {
    SymbolKind kind = SymbolKind::Constant;
    const code::Declaration* declaration = nullptr;
    /// The one that it was declared in.
    Scope* scope = nullptr;
    /// Worked out on demand; see `Program::typeOf`.
    const Type* type = nullptr;
    /// A namespace's or enumeration's own.
    Scope* members = nullptr;
    std::optional<double> value = {};
    /// For a uniform: the index of the buffer that its numbers are in, their offset, and its first resource.
    uint32_t buffer = 0;
    uint32_t offset = 0;
    uint32_t firstResource = 0;
    /// The function of the same name before it; for a type, its next specialization.
    Symbol* overload = nullptr;
};

struct Scope {
    Scope* parent = nullptr;
    /// Bases, and namespaces that are used.
    std::vector<const Scope*> used = {};
    NameMap<Symbol*> symbols = {};
    /// The record whose members these are.
    const Type* record = nullptr;
};

/// A resource as it is declared, whether any code uses it or not.
struct DeclaredResource {
    Resource resource;
    bool hasRegister = false;
    /// Its register and size are settled by the source.
    bool certain = true;
};

/// The names, types and resources that a shader's source declares.
class Program {
public:
    using ConstantEvaluator = std::function<std::optional<double>(const code::Expression&, Scope&)>;

    Program(code::SyntaxCache& cache, ConstantEvaluator evaluate);
    /// Apart from the constructor, since it needs the evaluator, which needs this.
    void declareAll(const ExpandedCode& code, std::string_view profilePrefix);

    Symbol* find(const code::Expression& name, Scope& scope);
    static Symbol* findUnqualified(const HashedName& name, const Scope& scope);
    static Symbol* findMember(const HashedName& name, const Scope& scope, size_t depth = 0);
    /// Null if the name is no type.
    const Type* findType(const code::Expression& name, Scope& scope);
    /// With its dimensions, and never null. An array with no size has the count `unbounded`.
    const Type* typeOf(const code::Declaration& declaration, Scope& scope);
    const Type* typeOf(Symbol& variable);
    const Type* withDimensions(const Type* type, std::span<const code::Expression* const> dimensions, Scope& scope);
    Types::Argument argumentOf(const code::Expression& argument, Scope& scope);

    std::vector<Types::Argument> argumentsOf(std::span<const code::Expression* const> arguments, Scope& scope);

    Scope& newScope(Scope& parent) { return scopes_.emplace_back(Scope{&parent}); }
    /// Gives the name of a template's parameter its meaning.
    void bind(Scope& scope, const code::Declaration& parameter, Types::Argument argument);
    /// For the types and static variables of a function too.
    Symbol* declare(const code::Declaration& declaration, Scope& scope);

    Scope& globals() { return scopes_.front(); }
    const std::vector<DeclaredResource>& resources() const { return resources_; }
    /// Those with a body that are no members, in order.
    const std::vector<Symbol*>& functions() const { return functions_; }

    code::SharingParser parser;
    Types types;

private:
    Symbol& add(SymbolKind kind, const code::Declaration& declaration, Scope& scope);
    Symbol* declareFunction(const code::Declaration& function, Scope& scope);
    Symbol* declareEnumeration(const code::Declaration& enumeration, Scope& scope);
    const Type* instantiate(const code::Declaration& declaration, Scope& scope, std::vector<Types::Argument> arguments);
    const Type* buildRecord(const code::Declaration& record, Scope& scope);

    // In uniforms.cpp.
    void declareBuffer(const code::Declaration& buffer, Scope& scope);
    Symbol* declareUniform(const code::Declaration& variable, Scope& scope);
    void addResources(const code::Declaration& variable, const Type& type, const std::string& name, uint64_t count,
                      std::map<RegisterClass, uint64_t>& taken);
    DeclaredResource& addResource(const code::Declaration& declaration, Resource resource);

    ConstantEvaluator evaluate_;
    std::string_view profilePrefix_;
    std::pmr::monotonic_buffer_resource memory_;
    std::pmr::deque<Scope> scopes_{1, &memory_};
    std::pmr::deque<Symbol> symbols_{&memory_};
    std::pmr::map<std::pair<const code::Declaration*, std::vector<Types::Argument>>, const Type*> instances_{&memory_};
    std::vector<DeclaredResource> resources_;
    std::vector<Symbol*> functions_;
    /// The index of the buffer whose members are being declared; $Globals is the first.
    uint32_t buffer_ = 0;
    size_t depth_ = 0;
};

} // namespace rootsig::hlsl
