import { deepEqual, equal, throws } from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { after, test } from "node:test";
import { findRootsig, findStudio } from "../src/programs";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const root = realpathSync(mkdtempSync(join(tmpdir(), "rootsig ")));
after(() => rmSync(root, { recursive: true }));

function file(name: string, mode = 0o755) {
  const path = join(root, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, "", { mode });
  return path;
}

const searchPath = (...folders: string[]) => folders.map((folder) => join(root, folder)).join(delimiter);
const rootsig = file("installed/rootsig");
const studio = file("installed/rootsig-studio");
const alone = file("alone/rootsig");
const text = file("text/rootsig", 0o644);
file("folder/rootsig/file");
for (const name of ["rootsig", "rootsig-studio", "bin/rootsig", "bin/rootsig-studio"]) file(`workspace/${name}`);
process.chdir(join(root, "workspace"));

test("the first program on the PATH is taken, unless the setting names one", () => {
  equal(findRootsig("", searchPath("absent", "text", "folder", "installed", "alone")), rootsig);
  equal(findRootsig(alone, searchPath("installed")), alone);
});

test("a setting that names no program is an error, whatever the PATH has", () => {
  for (const setting of [text, dirname(rootsig), join(root, "absent"), `${rootsig} lsp`])
    throws(() => findRootsig(setting, searchPath("installed")), /is not a program. Set rootsig.path/);
});

test("nothing is found through the current folder", () => {
  for (const setting of ["rootsig", "./rootsig", "bin/rootsig", "${workspaceFolder}/rootsig"])
    throws(() => findRootsig(setting, searchPath("installed")), /must be a full path/);
  for (const relative of [undefined, ["", ".", "bin"].join(delimiter)]) {
    throws(() => findRootsig("", relative), /not on the PATH. Install/);
    throws(() => findStudio(alone, relative), /nor on the PATH. Install/);
  }
});

test("the studio is found beside the real rootsig, and then on the PATH", () => {
  const other = file("other/rootsig-studio");
  symlinkSync(rootsig, join(root, "other/rootsig"));
  equal(findStudio(join(root, "other/rootsig"), searchPath("other")), studio);
  equal(findStudio(alone, searchPath("other")), other);
});

test("no workspace can set the program's path", () => {
  equal(manifest.contributes.configuration.properties["rootsig.path"].scope, "machine");
  deepEqual(manifest.capabilities.untrustedWorkspaces.restrictedConfigurations, ["rootsig.path"]);
});
