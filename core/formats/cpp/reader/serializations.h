#pragma once

#include "core/formats/cpp/reader/description.h"

namespace rootsig::cpp {

/// The member of the running method's object, or the variable at file scope, that a root signature is put in.
struct Holder {
    const code::Declaration* member = nullptr;
    Object* global = nullptr;
    /// Within that.
    uint64_t offset = 0;
    /// By "=", rather than through a pointer.
    bool isAssigned = false;

    auto operator<=>(const Holder&) const = default;
};

/// One time that a description is handed over to be serialized.
struct Serialization {
    Description description;
    const Site* site = nullptr;
    /// The evaluator's records of the run, up to here.
    Span writes = {};
    Span indexUses = {};
    /// The variable that the signature ends up in, if any, and how local that is.
    std::string variable = {};
    size_t variableDepth = SIZE_MAX;
    std::optional<Holder> holder = {};
};

/// Stands in for the functions that serialize descriptions and create root signatures.
class Serializations : public Observer {
public:
    explicit Serializations(Evaluator& evaluator) : evaluator_(evaluator) {}

    /// A function that serializes nothing may still return a description, or build one that is not used yet.
    void run(Symbol& function);
    /// For a description that is a variable at file scope.
    void add(const Operand& record) { add(record, Version::V1_2); }
    std::vector<Serialization>& all() { return all_; }

    std::optional<Operand> called(ExternalCall& call) override;
    void stored(const Value& handle, const Operand& place) override;

private:
    /// Returns the handle of its blob. That of its root signature is one more.
    Value add(const Operand& record, Version highest);
    std::optional<Operand> serialize(ExternalCall& call);
    std::optional<Operand> deliver(ExternalCall& call, const Value& handle);
    std::optional<Value> blobIn(const ExternalCall& call);
    Operand success();

    Evaluator& evaluator_;
    std::vector<Serialization> all_;
    /// Those that a function was given which may as well change them.
    std::vector<Serialization> doubtful_;
    size_t firstWrite_ = 0;
    size_t firstIndexUse_ = 0;
};

} // namespace rootsig::cpp
