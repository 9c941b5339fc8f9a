#pragma once

#include "core/base/setting.h"
#include "core/evaluator/memory.h"
#include "core/evaluator/reach.h"

namespace rootsig::cpp {

using Operands = std::vector<Operand>;

/// A call of a function whose code is not in sight.
struct ExternalCall {
    std::string_view name;
    const code::Expression& expression;
    /// For `a->f()`, the pointer.
    std::optional<Operand> receiver = {};
    Operands arguments = {};
    /// Null unless it is declared. The arguments then have its parameters' types.
    const Type* result = nullptr;
    /// For each argument, whether the function may write to it, or to what it points at.
    std::vector<bool> mayWrite = {};
};

/// It is a watched record, or holds one, or points at one.
inline bool leadsToWatched(const Type* type) {
    return type && (type->element ? type->element : type)->layout().isWatched;
}

/// Gives the functions outside their meaning.
class Observer {
public:
    virtual ~Observer() = default;

    /// The result, if it knows one. What it leaves set in `mayWrite` becomes unknown.
    virtual std::optional<Operand> called(ExternalCall& call) = 0;
    virtual void stored(const Value& handle, const Operand& place) = 0;
    /// Before a function is run by itself; a method has an object.
    virtual void started(const std::optional<Operand>& /*object*/) {}
    /// Code has been passed over, with whatever it calls.
    virtual void lostTrack() {}
};

/// A store to a watched record.
struct Write {
    Value address;
    const Type* type = nullptr;
    const Site* site = nullptr;
};

/// A subscript, or a sum with a pointer, that has led to a watched record.
struct IndexUse {
    const code::Expression* expression = nullptr;
    Value address;
    Value index;
    const Site* site = nullptr;
};

/// A limit on steps or depth was passed.
struct OutOfSteps {};

/// Runs functions. Where a condition is unknown it takes each branch as if it were reached, and afterwards keeps what
/// they agree on. Nothing that it makes is freed before it is, so pointers and origins stay valid.
class Evaluator {
public:
    struct Setup {
        std::vector<const SourcePtr*> sources;
        std::function<bool(std::string_view record)> isWatched;
        std::function<bool(const PpToken&)> isPacked;
        /// Nothing that is undeclared takes a reference to a number: this is C, or only the system's headers are
        /// missing.
        bool passesNumbersByValue = false;
    };

    explicit Evaluator(Setup setup);

    Program& program() { return program_; }
    Memory& memory() { return memory_; }
    void declare(code::Declarations all, Reach::IsWanted isWanted);
    /// Says which names the runs from now on are for.
    void want(Reach::IsWanted isWanted) { reach_.emplace(declarations_, isWanted); }
    Reach& reach() { return *reach_; }
    /// Throws OutOfSteps.
    void charge(size_t steps);

    /// With unknown arguments, and from a fresh state. `atEnd` sees its result. Throws OutOfSteps.
    void run(Symbol& function, const std::function<void(const Operand& result)>& atEnd = {});
    /// In globals.cpp. Finds out what a variable at file scope holds when any function starts, and tells whether it
    /// has.
    bool settle(Symbol& global);
    /// The run may be made again with less known, so it is to leave no record.
    bool isTrial() const { return trials_ > 0; }
    /// How many branches with an unknown condition, and loops with an unknown count, the code is in.
    size_t unknownBranches() const { return forks_; }
    const Site* site() const { return site_; }
    /// The last statement that the function of the latest run has started.
    const Site* lastSiteOfRoot() const { return lastSiteOfRoot_; }
    const std::deque<Write>& writes() const { return writes_; }
    const std::deque<IndexUse>& indexUses() const { return indexUses_; }
    /// The local variables of watched types that have been declared.
    const std::vector<Operand>& watchedLocals() const { return watchedLocals_; }

    // In operands.cpp.
    Operand placeOf(Symbol& variable);
    Operand member(const Operand& whole, std::string_view name);
    Operand pointee(const Operand& pointer);
    /// An array gives a pointer to its first element.
    Operand loaded(const Operand& operand);
    Value valueOf(const Operand& operand) { return loaded(operand).value; }
    void store(const Operand& place, Value value);
    Value withOrigin(Value value, const Operand& source, const code::Declaration* initialized = nullptr);
    Operand unknown(const Cause& why, const Type* type);
    Operand unknown(Cause::Kind kind, code::Tokens tokens, const Type* type = nullptr) {
        return unknown({kind, tokens}, type);
    }

    Observer* observer = nullptr;

private:
    enum class Flow : uint8_t { Next, Break, Continue, Return, Goto, Stop };

