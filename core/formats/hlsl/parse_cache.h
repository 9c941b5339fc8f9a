#pragma once

#include "core/text/parser.h"

#include <map>
#include <mutex>

namespace rootsig {

/// Signature strings, parsed once for all the files that have them, on any number of threads.
class ParseCache {
public:
    /// As `parse`. Text that draws a diagnostic is parsed each time, since that needs its place.
    ParsedSignature parse(const SignatureText& source, Dialect dialect, Diagnostics& diagnostics);
    /// Not while another thread parses.
    void clear();

private:
    std::mutex mutex_;
    std::map<std::tuple<std::string, Version, Compiler>, ParsedSignature> parsed_;
    size_t keptBytes_ = 0;
};

} // namespace rootsig
