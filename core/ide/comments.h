#pragma once

#include "core/base/text_edit.h"
#include "core/text/lexer.h"

namespace rootsig {

/// Comments out the lines that the selection touches, or brings them back if all are comments. Lines within a macro
/// get `/* */`, since `//` would run on past their backslash. A macro's first line takes the whole macro with it.
TextEdits toggleComment(const SourcePtr& file, Span selection, Host host);

} // namespace rootsig
