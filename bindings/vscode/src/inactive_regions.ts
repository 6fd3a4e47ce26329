// Dims the code that the current variant leaves out.
import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';

import { inactiveRegions } from './protocol.js';

export function dimInactiveRegions(client: LanguageClient): vscode.Disposable {
  const dimmed = vscode.window.createTextEditorDecorationType({ opacity: '0.45' });
  const regionsOf = new Map<string, vscode.Range[]>();
  const show = (): void => {
    for (const editor of vscode.window.visibleTextEditors) editor.setDecorations(dimmed, regionsOf.get(editor.document.uri.toString()) ?? []);
  };
  return vscode.Disposable.from(
    dimmed,
    client.onNotification(inactiveRegions, ({ textDocument, regions }) => {
      regionsOf.set(vscode.Uri.parse(textDocument.uri).toString(), regions.map((region) => client.protocol2CodeConverter.asRange(region)));
      show();
    }),
    vscode.window.onDidChangeVisibleTextEditors(show),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => regionsOf.delete(uri.toString())),
  );
}
