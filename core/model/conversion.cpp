#include "core/model/conversion.h"

#include "core/base/format.h"
#include "core/model/describe.h"

namespace rootsig {

Conversion convert(const Signature& signature, Dialect target) {
    Conversion result{signature, {}};
    result.signature.dialect = target;
    const Version from = signature.dialect.version;
    forEachNode(result.signature.elements, [&](Element& element, const ElementPath& path) {
        const auto drop = [&](Field field, uint32_t lost) {
            if (lost != 0)
                result.losses.push_back(
                    {path, formatted("{} loses {}", describeElement(signature, path), describeValue(field, lost))});
            element.set(field, std::nullopt);
        };
        if (target.version < Version::V1_2)
            drop(Field::SamplerFlags, element.get(Field::SamplerFlags));

        const std::optional<Field> field = volatilityFieldOf(element.kind);
        if (!field)
            return;
        const uint32_t promised = effectiveVolatility(element, from);
        const uint32_t allVolatile = impliedVolatility(element.kind, Version::V1_0);
        if (target.version == Version::V1_0) {
            if ((allVolatile & ~promised & volatility::descriptorsVolatile) != 0)
                result.losses.push_back(
                    {path, formatted("{} loses its static descriptors", describeElement(signature, path))});
            drop(*field, promised & ~allVolatile);
        } else if (from == Version::V1_0) {
            element.set(*field, promised);
        }
    });
    return result;
}

} // namespace rootsig
