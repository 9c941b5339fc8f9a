#pragma once

#include "core/lsp/request.h"

/// The answers that change text.
namespace rootsig::lsp {

inline constexpr std::string_view fixKind = "quickfix", refactoringKind = "refactor.rewrite",
                                  fixAllKind = "source.fixAll.rootsig";

Json formatting(Request& request);
Json codeActions(Request& request);
/// With the edit that `codeActions` left for later. Throws `Refusal`.
Json resolvedAction(Session& session, Json action);

} // namespace rootsig::lsp
