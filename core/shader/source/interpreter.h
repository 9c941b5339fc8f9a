#pragma once

#include "core/base/limits.h"
#include "core/shader/source/arithmetic.h"
#include "core/shader/source/program.h"

namespace rootsig::hlsl {

/// The resources of the `Access`es that index a descriptor heap.
inline constexpr uint32_t resourceHeap = UINT32_MAX;
inline constexpr uint32_t samplerHeap = UINT32_MAX - 1;

/// The cells that "xzy" picks, by their numbers.
struct Swizzle {
    std::array<uint8_t, 4> cells = {};
    /// 0 if it picks all, in order.
    uint8_t size = 0;

    size_t cellAt(size_t index) const { return size == 0 ? index : cells[index]; }
};

/// What an expression stands for: a value, or somewhere that holds one.
struct Operand {
    enum class Kind : uint8_t {
        Value,
        Variable,
        /// Part of a constant buffer.
        Constants,
        /// An element of any other resource, or of a node's record.
        Element,
        /// Memory that other threads write too. `handle` gathers all that was ever written to it.
        Shared,
    };

    // With constructors, GCC does not clear all of each one first.
    Operand() = default;
    explicit Operand(Value&& value) : type(value.type), cells(std::move(value.cells)) {}
    Operand(const Type* ofVariable, Address address) : kind(Kind::Variable), type(ofVariable), start(address) {}
    Operand(Kind ofResource, const Type* held, const Cell& resource, const PpToken* use = nullptr)
        : kind(ofResource), type(held), handle(resource), token(use) {}

    Kind kind = Kind::Value;
    const Type* type = nullptr;
    Cells cells = {};
    /// An address, or in a constant buffer an offset in bytes.
    Address start = 0;
    /// With an index that is not constant, the other places where it may start.
    std::vector<Address> alternatives = {};
    /// It is one of several that share its cells, so a store adds to them.
    bool isShared = false;
    /// The resource, and the indices that are not constant.
    Cell handle = Cell::constant(0);
    bool dynamicallyIndexed = false;
    const PpToken* token = nullptr;
    /// Counts from `start`.
    Swizzle swizzle = {};
};

/// Runs an entry point on unknown inputs, with every call inlined, to find the resources that its effects depend on.
class Interpreter {
public:
    Interpreter(const ExpandedCode& code, code::SyntaxCache& cache, std::string_view profilePrefix);

    Program& program() { return program_; }
    /// Each access with whether it is certain. Nothing if the work passes its limit.
    std::optional<std::vector<std::pair<Access, bool>>> run(std::span<Symbol* const> functions);

private:
    struct Local {
        HashedName name;
        const Type* type = nullptr;
        Address address = 0;
    };

    struct Frame {
        const code::Declaration* function = nullptr;
        Scope* scope = nullptr;
        size_t firstLocal = 0;
        /// The object of a method.
        const Operand* self = nullptr;
        Local result = {};
        Flow::Join* end = nullptr;
        Flow::Join* breakTo = nullptr;
        Flow::Join* continueAt = nullptr;
    };

    /// A function with its template's parameters bound.
    struct Callee {
        const code::Declaration* function = nullptr;
        /// The one with the default arguments, which may be a prototype.
        const code::Declaration* defaults = nullptr;
        Scope* scope = nullptr;
        std::span<const Type* const> parameters = {};
        unsigned cost = 0;
    };

    struct TooMuchWork {};
    class Step;

    // In statements.cpp.
    void execute(const code::Statement& statement);
    void executeAll(std::span<const code::Statement* const> statements);
    void declareLocal(const code::Declaration& declaration);
    Local addLocal(std::string_view name, const Value& value);
    void branch(const Cell& condition, const std::function<void()>& first, const std::function<void()>& second);
    void executeLoop(const code::Statement& loop);
    void executeSwitch(const code::Statement& statement);
    void guessAt(code::Tokens tokens);

    // In operands.cpp.
    static Operand operandOf(Value&& value) { return Operand(std::move(value)); }
    static Operand operandOf(const Local& local) { return {local.type, local.address}; }
    Value load(const Operand& operand);
    void loadVariable(const Operand& from, Cells& cells);
    void loadConstants(const Operand& from, const Type& type, uint32_t offset, Cells& cells);
    void store(const Operand& target, Value&& value);
    // These make the operand stand for a part of what it did.
    static void takePart(Operand& whole, const Type* type, uint32_t firstCell, uint32_t offset);
    void takeMember(Operand& whole, const PpToken& name);
    void takeSwizzle(Operand& whole, std::string_view letters);
    void takeElement(Operand& whole, const Value& index, const PpToken& token);
    void takeAnyElement(Operand& whole, const Type* type, const Cell& index);
    void forgetType(Operand& operand);
    Operand operandOf(Symbol& symbol, const PpToken& token);
    Operand uniformOf(const Symbol& symbol, const PpToken& token);
    Operand staticOf(Symbol& symbol, bool seesLocals = false);
    Cell accessOf(uint32_t resource, const PpToken& token);
    void fillResources(const Type& type, uint32_t& resource, const PpToken& token, std::span<Cell> cells);

