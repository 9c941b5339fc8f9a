#pragma once

#include <string_view>

namespace rootsig {

/// The order of a course: numbers by their value, so that 2 comes before 10, and letters whatever their case.
bool comesEarlierInCourse(std::string_view first, std::string_view second);

/// What stays of an id when its course is numbered anew: "tables" of "03-tables".
std::string_view withoutLessonNumber(std::string_view id);

} // namespace rootsig
