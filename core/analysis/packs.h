#pragma once

#include "core/analysis/shader_folder.h"
#include "core/binary/pack.h"

namespace rootsig {

/// Analyses each container of a pack on its own, under the name "pack.bin(0x1a40)", so memory does not grow with their
/// number. Gives false, and visits nothing, if the file is no pack: text, one container, or without any.
Result<bool> forEachInPack(const std::string& path, const Options& options, const ShaderFileVisitor& visit,
                           const ScanProgress& progress = {});

/// The same, with the bytes as they are found.
Result<bool> scanIfPack(const std::string& path, const ContainerVisitor& visit, const ScanProgress& progress = {});

/// It holds several containers, or is too large to tell at once. Quick enough to ask before opening a file.
bool mayBePack(const std::string& path);

/// Where a blob lies in its pack; nothing for a whole file or an array.
std::optional<PackAddress> addressOf(const Blob& blob);

/// For saving it out: "pack-0x1a40.cso", "g_main.cso".
std::string fileNameFor(const Blob& blob);

/// The container at an offset of bytes that have been read.
Result<Input> inputAt(const Input& pack, uint64_t offset);

/// It is an address, or a file too large to be anything but a pack.
bool isScanned(const std::string& name);

/// What `analyseFile` reads: a file, or the container at an address. A pack past the limit for a file comes with no
/// content, and is scanned when it is analysed.
Result<Input> readInput(const std::string& name);

} // namespace rootsig
