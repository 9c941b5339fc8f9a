import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { promisify } from "node:util";
import { EventEmitter, languages, window, workspace, type Position, type TextDocument } from "vscode";
import {
  DocumentFormattingRequest,
  DocumentRangeFormattingRequest,
  LanguageClient,
  type StaticFeature,
} from "vscode-languageclient/node";
import { resolveAction } from "./code-actions";
import { analysedNotification, layoutRequest, type Layout, type Look } from "./protocol";
import { configuredRootsig, messageOf, reportUnusableProgram } from "./settings";

function selectorOf(...ids: string[]): { language: string; scheme: string }[] {
  return ids.flatMap((language) => ["file", "untitled"].map((scheme) => ({ language, scheme })));
}

const served = selectorOf("rootsig", "hlsl", "c", "cpp");

export function isServed(document: TextDocument): boolean {
  return languages.match(served, document) > 0;
}

/** With a second formatter for C++, VS Code would stop formatting on save until the user chose one. */
function leaveCppToItsOwnFormatter(client: LanguageClient): StaticFeature {
  return {
    initialize() {
      for (const feature of [
        client.getFeature(DocumentFormattingRequest.method),
        client.getFeature(DocumentRangeFormattingRequest.method),
      ]) {
        feature.clear();
        feature.register({ id: "rootsig", registerOptions: { documentSelector: selectorOf("rootsig", "hlsl") } });
      }
    },
    fillClientCapabilities() {},
    getState: () => ({ kind: "static" }),
    clear() {},
  };
}

/** The client would start a wrong program five times, and report each failure without its cause. */
async function checkHasServer(program: string, cwd: string): Promise<void> {
  try {
    await promisify(execFile)(program, ["lsp", "--help"], { cwd, timeout: 10_000 });
  } catch (cause) {
    throw new Error(
      `"${program}" cannot run the language server. Install RootSig Studio 0.5.0 or later, or correct rootsig.path.`,
      { cause },
    );
  }
}

/** The life of `rootsig lsp`. */
export class Server {
  private readonly log = window.createOutputChannel("RootSig", { log: true });
  private readonly changed = new EventEmitter<void>();
  private client: LanguageClient | undefined;
  private lastRestart = Promise.resolve();
  private whyStopped = "The language server is not running.";

  /** Fires when an earlier answer may be out of date. */
  readonly onDidChange = this.changed.event;

  restart(): Promise<void> {
    this.lastRestart = this.lastRestart.then(async () => {
      await this.stop();
      try {
        await this.start();
      } catch (error) {
        this.whyStopped = messageOf(error);
        this.log.error(this.whyStopped, error instanceof Error ? error.cause : "");
        void reportUnusableProgram(error, () => this.restart());
      }
      return this.changed.fire();
    });
    return this.lastRestart;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // This fails if the server hangs, and the client then ends the process.
    await client?.dispose().catch((error: unknown) => this.log.warn(messageOf(error)));
  }

  async layoutAt(document: TextDocument, position: Position, look: Look): Promise<Layout | null> {
    await this.lastRestart;
    if (this.client === undefined) throw new Error(this.whyStopped);
    const place = this.client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
    return this.client.sendRequest(layoutRequest, { ...place, ...look });
  }

  private async start(): Promise<void> {
    const command = configuredRootsig();
    // The default is the workspace, where Windows would look for DLLs.
    const cwd = dirname(command);
    await checkHasServer(command, cwd);
    const client: LanguageClient = new LanguageClient(
      "rootsig",
      "RootSig",
      { command, args: ["lsp"], options: { cwd } },
      {
        documentSelector: served,
        outputChannel: this.log,
        initializationOptions: () => ({ ...workspace.getConfiguration().get<object>("rootsig"), notifyAnalysed: true }),
        synchronize: { configurationSection: "rootsig" },
        middleware: { resolveCodeAction: (action, token) => resolveAction(client, action, token) },
      },
    );
    client.registerFeature(leaveCppToItsOwnFormatter(client));
    client.onNotification(analysedNotification, () => this.changed.fire());
    await client.start();
    this.client = client;
  }
}
