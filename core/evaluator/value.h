#pragma once

#include "core/evaluator/types.h"

#include <bit>

namespace rootsig::cpp {

struct Object;
struct Symbol;

/// One run of a statement, within the run of another, which may be the call of its function.
struct Site {
    const code::Statement* statement = nullptr;
    const Site* outer = nullptr;
    const code::Declaration* function = nullptr;
};

/// Why a value is unknown.
struct Cause {
    enum class Kind : uint8_t {
        /// A parameter, a member, or what the system returns.
        RunTime,
        /// The result of a function that is only declared, or that is not followed.
        Elsewhere,
        /// A variable at file scope that is not constant.
        Global,
        Undeclared,
        /// Handed to code that is not in sight.
        Escaped,
        /// The parser or the evaluator does not follow this.
        Unsupported,
        /// An #if whose outcome is unknown chooses among its definitions.
        Conditional,
    };

    Kind kind = Kind::RunTime;
    /// Empty until the value is read, for one that was unknown from the start.
    code::Tokens tokens = {};
    /// The variable of `Global`, or the method whose code would tell.
    Symbol* symbol = nullptr;
};

/// A place in the code that a value has passed through.
struct Origin {
    /// What was written there. Null for an item that a list in braces leaves out.
    const code::Expression* expression = nullptr;
    /// Where the expression has it from, if it only names or converts the value.
    const Origin* from = nullptr;
    const Site* site = nullptr;
    /// The constant or variable that the expression initializes.
    const code::Declaration* initializes = nullptr;
    /// For an argument or an item that was left out: the call or the list, and what would follow its last one. That
    /// ends with this one.
    const code::Expression* list = nullptr;
    std::span<const code::Declaration* const> leftOut = {};
    /// What `initializes` is an enumerator of.
    const code::Declaration* enumeration = nullptr;
};

struct Value {
    enum class Kind : uint8_t {
        /// It has never been written.
        Unset,
        /// As an integer, it is at least `number`.
        Unknown,
        /// Also a null pointer.
        Integer,
        Float,
        /// To `number` bytes into the `object`.
        Pointer,
        /// To at least that.
        VaguePointer,
        /// The observer's `number` for something that a function outside has made.
        Handle,
        Function,
    };

    Kind kind = Kind::Unset;
    int64_t number = 0;
    Object* object = nullptr;
    Symbol* function = nullptr;
    const Cause* cause = nullptr;
    const Origin* origin = nullptr;

    static Value integer(int64_t number) { return {Kind::Integer, number}; }
    static Value floating(double real) { return {Kind::Float, std::bit_cast<int64_t>(real)}; }
    static Value unknown(const Cause* cause, int64_t atLeast = 0) {
        return {.kind = Kind::Unknown, .number = atLeast, .cause = cause};
    }
    static Value pointer(Object& object) { return {Kind::Pointer, 0, &object}; }

    bool is(Kind other) const { return kind == other; }
    bool isNumber() const { return is(Kind::Integer) || is(Kind::Float); }
    bool isZero() const { return isNumber() && number == 0; }
    double real() const { return is(Kind::Float) ? std::bit_cast<double>(number) : static_cast<double>(number); }
    uint64_t offset() const { return static_cast<uint64_t>(number); }
    /// A pointer that many bytes further on.
    Value operator+(uint64_t bytes) const {
        Value moved = *this;
        moved.number = static_cast<int64_t>(offset() + (object ? bytes : 0));
        return moved;
    }
    bool isSameAs(const Value& other) const {
        return (isZero() && other.isZero()) ||
               (kind == other.kind && number == other.number && object == other.object && function == other.function);
    }
};

/// What an expression gives: a value, or a place in memory.
struct Operand {
    const Type* type = nullptr;
    /// For a place, its address.
    Value value = {};
    bool isPlace = false;
    bool isConst = false;
    /// Null if no expression gave it. A list in braces has no type, and is evaluated once that is known.
    const code::Expression* expression = nullptr;
    Scope* scope = nullptr;

    static Operand place(const Type* type, Value address, bool isConst = false) {
        return {type, address, true, isConst};
    }
    bool isList() const { return type == nullptr; }
};

} // namespace rootsig::cpp
