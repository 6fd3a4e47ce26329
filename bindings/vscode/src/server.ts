// Chooses the program that serves.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import type { Executable } from 'vscode-languageclient/node';

/** Windows would also look in the working folder, where a project could have put anything. */
function installedProgram(): string | undefined {
  const name = process.platform === 'win32' ? 'shaderlabc.exe' : 'shaderlabc';
  const programs = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute).map((folder) => join(folder, name));
  // An older release has no server.
  return programs.find((path) => statSync(path, { throwIfNoEntry: false }) && spawnSync(path, ['lsp', '--help']).stdout?.includes('--stdio'));
}

export function chooseServer(extensionFolder: string, path: string, options: string[]): Executable {
  const command = path || installedProgram();
  if (command) return { command, args: ['lsp', ...options] };
  return {
    command: process.execPath,
    args: [join(extensionFolder, 'server.mjs'), 'lsp', ...options],
    options: { env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } },
  };
}
