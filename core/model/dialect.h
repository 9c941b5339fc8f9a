#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace rootsig {

/// Numbered as RTS0 and metadata store them.
enum class Version : uint8_t { V1_0 = 1, V1_1 = 2, V1_2 = 3 };
enum class Compiler : uint8_t { Dxc, Clang };

inline constexpr Version allVersions[]{Version::V1_0, Version::V1_1, Version::V1_2};
inline constexpr Compiler allCompilers[]{Compiler::Dxc, Compiler::Clang};

/// What signature text cannot say about itself, yet decides its verdict and its bytes.
struct Dialect {
    Version version = Version::V1_1;
    Compiler compiler = Compiler::Dxc;

    bool operator==(const Dialect&) const = default;
};

/// A dialect as far as a comment or the command line has chosen it.
struct DialectChoice {
    std::optional<Version> version;
    std::optional<Compiler> compiler;

    DialectChoice overriding(const DialectChoice& weaker) const;
    Dialect resolved() const;
    bool operator==(const DialectChoice&) const = default;
};

Compiler defaultCompiler(Version version);
std::optional<Version> versionFromNumber(uint32_t number);

std::string_view nameOf(Version version);
/// As options and comments spell it.
std::string_view nameOf(Compiler compiler);
/// As sentences spell it.
std::string_view titleOf(Compiler compiler);
std::optional<Version> versionNamed(std::string_view name);
std::optional<Compiler> compilerNamed(std::string_view name);

} // namespace rootsig
