import { commands, window, workspace, type ExtensionContext } from "vscode";
import { registerFinishCommand } from "./code-actions";
import { LayoutPanel } from "./layout-panel";
import { Server } from "./server";
import { pathSetting } from "./settings";
import { openInStudio } from "./studio";

const server = new Server();

export function activate(context: ExtensionContext): void {
  const layout = new LayoutPanel(server, context.extensionUri);
  context.subscriptions.push(
    commands.registerCommand("rootsig.showLayout", () => layout.show()),
    commands.registerCommand("rootsig.openInStudio", () => openInStudio(window.activeTextEditor ?? layout.followed)),
    commands.registerCommand("rootsig.restartServer", () => server.restart()),
    registerFinishCommand(),
    window.registerWebviewPanelSerializer(LayoutPanel.viewType, {
      deserializeWebviewPanel: async (panel) => layout.attach(panel),
    }),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(pathSetting)) void server.restart();
    }),
  );
  void server.restart();
}

export function deactivate(): Promise<void> {
  return server.stop();
}
