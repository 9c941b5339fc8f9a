#include "widgets/document/document_fixes.h"

namespace rootsig::ui {

Fixes fixesFor(const Document& document, const Diagnostic& problem) {
    return rootsig::fixesFor(*document.signature(), problem);
}

} // namespace rootsig::ui