    /// Where paths that leave early come together again.
    struct Join {
        Memory::Mark mark;
        std::vector<Memory::Changes> paths = {};
        const Cause* cause = nullptr;
    };
    struct Frame {
        const Symbol* function = nullptr;
        Frame* caller = nullptr;
        /// Its type is null until a function that returns `auto` has returned.
        Object* result = nullptr;
        Join* returnTo = nullptr;
        Join* breakTo = nullptr;
        Join* continueAt = nullptr;
        std::string_view label = {};
    };
    struct Call {
        const code::Expression& expression;
        Operands arguments = {};
        std::optional<Operand> receiver = {};
        std::vector<TemplateArgument> templateArguments = {};
    };
    /// The items of a list in braces, each evaluated when its turn comes.
    struct Items {
        const code::Expression& list;
        Scope& scope;
        size_t next = 0;
        std::optional<Operand> evaluated = {};

        const code::Expression* peek() const { return next < list.list.size() ? list.list[next] : nullptr; }
    };
    struct SettledGlobal {
        Cells initial;
        const Symbol* filler = nullptr;
    };
    /// Counts a step and a level of nesting.
    class Step : Nesting {
    public:
        explicit Step(Evaluator& evaluator);
    };

    /// For a call that is written nowhere.
    static inline const code::Expression implicitCall{code::ExpressionKind::Call};

    // In evaluator.cpp.
    const Cause* causeOf(const Value& value, code::Tokens tokens);
    /// Runs what is to happen only once, and in no branch.
    void timelessly(Scope& scope, const std::function<void()>& work);
    Flow anyOf(const Cause* cause, size_t count, const std::function<Flow(size_t)>& branch, bool* hasChanged = nullptr);
    void repeatAnyTimes(const Cause* cause, const std::function<Flow()>& iteration);
    Flow arriveAt(Join& join, Flow flow, Flow jump);

    // In statements.cpp.
    Flow execute(const code::Statement& statement);
    Flow executeAll(std::span<const code::Statement* const> statements);
    Flow executeKind(const code::Statement& statement);
    Flow executeIf(const code::Statement& statement);
    Flow executeSwitch(const code::Statement& statement);
    Flow executeReturn(const code::Statement& statement);
    void executeLabel(const code::Statement& label);
    void destroyLocals();
    void declareLocal(const code::Declaration& declaration);

    // In loops.cpp.
    bool isOfInterest(const code::Statement& loop);
    void passOver(const code::Statement& loop, const Cause* cause);
    Flow executeLoop(const code::Statement& loop);
    Flow executeFor(const code::Statement& loop);
    Flow executeRangeFor(const code::Statement& loop);
    Flow iterate(const code::Statement& body);
    /// `goesOn` gives the condition, and `iteration` runs the body and the step.
    Flow repeat(const code::Statement& loop, const std::function<Value()>& goesOn,
                const std::function<Flow()>& iteration);

    // In expressions.cpp.
    Operand evaluate(const code::Expression& expression);
    Operand evaluateKind(const code::Expression& expression);
    Operand evaluateLiteral(const code::Expression& literal);
    Operand evaluateName(const code::Expression& name);
    Operand evaluateEnumerator(Symbol& enumerator);
    Operand evaluateObject(const code::Expression& access);
    Operand evaluateMember(const code::Expression& access);
    Operand evaluateIndex(const code::Expression& subscript);
    Operand evaluateConditional(const code::Expression& conditional);
    Operand evaluateNew(const code::Expression& creation);
    Operand evaluateLambda(const code::Expression& lambda);
    Operands evaluateAll(std::span<const code::Expression* const> expressions);
    const Type* typeOf(const code::Expression& expression);
    std::optional<Operand> self();

    // In operators.cpp.
    Operand evaluatePrefix(const code::Expression& expression);
    Operand evaluateSizeof(const code::Expression& expression);
    Operand evaluateStep(const code::Expression& expression);
    Operand evaluateBinary(const code::Expression& expression);
    Operand evaluateLogical(const code::Expression& expression);
    Operand evaluateAssignment(const code::Expression& expression);
    Operand combine(std::string_view op, const Operand& left, const Operand& right, const code::Expression& expression);
    Operand combinePointers(std::string_view op, const Operand& left, const Operand& right,
                            const code::Expression& expression);
    /// 0, 1 or unknown.
    Value truthOf(const Operand& operand);

    // In operands.cpp.
    Operand create(const Type* type, Storage storage, const code::Declaration* declaration = nullptr);
    Operand unknownObject(const Type* type, const Cause* cause, const PpToken* name = nullptr);
    Operand part(const Operand& whole, const DataMember& member);
    Operand advanced(const Operand& pointer, const Value& count);
    Operand converted(const Operand& operand, const Type* type);
    Operand cast(const Operand& operand, const Type* type);

    void noteWrite(const Operand& place);
    void noteIndex(const code::Expression& expression, const Type* type, const Value& address, const Operand& index);

