// Measures the WebAssembly compiler beside the native one: its size, and the time that the playground waits after an edit.
// PACKAGE names a project that has installed the npm package, and SHADERLABC the native program.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';

import type * as Api from './npm/src/node.js';

const EDITS = 200;
const SHADER = 'playground/samples/lava.shader';
const OPTIONS: Api.Options = { platforms: ['webgl'], variants: 'default' };

const library = resolve(process.env.PACKAGE ?? '', 'node_modules/shaderlabc/lib');
const { createCompiler, orThrow } = (await import(pathToFileURL(join(library, 'node.js')).href)) as typeof Api;

const compiler = await createCompiler(OPTIONS);
const source = readFileSync(SHADER, 'utf8');
const times = Array.from({ length: EDITS }, (_, edit) => {
  const start = performance.now();
  orThrow(compiler.compileSource(SHADER, `${source}// ${edit}`));
  return performance.now() - start;
});
const here = times.sort((first, second) => first - second)[EDITS / 2];

const nativeLibrary = join(dirname(process.env.SHADERLABC ?? ''), 'libshaderlabc.so');
const native = Number(execFileSync('../tools/time_edits.py', [nativeLibrary, SHADER, JSON.stringify({ ...OPTIONS, threads: 1 }), `${EDITS}`]));

const size = gzipSync(readFileSync(join(library, 'compiler.wasm')), { level: 9 }).length;
console.log(`compiler.wasm is ${(size / 2 ** 20).toFixed(2)} MiB with gzip.`);
console.log(`An edit takes ${here.toFixed(1)} ms, and ${native.toFixed(1)} ms on one native thread: ${(here / native).toFixed(1)} times as long.`);
