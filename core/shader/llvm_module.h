#pragma once

#include "core/shader/bitstream.h"

namespace rootsig {

/// As much of an LLVM 3.7 module as it takes to find resources and follow their handles. Throws BlobError.
class LlvmModule {
public:
    struct Type {
        bool isVoid = false;
        /// It is an array, or holds or points at one.
        bool hasArray = false;
        /// A struct's members, or a function's parameters.
        size_t memberCount = 0;
        /// What a pointer points at, a function returns, or an array or a vector holds.
        uint64_t inner = 0;
        bool isPointer = false;
        bool isVector = false;
        /// Of an array or a vector.
        uint32_t length = 0;
        uint32_t scalarBytes = 0;
        /// The types of a struct's members.
        std::vector<uint64_t> members = {};
    };

    struct Value {
        /// For an integer or a null constant.
        std::optional<uint32_t> number = {};
        /// For a constant cast or address, the value that it is made from.
        std::optional<uint64_t> base = {};
        /// For a constant struct, its members.
        std::vector<uint64_t> members = {};
    };

    /// A string, a value or a node. Operands are ids plus one, with zero for null.
    struct Metadata {
        std::string text = {};
        std::optional<uint64_t> value = {};
        uint64_t type = 0;
        std::vector<uint64_t> operands = {};
    };

    /// Reads up to the first function body.
    LlvmModule(std::string_view blob, Span bitcode);

    // What does not exist reads as empty.
    const Type& type(uint64_t id) const;
    const Value& value(uint64_t id) const;
    const Metadata& operand(const Metadata& node, size_t index) const;
    const Metadata& namedNode(const std::string& name) const;
    std::string_view nameOf(uint64_t valueId) const;
    std::optional<uint32_t> number(const Metadata& node, size_t index) const;
    /// The value under any constant casts and addresses.
    uint64_t baseOf(uint64_t valueId) const;

    /// Enters the next function body, and returns that function's value.
    std::optional<uint64_t> nextFunction();
    /// Moves the stream to the body's next instruction. The caller numbers its result with `addValue`.
    bool nextInstruction();
    void addValue() { values_.emplace_back(); }
    uint64_t valueCount() const { return values_.size(); }
    Bitstream& stream() { return stream_; }

private:
    struct Body {
        uint64_t value;
        uint64_t type;
    };

    bool readUpToBody();
    void readGlobal();
    void readTypes();
    void readConstants();
    void readMetadata();
    void readNames();

    Bitstream stream_;
    std::vector<Type> types_;
    std::vector<Value> values_;
    std::vector<Metadata> metadata_;
    std::map<std::string, Metadata> namedNodes_;
    std::map<uint64_t, std::string> names_;
    std::vector<Body> bodies_;
    size_t bodiesRead_ = 0;
    size_t globalCount_ = 0;
    bool hasBodies_ = false;
};

} // namespace rootsig
