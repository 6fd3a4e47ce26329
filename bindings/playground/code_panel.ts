// The generated code of one target, pass and stage.
import type { Compiler, Target } from '../npm/src/api.js';
import type { Manifest, Stage } from '../npm/src/manifest.js';
import { BASE_LIGHT, variantFor } from '../npm/src/three/variants.js';
import { byId, make } from './dom.js';
import { makeViewer, setText } from './editor.js';

const TARGET_NAMES: Record<Target, string> = { essl: 'GLSL ES', glsl: 'GLSL', hlsl: 'HLSL', msl: 'Metal', spirv: 'SPIR-V' };
const STAGE_NAMES = { vert: 'vertex', tesc: 'hull', tese: 'domain', geom: 'geometry', frag: 'fragment' };

export interface Shown {
  path: string;
  source: string;
  manifest: Manifest;
  keywords: string[];
}

/** One instruction to a line: its opcode, and its operands as words. */
function listWords(bytes: Uint8Array): string {
  const words = new Uint32Array(bytes.slice().buffer);
  const hex = (part: Uint32Array): string => [...part].map((word) => word.toString(16).padStart(8, '0')).join(' ');
  const lines = [`// ${bytes.length} bytes of SPIR-V, one instruction to a line. spirv-dis gives their names.`, hex(words.subarray(0, 5))];
  for (let at = 5; at < words.length; at += words[at] >>> 16) lines.push(hex(words.subarray(at, at + (words[at] >>> 16))));
  return lines.join('\n');
}

export class CodePanel {
  private readonly viewer = makeViewer(byId('code', HTMLElement));
  private readonly menu = byId('program', HTMLSelectElement);
  private readonly compilers = new Map<Target, Promise<Compiler>>();
  private target: Target = 'essl';
  private shown: Shown | undefined;

  constructor(private readonly compilerFor: (target: Target) => Promise<Compiler>) {
    const tabs = Object.entries(TARGET_NAMES).map(([target, name]) => {
      const tab = make('button', { textContent: name, role: 'tab', ariaSelected: String(target === this.target) });
      tab.onclick = () => {
        for (const other of tabs) other.ariaSelected = String(other === tab);
        this.target = target as Target;
        void this.update();
      };
      return tab;
    });
    byId('targets', HTMLElement).append(...tabs);
    this.menu.oninput = () => void this.update();
  }

  async show(shown: Shown): Promise<void> {
    this.shown = shown;
    await this.update();
  }

  private async update(): Promise<void> {
    const { target } = this;
    if (!this.compilers.has(target)) this.compilers.set(target, this.compilerFor(target));
    const compiler = await this.compilers.get(target);
    if (!compiler || !this.shown || target !== this.target) return;
    const { path, source, manifest, keywords } = this.shown;
    compiler.refresh();
    const choices = manifest.subShaders.flatMap(({ passes, fallbackFrom }, subShader) => (fallbackFrom ? [] : passes)
      .map((each, pass) => ({ subShader, pass, keywords: variantFor(each, [...keywords, ...BASE_LIGHT]) })));
    const result = compiler.compileSource(path, source, choices);
    if (!result.succeeded) return setText(this.viewer, result.messages);

    const texts = new Map<string, () => string>();
    for (const { subShader, pass } of choices) {
      const { name, tags, variants } = result.manifest.subShaders[subShader].passes[pass];
      const label = `${subShader}-${pass} ${tags.LightMode ?? name}`.trim();
      const pipeline = variants.at(0)?.targets[target] ?? {};
      if (pipeline.skipped) texts.set(label, () => `// The pass is skipped: ${pipeline.skipped ?? ''}`);
      for (const [stage, stageName] of Object.entries(STAGE_NAMES)) {
        const code = result.files[pipeline[stage as Stage] ?? ''] as string | Uint8Array | undefined;
        if (code) texts.set(`${label}, ${stageName}`, () => (typeof code === 'string' ? code : listWords(code)));
      }
    }
    const labels = [...texts.keys()];
    const chosen = texts.has(this.menu.value) ? this.menu.value : labels.find((label) => label.endsWith('fragment')) ?? labels[0];
    this.menu.replaceChildren(...labels.map((label) => new Option(label, label, false, label === chosen)));
    setText(this.viewer, texts.get(chosen)?.() ?? '');
  }
}
