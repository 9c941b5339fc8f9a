#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/output.h"
#include "app/cli/shader_operands.h"
#include "core/base/format.h"
#include "core/explain/tool_message.h"
#include "core/output/rule_pages.h"

namespace rootsig::cli {

namespace {

/// What the files hold of the things that the message speaks of, a line each.
Result<std::string> findCulprits(const ToolMessage& message, const std::vector<std::string>& files,
                                 const Invocation& invocation) {
    Options options = invocation.options;
    options.sourceReading = SourceReading::ToCheck;
    Result<LoadedShaders> loaded = loadShaders(invocation.shaders, options);
    if (!loaded)
        return failure(loaded.error());
    if (!loaded->shaders.empty())
        options.shaders = {{std::move(loaded->shaders), invocation.entry}};
    std::string lines;
    for (const std::string& file : files) {
        const Result<Analysis> analysis = load(file, options);
        if (!analysis)
            return failure(formatted("{}: {}", file, analysis.error()));
        for (const FoundSignature& found : analysis->signatures)
            if (invocation.entry.empty() || found.isNamed(invocation.entry))
                for (const Culprit& culprit : culpritsOf(message, found))
                    lines += formatted("{}: {}\n", describe(culprit.place), culprit.sentence);
    }
    return lines.empty() && !files.empty() ? "Nothing in these files shows it.\n" : lines;
}

} // namespace

Status runExplain(const Invocation& invocation) {
    if (invocation.all)
        return emit(ruleManual(), invocation.output);
    if (invocation.operands.empty())
        return emit(ruleIndex(), invocation.output);
    std::vector<std::string> pages;
    if (const std::optional<ToolMessage> message = readToolMessage(invocation.operands.front())) {
        const Result<std::string> culprits =
            findCulprits(*message, {invocation.operands.begin() + 1, invocation.operands.end()}, invocation);
        if (!culprits)
            return trouble(culprits.error());
        std::vector<std::string> ids;
        for (const Rule rule : message->rules) {
            ids.emplace_back(specOf(rule).id);
            pages.push_back(rulePage(specOf(rule)));
        }
        return emit(formatted("{} means {}.\n{}\n{}", message->title.empty() ? "This message" : message->title,
                              listed(ids, "or"), *culprits, joined(pages, "\n")),
                    invocation.output);
    }
    for (const std::string& id : invocation.operands) {
        const Result<Rule> rule = findRule(id);
        if (!rule)
            return trouble(rule.error());
        pages.push_back(rulePage(specOf(*rule)));
    }
    return emit(joined(pages, "\n"), invocation.output);
}

} // namespace rootsig::cli
