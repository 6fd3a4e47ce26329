import { readFile } from 'node:fs/promises';

import type { Setup } from './api.js';
import { startCompiler, type Compiler, type Options } from './compiler.js';
import { NodeSystem } from './node_system.js';

export * from './api.js';

let loaded: Promise<WebAssembly.Module> | undefined;

async function readModule(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await readFile(new URL('./compiler.wasm', import.meta.url)));
}

/** Throws for an option that makes no sense. */
export async function createCompiler(options: Options = {}, setup: Setup = {}): Promise<Compiler> {
  return startCompiler(setup.module ?? (await (loaded ??= readModule())), setup.files ?? new NodeSystem(), options);
}
