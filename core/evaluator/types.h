#pragma once

#include "core/code/syntax.h"

#include <deque>
#include <functional>
#include <map>
#include <optional>

/// Runs C and C++ without compiling it, on values that may be unknown.
namespace rootsig::cpp {

struct Scope;
struct Type;

enum class TypeKind : uint8_t {
    /// Its declaration is not in sight. It can hold a pointer or a handle, but no number.
    Unknown,
    Void,
    /// To be taken from an initializer or an argument.
    Auto,
    Bool,
    Integer,
    Float,
    Pointer,
    Reference,
    Array,
    Record,
    Function,
};

/// A data member, or with no name a base or an anonymous union.
struct DataMember {
    std::string_view name;
    const Type* type = nullptr;
    uint64_t offset = 0;
    /// Null for a base.
    const code::Declaration* declaration = nullptr;
    const Type* owner = nullptr;
};

/// As MSVC lays a record out for x64.
struct Layout {
    std::vector<DataMember> members = {};
    uint64_t size = 0;
    uint64_t alignment = 1;
    /// Else the sizes are stand-ins, which keep the members apart but must not be told.
    bool isKnown = true;
    bool isWatched = false;
    /// It, or a part of it, has a constructor or a member with an initializer.
    bool runsCode = false;
    /// It and its bases, each as often as it is inherited.
    size_t classes = 1;
};

/// A type or a number.
struct TemplateArgument {
    const Type* type = nullptr;
    std::optional<int64_t> number = {};

    auto operator<=>(const TemplateArgument&) const = default;
};

struct Type {
    TypeKind kind = TypeKind::Unknown;
    std::string_view name = {};
    uint64_t bytes = 8;
    bool isSigned = false;
    /// What is pointed at, referred to or held in an array.
    const Type* element = nullptr;
    bool isElementConst = false;
    /// An array's; nothing if it is left out or unknown.
    std::optional<uint64_t> count = {};
    /// Of a record or an enumeration.
    const code::Declaration* declaration = nullptr;
    Scope* scope = nullptr;
    std::vector<TemplateArgument> arguments = {};
    /// Records point at each other, so each is laid out only when it is needed.
    std::function<void(Layout&)> layOut = {};
    mutable std::optional<Layout> laidOut = {};

    bool is(TypeKind other) const { return kind == other; }
    bool isInteger() const { return is(TypeKind::Integer) || is(TypeKind::Bool); }
    bool isNumber() const { return isInteger() || is(TypeKind::Float); }
    /// It lives in memory, even as a temporary.
    bool isAggregate() const { return is(TypeKind::Array) || is(TypeKind::Record); }
    const Layout& layout() const;
    uint64_t size() const { return isAggregate() ? layout().size : bytes; }
    /// What a reference refers to, or else itself.
    const Type* referred() const { return is(TypeKind::Reference) ? element : this; }
    /// Also in bases and anonymous unions, with its offset in this record.
    std::optional<DataMember> findMember(std::string_view wanted) const;
    /// Where a base is in this record; 0 for the record itself.
    std::optional<uint64_t> offsetOf(const Type* base) const;
};

/// No object is larger, so that sums of offsets never overflow.
inline constexpr uint64_t largestObject = uint64_t{1} << 56;

/// Owns the types, and makes each only once.
class Types {
public:
    Types();

    const Type* unknown() const { return &all_[0]; }
    const Type* voidType() const { return &all_[1]; }
    const Type* automatic() const { return &all_[2]; }
    const Type* boolean() const { return &all_[3]; }
    const Type* function() const { return &all_[4]; }
    const Type* floating(uint64_t bytes) const { return &all_[bytes == 4 ? 5 : 6]; }
    const Type* integer(uint64_t bytes = 4, bool isSigned = true) const;
    /// For keywords such as "unsigned long".
    const Type* spelled(code::Tokens words) const;
    const Type* unknownNamed(std::string_view name);
    const Type* pointerTo(const Type* element, bool isConst = false);
    const Type* referenceTo(const Type* element, bool isConst = false);
    const Type* arrayOf(const Type* element, std::optional<uint64_t> count);
    Type& add(Type type) { return all_.emplace_back(std::move(type)); }
    size_t count() const { return all_.size(); }

private:
    const Type* derived(Type type);

    std::deque<Type> all_;
    std::map<std::tuple<TypeKind, const Type*, bool, std::optional<uint64_t>, std::string_view>, const Type*> derived_;
};

} // namespace rootsig::cpp
