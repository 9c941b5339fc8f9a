#include "core/calls/check_calls.h"

#include "core/binary/rts0.h"
#include "core/calls/call_names.h"
#include "core/calls/command_list.h"
#include "core/calls/command_signature.h"
#include "core/formats/cpp/reader/cpp_signature.h"

namespace rootsig {
namespace {

using namespace cpp;

/// C names a method after its interface.
std::string_view methodOf(std::string_view name) {
    return name.starts_with("ID3D12") ? name.substr(name.find('_') + 1) : name;
}

bool isWanted(std::string_view word) {
    return word.size() > 18 &&
           (CommandList::isBindingCall(methodOf(word)) || methodOf(word) == "CreateCommandSignature");
}

std::string_view nameOf(const Holder& holder) {
    return (holder.member ? holder.member : holder.global->declaration)->text();
}

/// By the words around it: it is declared, or read to be set on a list or to go into a description.
bool onlyReads(code::Tokens tokens, size_t mention) {
    const auto textAt = [&](size_t index) { return index < tokens.size() ? tokens[index].text : ""; };
    if (textAt(mention + 1) == ";" || (textAt(mention + 1) == "." && equalsIgnoringCase(textAt(mention + 2), "get")))
        return textAt(mention - 1) != "&";
    constexpr size_t farthest = 12;
    for (size_t back = 1; back <= farthest && textAt(mention - back) != ";"; ++back)
        if (const std::string_view word = methodOf(textAt(mention - back));
            (word.starts_with("Set") && word.ends_with("RootSignature")) || word == "CreateCommandSignature")
            return true;
    return false;
}

class CallFollower : public Serializations {
public:
    CallFollower(const std::shared_ptr<Unit>& unit, std::span<const ReadSignature* const> signatures,
                 std::span<const Signature* const> models, std::optional<size_t> given)
        : Serializations(unit->evaluator()), unit_(unit), signatures_(signatures), given_(given),
          checker_(*unit, models) {}

    std::vector<Calls> follow() {
        const Setting observing(evaluator_.observer, this);
        evaluator_.want(isWanted);
        runFunctionsOf(unit_->main());
        if (!given_)
            for (const SourcePtr* file : otherFilesThatSetOne())
                runFunctionsOf(*file);
        return checker_.take();
    }

    /// Puts each signature into the member or global that only it is created into.
    void started(const std::optional<Operand>& object) override {
        for (size_t index = 0; index < signatures_.size(); ++index) {
            const std::optional<Holder>& holder = holders_[index];
            const std::optional<DataMember> member =
                holder && holder->member && object ? object->type->findMember(holder->member->text()) : std::nullopt;
            const Value handle{Value::Kind::Handle, firstHeld - 2 * static_cast<int64_t>(index)};
            if (member && member->declaration == holder->member)
                evaluator_.memory().write(object->value + member->offset + holder->offset, sizeof(uint64_t), handle);
            else if (holder && holder->global)
                evaluator_.memory().write(Value::pointer(*holder->global) + holder->offset, sizeof(uint64_t), handle);
        }
    }

    void lostTrack() override { list_.forget(); }

    std::optional<Operand> called(ExternalCall& call) override {
        const std::string_view method = methodOf(call.name);
        const bool isC = method != call.name && !call.arguments.empty();
        const std::span<const Operand> arguments = std::span(call.arguments).subspan(isC ? 1 : 0);
        // A class of the project may have methods of the same names.
        const bool isInterface = isC || (call.receiver && !call.receiver->type->is(TypeKind::Record));
        if (isInterface && (list_.call(call, method, isC ? call.arguments.front() : *call.receiver, arguments) ||
                            createsCommandSignature(call, method, arguments))) {
            call.mayWrite.assign(call.mayWrite.size(), false);
            for (const Site* site = evaluator_.site(); site && !evaluator_.isTrial(); site = site->outer)
                covered_.insert(site->function);
            return std::nullopt;
        }
        if (!keepsRootArguments(method, isInterface))
            list_.forget();
        return Serializations::called(call);
    }

private:
    /// Below those that `Serializations` gives, and odd as a root signature's are.
    static constexpr int64_t firstHeld = -101;

    void runFunctionsOf(const SourcePtr& file) {
        for (Symbol* root : unit_->rootsIn(file)) {
            try {
                if (!covered_.contains(root->declaration))
                    evaluator_.run(*root);
            } catch (const OutOfSteps&) {
                // What was found before the limit still holds, and the rest is not in sight.
                continue;
            }
        }
    }

