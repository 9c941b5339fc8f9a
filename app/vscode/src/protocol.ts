// What `rootsig lsp` adds to the protocol.
import { NotificationType, RequestType, type TextDocumentPositionParams } from "vscode-languageclient";

export interface Look {
  dark: boolean;
  width: number;
}

export interface Layout {
  svg: string;
  name: string;
  selection: { y: number; height: number } | null;
}

export const layoutRequest = new RequestType<TextDocumentPositionParams & Look, Layout | null, void>("rootsig/layout");
export const analysedNotification = new NotificationType<{ uri: string }>("rootsig/analysed");
