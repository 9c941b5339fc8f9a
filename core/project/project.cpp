#include "core/project/project.h"

#include "core/analysis/file_names.h"
#include "core/analysis/packs.h"
#include "core/analysis/project_settings.h"
#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/base/paths.h"
#include "core/binary/container.h"
#include "core/diff/twin_drift.h"
#include "core/preprocessor/include_cache.h"

#include <atomic>
#include <unordered_set>

namespace rootsig {
namespace {

bool isText(std::string_view path) {
    return mayHoldSignatureText(path) || hasSharedHeaderExtension(path);
}

size_t mixed(size_t seed, size_t value) {
    constexpr size_t prime = 1'000'003;
    return seed * prime + value;
}

/// Tells whether files have changed. Each is looked at once, before it is read if it lies in the project.
class Stamps {
public:
    Stamps(const std::vector<std::string>& paths, const Overlays& unsaved) : unsaved_(unsaved) {
        for (const std::string& path : paths) {
            onDisk(path);
            if (isText(path) || fileNameOf(path) == settingsFileName)
                listing_ = mixed(listing_, std::hash<std::string>()(path));
        }
    }

    size_t of(const ProjectFile& file, bool withEdits) {
        size_t stamp = file.mayInclude ? listing_ : 0;
        const auto add = [&](const std::string& path, bool mayBeEdited) {
            stamp = mixed(stamp, onDisk(path));
            if (const SourceFile* text = withEdits && mayBeEdited ? unsavedText(path) : nullptr)
                stamp = mixed(stamp, hashOf(*text));
        };
        add(file.path, isText(file.path));
        for (const std::string& path : file.reads)
            add(path, true);
        return stamp;
    }

    bool readsUnsaved(const ProjectFile& file) {
        return std::ranges::any_of(file.reads, [&](const std::string& path) { return unsavedText(path) != nullptr; });
    }

private:
    size_t onDisk(const std::string& path) {
        const auto [known, isNew] = disk_.try_emplace(path);
        if (isNew) {
            const std::filesystem::path file = toPath(path);
            std::error_code absent;
            known->second =
                mixed(static_cast<size_t>(std::filesystem::file_size(file, absent)),
                      static_cast<size_t>(std::filesystem::last_write_time(file, absent).time_since_epoch().count()));
        }
        return known->second;
    }

    const SourceFile* unsavedText(const std::string& path) {
        const auto [known, isNew] = texts_.try_emplace(path);
        if (const auto open = isNew ? unsaved_.find(canonicalPath(path)) : unsaved_.end(); open != unsaved_.end())
            known->second = open->second.get();
        return known->second;
    }

    size_t hashOf(const SourceFile& text) {
        const auto [known, isNew] = hashes_.try_emplace(&text);
        if (isNew)
            known->second = std::hash<std::string_view>()(text.content());
        return known->second;
    }

    const Overlays& unsaved_;
    size_t listing_ = 0;
    std::unordered_map<std::string, size_t> disk_;
    std::unordered_map<std::string, const SourceFile*> texts_;
    std::map<const SourceFile*, size_t> hashes_;
};

class Scanner {
public:
    Scanner(std::vector<std::string> paths, bool isPack, const Overlays& unsaved, const ProjectProgress& progress)
        : paths_(std::move(paths)), isPack_(isPack), unsaved_(unsaved), stamps_(paths_, unsaved), progress_(progress) {}

    /// Each file is taken from the first of `known` that has it unchanged, or else read.
    ProjectFiles refresh(std::initializer_list<const ProjectFiles*> known, bool withEdits) {
        ProjectFiles files(paths_.size());
        std::vector<ProjectFile> fresh;
        for (size_t index = 0; index < paths_.size(); ++index) {
            for (const ProjectFiles* list : known)
                files[index] = files[index] ? files[index] : findUnchanged(*list, paths_[index], withEdits);
            if (!files[index])
                fresh.push_back({paths_[index]});
        }
        read(fresh, withEdits);
        auto next = fresh.begin();
        for (auto& file : files) {
            if (file)
                continue;
            next->stamp = stamps_.of(*next, withEdits);
            file = std::make_shared<const ProjectFile>(std::move(*next++));
        }
        return files;
    }

    std::optional<Breakage> breakageOf(const Project& project) {
        std::optional<Breakage> breakage;
        for (size_t index = 0; index < project.saved.size(); ++index) {
            const ProjectFile& saved = *project.saved[index];
            if (stamps_.readsUnsaved(saved))
                (breakage ? *breakage : breakage.emplace()).add(saved.summary(), project.edited[index]->summary());
        }
        if (breakage)
            std::ranges::stable_partition(breakage->shaders, &BrokenShader::isCertain);
        return breakage;
    }

    bool isCancelled() const { return isCancelled_; }

private:
    ProjectFiles::value_type findUnchanged(const ProjectFiles& files, const std::string& path, bool withEdits) {
        const auto found = std::ranges::lower_bound(files, path, {}, &ProjectFile::path);
        return found != files.end() && (*found)->path == path && (*found)->stamp == stamps_.of(**found, withEdits)
                   ? *found
                   : nullptr;
    }

    bool goesOn(uint64_t done, uint64_t total) {
        if (!isCancelled_ && progress_ && !progress_(done, total))
            isCancelled_ = true;
        return !isCancelled_;
    }

