#pragma once

#include "core/base/span.h"
#include "core/model/signature.h"

#include <stdexcept>

namespace rootsig {

/// A named stretch of a blob, for the hex view.
struct ByteField {
    Span span;
    std::string name;
    std::string value = {};
    std::optional<ElementPath> element = {};
    /// Which of the blob's signatures the element is in, counted in the order that the analysis lists them.
    size_t signature = 0;
};

using ByteFields = std::vector<ByteField>;

/// Thrown by binary readers. What they had read by then stays in their output parameters.
class BlobError : public std::runtime_error {
public:
    BlobError(Span where, const std::string& message) : std::runtime_error(message), span(where) {}

    Span span;
};

/// Up to four bytes, least significant first.
inline uint32_t littleEndian(std::string_view bytes) {
    const auto byte = [&](size_t index) {
        return index < bytes.size() ? uint32_t{static_cast<uint8_t>(bytes[index])} : 0U;
    };
    return byte(0) | byte(1) << 8 | byte(2) << 16 | byte(3) << 24;
}

/// Bounds-checked little-endian reading of one region of a blob. Spans count from the start of the blob.
class ByteReader {
public:
    /// `fields`, if given, gets an entry for each read.
    ByteReader(std::string_view blob, Span region, std::string_view regionName, ByteFields* fields = nullptr)
        : blob_(blob), region_(region), regionName_(regionName), position_(region.begin), fields_(fields) {}

    uint32_t u32(std::string_view name) { return number(4, name); }
    uint32_t u16(std::string_view name) { return number(2, name); }
    uint32_t u8(std::string_view name) { return number(1, name); }
    /// Bytes past the region's end count as zero.
    uint32_t peekU32() const { return littleEndian(Span{position_, region_.end}.of(blob_)); }
    std::string_view bytes(uint64_t count, std::string_view name);
    /// The zero-terminated string at an offset in the region.
    std::string_view stringAt(uint64_t offset, std::string_view name) const;

    /// A reader at an offset in the same region, where `size` bytes must lie. Blames the field read last.
    ByteReader at(uint64_t offset, uint64_t size, std::string_view what) const;
    /// The same, at the offset that was read last.
    ByteReader follow(uint64_t size, std::string_view what) const {
        return at(littleEndian(last_.of(blob_)), size, what);
    }
    /// A reader of just the next `size` bytes, which this one passes over.
    ByteReader region(uint64_t size, std::string_view name);
    /// The same reader, keeping no entries.
    ByteReader unrecorded() const {
        ByteReader copy = *this;
        copy.fields_ = nullptr;
        return copy;
    }

    Span last() const { return last_; }
    size_t position() const { return position_; }
    size_t remaining() const { return region_.end - position_; }
    /// The entry for the last read, if entries are kept.
    ByteField* lastField() const { return fields_ ? &fields_->back() : nullptr; }
    /// Gives up, blaming the field read last.
    [[noreturn]] void fail(std::string_view problem) const;

    /// The element that entries belong to.
    std::optional<ElementPath> element;

private:
    uint32_t number(size_t size, std::string_view name);
    Span advance(uint64_t count, std::string_view name);

    std::string_view blob_;
    Span region_;
    std::string_view regionName_;
    size_t position_;
    ByteFields* fields_;
    Span last_;
    std::string_view lastName_;
};

void appendU32(std::string& bytes, uint64_t value);
std::string toHex(std::string_view bytes, std::string_view separator = "");

} // namespace rootsig
