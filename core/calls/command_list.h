#pragma once

#include "core/calls/call_checker.h"
#include "core/model/binding_call.h"

namespace rootsig::cpp {

/// What is bound on the command list that the code has used last. The state lives in the evaluator's memory, so that
/// branches which disagree leave it unknown.
class CommandList {
public:
    /// Which of the checker's signatures a value is; nothing if that is not known.
    using SignatureOf = std::function<std::optional<size_t>(const Value&)>;

    /// `given` is the signature that holds wherever no other is known to.
    CommandList(Evaluator& evaluator, CallChecker& checker, SignatureOf signatureOf, std::optional<size_t> given);

    /// Returns false if it is no method of a list that is known here.
    bool call(const ExternalCall& call, std::string_view method, const Operand& list,
              std::span<const Operand> arguments);
    /// After code that may have done anything to the list.
    void forget();

    /// As after its Reset.
    void start(const Operand& list);
    /// For a caller that knows more of an argument than the calls' names and indices show.
    void markArgument(BindPoint bindPoint, size_t parameter, bool isSet);
    /// A draw or a dispatch, perhaps an indirect one.
    void launch(BindPoint bindPoint, std::string_view method, code::Tokens call);

    static bool isBindingCall(std::string_view method);
    static BindPoint bindPointOf(std::string_view method);
    static std::optional<ElementKind> kindSetBy(std::string_view method);

private:
    /// The numbers that make up the state. Each bind point has its own of all from `signature` on.
    enum Slot : uint8_t { listName, hasHeaps, signature, strayCall, firstArgument };

    std::optional<size_t> read(size_t slot, BindPoint bindPoint = {}) const;
    void write(size_t slot, BindPoint bindPoint, std::optional<size_t> number, size_t count = 1);
    std::optional<size_t> signatureAt(BindPoint bindPoint) const;
    void turnTo(const Operand& list);
    void setSignature(BindPoint bindPoint, const Operand& argument, code::Tokens call);
    void setArgument(BindPoint bindPoint, const CallChecker::Argument& argument);

    Evaluator& evaluator_;
    CallChecker& checker_;
    SignatureOf signatureOf_;
    std::optional<size_t> given_;
    Value state_;
    std::map<std::string, size_t> listNames_;
    /// Those for a bind point whose signature was not in sight, while the other's was.
    std::vector<CallChecker::Argument> strayCalls_;
};

} // namespace rootsig::cpp
