#pragma once

#include "core/calls/calls.h"
#include "core/evaluator/unit.h"

#include <set>

namespace rootsig::cpp {

/// Holds single calls against the signatures, and keeps what it finds. Code that is reached twice is reported once.
class CallChecker {
public:
    /// What a call or an indirect argument sets. A value that is no number is not checked.
    struct Argument {
        std::string name;
        ElementKind kind = ElementKind::Constants;
        Value index;
        Value firstConstant = {};
        Value constantCount = {};
        code::Tokens tokens = {};
    };

    CallChecker(const Unit& unit, std::span<const Signature* const> signatures)
        : unit_(unit), signatures_(signatures), found_(signatures.size() + 1) {}

    const Signature& signature(size_t index) const { return *signatures_[index]; }
    /// Null if there is no such parameter, or if its kind is unknown.
    const Element* parameterOf(size_t signature, const Value& index) const;
    void check(size_t signature, const Argument& argument);
    /// Those that have been found to set its parameters; none without a signature.
    std::span<BindingCall> callsOf(std::optional<size_t> signature) {
        return signature ? std::span(found_[*signature].all) : std::span<BindingCall>();
    }
    /// With no signature, it is a problem of the file.
    void report(std::optional<size_t> signature, Rule rule, code::Tokens tokens, std::string message,
                std::optional<ElementPath> element = {});
    /// One for each signature, and then one for the file.
    std::vector<Calls> take() { return std::move(found_); }
    /// Those since it was last asked, after which the same code is reported again.
    std::vector<Diagnostic> takeProblems();

private:
    std::optional<ElementPath> pathOf(size_t signature, const Value& index) const;
    void noteCall(size_t signature, const std::string& name, uint32_t index, code::Tokens written);
    /// Where the code gives the value, or else the call.
    code::Tokens tokensOf(const Value& value, code::Tokens call) const;

    const Unit& unit_;
    std::span<const Signature* const> signatures_;
    std::vector<Calls> found_;
    std::set<std::tuple<const PpToken*, std::optional<size_t>, std::string>> seen_;
};

} // namespace rootsig::cpp
