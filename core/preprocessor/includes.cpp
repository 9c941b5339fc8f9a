#include "core/preprocessor/preprocessor.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/base/strings.h"

namespace rootsig {

Result<const ScannedFile*> Preprocessor::findInclude(const HeaderName& name) {
    // As DXC and MSVC do, look for a name in quotes beside every file of the include stack.
    std::vector<std::string_view> folders;
    for (auto frame = frames_.rbegin(); frame != frames_.rend() && !name.angled; ++frame)
        folders.push_back(folderOf(frame->file->source()->path()));
    folders.insert(folders.end(), environment_.includeFolders.begin(), environment_.includeFolders.end());
    if (name.angled && toPath(name.path).is_absolute())
        folders.emplace_back();
    for (const std::string_view folder : folders) {
        Result<const ScannedFile*> found = cache_.find(folder, name.path);
        if (found && !*found)
            continue;
        // The main file may have unsaved edits, and #pragma once must know it again.
        const std::string& mainPath = main_.source()->path();
        const bool isMain = found && fileNameOf((*found)->source()->path()) == fileNameOf(mainPath) &&
                            canonicalPath((*found)->source()->path()) == canonicalPath(mainPath);
        return isMain ? &main_ : found;
    }
    return nullptr;
}

void Preprocessor::noteFile(const ScannedFile& file) {
    if (noted_.insert(&file).second)
        files_.push_back(&file);
}

bool Preprocessor::hasInclude(const HeaderName& name) {
    const Result<const ScannedFile*> found = findInclude(name);
    // The result depends on it, so a build must too.
    if (found && *found)
        noteFile(**found);
    return !found || *found;
}

void Preprocessor::reportMissing(const Place& place, const std::string& shown, const std::string& why) {
    diagnostics_.add(Rule::MissingInclude, place, formatted("{} {}", shown, why));
    if (!conditionals_.unseenSource)
        conditionals_.unseenSource =
            std::make_shared<Uncertainty>(Uncertainty{place, formatted("{}, which {}", shown, why)});
}

void Preprocessor::append(const ScannedFile& file) {
    if (entered_.contains(&file) || !admit(file.directives().size() - 1, {file.source(), {}}))
        return;
    noteFile(file);
    enter(file);
}

void Preprocessor::include(const Directive& directive) {
    if (includesStopped_)
        return;
    const Place place = directive.place();
    const auto stop = [&](std::string why) {
        includesStopped_ = true;
        diagnostics_.add(Rule::InputLimit, place, std::move(why));
    };
    if (++includeCount_ > limits::includes)
        return stop(formatted("there are more than {} includes", limits::includes));
    const size_t earlierConditions = dependencies_.conditions.size();
    const std::optional<HeaderName> name = headerNameOf(
        directive.operand.kind == PpKind::Identifier ? expandedOperands(directive) : macros_.operandsOf(directive));
    if (!name)
        return reportMissing(place, "this file", "cannot be read: its name is not in quotes or angle brackets");
    if (ignores_ && ignores_(*name, true))
        return;
    Result<const ScannedFile*> found = findInclude(*name);
    if (ignores_ && found && !*found && ignores_(*name, false))
        return;
    std::optional<Uncertainty> uncertainty;
    // The build's include folders may well lead to the same file, so it is worth checking, but not exporting.
    if (found && !*found && name->angled) {
        found = findInclude({name->path});
        uncertainty = {place,
                       formatted("the compiler looks for <{}> only in the include folders, and none of them has it; "
                                 "add its folder",
                                 printable(name->path))};
    }
    if (!found || !*found)
        return reportMissing(place, inQuotes(name->path),
                             found ? "was not found; add its folder to the include folders"
                                   : formatted("cannot be read: {}", found.error()));
    const ScannedFile& file = **found;
    if (onlyOnce_.contains(&file))
        return;
    // What an include guard skips costs nothing, so it does not count.
    const std::vector<Directive>& directives = file.directives();
    const Directive& guard = directives.front();
    const size_t skipped = entered_.contains(&file) && macros_.definitionOf(guard.operand.text) ? guard.guardEnd : 0;
    includedBytes_ += file.source()->content().size() - (directives[skipped].span.begin - guard.span.begin);
    if (frames_.size() > limits::includeDepth)
        return stop(formatted("includes nest deeper than {}; files that include each other need #pragma once",
                              limits::includeDepth));
    if (includedBytes_ > limits::includedBytes)
        return stop(formatted("the includes pass the limit of {} MiB", limits::includedBytes >> 20));
    if (!admit(directives.size() - 1 - skipped, place))
        return;
    noteFile(file);
    // Whatever decided the file's name decides all that is in it.
    ConditionId cause =
        uncertainty ? graph_.add({.uncertainty = std::make_shared<Uncertainty>(std::move(*uncertainty))}) : 0;
    for (const ConditionId id : std::span(dependencies_.conditions).subspan(earlierConditions))
        cause = graph_.both(cause, id);
    enter(file, cause);
}

} // namespace rootsig
