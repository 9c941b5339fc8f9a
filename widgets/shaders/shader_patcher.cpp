#include "widgets/shaders/shader_patcher.h"

#include "core/analysis/packs.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/output/inspect.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/qt_text.h"
#include "widgets/document/outputs.h"
#include "widgets/document/pasted_bytes.h"
#include "widgets/panels/output_panel.h"

#include <QDir>
#include <QInputDialog>

namespace rootsig::ui {

std::optional<Signature> ShaderPatcher::signatureToEmbed() {
    Document& document = *workspace_.active();
    document.flush();
    const Result<std::string> exported = exportDocument(workspace_, exportForms().front());
    if (exported)
        return document.signature()->model();
    complain(window_, tr("The signature cannot be embedded yet."), qt(exported.error()));
    return std::nullopt;
}

void ShaderPatcher::embed(const Signature& signature, const QString& name) {
    patch(name, {tr("The signature was not embedded in %1."), "-embedded",
                 [&](const Blob& blob, Sizing sizing) { return embedSignature(blob, signature, sizing); }});
}

void ShaderPatcher::strip(const QString& name) {
    patch(name, {tr("Nothing was stripped from %1."), "-stripped", stripSignature});
}

void ShaderPatcher::saveOut(const Blob& blob) {
    const QString proposal = QDir(folderToSaveIn(qt(blob.bytes->path()))).filePath(qt(fileNameFor(blob)));
    if (const QString target = chooseTarget_(tr("Save the Container"), proposeOutput(workspace_, proposal));
        !target.isEmpty())
        report(target, writeOutput(workspace_, target, blob.bytes->content()));
}

const Blob* ShaderPatcher::chooseBlob(const std::vector<const Blob*>& blobs) {
    if (blobs.size() == 1)
        return blobs.front();
    QStringList names;
    for (const Blob* blob : blobs)
        names << qt(formatted("{}: {}", blob->name, describeProgram(*blob)));
    bool chosen = false;
    const QString name = QInputDialog::getItem(window_, tr("Choose a Shader"), tr("The file holds several &shaders:"),
                                               names, 0, false, &chosen);
    return chosen ? blobs[static_cast<size_t>(names.indexOf(name))] : nullptr;
}

void ShaderPatcher::patch(const QString& name, const Job& job) {
    const auto refuse = [&](const std::string& reason) {
        complain(window_, job.refusal.arg(QFileInfo(name).fileName()), qt(reason));
    };
    const Result<PatchSubject> subject = PatchSubject::read(name.toStdString(), {}, readFile);
    const Result<std::vector<const Blob*>> blobs = subject.and_then(&PatchSubject::blobs);
    if (!blobs)
        return refuse(blobs.error());
    const Blob* blob = chooseBlob(*blobs);
    if (!blob)
        return;
    const Result<PatchedFile> patched = subject->patched(*blob, job.apply);
    if (!patched)
        return refuse(patched.error());
    const QFileInfo input(qt(subject->path()));
    const QString proposal =
        input.completeBaseName() + job.suffix + '.' + (input.suffix().isEmpty() ? "cso" : input.suffix());
    if (const QString target =
            chooseTarget_(tr("Write the Shader"), QDir(folderToSaveIn(input.filePath())).filePath(proposal));
        !target.isEmpty())
        write(target, input.filePath(), *patched);
}

void ShaderPatcher::write(const QString& target, const QString& input, const PatchedFile& file) {
    const bool inPlace = isSameFile(target.toStdString(), input.toStdString()) && !workspace_.find(target);
    if (inPlace && !ask(window_, tr("Rewrite %1 itself?").arg(QFileInfo(target).fileName()),
                        tr("It is the file that was read. This cannot be undone."),
                        {{tr("&Rewrite"), QMessageBox::DestructiveRole}}))
        return;
    report(target, (inPlace ? Result<void>() : checkOutput(workspace_, target)).and_then([&] {
        return file.save(target.toStdString(), Durability::OnDisk);
    }));
}

void ShaderPatcher::report(const QString& target, const Result<void>& written) {
    const QFileInfo file(target);
    if (written)
        emit workspace_.announced(
            tr("Wrote %1 to %2").arg(qt(counted(static_cast<uint64_t>(file.size()), "byte")), file.fileName()));
    else
        complain(window_, tr("%1 was not written.").arg(file.fileName()), qt(written.error()));
}

} // namespace rootsig::ui
