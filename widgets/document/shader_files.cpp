#include "widgets/document/shader_files.h"

#include "core/analysis/packs.h"
#include "core/base/files.h"
#include "core/base/folders.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/output/inspect.h"
#include "widgets/common/qt_text.h"
#include "widgets/document/workspace.h"

#include <QDateTime>
#include <QDirIterator>

namespace rootsig::ui {
namespace {

size_t stampOnDisk(const QFileInfo& file) {
    return qHashMulti(0, file.filePath(), file.size(), file.lastModified().toMSecsSinceEpoch());
}

size_t sourceStampOf(const QSet<QString>& sources, const SourceContext& context) {
    size_t stamp = stampOf(context, sources);
    for (const QString& path : sources)
        stamp += stampOnDisk(QFileInfo(path));
    return stamp;
}

/// Fills in the stamp and what to watch, without opening any file.
ShaderFiles survey(const QString& path) {
    // The system allows a user only so many watches.
    constexpr qsizetype mostWatched = 2048;
    ShaderFiles files;
    const auto note = [&](const QFileInfo& file) {
        if (!file.isDir())
            files.stamp += stampOnDisk(file);
        if (files.watched.size() < mostWatched)
            files.watched << file.filePath();
    };
    note(QFileInfo(qt(fileBehind(path.toStdString()))));
    for (QDirIterator below(path, QDir::AllEntries | QDir::NoDotAndDotDot, QDirIterator::Subdirectories);
         below.hasNext();)
        note(below.nextFileInfo());
    return files;
}

void noteSources(ShaderFiles& files, const Analysis& analysis) {
    const auto note = [&](const std::string& path) { files.sources << qt(canonicalPath(path)); };
    // The source beside a blob says whether that is stale.
    for (const ShaderPtr& shader : analysis.shaders())
        for (const ShaderPtr& source : shader->source)
            note(source->entryPlace.file->path());
    if (analysis.entryPoints.empty())
        return;
    std::ranges::for_each(analysis.filesRead(), note);
    for (const Diagnostic& problem : analysis.diagnostics) {
        const std::string& path = problem.place.file->path();
        if (problem.rule == Rule::MissingInclude)
            note(std::string(folderOf(path)));
        if ((problem.rule == Rule::MissingInclude || problem.severity == Severity::Error) && files.problem.empty())
            files.problem = formatted("in {}, {}", fileNameOf(path), problem.message);
    }
}

void include(ShaderFiles& files, const Analysis& analysis) {
    noteSources(files, analysis);
    std::ranges::move(analysis.shaders(), std::back_inserter(files.shaders));
    for (const Blob& blob : analysis.blobs)
        if (const std::vector<Diagnostic> damage = damageOf(analysis, blob); !damage.empty() && files.problem.empty())
            files.problem = formatted("in {}, {}", fileNameOf(blob.bytes->path()), damage.front().message);
}

} // namespace

ScanProgress byteProgress(const Progress& progress) {
    return [progress](uint64_t done, uint64_t total) {
        return !progress || progress(static_cast<int>(done >> 20), static_cast<int>(total >> 20));
    };
}

SourceContext sourceContextOf(const Workspace& workspace) {
    SourceContext context;
    if (workspace.active())
        context.environment = workspace.active()->options().environment;
    for (const Document* document : workspace.documents())
        if (document->isModified() && !document->path().isEmpty())
            context.unsaved.push_back(document->snapshot()->analysis.input.file);
    return context;
}

size_t stampOf(const SourceContext& context, const QSet<QString>& sources) {
    if (sources.isEmpty())
        return 0;
    const auto& [defines, undefines, includeFolders, profile] = context.environment;
    size_t stamp = qHashMulti(0, qt(defines), qt(undefines), qt(includeFolders), qt(profile));
    for (const SourcePtr& file : context.unsaved)
        if (sources.contains(qt(canonicalPath(file->path()))))
            stamp += std::hash<std::string_view>()(file->content());
    return stamp;
}

void visitShaderFiles(const QString& path, const SourceContext& context, const Progress& progress,
                      const std::function<void(const Result<Analysis>&)>& visit) {
    Options options = withOpenFiles({}, context.unsaved);
    options.environment = context.environment;
    if (!QFileInfo(path).isDir()) {
        const auto visitOne = [&](const Result<Analysis>& container) {
            visit(container);
            return true;
        };
        if (const Result<bool> isPack = forEachInPack(path.toStdString(), options, visitOne, byteProgress(progress));
            !isPack)
            visit(failure(isPack.error()));
        else if (!*isPack)
            visit(readShaderFile(path.toStdString(), options).and_then(requireShaders));
        return;
    }
    const auto goesOn = [&](int done, int total) { return !progress || progress(done, total); };
    int total = 0;
    // The walk that reads them says what goes wrong.
    static_cast<void>(forEachFileBelow(path.toStdString(), [&](const std::string&) {
        ++total;
        return goesOn(0, 0);
    }));
    int done = 0;
    const Result<void> walked = forEachShaderFile(path.toStdString(), options, [&](const Result<Analysis>& file) {
        visit(file);
        return goesOn(++done, total);
    });
    if (!walked)
        visit(failure(walked.error()));
}

ShaderFilesPtr readShaderFiles(const QString& path, const ShaderFilesPtr& known, const SourceContext& context,
                               const Progress& progress) {
    ShaderFiles files = survey(path);
    // Taken before reading, so that no change falls between the two.
    const size_t sourceStamp = known ? sourceStampOf(known->sources, context) : 0;
    if (known && known->stamp == files.stamp && known->watched == files.watched && known->sourceStamp == sourceStamp)
        return known;
    visitShaderFiles(path, context, progress, [&](const Result<Analysis>& file) {
        if (file)
            include(files, *file);
        else if (files.problem.empty())
            files.problem = file.error();
    });
    if (files.shaders.empty() && files.problem.empty())
        files.problem = "there is no compiled shader here, and no entry point";
    // An edit that hides the entry points may be undone.
    if (known && files.shaders.empty())
        files.sources += known->sources;
    files.sourceStamp = known && known->sources == files.sources ? sourceStamp : sourceStampOf(files.sources, context);
    return std::make_shared<const ShaderFiles>(std::move(files));
}

ShaderFilesPtr shaderFilesOf(const QString& path, const Analysis& analysis) {
    ShaderFiles files = survey(path);
    include(files, analysis);
    files.sourceStamp = sourceStampOf(files.sources, {});
    return std::make_shared<const ShaderFiles>(std::move(files));
}

} // namespace rootsig::ui
