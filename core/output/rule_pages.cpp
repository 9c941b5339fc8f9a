#include "core/output/rule_pages.h"

#include "core/base/format.h"
#include "core/base/strings.h"

namespace rootsig {
namespace {

std::string wrapped(std::string_view text) {
    constexpr size_t width = 100;
    std::string lines;
    for (size_t space = 0; text.size() > width && (space = text.rfind(' ', width)) != std::string_view::npos;
         text.remove_prefix(space + 1))
        lines.append(text.substr(0, space)).append("\n");
    return lines.append(text);
}

std::string example(std::string_view heading, std::string_view code) {
    std::string block = formatted("\n{}:\n\n", heading);
    for (size_t begin = 0; begin < code.size(); begin = lineEndAt(code, begin) + 1)
        block += formatted("    {}\n", code.substr(begin, lineEndAt(code, begin) - begin));
    return block;
}

} // namespace

std::string rulePage(const RuleSpec& rule) {
    std::string page = formatted("### {}\n\n{} ({}).\n\n{}\n", rule.id, rule.summary, nameOf(rule.severity),
                                 wrapped(rule.explanation));
    if (rule.failing.empty())
        return page;
    const std::string context = formatted("{}{}", rule.form == ExampleForm::HexBytes ? ", as bytes" : "",
                                          rule.options.empty() ? "" : formatted(", with `{}`", rule.options));
    if (!rule.shader.empty())
        page += example("Shader", rule.shader);
    page += example("Failing" + context, rule.failing);
    if (rule.mended != rule.failing)
        page += example("Mended", rule.mended);
    return rule.mendedShader.empty() ? page : page + example("Mended shader", rule.mendedShader);
}

std::string ruleIndex() {
    std::string index;
    for (const RuleGroup& group : ruleGroups()) {
        index += formatted("{}{}\n", index.empty() ? "" : "\n", group.title);
        for (const RuleSpec& rule : group.rules)
            index += formatted("  {:<26} {:<8} {}\n", rule.id, nameOf(rule.severity), rule.summary);
    }
    return index;
}

std::string ruleManual() {
    std::string manual = "# Rules\n\nEvery diagnostic carries one of these ids. A rule about one compiler is an error "
                         "while that compiler is\n"
                         "chosen, and a note otherwise. This page is the output of `rootsig explain --all`.\n";
    for (const RuleGroup& group : ruleGroups()) {
        manual += formatted("\n## {}\n", group.title);
        for (const RuleSpec& rule : group.rules)
            manual += '\n' + rulePage(rule);
    }
    return manual;
}

} // namespace rootsig
