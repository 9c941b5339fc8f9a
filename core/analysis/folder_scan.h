#pragma once

#include "core/analysis/analysis.h"
#include "core/rules/requirements.h"

#include <functional>
#include <set>
#include <unordered_map>

namespace rootsig {

/// The files below a folder that pass the test, sorted. Hidden folders and links to folders are left out.
Result<std::vector<std::string>> filesBelow(const std::string& folder,
                                            const std::function<bool(std::string_view path)>& wanted);

/// What is kept of a signature once its file has been analysed.
struct SignatureSummary {
    std::vector<Declaration> declarations;
    std::string partOf;
    Selection selection;
    Dialect dialect;
    uint64_t dwords = 0;
    bool local = false;
    std::vector<Diagnostic> diagnostics;
    /// Macros that it takes as a piece, or as a local signature.
    std::vector<Place> macrosReinterpreted;

    /// Only where they were asked for.
    std::vector<NeedInWords> needs = {};
    /// If not, `dwords` is the least that it can be.
    bool isCostKnown = true;
    bool hasUnknowns = false;

    /// "3 DWORDs", or "at least 3 DWORDs".
    std::string describeCost() const;
    size_t count(Severity severity) const;
};

struct FileSummary {
    std::string path;
    /// Why it could not be read; empty if it was.
    std::string failure;
    std::vector<SignatureSummary> signatures = {};
    std::vector<Diagnostic> diagnostics = {};
    std::vector<SourcePtr> includes = {};
};

FileSummary summarise(const Analysis& analysis, bool withNeeds = false);

struct ScanTarget {
    std::string path;
    /// Found in a folder, not named by the user.
    bool found = false;
};

/// Both are called from several threads.
struct ScanSteps {
    std::function<Result<Analysis>(const std::string& path, const Options&)> load;
    std::function<FileSummary(Analysis&, const ScanTarget&)> digest;
};

/// Analyses the files on all cores, each with its other branches, and keeps what `digest` makes of them. Drops the
/// verdicts on macros that another of the files shows to be a fragment or a local signature. Includes are read
/// afresh, but for the overlays of the options' cache.
std::vector<FileSummary> scanFiles(std::span<const ScanTarget> targets, Options options, const ScanSteps& steps);

/// Tells places apart by file and position, however each analysis reached the file.
class PlaceKeys {
public:
    using Key = std::pair<const std::string*, Span>;

    Key operator()(const Place& place);

private:
    std::unordered_map<std::string, const std::string*> identities_;
    std::set<std::string> names_;
};

/// The macros that some file takes as a piece of a signature, or as a local one.
class Fragments {
public:
    void learnFrom(const SignatureSummary& signature);
    /// Its problems come only from reading such a macro on its own.
    bool overrule(const SignatureSummary& signature);

private:
    PlaceKeys keyOf_;
    std::set<PlaceKeys::Key> macros_;
};

/// All diagnostics, with those of a shared include only once.
std::vector<Diagnostic> distinctDiagnostics(const std::vector<FileSummary>& files);

} // namespace rootsig
