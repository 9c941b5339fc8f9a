#pragma once

#include "core/base/result.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

/// A pack is any file with containers somewhere in it: an archive, a cache, a program, a capture.
namespace rootsig {

/// The bytes last only for the call. Returning false ends the scan.
using ContainerVisitor = std::function<bool(uint64_t offset, std::string_view bytes)>;
/// Told how many bytes of how many are done. Returning false ends the scan.
using ScanProgress = std::function<bool(uint64_t done, uint64_t total)>;

/// Visits every container in order, damaged ones too, holding only one in memory. A damaged one ends where the next
/// begins, whatever its header says. What lies inside an intact signed container is that one's data.
Result<void> scanFile(const std::string& path, const ContainerVisitor& visit, const ScanProgress& progress = {});
void scanBytes(std::string_view bytes, const ContainerVisitor& visit);
bool holdsContainer(std::string_view bytes);

struct PackAddress {
    std::string path;
    uint64_t offset = 0;

    /// "pack.bin(0x1a40)".
    std::string name() const;
};

/// "0x1a40".
std::string offsetName(uint64_t offset);
/// The file and the part of "file(part)". There is no part if a file has this very name.
std::pair<std::string, std::string> splitPartName(const std::string& name);
/// Takes a decimal offset too. Nothing if a file has this very name.
std::optional<PackAddress> parsePackAddress(const std::string& name);
/// The file of such a name.
std::string fileBehind(const std::string& name);

/// The bytes that a scan gives for this offset.
Result<std::string> readContainerAt(const PackAddress& address);
Result<std::string> containerAt(std::string_view bytes, uint64_t offset);

} // namespace rootsig