    void read(std::vector<ProjectFile>& files, bool withEdits) {
        done_ = 0;
        total_ = files.size();
        std::vector<ProjectFile*> texts;
        std::vector<ProjectFile*> others;
        for (ProjectFile& file : files)
            (!isPack_ && isText(file.path) ? texts : others).push_back(&file);
        readTexts(texts, withEdits);
        Options options;
        options.settings = std::make_shared<SettingsFinder>();
        forEachInParallel(others.size(), [&](size_t index) {
            if (goesOn(isPack_ ? 0 : ++done_, total_))
                readOther(*others[index], options);
        });
    }

    void readTexts(const std::vector<ProjectFile*>& files, bool withEdits) {
        std::vector<ScanTarget> targets;
        targets.reserve(files.size());
        for (const ProjectFile* file : files)
            targets.push_back({file->path, true});
        Options options;
        if (withEdits)
            options.includes = std::make_shared<IncludeCache>(unsaved_);
        const auto load = [&](const std::string& path, Options own) -> Result<Analysis> {
            if (!goesOn(++done_, total_))
                return failure("cancelled");
            if (isCompiledOnItsOwn(path))
                own.sourceReading = SourceReading::Always;
            return analyseOpenOrSaved(path, own);
        };
        const auto digest = [&](Analysis& analysis, const ScanTarget& target) {
            addTwinDrift(analysis);
            ProjectFileReader(*files[static_cast<size_t>(&target - targets.data())]).add(analysis);
            return FileSummary();
        };
        const std::vector<FileSummary> outcomes = scanFiles(targets, options, {load, digest});
        for (size_t index = 0; index < files.size(); ++index)
            files[index]->failure = outcomes[index].failure;
    }

    /// A folder of assets may hold gigabytes, so of most files only the start is looked at.
    void readOther(ProjectFile& file, const Options& options) {
        const Result<std::string> start = readStart(file.path, containerMagic.size());
        if (!start) {
            file.failure = start.error();
            return;
        }
        const bool isBlob = *start == containerMagic || hasExtension(file.path, {"rts0"});
        if (!isPack_ && !isBlob &&
            !hasExtension(file.path, {"bin", "blob", "cache", "dat", "dll", "exe", "pack", "pak"}))
            return;
        ProjectFileReader reader(file);
        const auto add = [&](const Result<Analysis>& analysis) {
            if (analysis)
                reader.add(*analysis);
            else
                file.failure = analysis.error();
            return !isCancelled_;
        };
        const Result<bool> wasPack = forEachInPack(file.path, options, add, [&](uint64_t done, uint64_t total) {
            return isPack_ ? goesOn(done, total) : goesOn(done_, total_);
        });
        if (!wasPack && isPack_)
            file.failure = wasPack.error();
        else if (isBlob && !wasPack.value_or(false))
            add(analyseFile(file.path, options));
    }

    std::vector<std::string> paths_;
    bool isPack_;
    const Overlays& unsaved_;
    Stamps stamps_;
    const ProjectProgress& progress_;
    std::atomic<uint64_t> done_ = 0;
    uint64_t total_ = 0;
    std::atomic<bool> isCancelled_ = false;
};

} // namespace

std::vector<std::string> Project::filesToWatch(size_t most) const {
    std::vector<std::string> paths;
    std::unordered_set<std::string_view> seen;
    const auto add = [&](const std::string& path) {
        if (paths.size() < most && seen.insert(path).second)
            paths.push_back(path);
    };
    const auto holdsAnything = [](const ProjectFile& file) {
        return !file.signatures.empty() || !file.shaders.empty();
    };
    for (const auto& file : edited)
        if (holdsAnything(*file))
            std::ranges::for_each(file->reads, add);
    for (const auto& file : edited)
        if (holdsAnything(*file))
            add(file->path);
    for (const auto& file : edited)
        if (file->mayInclude || hasCompiledShaderExtension(file->path))
            add(file->path);
    return paths;
}

Result<ProjectPtr> scanProject(const std::string& root, const ProjectPtr& earlier,
                               const std::vector<SourcePtr>& unsaved, const ProjectProgress& progress) {
    Project project{canonicalPath(root)};
    const bool isPack = isRegularFile(project.root);
    Result<std::vector<std::string>> paths =
        isPack ? std::vector{project.root}
               : filesBelow(project.root, [&](std::string_view) { return !progress || progress(0, 0); });
    if (!paths)
        return failure(paths.error());
    Overlays overlays;
    for (const SourcePtr& file : unsaved)
        overlays[canonicalPath(file->path())] = file;
    Scanner scanner(std::move(*paths), isPack, overlays, progress);
    const Project none;
    const Project& before = earlier ? *earlier : none;
    project.saved = scanner.refresh({&before.saved}, false);
    project.edited = overlays.empty() ? project.saved : scanner.refresh({&project.saved, &before.edited}, true);
    if (scanner.isCancelled() || (progress && !progress(0, 0)))
        return failure("cancelled");
    if (earlier && project.saved == before.saved && project.edited == before.edited)
        return earlier;
    project.rows = rowsOf(project.edited, isPack ? std::string(folderOf(project.root)) : pathIn(project.root, ""));
    if (!overlays.empty())
        project.breakage = scanner.breakageOf(project);
    return std::make_shared<const Project>(std::move(project));
}

} // namespace rootsig
