#pragma once

#include "core/shader/llvm_module.h"
#include "core/shader/shader.h"

namespace rootsig {

/// The members of constant buffers, from the annotations that DXC writes for reflection.
class MemberReader {
public:
    explicit MemberReader(LlvmModule& module);

    /// `type` is that of the buffer's variable. Nothing if reflection was stripped.
    std::vector<BufferMember> membersOf(uint64_t type, std::string_view bufferName);

private:
    using Metadata = LlvmModule::Metadata;

    const Metadata& valueTagged(const Metadata& field, uint32_t tag) const;
    std::optional<uint32_t> numberOf(const Metadata& value) const;
    uint64_t bytesOf(uint64_t type, const Metadata& field) const;

    LlvmModule& module_;
    /// By the struct's type: its size, then a node for each field.
    std::map<uint64_t, const Metadata*> structs_;
};

} // namespace rootsig
