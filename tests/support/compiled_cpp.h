#pragma once

#include "tests/support/checks.h"

namespace rootsig::test {

/// Compiles a program against Microsoft's headers and runs it. `functions` and `calls` may hand descriptions to
/// `print`. Returns the container of each in hexadecimal, or else what the compiler said.
QByteArrayList serializedBy(const Folder& folder, const std::string& includes, const std::string& functions,
                            const std::string& calls, const QString& options);

} // namespace rootsig::test
