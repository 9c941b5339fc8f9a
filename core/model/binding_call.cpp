#include "core/model/binding_call.h"

#include "core/base/format.h"
#include "core/model/unknowns.h"

namespace rootsig {

std::string setterOf(ElementKind parameter, BindPoint bindPoint) {
    const std::string start = bindPoint == BindPoint::Compute ? "SetComputeRoot" : "SetGraphicsRoot";
    switch (parameter) {
    case ElementKind::Constants: return start + "32BitConstants";
    case ElementKind::RootCbv: return start + "ConstantBufferView";
    case ElementKind::RootSrv: return start + "ShaderResourceView";
    case ElementKind::RootUav: return start + "UnorderedAccessView";
    default: return start + "DescriptorTable";
    }
}

std::string bindingStatement(const Element& parameter, size_t index, std::optional<uint64_t> recordOffset,
                             BindPoint bindPoint) {
    const bool constants = parameter.kind == ElementKind::Constants;
    const bool table = parameter.kind == ElementKind::Table;
    const std::string_view argument = table ? "tableStart" : "bufferAddress";
    if (!isCostKnown(parameter))
        return recordOffset ? "memcpy(record + offset, &values, 4 * count);"
                            : formatted("list->{}({}, count, &values, 0);", setterOf(parameter.kind, bindPoint), index);
    if (recordOffset)
        return formatted("memcpy(record + {}, &{}, {});", *recordOffset, constants ? "values" : argument,
                         recordBytesOf(parameter));
    return formatted("list->{}({}, {});", setterOf(parameter.kind, bindPoint), index,
                     constants ? formatted("{}, &values, 0", dwordCost(parameter)) : std::string(argument));
}

unsigned indirectionsOf(ElementKind kind) {
    // A sampler's descriptor is the sampler: it points at nothing further.
    if (isRootDescriptor(kind) || kind == ElementKind::SamplerRange)
        return 1;
    return isRange(kind) ? 2 : 0;
}

std::string_view resourceNounOf(ElementKind kind) {
    switch (kind) {
    case ElementKind::RootSrv: return "read-only buffer";
    case ElementKind::RootUav: return "writable buffer";
    case ElementKind::SrvRange: return "read-only texture or buffer";
    case ElementKind::UavRange: return "writable texture or buffer";
    case ElementKind::SamplerRange:
    case ElementKind::StaticSampler: return "sampler";
    default: return "constant buffer";
    }
}

} // namespace rootsig