    // In expressions.cpp.
    Operand evaluate(const code::Expression& expression);
    Value valueOf(const code::Expression& expression);
    std::optional<double> constantOf(const code::Expression& expression, Scope& scope);
    Value initialValue(const code::Expression* initializer, const Type* type);
    void flatten(const code::Expression& list, std::vector<Value>& parts);
    const Local* findLocal(const HashedName& name);
    /// "this", or a field of it.
    bool namesSelf(const HashedName& name) const;
    bool isVariable(const code::Expression& name);
    Operand evaluateMember(const code::Expression& expression);
    Operand evaluateIndex(const code::Expression& expression);
    Operand evaluateName(const code::Expression& name);
    Operand evaluateBinary(const code::Expression& expression);
    Operand evaluateAssignment(const code::Expression& expression);
    Operand evaluateStep(const code::Expression& expression);
    Operand evaluateConditional(const code::Expression& expression);
    Value applyOperator(const PpToken& op, std::string_view text, const Operand& left, const Operand& right);

    // In calls.cpp.
    Operand evaluateCall(const code::Expression& call);
    /// They last until the next call at this depth.
    std::vector<Operand>& argumentsOf(const code::Expression& call);
    /// They last until the next ones are loaded.
    std::span<Value> loadAll(std::span<const Operand> operands);
    /// A method, or the operator () of a value.
    Operand callOn(Operand self, const code::Expression& call);
    std::optional<Value> callMethod(const Operand& self, const code::Expression& name, std::vector<Operand>& arguments);
    std::optional<Value> callBest(Symbol* overloads, const code::Expression& name, std::vector<Operand>& arguments,
                                  const Operand* self);
    std::optional<Callee> match(const Symbol& symbol, const code::Expression& name, std::span<const Operand> arguments);
    std::span<const Type* const> parametersOf(const code::Declaration& function, Scope& scope);
    Scope* bindTemplate(const Symbol& symbol, const code::Expression& name, std::span<const Operand> arguments);
    Value call(const Callee& callee, std::vector<Operand>& arguments, const Operand* self);
    Value callUnknown(std::vector<Operand>& arguments);
    std::optional<Value> callNamed(const code::Expression& name, std::vector<Operand>& arguments);
    Cell sizeOf(const code::Expression& call);
    void callEntry(Symbol& entry);

    // In intrinsics.cpp and methods.cpp.
    static bool isIntrinsic(std::string_view name);
    /// Of an intrinsic whose arguments have no say in it; else null.
    const Type* resultOfIntrinsic(std::string_view name);
    const Type* resultOfRayQuery(std::string_view method);
    std::optional<Value> callIntrinsic(std::string_view name, std::vector<Operand>& arguments);
    Operand callBuiltInMethod(const Operand& self, const code::Expression& name, std::vector<Operand>& arguments);
    Cell mixOf(std::span<const Operand> operands);

    Program program_;
    Types& types_ = program_.types;
    Flow flow_;
    Arithmetic arithmetic_{types_, flow_};
    std::vector<Local> locals_;
    Frame* frame_ = nullptr;
    std::vector<const code::Declaration*> callStack_;
    std::unordered_map<const Symbol*, Operand> statics_;
    /// The scope that holds each static variable or type of a function.
    std::map<std::pair<const code::Declaration*, const Scope*>, Scope*> localScopes_;
    std::map<std::pair<const Symbol*, std::vector<Types::Argument>>, Scope*> templateScopes_;
    /// Of each function, in the scope of its template's arguments.
    std::map<std::pair<const code::Declaration*, const Scope*>, std::vector<const Type*>> parameterTypes_;
    /// Kept for their room, since nearly every other expression is a call.
    std::deque<std::vector<Operand>> argumentsByDepth_;
    std::vector<Value> loaded_;
    size_t steps_ = 0;
    size_t depth_ = 0;
};

/// Counts work and nesting toward their limits.
class Interpreter::Step {
public:
    explicit Step(Interpreter& interpreter) : depth_(interpreter.depth_) {
        if (++interpreter.steps_ > limits::codeSteps || depth_ > 2 * limits::codeNesting ||
            interpreter.flow_.graph.size() > 2 * limits::codeSteps ||
            interpreter.flow_.top() > Address{limits::codeSteps})
            throw TooMuchWork();
        ++depth_;
    }
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;
    ~Step() { --depth_; }

private:
    size_t& depth_;
};

} // namespace rootsig::hlsl
