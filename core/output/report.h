#pragma once

#include "core/analysis/folder_scan.h"

namespace rootsig {

/// `file:line:column: error: message [rule-id]`, then the source line and a caret.
std::string reportAsText(std::span<const Diagnostic> diagnostics);
std::string reportAsJson(std::span<const Diagnostic> diagnostics);
/// SARIF 2.1.0.
std::string reportAsSarif(std::span<const Diagnostic> diagnostics);

/// One line for each signature.
std::string listAsText(std::span<const FileSummary> files);
std::string listAsJson(std::span<const FileSummary> files);

} // namespace rootsig
