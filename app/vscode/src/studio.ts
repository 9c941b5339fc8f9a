import { spawn } from "node:child_process";
import { dirname } from "node:path";
import { Range, window, type TextDocument, type TextEditor } from "vscode";
import { findStudio } from "./programs";
import { configuredRootsig, reportUnusableProgram } from "./settings";

/** The studio reads the file, so the cursor's place means nothing to it until the text is saved. */
async function ensureSaved(document: TextDocument): Promise<boolean> {
  if (!document.isDirty) return true;
  const question = "RootSig Studio opens the file as it is on disk. Save your changes first?";
  return (await window.showWarningMessage(question, { modal: true }, "Save and Open")) !== undefined && document.save();
}

function placeOf({ document, selection: { active } }: TextEditor): string {
  // The studio counts characters, and VS Code UTF-16 units.
  const before = Array.from(document.getText(new Range(active.with({ character: 0 }), active)));
  return `${document.uri.fsPath}:${active.line + 1}:${before.length + 1}`;
}

function launch(studio: string, place: string): void {
  const child = spawn(studio, [place], { cwd: dirname(studio), detached: true, stdio: "ignore" });
  const report = (reason: string): void =>
    void window.showErrorMessage(
      `"${studio}" failed (${reason}). Run it in a terminal to see why; it needs a display on the machine that has the files.`,
    );
  child.on("error", (error) => report(error.message));
  child.on("exit", (status, signal) => {
    if (status !== 0) report(signal ?? `exit status ${status}`);
  });
  child.unref();
}

export async function openInStudio(editor: TextEditor | undefined): Promise<void> {
  if (editor?.document.uri.scheme !== "file") {
    void window.showInformationMessage("RootSig Studio opens files on disk. Put the cursor in a saved file first.");
    return;
  }
  try {
    const studio = findStudio(configuredRootsig(), process.env.PATH);
    if (await ensureSaved(editor.document)) launch(studio, placeOf(editor));
  } catch (error) {
    void reportUnusableProgram(error, () => openInStudio(editor));
  }
}
