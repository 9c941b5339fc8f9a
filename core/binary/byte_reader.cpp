#include "core/binary/byte_reader.h"

#include "core/base/format.h"

namespace rootsig {

Span ByteReader::advance(uint64_t count, std::string_view name) {
    lastName_ = name;
    last_ = {position_, position_ + static_cast<size_t>(std::min<uint64_t>(count, remaining()))};
    if (count > remaining())
        fail(formatted("needs {}, but the {} ends at byte {}", counted(count, "byte"), regionName_, region_.end));
    position_ = last_.end;
    return last_;
}

std::string_view ByteReader::bytes(uint64_t count, std::string_view name) {
    const Span span = advance(count, name);
    if (fields_)
        fields_->push_back({span, std::string(name), {}, element});
    return span.of(blob_);
}

uint32_t ByteReader::number(size_t size, std::string_view name) {
    const uint32_t value = littleEndian(bytes(size, name));
    if (ByteField* field = lastField())
        field->value = std::to_string(value);
    return value;
}

std::string_view ByteReader::stringAt(uint64_t offset, std::string_view name) const {
    // Names are short; the bound keeps many records that point at one long run from costing its length each.
    constexpr size_t longestString = 4096;
    ByteReader text = at(offset, 1, name);
    const size_t length = Span{text.position_, region_.end}.of(blob_).substr(0, longestString).find('\0');
    if (length == std::string_view::npos)
        fail(formatted("points at {} that has no end", name));
    const std::string_view value = text.bytes(length + 1, name).substr(0, length);
    if (ByteField* field = text.lastField())
        field->value = inQuotes(value);
    return value;
}

ByteReader ByteReader::at(uint64_t offset, uint64_t size, std::string_view what) const {
    // The offset of an empty list means nothing.
    if (size == 0)
        offset = 0;
    if (offset > region_.size() || size > region_.size() - offset)
        fail(formatted("puts {} of {} at byte {}, but the {} ends at byte {}", what, counted(size, "byte"),
                       region_.begin + offset, regionName_, region_.end));
    ByteReader moved = *this;
    moved.position_ = region_.begin + static_cast<size_t>(offset);
    return moved;
}

ByteReader ByteReader::region(uint64_t size, std::string_view name) {
    return {blob_, advance(size, name), name, fields_};
}

void ByteReader::fail(std::string_view problem) const {
    throw BlobError(last_, formatted("the {} at byte {} {}", lastName_, last_.begin, problem));
}

void appendU32(std::string& bytes, uint64_t value) {
    bytes.append({static_cast<char>(value), static_cast<char>(value >> 8), static_cast<char>(value >> 16),
                  static_cast<char>(value >> 24)});
}

std::string toHex(std::string_view bytes, std::string_view separator) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (const char byte : bytes) {
        if (!text.empty())
            text += separator;
        text += digits[static_cast<uint8_t>(byte) >> 4];
        text += digits[byte & 0xf];
    }
    return text;
}

} // namespace rootsig
