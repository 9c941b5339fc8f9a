#include "core/output/depfile.h"

#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/base/strings.h"

namespace rootsig {
namespace {

std::string escaped(const std::string& path) {
    std::string text;
    for (const char c : fromPath(toPath(path))) {
        // Backslashes count as themselves, except before a blank.
        if (isBlank(c))
            text.append(text.size() - skipBackWhile(text, text.size(), [](char last) { return last == '\\'; }), '\\');
        if (isBlank(c) || c == '#')
            text += '\\';
        text.append(c == '$' ? 2 : 1, c);
    }
    return text;
}

} // namespace

Result<std::string> writeDepfile(const std::string& target, const std::vector<std::string>& inputs) {
    std::string rule = escaped(target) + ':';
    std::string emptyRules;
    const auto breaksLine = [](const std::string& path) { return std::ranges::any_of(path, isLineBreak); };
    if (breaksLine(target) || std::ranges::any_of(inputs, breaksLine))
        return failure("a Make rule cannot name a file with a line break in its name");
    for (const std::string& input : inputs) {
        rule += formatted(" \\\n  {}", escaped(input));
        emptyRules += formatted("{}:\n", escaped(input));
    }
    return formatted("{}\n{}", rule, emptyRules);
}

} // namespace rootsig
