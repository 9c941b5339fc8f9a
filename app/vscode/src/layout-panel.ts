import {
  ColorThemeKind,
  Disposable,
  Uri,
  ViewColumn,
  window,
  workspace,
  type TextEditor,
  type Webview,
  type WebviewPanel,
} from "vscode";
import type { FromPage, ToPage } from "./layout-messages";
import { isServed, type Server } from "./server";
import { messageOf } from "./settings";

const title = "Root Signature";

/** Nothing of the user's goes into this text; it reaches the page in messages. */
function pageOf(webview: Webview, extension: Uri): string {
  const address = (path: string): string => webview.asWebviewUri(Uri.joinPath(extension, path)).toString();
  const own = webview.cspSource;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${own}; script-src ${own}; base-uri 'none'; form-action 'none'">
<link rel="stylesheet" href="${address("media/layout.css")}">
<script type="module" src="${address("out/src/layout-page.mjs")}"></script>
</head>
<body></body>
</html>`;
}

/** The picture of the signature at the cursor, beside the text. */
export class LayoutPanel {
  static readonly viewType = "rootsig.layout";

  private panel: WebviewPanel | undefined;
  private editor: TextEditor | undefined;
  private width: number | undefined;
  private asking = false;
  private stale = false;

  constructor(
    private readonly server: Server,
    private readonly extension: Uri,
  ) {}

  /** The last editor of a served file. It stays when the picture, or another kind of file, gets the focus. */
  get followed(): TextEditor | undefined {
    const active = window.activeTextEditor;
    if (active !== undefined && isServed(active.document)) this.editor = active;
    else if (this.editor === undefined || !window.visibleTextEditors.includes(this.editor))
      this.editor = window.visibleTextEditors.find((editor) => isServed(editor.document));
    return this.editor;
  }

  show(): void {
    if (this.panel !== undefined) this.panel.reveal(undefined, true);
    else
      this.attach(
        window.createWebviewPanel(LayoutPanel.viewType, title, { viewColumn: ViewColumn.Beside, preserveFocus: true }),
      );
  }

  /** Takes a new panel, or one that VS Code has restored. */
  attach(panel: WebviewPanel): void {
    this.panel?.dispose();
    this.panel = panel;
    const refresh = (): void => void this.refresh();
    const listeners = Disposable.from(
      this.server.onDidChange(refresh),
      window.onDidChangeActiveTextEditor(refresh),
      window.onDidChangeVisibleTextEditors(refresh),
      window.onDidChangeTextEditorSelection(refresh),
      window.onDidChangeActiveColorTheme(refresh),
      workspace.onDidOpenTextDocument(refresh),
      panel.webview.onDidReceiveMessage(({ width }: FromPage) => {
        this.width = width;
        refresh();
      }),
    );
    panel.onDidDispose(() => {
      listeners.dispose();
      this.panel = this.width = undefined;
    });
    const localResourceRoots = ["media", "out"].map((folder) => Uri.joinPath(this.extension, folder));
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots };
    panel.webview.html = pageOf(panel.webview, this.extension);
  }

  /** Asks one question at a time, so that a held key piles up no work. */
  private async refresh(): Promise<void> {
    this.stale = true;
    if (this.asking || this.width === undefined || !this.panel?.visible) return;
    this.stale = false;
    this.asking = true;
    const content = await this.contentAt(this.width);
    this.asking = false;
    this.present(content);
    if (this.stale) await this.refresh();
  }

  private async contentAt(width: number): Promise<ToPage> {
    const editor = this.followed;
    if (editor === undefined)
      return { notice: "Open an HLSL, C++ or .rootsig file to see the layout of its root signature." };
    const dark = [ColorThemeKind.Dark, ColorThemeKind.HighContrast].includes(window.activeColorTheme.kind);
    try {
      const layout = await this.server.layoutAt(editor.document, editor.selection.active, { dark, width });
      return layout
        ? { layout }
        : { notice: `${workspace.asRelativePath(editor.document.uri)} has no root signature.` };
    } catch (error) {
      return { notice: messageOf(error) };
    }
  }

  private present(content: ToPage): void {
    if (this.panel === undefined) return;
    this.panel.title = "layout" in content && content.layout.name !== "" ? `${title}: ${content.layout.name}` : title;
    void this.panel.webview.postMessage(content);
  }
}
