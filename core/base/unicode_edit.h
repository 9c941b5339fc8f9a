#pragma once

#include "core/base/text_edit.h"

namespace rootsig {

/// Reports and editors give columns and text in Unicode, so they cannot say an edit that has other bytes in or before
/// it.
bool canBeSaidInUnicode(const SourceFile& file, const TextEdit& edit);

} // namespace rootsig
