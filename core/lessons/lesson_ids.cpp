#include "core/lessons/lesson_ids.h"

#include "core/base/strings.h"

namespace rootsig {
namespace {

/// Lower case, with all numbers padded to one length.
std::string sortKeyOf(std::string_view id) {
    constexpr size_t digits = 20;
    std::string key;
    for (size_t at = 0; at < id.size(); ++at) {
        if (isDigit(id[at]) && (at == 0 || !isDigit(id[at - 1])))
            key.append(digits - std::min(digits, skipWhile(id, at, isDigit) - at), '0');
        key += toLower(id[at]);
    }
    return key;
}

} // namespace

bool comesEarlierInCourse(std::string_view first, std::string_view second) {
    return std::pair(sortKeyOf(first), first) < std::pair(sortKeyOf(second), second);
}

std::string_view withoutLessonNumber(std::string_view id) {
    return id.substr(std::min(id.find_first_not_of("0123456789-_. "), id.size()));
}

} // namespace rootsig
