#pragma once

#include "widgets/document/workspace.h"

/// Blobs that come through the clipboard. Each is kept as a file in the application's data, so that it opens, attaches
/// and comes back at launch as any other does.
namespace rootsig::ui {

/// Hex, a dump, a list of numbers, Base64 or a C array that gives a blob, even if the spelling breaks off.
bool spellsBlob(const QString& text);

/// Any text that `rootsig` reads from standard input. What is no blob, module or JSON becomes an untitled document.
Result<Document*> openPasted(Workspace& workspace, const QString& text);

/// Opens the clipboard's blob if it has one, and the focus is not where such text belongs: in a field, or in code.
bool pasteAsBlob(Workspace& workspace);
/// Has the paste key do so anywhere in the window.
void catchPastedBlobs(Workspace& workspace, QWidget& window);

/// The folder to propose for what is made from a file: its own, unless it was pasted.
QString folderToSaveIn(const QString& file);

} // namespace rootsig::ui
