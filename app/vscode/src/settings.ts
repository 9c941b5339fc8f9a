import { commands, window, workspace } from "vscode";
import { findRootsig } from "./programs";

/** The setting has the scope "machine", so VS Code takes it from no workspace. */
export const pathSetting = "rootsig.path";

export function configuredRootsig(): string {
  return findRootsig(workspace.getConfiguration().get(pathSetting, ""), process.env.PATH);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export async function reportUnusableProgram(error: unknown, retry: () => Promise<void>): Promise<void> {
  const choice = await window.showErrorMessage(messageOf(error), "Open Settings", "Try Again");
  if (choice === "Open Settings") await commands.executeCommand("workbench.action.openSettings", pathSetting);
  else if (choice === "Try Again") await retry();
}
