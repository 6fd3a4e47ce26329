// The server of the VS Code extension, as the extension starts it. EXTENSION names the folder of the unpacked .vsix.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { createMessageConnection } from 'vscode-jsonrpc/node.js';

import { chooseServer } from '../vscode/src/server.js';

const extension = resolve(process.env.EXTENSION ?? '');

await test('an installed program is preferred', () => {
  const program = resolve(process.env.SHADERLABC ?? '');
  process.env.PATH = dirname(program);
  assert.equal(chooseServer(extension, '', []).command, program);
  assert.equal(chooseServer(extension, 'mine', []).command, 'mine');
});

await test('without one, the WebAssembly server answers', { timeout: 60_000 }, async () => {
  process.env.PATH = '';
  const { command, args = [] } = chooseServer(extension, '', []);
  const server = spawn(command, args, { cwd: extension, stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createMessageConnection(server.stdout, server.stdin);
  const published = (): Promise<{ message: string }[]> => new Promise((done) => {
    connection.onNotification('textDocument/publishDiagnostics', ({ diagnostics }: { diagnostics: { message: string }[] }) => diagnostics.length > 0 && done(diagnostics));
  });
  connection.listen();
  await connection.sendRequest('initialize', { rootUri: pathToFileURL(extension).href, capabilities: {} });
  await connection.sendNotification('initialized', {});

  const path = join(extension, 'example/rim.shader');
  const text = readFileSync(path, 'utf8');
  const textDocument = { uri: pathToFileURL(path).href };
  const problems = published();
  await connection.sendNotification('textDocument/didOpen', { textDocument: { ...textDocument, languageId: 'shaderlab', version: 1, text: text.replace('o.Albedo', 'o.Albed') } });
  assert.match((await problems)[0].message, /Albed/);

  await connection.sendNotification('textDocument/didChange', { textDocument: { ...textDocument, version: 2 }, contentChanges: [{ text }] });
  assert.match((await connection.sendRequest<{ text: string }>('shaderlabc/generatedCode', { textDocument, target: 'essl' })).text, /#version 300 es/);
  assert.match((await connection.sendRequest<{ text: string }>('shaderlabc/expand', { textDocument })).text, /ForwardAdd/);

  await connection.sendRequest('shutdown');
  await connection.sendNotification('exit');
  assert.deepEqual(await once(server, 'exit'), [0, null]);
  connection.dispose();
});
