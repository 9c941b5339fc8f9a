#include "core/model/dialect.h"

#include "core/base/strings.h"

namespace rootsig {
namespace {

template <typename Value, size_t Count>
std::optional<Value> named(const Value (&values)[Count], std::string_view name) {
    for (const Value value : values)
        if (equalsIgnoringCase(nameOf(value), name))
            return value;
    return std::nullopt;
}

} // namespace

DialectChoice DialectChoice::overriding(const DialectChoice& weaker) const {
    return {version ? version : weaker.version, compiler ? compiler : weaker.compiler};
}

Dialect DialectChoice::resolved() const {
    const Version chosen = version.value_or(Dialect{}.version);
    return {chosen, compiler.value_or(defaultCompiler(chosen))};
}

Compiler defaultCompiler(Version version) {
    return version == Version::V1_2 ? Compiler::Clang : Compiler::Dxc;
}

std::optional<Version> versionFromNumber(uint32_t number) {
    if (number < 1 || number > std::size(allVersions))
        return std::nullopt;
    return allVersions[number - 1];
}

std::string_view nameOf(Version version) {
    constexpr std::string_view names[]{"1.0", "1.1", "1.2"};
    return names[static_cast<size_t>(version) - 1];
}

std::string_view nameOf(Compiler compiler) {
    return compiler == Compiler::Dxc ? "dxc" : "clang";
}

std::string_view titleOf(Compiler compiler) {
    return compiler == Compiler::Dxc ? "DXC" : "clang";
}

std::optional<Version> versionNamed(std::string_view name) {
    return named(allVersions, name);
}

std::optional<Compiler> compilerNamed(std::string_view name) {
    return named(allCompilers, name);
}

} // namespace rootsig
