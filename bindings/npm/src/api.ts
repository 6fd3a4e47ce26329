// What the package gives on every system.
export { Compiler, orThrow, ShaderError } from './compiler.js';
export type { Diagnostic, Failure, Options, Position, Result, Success, VariantChoice, WarningAction } from './compiler.js';
export type * from './manifest.js';
export { MemorySystem as MemoryFiles } from './memory_system.js';

import type { MemorySystem } from './memory_system.js';

export interface Setup {
  /** Where shaders and includes are read. Without it that is the disk under Node, and nowhere in a browser. */
  files?: MemorySystem;
  /** For a page that gets compiler.wasm in its own way. */
  module?: WebAssembly.Module;
}
