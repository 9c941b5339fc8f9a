#pragma once

#include "core/base/limits.h"
#include "core/binary/byte_reader.h"
#include "core/shader/shader.h"

/// A reader for each part of a compiled shader. All throw BlobError, and keep what they had read by then.
namespace rootsig {

/// Records may share what they point at, so a small garbled part could otherwise stand for endless work.
class WorkBudget {
public:
    explicit WorkBudget(size_t partBytes) : left_(uint64_t{partBytes} * limits::readBytesPerPartByte + (1 << 20)) {}

    void spend(uint64_t amount, const ByteReader& blamed) {
        if (amount > left_)
            blamed.fail("leads to far more data than the part can hold");
        left_ -= amount;
    }

    /// Reads an offset, and the string that it points at in `strings`.
    std::string name(ByteReader& record, const ByteReader& strings, std::string_view what);

private:
    uint64_t left_;
};

/// The size of an array in a constant buffer, where each element starts a register of 16 bytes.
inline uint64_t packedBytes(uint64_t elementBytes, uint64_t count) {
    return count == 0 ? 0 : (elementBytes + 15) / 16 * 16 * (count - 1) + elementBytes;
}

/// The DWORD that gives stage and shader model, in both compilers' programs.
void readProgramVersion(ByteReader& reader, Shader& shader);

/// SFI0.
void readFeatures(ByteReader reader, Shader& shader);
/// ISGN, OSG1 and the like. Returns the semantics that the system does not supply.
std::vector<std::string> readSemantics(ByteReader reader, std::string_view partName);

/// HASH and ILDN.
std::string readShaderHash(ByteReader reader);
std::string readDebugName(ByteReader reader);

void readPsv0(ByteReader reader, Shader& shader);
void readRdat(ByteReader reader, Shader& shader);

/// The header of a DXIL, STAT or ILDB part. Returns where its bitcode is.
Span readDxilHeader(ByteReader reader, Shader& shader);
/// Adds sizes, kinds and what the instructions do to the shader's resources, or with `declares` makes the list.
void readDxilProgram(std::string_view blob, Span bitcode, bool declares, Shader& shader);
void readDxilNames(std::string_view blob, Span bitcode, Shader& shader);

/// SHEX or SHDR.
void readShex(ByteReader reader, Shader& shader);
/// Replaces the resources that the program declared by named ones, keeping what the instructions do with them.
void readRdef(ByteReader reader, Shader& shader);

} // namespace rootsig
