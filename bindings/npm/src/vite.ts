// A Vite plug-in: `import water from './water.shader'` gives what `new UnityMaterial(water)` takes.
import { resolve } from 'node:path';
import type { Plugin } from 'vite';

import type { Success } from './compiler.js';
import { createCompiler, type Compiler, type Options, type Result } from './node.js';
import { variantsToBundle } from './three/variants.js';

export interface PluginOptions extends Omit<Options, 'targets' | 'platforms' | 'variants'> {
  /** The most variants of one pass. A shader with more gets its toggles one at a time, and not in combination. */
  variantLimit?: number;
}

export default function shaderlabc({ variantLimit = 128, ...options }: PluginOptions = {}): Plugin {
  let compiler: Promise<Compiler> | undefined;
  return {
    name: 'shaderlabc',
    // Bundled in advance, the package would lose the way to its WebAssembly module.
    config: () => ({ optimizeDeps: { exclude: ['shaderlabc'] } }),
    async load(id) {
      if (!/\.shader(graph)?$/i.test(id)) return null;
      const ready = await (compiler ??= createCompiler({ ...options, platforms: ['webgl'] }));
      ready.refresh();
      const accept = (result: Result): Success => {
        for (const file of result.dependencies) this.addWatchFile(resolve(file));
        return result.succeeded ? result : this.error(result.messages);
      };
      const outline = accept(ready.compileFile(id, [])).manifest;
      const { manifest, files, messages } = accept(ready.compileFile(id, variantsToBundle(outline, variantLimit, options.keywords)));
      if (messages) this.warn(messages);
      return `export default JSON.parse(${JSON.stringify(JSON.stringify({ manifest, files }))});`;
    },
  };
}
