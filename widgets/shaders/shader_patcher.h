#pragma once

#include "core/edit/patch_file.h"
#include "widgets/document/workspace.h"

#include <QCoreApplication>

namespace rootsig::ui {

/// Embedding a signature in a compiled shader, stripping one out, and saving a container out, with their dialogs.
class ShaderPatcher {
    Q_DECLARE_TR_FUNCTIONS(ShaderPatcher)

public:
    /// Asks where to write, given the dialog's title and a file to propose; empty if the user backs out.
    using TargetChooser = std::function<QString(const QString& title, const QString& proposal)>;

    ShaderPatcher(Workspace& workspace, QWidget* window, TargetChooser chooseTarget)
        : workspace_(workspace), window_(window), chooseTarget_(std::move(chooseTarget)) {}

    /// The active document's signature, if it has no errors; otherwise the user is told.
    std::optional<Signature> signatureToEmbed();
    /// `name` is a file, or one container of it.
    void embed(const Signature& signature, const QString& name);
    void strip(const QString& name);
    void saveOut(const Blob& blob);

private:
    struct Job {
        /// With %1 for the shader's name.
        QString refusal;
        /// Added to the file's name for the result.
        QString suffix;
        Patch apply;
    };

    void patch(const QString& name, const Job& job);
    const Blob* chooseBlob(const std::vector<const Blob*>& blobs);
    void write(const QString& target, const QString& input, const PatchedFile& file);
    void report(const QString& target, const Result<void>& written);

    Workspace& workspace_;
    QWidget* window_;
    TargetChooser chooseTarget_;
};

} // namespace rootsig::ui
