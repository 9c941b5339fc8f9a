#include "widgets/document/outputs.h"

#include "core/binary/pack.h"
#include "core/output/output_guard.h"
#include "widgets/document/document_files.h"
#include "widgets/document/shader_files.h"

#include <QDir>

namespace rootsig::ui {
namespace {

std::vector<std::string> filesInUse(const Workspace& workspace) {
    std::vector<std::string> paths;
    for (const Document* document : workspace.documents()) {
        std::ranges::move(document->snapshot()->analysis.filesRead(), std::back_inserter(paths));
        paths.push_back(fileBehind((document->origin() ? document->origin()->path : document->path()).toStdString()));
        for (const Attachment& attachment : document->attachments()) {
            paths.push_back(fileBehind(attachment.path.toStdString()));
            for (const QString& source : attachment.files ? attachment.files->sources : QSet<QString>())
                paths.push_back(source.toStdString());
            for (const ShaderPtr& shader : attachment.shaders())
                paths.push_back(fileBehind(shader->path));
        }
    }
    return paths;
}

} // namespace

void refreshForOutput(Workspace& workspace) {
    if (Document* document = workspace.active()) {
        for (Document* each : workspace.documents())
            each->flush();
        const SourceContext context = sourceContextOf(workspace);
        Attachments attachments = document->attachments();
        // A blob's own page shows it as it was read, and says when it changes.
        for (Attachment& attachment : attachments)
            if (!attachment.isOrigin && !attachment.isFromProject)
                attachment.files = readShaderFiles(attachment.path, attachment.files, context);
        document->setAttachments(std::move(attachments));
    }
    workspace.catchUpWithDisk();
}

QString proposeOutput(const Workspace& workspace, const QString& path) {
    const std::vector<std::string> inUse = filesInUse(workspace);
    QFileInfo file(path);
    while (!guardOutput(file.filePath().toStdString(), inUse))
        file.setFile(file.dir(), file.completeBaseName() + "-exported." + file.suffix());
    return file.filePath();
}

Result<void> checkOutput(const Workspace& workspace, const QString& path) {
    if (!guardOutput(path.toStdString(), filesInUse(workspace)))
        return failure("that file is open here, or an open file reads it; choose another name");
    return {};
}

Result<void> writeOutput(const Workspace& workspace, const QString& path, std::string_view bytes) {
    return checkOutput(workspace, path).and_then([&] { return saveBytes(path, bytes); });
}

} // namespace rootsig::ui
