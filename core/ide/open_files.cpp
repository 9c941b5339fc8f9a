#include "core/ide/open_files.h"

#include "core/analysis/input.h"
#include "core/analysis/project_settings.h"
#include "core/base/files.h"
#include "core/base/paths.h"
#include "core/base/strings.h"
#include "core/formats/hlsl/parse_cache.h"
#include "core/ide/project_snapshot.h"
#include "core/preprocessor/include_cache.h"

namespace rootsig {
namespace {

/// Code without braces would pass for signature text, and be all errors.
InputKind kindOf(const SourceFile& file, InputKind language) {
    if (language == InputKind::Text || extensionOf(file.path()) == "rootsig")
        return InputKind::Text;
    const Input input{nullptr, textKindOf(file.path(), file.content())};
    return input.isSource() ? input.kind : language;
}

/// Where the file that a directive names in vain may turn up.
void addPlacesToLook(const Place& include, const Analysis& analysis, std::vector<std::string>& paths) {
    const std::string_view line = include.span.of(include.file->content());
    const size_t open = line.find_first_of("\"<");
    if (open == std::string_view::npos)
        return;
    std::string name(line.substr(open + 1, line.find_first_of("\">", open + 1) - open - 1));
    std::ranges::replace(name, '\\', '/');
    const auto addIn = [&](std::string_view folder) {
        const std::string path = pathIn(folder, name);
        // It may come in another letter case, which only its folder shows.
        paths.insert(paths.end(), {path, std::string(folderOf(path))});
    };
    for (const SourcePtr& includer : {include.file, analysis.input.file})
        addIn(folderOf(includer->path()));
    std::ranges::for_each(analysis.options.environment.includeFolders, addIn);
}

std::vector<std::string> dependenciesOf(const Analysis& analysis) {
    std::vector<std::string> paths;
    std::ranges::transform(analysis.includes, std::back_inserter(paths), &SourceFile::path);
    for (std::string_view folder = folderOf(analysis.input.file->path()); !folder.empty();
         folder = folderOf(folder.substr(0, folder.size() - 1)))
        paths.push_back(pathIn(folder, settingsFileName));
    for (const Diagnostic& problem : analysis.diagnostics)
        if (problem.rule == Rule::MissingInclude)
            addPlacesToLook(problem.place, analysis, paths);
    return paths;
}

} // namespace

bool OpenFiles::File::reads(const File& other) const {
    return std::ranges::any_of(dependencies, [&](const auto& each) { return each.second.identity == other.identity; });
}

OpenFiles::Stamp OpenFiles::stampOf(const std::string& path) {
    // A file that is not there gets a stamp of its own.
    std::error_code error;
    const std::filesystem::path file = toPath(path);
    return {std::filesystem::last_write_time(file, error), std::filesystem::file_size(file, error)};
}

void OpenFiles::invalidate(File& file) {
    file.snapshot.reset();
    file.revision = ++revision_;
}

void OpenFiles::invalidateReadersOf(const File& file) {
    outdated_.insert(file.text->path());
    for (auto& [path, other] : files_)
        if (other.reads(file))
            invalidate(other);
}

void OpenFiles::setOptions(Options options) {
    options_ = std::move(options);
    forgetDisk();
}

void OpenFiles::setText(const std::string& path, std::string text, InputKind language) {
    auto known = files_.find(path);
    if (known == files_.end())
        known = files_.emplace(path, File{canonicalPath(path)}).first;
    File& file = known->second;
    file.text = makeSource(path, std::move(text));
    file.language = language;
    invalidateReadersOf(file);
    invalidate(file);
}

void OpenFiles::close(const std::string& path) {
    if (const auto closed = files_.extract(path))
        invalidateReadersOf(closed.mapped());
}

void OpenFiles::checkDisk() {
    const auto hasChanged = [](const auto& each) { return each.second.stamp != stampOf(each.first); };
    for (auto& [path, file] : files_) {
        if (std::ranges::none_of(file.dependencies, hasChanged))
            continue;
        includes_.reset();
        file.dependencies.clear();
        invalidate(file);
    }
}

void OpenFiles::forgetDisk() {
    includes_.reset();
    for (auto& [path, file] : files_) {
        file.dependencies.clear();
        invalidate(file);
    }
}

std::optional<std::string> OpenFiles::openPathOf(const std::string& path) const {
    if (files_.contains(path))
        return path;
    const std::string identity = canonicalPath(path);
    for (const auto& [open, file] : files_)
        if (file.identity == identity)
            return open;
    return std::nullopt;
}

void OpenFiles::renewCaches() {
    Overlays overlays;
    for (const auto& [path, file] : files_)
        overlays[file.identity] = file.text;
    includes_ = std::make_shared<IncludeCache>(std::move(overlays));
    settings_ = std::make_shared<SettingsFinder>();
    cachedSince_ = Time::clock::now();
    outdated_.clear();
}

Options OpenFiles::cachedOptions() const {
    Options options = options_;
    options.includes = includes_;
    options.settings = settings_;
    return options;
}

void OpenFiles::noteDependencies(File& file) {
    std::map<std::string, Dependency> earlier = std::exchange(file.dependencies, {});
    for (std::string& path : dependenciesOf(file.snapshot->analysis)) {
        if (file.dependencies.insert(earlier.extract(path)).inserted || file.dependencies.contains(path))
            continue;
        const Stamp stamp = stampOf(path);
        const bool isNewerThanCache = stamp.first > cachedSince_ && stamp.first <= Time::clock::now();
        Dependency dependency{canonicalPath(path), isNewerThanCache ? std::nullopt : std::optional(stamp)};
        file.dependencies.emplace(std::move(path), std::move(dependency));
    }
}

SnapshotPtr OpenFiles::snapshotOf(const std::string& path) {
    File& file = files_.at(path);
    // The cache may hold old text of this file alone, unless something that the file reads leads back to it.
    const auto isCacheOutdated = [&] { return outdated_.size() > (file.reads(file) ? 0 : outdated_.count(path)); };
    while (!file.snapshot) {
        if (!includes_ || isCacheOutdated())
            renewCaches();
        // Each keystroke in a signature would add to it.
        includes_->shared<ParseCache>().clear();
        file.snapshot = snapshotInProject({file.text, kindOf(*file.text, file.language)}, cachedOptions(),
                                          CallersOf::OwnSignatures);
        noteDependencies(file);
        if (isCacheOutdated())
            file.snapshot.reset();
    }
    return file.snapshot;
}

SnapshotPtr OpenFiles::withAllCallers(SnapshotPtr snapshot) {
    if (!lacksCallers(*snapshot))
        return snapshot;
    // Nothing has watched their files.
    renewCaches();
    return snapshotInProject(snapshot->analysis.input, cachedOptions(), CallersOf::AllSignatures);
}

std::vector<SnapshotPtr> OpenFiles::snapshotsBeside(const Snapshot& snapshot) {
    std::vector<SnapshotPtr> snapshots;
    for (const auto& [path, file] : files_)
        if (path != snapshot.analysis.input.file->path())
            snapshots.push_back(snapshotOf(path));
    std::set<std::string> closed;
    for (const std::array<SignatureAddress, 2>& pair : snapshot.analysis.options.twins)
        if (std::ranges::any_of(snapshot.analysis.filesRead(), [&](const std::string& read) {
                return isSameFile(read, pair[0].path) || isSameFile(read, pair[1].path);
            }))
            for (const SignatureAddress& twin : pair)
                if (!openPathOf(twin.path))
                    closed.insert(twin.path);
    if (closed.empty())
        return snapshots;
    renewCaches();
    for (const std::string& path : closed)
        if (Result<Input> input =
                readFile(path).and_then([&](std::string bytes) { return makeInput(path, std::move(bytes)); }))
            snapshots.push_back(snapshotInProject(*input, cachedOptions(), CallersOf::OwnSignatures));
    return snapshots;
}

} // namespace rootsig
