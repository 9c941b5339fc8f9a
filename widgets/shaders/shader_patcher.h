#pragma once

#include "widgets/document/workspace.h"

#include <QCoreApplication>

namespace rootsig::ui {

/// Embedding a signature in a compiled shader and stripping one out, with their dialogs.
class ShaderPatcher {
    Q_DECLARE_TR_FUNCTIONS(ShaderPatcher)

public:
    /// Asks where to write, given the dialog's title and a file to propose; empty if the user backs out.
    using TargetChooser = std::function<QString(const QString& title, const QString& proposal)>;

    ShaderPatcher(Workspace& workspace, QWidget* window, TargetChooser chooseTarget)
        : workspace_(workspace), window_(window), chooseTarget_(std::move(chooseTarget)) {}

    /// The active document's signature, if it has no errors; otherwise the user is told.
    std::optional<Signature> signatureToEmbed();
    void embed(const Signature& signature, const QString& path);
    void strip(const QString& path);

private:
    struct Patch {
        /// With %1 for the shader's name.
        QString refusal;
        /// Added to the shader's name for the result.
        QString suffix;
        std::function<Result<std::string>(const Blob&)> apply;
    };

    void patch(const QString& path, const Patch& patch);
    const Blob* chooseBlob(const Analysis& analysis);
    void write(const QString& target, const QString& input, bool inputIsBinary, std::string_view bytes);

    Workspace& workspace_;
    QWidget* window_;
    TargetChooser chooseTarget_;
};

} // namespace rootsig::ui
