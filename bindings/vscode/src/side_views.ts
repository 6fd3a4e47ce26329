// Shows the generated code and the expanded shader beside the source, and keeps them up to date.
import * as vscode from 'vscode';
import type { LanguageClient, Position } from 'vscode-languageclient/node';

import { expand, generatedCode } from './protocol.js';
import { activeShader, isShader } from './shaders.js';

const SCHEME = 'shaderlabc';
const PAUSE_IN_TYPING_MS = 300;

/** VS Code knows neither GLSL nor Metal, and these grammars come closest. */
const TARGETS = [
  { label: 'GLSL', target: 'glsl', language: 'c' },
  { label: 'GLSL ES', target: 'essl', language: 'c' },
  { label: 'HLSL', target: 'hlsl', language: 'hlsl' },
  { label: 'Metal', target: 'msl', language: 'cpp' },
];

/** It is the query of the view's URI. Without a target, the view is of the expanded shader. */
interface View {
  uri: string;
  target?: string;
  position?: Position;
}

export class SideViews implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  private readonly registrations: vscode.Disposable;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly client: LanguageClient) {
    this.registrations = vscode.Disposable.from(
      this.changes,
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.commands.registerCommand('shaderlabc.showCode', () => this.showCode()),
      vscode.commands.registerCommand('shaderlabc.showExpanded', () => this.show(activeShader(), 'expanded', 'shaderlab')),
      vscode.workspace.onDidChangeTextDocument(({ document }) => isShader(document) && this.refresh()),
    );
  }

  refresh(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === SCHEME) this.changes.fire(uri);
    }, PAUSE_IN_TYPING_MS);
  }

  async provideTextDocumentContent({ query }: vscode.Uri): Promise<string> {
    const { uri, target, position } = JSON.parse(query) as View;
    const textDocument = { uri };
    try {
      return (await (target ? this.client.sendRequest(generatedCode, { textDocument, target, position }) : this.client.sendRequest(expand, { textDocument }))).text;
    } catch (error) {
      return (error as Error).message.replace(/^/gm, '// ');
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.registrations.dispose();
  }

  private async showCode(): Promise<void> {
    const editor = activeShader();
    const choice = await vscode.window.showQuickPick(TARGETS, { placeHolder: 'A target' });
    if (choice) await this.show(editor, choice.label, choice.language, choice.target);
  }

  private async show(editor: vscode.TextEditor | undefined, title: string, language: string, target?: string): Promise<void> {
    if (!editor) return void vscode.window.showInformationMessage('Open a shader first.');
    const { uri } = editor.document;
    const view: View = { uri: uri.toString(), target, position: target ? this.client.code2ProtocolConverter.asPosition(editor.selection.active) : undefined };
    const document = await vscode.workspace.openTextDocument(vscode.Uri.from({ scheme: SCHEME, path: `${uri.path} (${title})`, query: JSON.stringify(view) }));
    await vscode.window.showTextDocument(await vscode.languages.setTextDocumentLanguage(document, language), { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
  }
}
