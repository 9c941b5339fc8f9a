#pragma once

#include "core/analysis/analysis.h"

namespace rootsig {

struct Variable;

struct ExportRequest {
    const Signature& signature;
    /// For the macro or array.
    std::string_view name;
    Remarks remarks = {};
    /// They name the elements that have no remark.
    const std::vector<Variable>* variables = nullptr;
    /// What a picture marks.
    Diagnostics problems = {};
};

struct ExportForm {
    /// As `--to` spells it.
    std::string_view name;
    std::string_view title;
    std::string_view extension;
    bool binary = false;
    Result<std::string> (*write)(const ExportRequest&) = nullptr;
};

/// The container comes first, as the default.
std::span<const ExportForm> exportForms();
const ExportForm* exportFormNamed(std::string_view name);

/// Its own name; for C++, where that may be an expression such as `passes[1]`, an identifier made from it.
std::string exportNameOf(const FoundSignature& found);

enum class UnknownValues : bool { Refused, Allowed };

/// The problems that bear on exporting one signature. Uncertainty about a conditional is an error here.
Diagnostics exportProblems(const Analysis& analysis, const FoundSignature& found,
                           UnknownValues unknowns = UnknownValues::Refused);

} // namespace rootsig
