#include "core/lessons/check_words.h"

#include "core/base/format.h"

#include <algorithm>

namespace rootsig {
namespace {

using Comparison = GoalCondition::Comparison;

constexpr std::pair<std::string_view, Comparison> comparisons[]{
    {"=", Comparison::Is}, {"!=", Comparison::IsNot}, {"<=", Comparison::AtMost}, {">=", Comparison::AtLeast}};

} // namespace

std::vector<std::string_view> splitAt(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    for (size_t begin = 0; begin < text.size();) {
        const size_t end = std::min(text.find_first_of(separators, begin), text.size());
        if (end > begin)
            parts.push_back(text.substr(begin, end - begin));
        begin = end + 1;
    }
    return parts;
}

Result<WrittenCondition> splitCondition(std::string_view word) {
    const std::string_view name = word.substr(0, word.find_first_of("=!<>"));
    const std::string_view rest = word.substr(name.size());
    const auto* comparison =
        std::ranges::find_if(comparisons, [&](const auto& entry) { return rest.starts_with(entry.first); });
    if (comparison == std::end(comparisons) || name.empty())
        return failure(formatted(
            "{} is not a condition; write a name, then =, !=, <= or >=, then a value, with no spaces", inQuotes(word)));
    if (rest == comparison->first)
        return failure(formatted("{} needs a value", inQuotes(word)));
    return WrittenCondition{name, comparison->second, rest.substr(comparison->first.size())};
}

} // namespace rootsig