    // In escapes.cpp.
    /// Makes unknown what code that is not in sight could change through the operand.
    void escape(const Operand& operand, const Cause* cause, bool byReference);
    void forget(const Value& address, uint64_t size, const Cause* cause, bool followsPointers);
    /// In code that `isWellFormed`, a number that is plainly only read is left alone.
    void forgetMentioned(code::Tokens tokens, const Cause* cause, Scope& scope, bool isWellFormed = false);
    void forgetGlobalsOf(const Symbol& function, const Type* result, const Cause* cause);
    Operand callExternal(std::string_view name, Call call, Symbol* declared = nullptr, Scope* parameters = nullptr);

    // In initialization.cpp.
    /// Makes the variable that a declaration names. With no source, it is initialized by default.
    Operand define(const code::Declaration& variable, QualifiedType type, std::optional<Operand> source,
                   Storage storage);
    Operand define(const code::Declaration& variable, Storage storage);
    const Type* deduced(const Type* type, const Operand& source);
    Operand referenceTo(const Type* reference, const Operand& source);
    void initialize(const Operand& place, const Operand& source, const code::Declaration* variable = nullptr);
    void initializeByDefault(const Operand& place);
    void initializeMembers(const Operand& record, const code::Declaration* constructor);
    void construct(const Operand& place, Call call);
    void copy(const Operand& place, const Operand& source);

    // In lists.cpp.
    /// Returns how many elements it gave an array, if that is known.
    std::optional<uint64_t> initializeFromList(const Operand& place, const code::Expression& list, Scope& scope);
    void initializeInitializerList(const Operand& place, const code::Expression& list, Scope& scope);
    uint64_t fillArray(const Operand& array, Items& items, bool ownsList);
    void fillRecord(const Operand& record, Items& items, bool ownsList);
    void fillFromItems(const Operand& place, Items& items);
    void leaveOut(const Operand& record, size_t index, size_t firstLeftOut, const code::Expression* list);
    Operand designated(const Operand& whole, const code::Expression& designator);
    const Operand& peek(Items& items);

    // In calls.cpp.
    Operand evaluateCall(const code::Expression& expression);
    Operand callNamed(const code::Expression& expression);
    Operand callMember(const code::Expression& expression);
    std::optional<Operand> callSmartPointer(const Operand& pointer, std::string_view method, const Operands& arguments);
    Operand callValue(const Operand& callee, Call call);
    std::optional<Operand> callBuiltIn(std::string_view name, Call& call);
    /// Nothing if the record has no such method for these arguments.
    std::optional<Operand> callMethod(const Operand& object, std::string_view name, Operands arguments,
                                      const code::Expression& expression);
    /// Nothing if the code declares none for these operands.
    std::optional<Operand> callOperator(const Operands& operands, const code::Expression& expression);
    Operand invoke(Symbol& function, Call call);
    bool isWorthFollowing(const Symbol& function, const Call& call);
    void bindParameters(const Symbol& function, Call& call, Scope& scope);
    Operand runBody(const Symbol& function, const std::optional<Operand>& object, Scope& scope);

    // In overloads.cpp.
    /// Null if none suits, or if it cannot be told which does.
    Symbol* chooseOverload(Symbol* last, const Call& call);
    std::optional<int> rate(const Symbol& function, const Call& call);
    std::optional<int> rate(const Type* parameter, const Operand& argument);
    Scope& bindTemplate(const Symbol& function, const Call& call);
    void deduce(const code::Declarations& parameters, const code::Expression* pattern, const Type* type, Scope& scope);

    // In globals.cpp.
    void defineGlobal(Symbol& variable);
    std::optional<Cells> cellsAfter(Symbol& function, Object& global, const Cells& before);
    void resetWhatItFills(const Symbol& function);

    bool passesNumbersByValue_;
    Program program_;
    Types& types_ = program_.types;
    Memory memory_{[this](size_t cells) { charge(cells); }};
    code::Declarations declarations_;
    std::optional<Reach> reach_;

    Scope* scope_ = &program_.globals();
    Frame outside_;
    Frame* frame_ = &outside_;
    const Site* site_ = nullptr;
    const Site* lastSiteOfRoot_ = nullptr;
    /// Which of a pack's operands its name stands for.
    size_t packIndex_ = 0;
    size_t depth_ = 0;
    size_t calls_ = 0;
    size_t forks_ = 0;
    size_t trials_ = 0;
    size_t externalCalls_ = 0;
    size_t steps_ = 0;
    size_t stepLimit_;
    size_t lastWatchedStep_ = 0;

    std::deque<Site> sites_;
    std::deque<Origin> origins_;
    std::deque<Cause> causes_;
    std::deque<Symbol> closures_;
    std::deque<Write> writes_;
    std::deque<IndexUse> indexUses_;
    std::vector<Operand> watchedLocals_;
    std::map<Symbol*, std::optional<SettledGlobal>> settled_;
};

} // namespace rootsig::cpp
