#pragma once

#include "core/analysis/folder_scan.h"

/// What unsaved edits to shared files do to the shaders of a folder.
namespace rootsig {

struct BrokenShader {
    /// Its entry point and its title.
    RelatedPlace shader;
    Selection selection;
    /// Those that it does not have with the saved files.
    std::vector<Diagnostic> misfits = {};

    /// The compiler is known to keep what does not fit.
    bool isCertain() const;
};

struct Breakage {
    std::vector<BrokenShader> shaders;
    /// The edits give a signature errors of its own, which may hide misfits.
    bool addsErrors = false;

    /// Takes a file that includes an edited one or is paired with it, as it is without the edits and with them.
    void add(const FileSummary& before, const FileSummary& after);
};

/// "Unsaved edits break 2 shaders."
std::string describe(const Breakage& breakage);

} // namespace rootsig
