#include "widgets/shaders/shader_loader.h"

#include "widgets/common/qt_text.h"
#include "widgets/document/shader_files.h"

#include <QDir>
#include <QGuiApplication>

namespace rootsig::ui {
namespace {

/// The shader that the document's signature was read from; with no signature, all those of the file.
Attachments ownShadersOf(const Origin& origin) {
    const Analysis& analysis = *origin.analysis;
    Attachment own{.path = origin.path, .isOrigin = true};
    if (origin.signature < analysis.signatures.size()) {
        const FoundSignature& found = analysis.signatures[origin.signature];
        if (!analysis.blobOf(found))
            return {};
        own.array = qt(analysis.blobOf(found)->name);
        own.subobject = qt(found.subobjectName());
    }
    own.files = shaderFilesOf(origin.path, analysis);
    return own.shaders().empty() ? Attachments{} : Attachments{own};
}

} // namespace

ShaderLoader::ShaderLoader(Workspace& workspace, BackgroundJob& job, QObject* parent)
    : QObject(parent), workspace_(workspace), job_(job) {
    connect(&watcher_, &PathWatcher::settled, this, &ShaderLoader::readWhenIdle);
    connect(&workspace, &Workspace::added, this, &ShaderLoader::adopt);
    connect(&workspace, &Workspace::aboutToRemove, this, &ShaderLoader::watch);
    connect(&workspace, &Workspace::changed, this, &ShaderLoader::followSources);
    // Not every file of a huge folder is watched, and network drives may report nothing.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive && !job_.isRunning())
            read();
    });
}

void ShaderLoader::adopt(Document* document) {
    // The title changes when the document gets a file, or another one.
    connect(document, &Document::titleChanged, this, [document, path = document->path()]() mutable {
        if (std::exchange(path, document->path()) != document->path())
            rememberAttachments(path, document->attachments());
    });
    connect(document, &Document::changed, this, &ShaderLoader::followSources);
    Attachments attachments = document->attachments();
    if (document->origin())
        attachments = ownShadersOf(*document->origin());
    else if (!document->path().isEmpty())
        attachments = rememberedAttachments(document->path());
    if (attachments.empty())
        return;
    const bool isRead = std::ranges::all_of(attachments, [](const Attachment& each) { return each.files != nullptr; });
    document->setAttachments(std::move(attachments));
    document->flush();
    if (isRead)
        watch();
    else
        read();
}

void ShaderLoader::change(Document& document, Attachments attachments) {
    if (!document.path().isEmpty())
        rememberAttachments(document.path(), attachments);
    document.setAttachments(std::move(attachments));
    document.flush();
    read();
}

void ShaderLoader::attach(const QStringList& paths) {
    Document* document = workspace_.active();
    if (!document)
        return;
    document->flush();
    const FoundSignature* found = document->signature();
    if (!found) {
        emit workspace_.refused(tr("The file has no root signature to attach shaders to."));
        return;
    }
    Attachments attachments = document->attachments();
    for (const QString& path : paths) {
        const Attachment fresh{QDir::cleanPath(QFileInfo(path).absoluteFilePath()), qt(found->name())};
        if (std::ranges::none_of(attachments, [&](const Attachment& old) {
                return old.path == fresh.path && old.array.isEmpty() && !old.isFromProject &&
                       document->snapshot()->analysis.isHeldAgainst(*found, old.given());
            }))
            attachments.push_back(fresh);
    }
    change(*document, std::move(attachments));
}

void ShaderLoader::detach(const QList<int>& indices) {
    Document* document = workspace_.active();
    if (!document)
        return;
    Attachments kept;
    for (size_t index = 0; index < document->attachments().size(); ++index)
        if (!indices.contains(static_cast<int>(index)))
            kept.push_back(document->attachments()[index]);
    change(*document, std::move(kept));
}

ShaderLoader::Readings ShaderLoader::known() const {
    Readings readings;
    for (const Document* document : workspace_.documents())
        for (const Attachment& attachment : document->attachments())
            if (!attachment.isFromProject && !readings.value(attachment.path))
                readings[attachment.path] = attachment.files;
    return readings;
}

/// Starting over on each change would never finish in a busy folder.
void ShaderLoader::readWhenIdle() {
    if (job_.isRunning())
        isBehind_ = true;
    else
        read();
}

void ShaderLoader::followSources() {
    QSet<QString> sources;
    for (const ShaderFilesPtr& files : known())
        if (files)
            sources += files->sources;
    if (sources.isEmpty())
        return;
    if (const size_t stamp = stampOf(sourceContextOf(workspace_), sources);
        std::exchange(contextStamp_, stamp) != stamp)
        readWhenIdle();
}

void ShaderLoader::read() {
    isBehind_ = false;
    const Readings before = known();
    // Before reading, so that no change falls between the two.
    watch();
    if (before.isEmpty()) {
        job_.cancel();
        return;
    }
    job_.start<Readings>(
        [before, context = sourceContextOf(workspace_)](QPromise<Readings>& promise) {
            Readings after;
            for (auto entry = before.begin(); entry != before.end() && !promise.isCanceled(); ++entry)
                after[entry.key()] = readShaderFiles(entry.key(), *entry, context, progressOf(promise));
            promise.addResult(after);
        },
        [this, before](const Readings& after) {
            handOut(after);
            for (auto entry = before.begin(); entry != before.end(); ++entry)
                if (*entry && (*entry)->stamp != after[entry.key()]->stamp)
                    emit rebuilt(entry.key());
            // What the reading brought to light was not watched meanwhile.
            if (isBehind_ || pathsToWatch() != watched_)
                read();
        });
}

void ShaderLoader::handOut(const Readings& readings) {
    for (Document* document : workspace_.documents()) {
        Attachments attachments = document->attachments();
        bool changed = false;
        for (Attachment& attachment : attachments)
            if (const ShaderFilesPtr files = readings.value(attachment.path); files && !attachment.isFromProject)
                changed |= std::exchange(attachment.files, files) != files;
        if (changed)
            document->setAttachments(std::move(attachments));
    }
}

QSet<QString> ShaderLoader::pathsToWatch() const {
    QSet<QString> paths;
    for (const ShaderFilesPtr& files : known())
        if (files)
            paths += QSet<QString>(files->watched.begin(), files->watched.end()) + files->sources;
    return paths;
}

void ShaderLoader::watch() {
    watched_ = pathsToWatch();
    watcher_.watch(watched_);
}

} // namespace rootsig::ui
