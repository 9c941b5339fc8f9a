#pragma once

#include "core/formats/cpp/reader/cpp_signature.h"

namespace rootsig::cpp {

/// The statements that fill a record, or an array of them, as the function that has it in hand wrote them.
class BuilderCode {
public:
    /// Refuses a record that no variable of that function leads to.
    BuilderCode(const CppSignature& signature, const Value& address);

    const Object& object() const { return object_; }
    /// The statement that declares or allocates it; null if that is in no such function.
    const Site* declaration() const { return inHome(object_.site); }
    /// The statement of that function which a site is, or is in a call from; null if there is none.
    const Site* inHome(const Site* site) const;
    /// In order, those that set this record and no other of its array, or that name it by a reference.
    std::vector<const Site*> statementsOf(const Operand& record) const;
    /// The last one that has written to any of it.
    const Site* lastWriteTo(const Operand& record) const;
    /// An expression for the record that holds after its statements.
    std::string nameOf(const Operand& record) const;
    /// A variable that is declared beside this statement is still there when the description is serialized.
    bool outlives(const Site& site) const;

private:
    const CppSignature& signature_;
    const Object& object_;
    /// The run of the function's body.
    const Site* home_ = nullptr;
};

/// Refuses a statement that is in a loop, or that is a branch without braces.
const code::Statement& straightLine(const Site& site, const Unit& unit);
bool isInLoop(const Site* site);
/// Without its casts.
const code::Expression& uncast(const code::Expression& expression);

} // namespace rootsig::cpp
