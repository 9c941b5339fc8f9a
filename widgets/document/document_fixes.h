#pragma once

#include "core/fix/fixes.h"
#include "widgets/document/document.h"

namespace rootsig::ui {

/// The fixes for a problem of the document's current signature, best first.
Fixes fixesFor(const Document& document, const Diagnostic& problem);

} // namespace rootsig::ui
