#include "core/binary/bare_part.h"

#include "core/binary/container.h"
#include "core/binary/rts0.h"

#include <algorithm>

namespace rootsig {
namespace {

struct Header {
    uint32_t version;
    uint32_t parameterCount;
    uint32_t parametersOffset;
    uint32_t samplerCount;
    uint32_t samplersOffset;

    /// No list lies in the header. The offset of an empty one may be anything, but writers never leave both so.
    bool isCoherent() const {
        return (parameterCount == 0 || parametersOffset >= signatureHeaderBytes) &&
               (samplerCount == 0 || samplersOffset >= signatureHeaderBytes) &&
               std::max(parametersOffset, samplersOffset) >= signatureHeaderBytes;
    }

    bool isAsCompilersWrite() const {
        constexpr uint64_t leastParameterBytes = 20;
        return versionFromNumber(version) && parametersOffset == signatureHeaderBytes && samplersOffset % 4 == 0 &&
               samplersOffset >= signatureHeaderBytes + leastParameterBytes * parameterCount;
    }
};

/// How many of the bytes the records account for; nothing if the part cannot be read.
std::optional<size_t> bytesOfRecords(std::string_view part) {
    try {
        ParsedSignature signature;
        readRts0(ByteReader(part, {0, part.size()}, "RTS0 part"), signature);
        return writeRts0(signature.model).size();
    } catch (const BlobError&) {
        return std::nullopt;
    }
}

} // namespace

std::optional<size_t> barePartStart(std::string_view bytes, bool isNamedSo) {
    const size_t start = bytes.starts_with(rootSignaturePart) ? std::min(partHeaderBytes, bytes.size()) : 0;
    const std::string_view part = bytes.substr(start);
    // Small enough to be a version, even an unknown one, which the reader then reports by name.
    if (littleEndian(part) > 0xff)
        return std::nullopt;
    const auto word = [&](size_t index) { return littleEndian(part.substr(std::min(4 * index, part.size()))); };
    const Header header{word(0), word(1), word(2), word(3), word(4)};
    const bool isClaimed = isNamedSo || start != 0;
    const std::optional<size_t> accounted = bytesOfRecords(part);
    const bool isPart = accounted ? header.isCoherent() && (isClaimed || *accounted >= part.size())
                                  : isClaimed || header.isAsCompilersWrite();
    return isPart ? std::optional(start) : std::nullopt;
}

} // namespace rootsig
