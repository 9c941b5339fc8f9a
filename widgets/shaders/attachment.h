#pragma once

#include "core/analysis/analysis.h"
#include "core/shader/fit.h"

#include <QStringList>

namespace rootsig::ui {

/// What a file or folder of compiled shaders held when it was last read.
struct ShaderFiles {
    std::vector<ShaderPtr> shaders = {};
    /// The first thing wrong with it; empty if nothing is.
    std::string problem = {};
    /// Changes when any of the files does.
    size_t stamp = 0;
    /// The files and folders in which a rebuild would show.
    QStringList watched = {};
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

    QString title() const;
    std::vector<ShaderPtr> shaders() const;
    bool isFor(const Analysis& analysis, const FoundSignature& found) const;
};

using Attachments = std::vector<Attachment>;

std::vector<ShaderPtr> shadersOf(const Attachments& attachments);

/// One signature held against the shaders attached to it.
struct ShaderCheck {
    std::vector<ShaderPtr> shaders;
    /// Empty while the text cannot be read.
    Fit fit;
    /// In the same snapshot.
    const FoundSignature* signature = nullptr;
};

/// By the signature's index, for those that have shaders.
using ShaderChecks = std::map<size_t, ShaderCheck>;

/// Adds the findings to the analysis.
ShaderChecks checkAttachments(Analysis& analysis, const Attachments& attachments);

/// What the user last attached to this text file, not yet read.
Attachments rememberedAttachments(const QString& path);
void rememberAttachments(const QString& path, const Attachments& attachments);

} // namespace rootsig::ui
