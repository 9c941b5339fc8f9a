#pragma once

#include "app/cli/invocation.h"
#include "core/analysis/folder_scan.h"

/// Input and messages, as every command does them.
namespace rootsig::cli {

/// To standard error.
void say(std::string_view text);
/// Reports wrong usage, or a file that cannot be read or written.
Status trouble(std::string_view message);
/// Reports why the input cannot give what was asked for.
Status refusal(std::string_view path, std::string_view message);
/// Adds the options that settle a problem to its message. The core names none, since the window has none.
std::vector<Diagnostic> withOptionHints(std::vector<Diagnostic> diagnostics);
/// Prints diagnostics to standard error, and tells whether any is an error.
bool sayProblems(const Diagnostics& diagnostics);

/// "-" is standard input.
Result<Analysis> load(const std::string& path, const Options& options);

/// A file's one signature, or the one that `entry` names, fit to be exported.
struct Chosen {
    Analysis analysis;
    size_t index = 0;

    const FoundSignature& found() const { return analysis.signatures[index]; }
};

struct Leeway {
    /// The entry may be meant for another file, if this one is itself the signature.
    bool mayBeNameless = false;
    bool mayHaveUnknowns = false;
};

/// Says what stands in the way, and gives the status to end with.
tl::expected<Chosen, Status> loadChosen(const std::string& path, const std::string& entry, Options options,
                                        Leeway leeway = {});

/// `loadChosen` for a file that has been loaded.
tl::expected<Chosen, Status> chooseIn(Analysis analysis, const std::string& path, const std::string& entry,
                                      Leeway leeway);

using Target = ScanTarget;

bool isFolder(const std::string& operand);

/// The operands, with each folder replaced by the files below it that pass the test.
Result<std::vector<Target>> expandFolders(const std::vector<std::string>& operands,
                                          const std::function<bool(std::string_view)>& wanted);

/// Analyses the operands on all cores, and keeps what `digest` makes of each.
Result<std::vector<FileSummary>> summariseOperands(const Invocation& invocation,
                                                   const std::function<FileSummary(Analysis&, const Target&)>& digest);

/// Reports the files that could not be read.
Status reportFailures(const std::vector<FileSummary>& files);

} // namespace rootsig::cli
