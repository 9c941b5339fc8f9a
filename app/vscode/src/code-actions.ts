// The server may refuse an action, or mark its edit as one that the user should agree to. VS Code would hide the reason
// for both: it drops a refusal, and shows a marked edit in a bare preview with every change unticked.
import { commands, window, workspace, type CancellationToken, type CodeAction, type Disposable } from "vscode";
import { CodeActionResolveRequest, type BaseLanguageClient, type WorkspaceEdit } from "vscode-languageclient";
import { messageOf } from "./settings";

const finishCommand = "rootsig.finishAction";

export function registerFinishCommand(): Disposable {
  return commands.registerCommand(finishCommand, (finish: () => unknown) => finish());
}

async function applyIfAgreed(client: BaseLanguageClient, title: string, edit: WorkspaceEdit): Promise<void> {
  const detail = Object.values(edit.changeAnnotations ?? {})
    .map((caution) => caution.description)
    .join("\n");
  if (!(await window.showWarningMessage(`${title}?`, { modal: true, detail }, "Apply"))) return;
  const agreed = await client.protocol2CodeConverter.asWorkspaceEdit({ ...edit, changeAnnotations: {} });
  if (!client.validateWorkspaceEdit(edit) || !(await workspace.applyEdit(agreed, { isRefactoring: true })))
    void window.showErrorMessage(`${title}: the text has changed meanwhile; try again`);
}

/** Shows nothing itself, since VS Code also resolves an action that is only pointed at. */
export async function resolveAction(
  client: BaseLanguageClient,
  action: CodeAction,
  token: CancellationToken,
): Promise<CodeAction> {
  const { title } = action;
  const whenChosen = (finish: () => unknown): void => {
    action.command = { title, command: finishCommand, arguments: [finish] };
  };
  try {
    const unresolved = client.code2ProtocolConverter.asCodeActionSync(action);
    const { edit } = await client.sendRequest(CodeActionResolveRequest.type, unresolved, token);
    if (edit?.changeAnnotations) whenChosen(() => applyIfAgreed(client, title, edit));
    else if (edit) action.edit = await client.protocol2CodeConverter.asWorkspaceEdit(edit, token);
  } catch (error) {
    if (token.isCancellationRequested) throw error;
    whenChosen(() => void window.showErrorMessage(`${title}: ${messageOf(error)}`));
  }
  return action;
}
