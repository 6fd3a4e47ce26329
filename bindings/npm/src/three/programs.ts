// Where a material gets the code of a variant: from compiled output, or from the compiler as it is needed.
import { orThrow, type Compiler } from '../compiler.js';
import type { Manifest, Program, Variant } from '../manifest.js';
import { closest } from './variants.js';
import { warnOnce } from './warnings.js';

/** What `compile --target essl` writes, a compiler returns, or the Vite plug-in imports. */
export interface CompiledShader {
  manifest: Manifest;
  files: Record<string, string | Uint8Array | undefined>;
}

export interface LinkedStages {
  manifest: Manifest;
  vertex: Program & { code: string };
  fragment: Program & { code: string };
}

export interface ProgramSource {
  manifest: Manifest;
  /** The stages, or why WebGL 2 cannot run them. */
  stagesOf(subShader: number, pass: number, keywords: string[]): LinkedStages | string;
}

function stagesIn({ manifest, files }: CompiledShader, variant: Variant): LinkedStages | string {
  const { vert, frag, skipped, ...others } = variant.targets.essl ?? { skipped: 'it was not compiled with --target essl' };
  if (skipped) return skipped;
  if (Object.keys(others).length > 0) return 'WebGL 2 has only vertex and fragment stages';
  const stage = (file: string | undefined): Program & { code: string } => {
    const program = manifest.programs.find((each) => each.file === file);
    const code = files[file ?? ''];
    if (!program || typeof code !== 'string') throw new Error(`${manifest.name}: the file ${file ?? ''} is missing`);
    return { ...program, code };
  };
  const [vertex, fragment] = [stage(vert), stage(frag)];
  return vertex.code.startsWith('#version 300 es') ? { manifest, vertex, fragment } : 'WebGL 2 has only GLSL ES 3.00';
}

export function fromOutput(shader: CompiledShader): ProgramSource {
  const { manifest, files } = shader;
  const isAtHand = ({ targets: { essl } }: Variant): boolean => !essl?.vert || (essl.vert in files && (essl.frag ?? '') in files);
  return {
    manifest,
    stagesOf(subShader, pass, keywords) {
      const variant = closest(manifest.subShaders[subShader].passes[pass].variants.filter(isAtHand), (each) => each.keywords, new Set(keywords));
      if (variant.keywords.join() !== keywords.join()) {
        warnOnce(manifest, `the variant ${keywords.join('+') || 'default'} was not compiled, so ${variant.name} stands in for it; compile with --variants all`);
      }
      return stagesIn(shader, variant);
    },
  };
}

/** Throws a ShaderError for an error in the ShaderLab. One in a program comes when its variant is asked for. */
export function fromSource(compiler: Compiler, path: string, source: string): ProgramSource {
  return {
    manifest: orThrow(compiler.compileSource(path, source, [])).manifest,
    stagesOf(subShader, pass, keywords) {
      const result = orThrow(compiler.compileSource(path, source, [{ subShader, pass, keywords }]));
      return stagesIn(result, result.manifest.subShaders[subShader].passes[pass].variants[0]);
    },
  };
}
