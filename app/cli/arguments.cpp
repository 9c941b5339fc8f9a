#include "app/cli/arguments.h"

#include "core/base/format.h"

#include <getopt.h>

#include <algorithm>
#include <climits>

namespace rootsig::cli {
namespace {

/// What getopt_long returns for an operand, when its letters start with '-'.
constexpr int operandCode = 1;

std::string spellingOf(const Option& option) {
    return option.name ? formatted("--{}", option.name) : formatted("-{}", option.letter);
}

/// A command's options in the form that getopt_long takes.
class GetoptTable {
public:
    explicit GetoptTable(const Command& command) : options_(optionsOf(command)) {
        for (const Option* each : options_) {
            codes_.push_back(each->letter != 0 ? each->letter : UCHAR_MAX + 1 + static_cast<int>(codes_.size()));
            if (each->letter != 0)
                letters_.append(1, each->letter).append(each->takesValue() ? ":" : "");
            if (each->name)
                names_.push_back(
                    {each->name, each->takesValue() ? required_argument : no_argument, nullptr, codes_.back()});
        }
        names_.emplace_back();
    }

    int next(std::span<char*> arguments) const {
        return getopt_long(static_cast<int>(arguments.size()), arguments.data(), letters_.c_str(), names_.data(),
                           nullptr);
    }

    const Option* find(int code) const {
        const auto found = std::ranges::find(codes_, code);
        return found == codes_.end() ? nullptr : options_[static_cast<size_t>(found - codes_.begin())];
    }

private:
    std::vector<const Option*> options_;
    std::vector<int> codes_;
    /// '-' keeps the operands in place, and ':' leaves the messages to us.
    std::string letters_ = "-:";
    std::vector<option> names_;
};

Result<void> applyOption(const Option& option, const std::string& value, Invocation& invocation) {
    if (const Choices choices = option.choices ? option.choices() : Choices{};
        !choices.empty() && std::ranges::find(choices, value) == choices.end())
        return failure(formatted("{}: {} is not one of {}", spellingOf(option), inQuotes(value), joined(choices, "|")));
    return option.apply(invocation, value).map_error([&](const std::string& problem) {
        return formatted("{} {}: {}", spellingOf(option), option.value, problem);
    });
}

std::string describeMisuse(const GetoptTable& table, std::string_view lastWord) {
    if (const Option* option = table.find(optopt))
        return formatted("{} {}", spellingOf(*option), option->takesValue() ? "needs a value" : "takes no value");
    return formatted("{} is no option of this command",
                     inQuotes(optopt != 0 ? formatted("-{}", static_cast<char>(optopt)) : lastWord));
}

Result<void> checkCombination(const Command& command, const Invocation& invocation) {
    if (command.needsFiles() && invocation.operands.empty())
        return failure("FILE is required");
    if (invocation.inPlace && (invocation.checkOnly || !invocation.output.empty()))
        return failure(formatted("--in-place excludes {}", invocation.checkOnly ? "--check" : "-o"));
    if (!invocation.depfile.empty() && isStandardStream(invocation.output))
        return failure("--depfile needs an output file (-o) as its target");
    return {};
}

} // namespace

Result<Invocation> parseArguments(const Command& command, std::span<char*> arguments) {
    const GetoptTable table(command);
    Invocation invocation;
    std::vector<const Option*> given;
    for (int code = table.next(arguments); code != -1 && !invocation.help; code = table.next(arguments)) {
        if (code == operandCode) {
            invocation.operands.emplace_back(optarg);
            continue;
        }
        const Option* option = table.find(code);
        if (!option)
            return failure(describeMisuse(table, arguments[static_cast<size_t>(optind - 1)]));
        if (option->takesValue() && !option->repeats) {
            if (std::ranges::find(given, option) != given.end())
                return failure(formatted("{} is given twice", spellingOf(*option)));
            given.push_back(option);
        }
        if (const Result<void> applied = applyOption(*option, option->takesValue() ? optarg : "", invocation); !applied)
            return failure(applied.error());
    }
    if (invocation.help)
        return invocation;
    // What follows "--".
    invocation.operands.insert(invocation.operands.end(), arguments.begin() + optind, arguments.end());
    return checkCombination(command, invocation).map([&] { return std::move(invocation); });
}

} // namespace rootsig::cli
