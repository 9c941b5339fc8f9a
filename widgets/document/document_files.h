#pragma once

#include "widgets/document/document.h"

/// Reading documents from disk and writing them back.
namespace rootsig::ui {

/// A text file as it is; a blob or module as the text of one of its signatures, with no path to save over.
/// "pack.bin(0x1a40)" and "header.h(array)" are blobs too.
Result<std::unique_ptr<Document>> readDocument(const QString& path, size_t signature = 0);

/// Replaces the text with the file's, as one undo step.
Result<void> reloadDocument(Document& document);

Result<void> saveDocument(Document& document, const QString& path);

/// Synced to disk and then swapped in, so that a failure leaves the old file whole.
Result<void> saveBytes(const QString& path, std::string_view bytes);

/// The file's bytes, if they are not the ones that the document knows. A failure means that it is gone.
Result<std::optional<std::string>> changedOnDisk(const Document& document);

/// The defines, include folders and profile that the user last gave this file.
Environment rememberedEnvironment(const QString& path);
void rememberEnvironment(const QString& path, const Environment& environment);

} // namespace rootsig::ui
