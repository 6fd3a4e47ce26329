// Which documents are the server's.
import * as vscode from 'vscode';

export const SHADERS = ['shaderlab', 'hlsl'].map((language) => ({ scheme: 'file', language }));

export function isShader(document: vscode.TextDocument): boolean {
  return vscode.languages.match(SHADERS, document) > 0;
}

export function activeShader(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && isShader(editor.document) ? editor : undefined;
}
