#pragma once

#include "app/cli/invocation.h"
#include "core/base/files.h"

/// Writing results. No result replaces a file that this run has read.
namespace rootsig::cli {

/// Starts to keep track of the files read, and refuses at once an output that is a named input.
Status guardInputs(const Invocation& invocation);
/// For any thread.
void noteFilesRead(const Analysis& analysis);
/// Says so if the file has been read.
Status refuseIfInput(const std::string& output);

/// Reports a failure to write.
Status statusOfWriting(const std::string& path, const Result<void>& written);

/// Leaves a file that would not change untouched.
Status writeIfChanged(const std::string& path, std::string_view bytes, Durability durability = Durability::Cached);

/// To the file as `writeIfChanged` does, or to standard output if the path is empty or "-".
Status emit(std::string_view bytes, const std::string& path = {});

/// Writes a Make rule by which `target` depends on every file read.
Status emitDepfile(const std::string& target, const std::string& path);

/// Rewrites one of the user's own text files, in the encoding that it has.
Status rewrite(const std::string& path, std::string_view text);

} // namespace rootsig::cli
