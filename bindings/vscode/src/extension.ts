// Starts the server, and starts it again when its settings change.
import * as vscode from 'vscode';
import { LanguageClient } from 'vscode-languageclient/node';

import { dimInactiveRegions } from './inactive_regions.js';
import { chooseServer } from './server.js';
import { SHADERS } from './shaders.js';
import { SideViews } from './side_views.js';
import { offerVariants } from './variant_picker.js';

let running: { client: LanguageClient; features: vscode.Disposable } | undefined;

export async function deactivate(): Promise<void> {
  const stopping = running;
  running = undefined;
  stopping?.features.dispose();
  if (stopping?.client.isRunning()) await stopping.client.dispose();
}

async function restart(folder: string): Promise<void> {
  await deactivate();
  const settings = vscode.workspace.getConfiguration('shaderlabc');
  const server = chooseServer(folder, settings.get('path', ''), settings.get('arguments', []));
  const client = new LanguageClient('shaderlabc', server, { documentSelector: SHADERS, initializationOptions: { inactiveRegions: true } });
  client.info(`Starting ${[server.command, ...(server.args ?? [])].join(' ')}`, undefined, false);
  const views = new SideViews(client);
  running = { client, features: vscode.Disposable.from(views, dimInactiveRegions(client), offerVariants(client, () => views.refresh())) };
  await client.start();
}

export async function activate({ extensionPath, subscriptions }: vscode.ExtensionContext): Promise<void> {
  subscriptions.push(
    vscode.commands.registerCommand('shaderlabc.restart', () => restart(extensionPath)),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('shaderlabc') && restart(extensionPath)),
  );
  await restart(extensionPath);
}
