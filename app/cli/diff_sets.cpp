#include "app/cli/diff_sets.h"

#include "app/cli/console.h"
#include "app/cli/output.h"
#include "core/analysis/file_names.h"
#include "core/base/format.h"
#include "core/diff/diff_report.h"
#include "core/diff/set_diff.h"
#include "core/output/export.h"

#include <algorithm>
#include <mutex>
#include <set>

namespace rootsig::cli {
namespace {

struct SignatureSet {
    std::vector<SetMember> members;
    /// Files that could not be read whole, so that signatures of theirs may be missing.
    std::set<std::string> unread;
};

std::vector<Diagnostic> errorsAmong(std::vector<Diagnostic> problems) {
    std::erase_if(problems, [](const Diagnostic& problem) { return problem.severity != Severity::Error; });
    return problems;
}

/// `folder` is empty for a file that was named.
SignatureSet readSet(const std::vector<Target>& targets, const std::string& folder, const Invocation& invocation,
                     const decltype(ScanSteps::load)& read) {
    std::mutex mutex;
    std::map<std::string, std::vector<std::pair<Place, SetMember>>> gathered;
    const auto digest = [&](const Analysis& analysis, const Target& target) {
        std::vector<std::pair<Place, SetMember>> members;
        for (const FoundSignature& found : analysis.signatures) {
            if (invocation.entry.empty() ? !found.partOf.empty() : !found.isNamed(invocation.entry))
                continue;
            SetMember member = memberOf(analysis, found);
            const Diagnostics problems = exportProblems(analysis, found, UnknownValues::Allowed);
            // In another branch, what keeps the text from being read is only a warning.
            member.errors = found.wellFormed ? errorsAmong(problems.all()) : problems.all();
            members.emplace_back(found.declarations.front().place, std::move(member));
        }
        const std::scoped_lock lock(mutex);
        gathered[target.path] = std::move(members);
        return summarise(analysis);
    };
    const std::vector<FileSummary> files = scanFiles(targets, invocation.options, {read, digest});
    reportFailures(files);
    SignatureSet set;
    for (size_t index = 0; index < files.size(); ++index) {
        const std::string& path = targets[index].path;
        const std::string name = folder.empty() ? "" : fromPath(toPath(path).lexically_relative(toPath(folder)));
        Diagnostics obstacles;
        for (Diagnostic& problem : errorsAmong(files[index].diagnostics))
            if (!problem.isMisfit && files[index].signatures.empty())
                obstacles.add(std::move(problem));
        if (sayProblems(obstacles) || !files[index].failure.empty())
            set.unread.insert(name);
        // The scan has dropped the macros that other files show to be mere pieces.
        std::set<std::pair<const SourceFile*, Span>> whole;
        for (const SignatureSummary& signature : files[index].signatures)
            whole.emplace(signature.declarations.front().place.file.get(), signature.declarations.front().place.span);
        for (auto& [place, member] : gathered[path])
            if (whole.contains({place.file.get(), place.span}))
                set.members.emplace_back(std::move(member)).file = name;
    }
    return set;
}

Status report(const Invocation& invocation, SignatureSet before, SignatureSet after) {
    // What cannot be seen on one side has not been added or removed. An unread folder ends in a slash.
    const auto isUnread = [&](const SetMember& member) {
        const auto covers = [&](const std::string& name) {
            return member.file == name || (name.ends_with('/') && member.file.starts_with(name));
        };
        return std::ranges::any_of(before.unread, covers) || std::ranges::any_of(after.unread, covers);
    };
    std::erase_if(before.members, isUnread);
    std::erase_if(after.members, isUnread);
    const std::vector<MemberPair> pairs = diffSets(before.members, after.members);
    const bool isWhole = before.unread.empty() && after.unread.empty();
    if (pairs.empty() && isWhole && !invocation.entry.empty())
        return trouble(formatted("no signature is named {} in any of the files", inQuotes(invocation.entry)));
    Status status = isWhole ? Status::Success : Status::Trouble;
    for (const MemberPair& pair : pairs) {
        if (!pair.isBlocked())
            continue;
        status = Status::Trouble;
        Diagnostics errors;
        for (const SetMember* member : {pair.before, pair.after})
            for (const Diagnostic& error : member->errors)
                errors.add(error);
        sayProblems(errors);
    }
    status = std::max(status, emit(invocation.format == "json" ? setDiffAsJson(pairs, isWhole) : setDiffAsText(pairs),
                                   invocation.output));
    if (std::ranges::any_of(pairs, &MemberPair::differs))
        return std::max(status, Status::InputErrors);
    return status == Status::Success && std::ranges::count(pairs, Change::Unknown, &MemberPair::change) != 0
               ? trouble(onlyUnknownsMayDiffer)
               : status;
}

} // namespace

Status diffFolders(const Invocation& invocation) {
    std::vector<SignatureSet> sets;
    for (const std::string& folder : invocation.operands) {
        const Result<std::vector<Target>> targets = expandFolders({folder}, mayHoldSignatures);
        if (!targets)
            return trouble(targets.error());
        sets.push_back(readSet(*targets, folder, invocation, load));
    }
    return report(invocation, std::move(sets[0]), std::move(sets[1]));
}

Status diffFiles(const Invocation& invocation, const Analysis& before, const Analysis& after) {
    const auto setOf = [&](const Analysis& analysis) {
        return readSet({{analysis.input.file->path()}}, {}, invocation,
                       [&](const std::string&, const Options&) { return Result<Analysis>(analysis); });
    };
    SignatureSet old = setOf(before);
    return report(invocation, std::move(old), setOf(after));
}

} // namespace rootsig::cli
