#pragma once

#include "core/ide/shown_problems.h"
#include "core/lsp/session.h"

namespace rootsig::lsp {

/// One about an open document.
struct Request {
    Session& session;
    const Json& params;
    SnapshotPtr snapshot;
    SourcePtr file = snapshot->analysis.input.file;
    Locator locator = Locator(session);
    SnapshotPtr withCallers = {};

    const Snapshot& wholeSnapshot() {
        if (!withCallers)
            withCallers = session.files.withAllCallers(snapshot);
        return *withCallers;
    }
    size_t offset() { return offsetOf(params.at("position"), locator.linesOf(file)); }
    /// All of the document if it names no range.
    Span span() {
        return params.contains("range") ? spanOf(params.at("range"), locator.linesOf(file))
                                        : Span{0, file->content().size()};
    }
    Json rangeOf(Span part) { return locator.rangeOf({file, part}); }
};

Json diagnosticOf(const ShownProblem& shown, const SourcePtr& file, Locator& locator);

} // namespace rootsig::lsp
