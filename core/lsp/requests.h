#pragma once

#include "core/lsp/session.h"

/// The answers about a document, which put what `core/ide` says into the protocol's words.
namespace rootsig::lsp {

Json capabilitiesFor(const Abilities& abilities);

Json diagnosticsOf(const Session& session, const Snapshot& snapshot);

/// The result of a request; null if its document is not open. Throws `Refusal`.
Json answer(Session& session, std::string_view method, const Json& params);

} // namespace rootsig::lsp
