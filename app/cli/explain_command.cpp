#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/output.h"
#include "core/base/format.h"
#include "core/output/rule_pages.h"

namespace rootsig::cli {

Status runExplain(const Invocation& invocation) {
    if (invocation.all)
        return emit(ruleManual());
    if (invocation.operands.empty())
        return emit(ruleIndex());
    std::vector<std::string> pages;
    for (const std::string& id : invocation.operands) {
        const Result<Rule> rule = findRule(id);
        if (!rule)
            return trouble(rule.error());
        pages.push_back(rulePage(specOf(*rule)));
    }
    return emit(joined(pages, "\n"));
}

} // namespace rootsig::cli
