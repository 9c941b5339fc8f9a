#pragma once

#include "core/binary/byte_reader.h"

#include <map>
#include <memory>

namespace rootsig {

/// LLVM's bitstream container: nested blocks of records, each a code and some numbers. Throws BlobError.
class Bitstream {
public:
    enum class Entry : uint8_t { Record, Block, End };

    Bitstream(std::string_view blob, Span bitcode);

    /// The next entry of the current block. After `Block`, call `enter` or `skip`.
    Entry next();
    void enter();
    void skip();
    /// Moves to the next record, passing over nested blocks. False at the end of the block.
    bool nextRecord();

    /// The record's code, or the block's id.
    uint64_t code() const { return code_; }
    std::span<const uint64_t> operands() const { return operands_; }
    uint64_t operand(size_t index) const;
    /// The operands from `first` on, as characters.
    std::string text(size_t first = 0) const;

    /// Counts work that takes no bits, so that its total stays in proportion to the input.
    void spend(uint64_t amount);
    [[noreturn]] void fail(std::string_view problem) const;

private:
    enum class Encoding : uint8_t { Literal, Fixed, Variable, Array, Char6, Blob };
    struct Operand {
        Encoding encoding;
        uint64_t value;
    };
    using Abbreviation = std::shared_ptr<const std::vector<Operand>>;
    struct Scope {
        unsigned idWidth;
        std::vector<Abbreviation> abbreviations;
    };

    uint64_t fixed(unsigned width);
    uint64_t variable(unsigned width);
    uint64_t scalar(const Operand& operand);
    void alignToDword();
    Abbreviation readAbbreviation();
    void readRecord(uint64_t id);
    void readAbbreviated(const std::vector<Operand>& layout);
    void readBlockInfo();

    std::string_view bytes_;
    size_t start_;
    uint64_t bit_ = 0;
    uint64_t budget_;
    std::vector<Scope> scopes_{{2, {}}};
    std::map<uint64_t, std::vector<Abbreviation>> sharedAbbreviations_;
    uint64_t code_ = 0;
    std::vector<uint64_t> operands_;
    unsigned blockIdWidth_ = 0;
    uint64_t blockEnd_ = 0;
};

} // namespace rootsig
