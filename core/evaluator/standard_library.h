#pragma once

#include <string>
#include <string_view>

namespace rootsig::cpp {

/// What MSVC and the system's headers define for x64, as directives.
std::string systemMacros(bool isC);
/// No missing header defines these, but another configuration of the build may.
inline constexpr const char* configurationMacros = "#undef _DEBUG\n#undef NDEBUG\n";
/// As much of C's, C++'s and Windows' libraries as descriptions are built with. It is C++ with no macros.
std::string_view standardLibrary();

} // namespace rootsig::cpp
