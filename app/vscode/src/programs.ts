// Finds the two programs. Only full paths are used: a relative one could lead into the workspace.
import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function findIn(folders: string[], name: string): string | undefined {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  return folders
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, file))
    .find(isProgram);
}

/** Throws an error that tells the user what to do. */
export function findRootsig(setting: string, searchPath = ""): string {
  if (setting === "") {
    const found = findIn(searchPath.split(delimiter), "rootsig");
    if (found === undefined)
      throw new Error(
        "The program rootsig is not on the PATH. Install RootSig Studio, or set rootsig.path to the program's full path.",
      );
    return found;
  }
  if (!isAbsolute(setting)) throw new Error(`The setting rootsig.path must be a full path, and is "${setting}".`);
  if (!isProgram(setting))
    throw new Error(`"${setting}" is not a program. Set rootsig.path to the full path of rootsig, with its file name.`);
  return setting;
}

/** Throws an error that tells the user what to do. */
export function findStudio(rootsig: string, searchPath = ""): string {
  const folder = dirname(realpathSync(rootsig));
  const found = findIn([folder, ...searchPath.split(delimiter)], "rootsig-studio");
  if (found === undefined)
    throw new Error(
      `The program rootsig-studio is neither in "${folder}" nor on the PATH. Install RootSig Studio with its editor.`,
    );
  return found;
}
