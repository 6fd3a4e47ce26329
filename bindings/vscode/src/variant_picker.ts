// Shows the current variant in the status bar, and lets the user switch it.
import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';

import { selectVariant, variants, type KeywordSet } from './protocol.js';
import { activeShader } from './shaders.js';

const NONE = '_';
const spell = (keyword: string): string => (keyword === NONE ? 'none' : keyword);

/** A set of one keyword and none is a switch, and needs no second question. */
async function chooseIn({ keywords, selected }: KeywordSet): Promise<string | undefined> {
  if (keywords.length === 2) return keywords.find((keyword) => keyword !== selected);
  const items = keywords.map((keyword) => ({ label: spell(keyword), description: keyword === selected ? 'current' : '', keyword }));
  return (await vscode.window.showQuickPick(items))?.keyword;
}

export function offerVariants(client: LanguageClient, onSwitch: () => void): vscode.Disposable {
  const status = vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Right, 100);
  status.command = 'shaderlabc.pickVariant';
  status.tooltip = 'The variant that is checked first, and shown';

  const setsOf = async ({ uri }: vscode.TextDocument): Promise<KeywordSet[]> =>
    (await client.sendRequest(variants, { textDocument: { uri: uri.toString() } })).sets;

  const showStatus = async (): Promise<void> => {
    const document = activeShader()?.document;
    // A shader that is being typed may have no variants for a moment.
    const sets = document ? await setsOf(document).catch(() => []) : [];
    const enabled = new Set(sets.map(({ selected }) => selected).filter((keyword) => keyword !== NONE));
    status.text = `$(git-branch) ${enabled.size > 3 ? `${enabled.size} keywords` : [...enabled].join(' ') || 'No keywords'}`;
    if (sets.length > 0) status.show();
    else status.hide();
  };

  const pick = async (): Promise<void> => {
    const document = activeShader()?.document;
    const sets = document ? await setsOf(document) : [];
    if (!document || sets.length === 0) return void vscode.window.showInformationMessage('This file has no keywords to switch.');
    const items = sets.map((set) => ({
      label: `$(${set.selected === NONE ? 'blank' : 'check'}) ${set.keywords.filter((keyword) => keyword !== NONE).join(', ')}`,
      description: set.keywords.length > 2 || !set.keywords.includes(NONE) ? spell(set.selected) : '',
      set,
    }));
    const chosen = (await vscode.window.showQuickPick(items, { placeHolder: 'A keyword to switch' }))?.set;
    const keyword = chosen && (await chooseIn(chosen));
    if (!chosen || keyword === undefined) return;
    // Several passes may have sets that share the keyword.
    const others = sets.map(({ selected }) => selected).filter((selected) => !chosen.keywords.includes(selected));
    await client.sendRequest(selectVariant, { textDocument: { uri: document.uri.toString() }, keywords: [keyword, ...others].filter((each) => each !== NONE) });
    onSwitch();
    await showStatus();
  };

  void showStatus();
  return vscode.Disposable.from(
    status,
    vscode.commands.registerCommand('shaderlabc.pickVariant', pick),
    vscode.window.onDidChangeActiveTextEditor(showStatus),
    vscode.languages.onDidChangeDiagnostics(showStatus),
  );
}
