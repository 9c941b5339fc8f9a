#pragma once

#include "core/analysis/analysis.h"
#include "core/fit/fit.h"

#include <QSet>
#include <QStringList>

namespace rootsig::ui {

/// What a file or folder of shaders held when it was last read.
struct ShaderFiles {
    std::vector<ShaderPtr> shaders = {};
    /// The first thing wrong with it; empty if nothing is.
    std::string problem = {};
    /// Changes when any of the files does.
    size_t stamp = 0;
    /// The files and folders in which a rebuild would show.
    QStringList watched = {};
    /// The canonical paths of all that was read for shader source, wherever it lies.
    QSet<QString> sources = {};
    /// Changes when one of those does, on disk or in a tab, and with the defines.
    size_t sourceStamp = 0;
};

using ShaderFilesPtr = std::shared_ptr<const ShaderFiles>;

/// A file or folder of shaders that a document is checked against.
struct Attachment {
    QString path;
    /// Which signature it is for, where the document has several.
    QString signature = {};
    /// One array of a C header; empty for all.
    QString array = {};
    /// The subobject of this library that the document's text stands in for.
    QString subobject = {};
    /// Null until it has been read.
    ShaderFilesPtr files = {};
    /// The text was read from this shader.
    bool isOrigin = false;
    /// These are the signature's shaders in the project at `path`. Its view keeps them read; they are not remembered.
    bool isFromProject = false;

    QString title() const;
    std::vector<ShaderPtr> shaders() const;
    GivenShaders given() const;
};

using Attachments = std::vector<Attachment>;

/// What the user last attached to this text file, not yet read.
Attachments rememberedAttachments(const QString& path);
void rememberAttachments(const QString& path, const Attachments& attachments);

} // namespace rootsig::ui