    /// Those that name a holder. Their signatures are not known, so a holder that one of them may fill is given up.
    std::vector<const SourcePtr*> otherFilesThatSetOne() {
        std::multimap<std::string_view, size_t> byName;
        for (size_t index = 0; index < holders_.size(); ++index)
            if (holders_[index])
                byName.emplace(nameOf(*holders_[index]), index);
        std::map<const SourcePtr*, std::set<size_t>> named;
        for (const ScannedFile* other : unit_->others())
            named[&other->source()];
        const code::Tokens tokens = unit_->tokens();
        for (size_t at = 0; at < tokens.size() && !named.empty(); ++at) {
            const auto file = named.find(tokens[at].file);
            if (file == named.end())
                continue;
            for (auto [holder, end] = byName.equal_range(tokens[at].text); holder != end; ++holder) {
                file->second.insert(holder->second);
                if (!onlyReads(tokens, at))
                    holders_[holder->second].reset();
            }
        }
        std::vector<const SourcePtr*> files;
        for (const ScannedFile* other : unit_->others())
            if (std::ranges::any_of(named[&other->source()], [&](size_t index) { return holders_[index].has_value(); }))
                files.push_back(&other->source());
        return files;
    }

    bool createsCommandSignature(const ExternalCall& call, std::string_view method,
                                 std::span<const Operand> arguments) {
        if (method != "CreateCommandSignature" || arguments.size() < 2 || arguments[0].isList())
            return false;
        const Value root = evaluator_.valueOf(arguments[1]);
        const std::optional<size_t> signature = root.isZero() ? std::nullopt : given_ ? given_ : signatureOf(root);
        checkCommandSignature(evaluator_.pointee(arguments[0]), root, signature, call.expression.tokens, evaluator_,
                              checker_);
        return true;
    }

    std::optional<size_t> signatureOf(const Value& value) {
        if (!value.is(Value::Kind::Handle) || value.number % 2 == 0 || (value.number < 0 && value.number > firstHeld))
            return std::nullopt;
        if (value.number < 0)
            return static_cast<size_t>((firstHeld - value.number) / 2);
        // It was built in this run, and is one of those that were read.
        const auto [known, isNew] = built_.try_emplace(value.number);
        if (!isNew)
            return known->second;
        CppSignature own(unit_, all()[value.offset() / 2]);
        Diagnostics unused;
        const std::string bytes = writeRts0(own.parse(unused).model);
        for (size_t index = 0; index < signatures_.size() && !known->second; ++index)
            if (const CppSignature* other = sourceOf(index);
                other && other->anchor() && own.anchor() && other->anchor()->statement == own.anchor()->statement &&
                unused.all().empty() && writeRts0(signatures_[index]->model()) == bytes)
                known->second = index;
        return known->second;
    }

    const CppSignature* sourceOf(size_t index) const {
        const auto* source = dynamic_cast<const CppSignature*>(signatures_[index]->frontEnd.get());
        return source && &source->unit() == unit_.get() ? source : nullptr;
    }

    /// A variable that the file also assigns, or creates another signature into, may hold anything.
    std::vector<std::optional<Holder>> soleHolders() const {
        std::vector<std::optional<Holder>> holders;
        std::map<Holder, size_t> counts;
        std::map<std::string_view, size_t> assignments;
        for (size_t index = 0; index < signatures_.size(); ++index)
            if (holders.emplace_back(sourceOf(index) ? sourceOf(index)->serialization().holder : std::nullopt))
                ++counts[*holders.back()];
        const code::Tokens tokens = unit_->tokens();
        for (size_t index = 1; index + 1 < tokens.size() && !counts.empty(); ++index)
            if (tokens[index].is("=") && tokens[index + 1].text != "nullptr" && tokens[index + 1].text != "0")
                ++assignments[tokens[index - 1].text];
        for (std::optional<Holder>& holder : holders)
            if (holder && (counts[*holder] > 1 || assignments[nameOf(*holder)] > (holder->isAssigned ? 1 : 0)))
                holder.reset();
        return holders;
    }

    std::shared_ptr<Unit> unit_;
    Evaluator& evaluator_ = unit_->evaluator();
    std::span<const ReadSignature* const> signatures_;
    std::optional<size_t> given_;
    std::vector<std::optional<Holder>> holders_ = soleHolders();
    CallChecker checker_;
    CommandList list_{evaluator_, checker_, [this](const Value& value) { return signatureOf(value); }, given_};
    std::set<const code::Declaration*> covered_;
    std::map<int64_t, std::optional<size_t>> built_;
};

} // namespace

bool mayMakeBindingCalls(const cpp::Unit& unit) {
    const auto hasClue = [](const SourcePtr& file) {
        constexpr std::string_view clues[]{"RootSignature(", "RootSignature (", "CreateCommandSignature"};
        return std::ranges::any_of(
            clues, [&](std::string_view clue) { return file->content().find(clue) != std::string_view::npos; });
    };
    return hasClue(unit.main()) || std::ranges::any_of(unit.others(), hasClue, &ScannedFile::source);
}

std::vector<Calls> checkCalls(const std::shared_ptr<cpp::Unit>& unit, std::span<const ReadSignature* const> signatures,
                              std::optional<size_t> given) {
    std::vector<const Signature*> models;
    std::ranges::transform(signatures, std::back_inserter(models),
                           [](const ReadSignature* signature) { return &signature->model(); });
    return CallFollower(unit, signatures, models, given).follow();
}

} // namespace rootsig
