import type { Setup } from './api.js';
import { startCompiler, type Compiler, type Options } from './compiler.js';
import { MemorySystem } from './memory_system.js';

export * from './api.js';

let loaded: Promise<WebAssembly.Module> | undefined;

async function fetchModule(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL('./compiler.wasm', import.meta.url));
  if (!response.ok) throw new Error(`cannot load ${response.url}: ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** Throws for an option that makes no sense. */
export async function createCompiler(options: Options = {}, setup: Setup = {}): Promise<Compiler> {
  return startCompiler(setup.module ?? (await (loaded ??= fetchModule())), setup.files ?? new MemorySystem(), options);
}
