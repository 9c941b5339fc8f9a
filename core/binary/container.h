#pragma once

#include "core/binary/byte_reader.h"
#include "core/binary/digest.h"

namespace rootsig {

inline constexpr std::string_view containerMagic = "DXBC";
inline constexpr size_t partHeaderBytes = 8;
/// At the start of an RTS0 part's data.
inline constexpr uint32_t signatureHeaderBytes = 24;
inline constexpr std::string_view rootSignaturePart = "RTS0";
inline constexpr Span digestSpan{4, 20};

enum class DigestState : uint8_t { Valid, Invalid, Unsigned };

std::string_view nameOf(DigestState state);

struct Part {
    std::string name;
    /// Without the part's 8-byte header.
    Span data;
};

struct Container {
    DigestState digest = DigestState::Invalid;
    std::vector<Part> parts;
    DigestKind digestKind = DigestKind::Retail;
    /// As its header says. The file may go on after it.
    size_t size = 0;

    const Part* find(std::string_view name) const;
};

/// Throws BlobError.
void readContainer(std::string_view blob, Container& container, ByteFields* fields = nullptr);

struct PartContent {
    std::string_view name;
    std::string_view bytes;
};

/// Signs the container, unless it is given the digest of an unsigned one to keep.
std::string writeContainer(std::span<const PartContent> parts, std::string_view keptDigest = {},
                           DigestKind kind = DigestKind::Retail);

} // namespace rootsig
