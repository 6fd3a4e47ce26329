// The typed API, over the C API of the WebAssembly module.
import { Instance, type ReadingSystem } from './host.js';
import type { Manifest, Platform, Target } from './manifest.js';

export type WarningAction = 'ignore' | 'show' | 'fail';

/** docs/command-line.md describes each under its flag. */
export interface Options {
  targets?: Target[];
  platforms?: Platform[];
  tier?: 1 | 2 | 3;
  stereo?: boolean;
  variants?: 'default' | 'each' | 'pairs' | 'all' | 'materials';
  keywords?: string[];
  excludedKeywords?: string[];
  includeFolders?: string[];
  /** Each is `NAME` or `NAME=VALUE`. */
  defines?: string[];
  unityIncludes?: string;
  unityVersion?: string;
  project?: string;
  /** From a package's name to its folder. */
  packages?: Record<string, string>;
  colorSpace?: 'gamma' | 'linear';
  glslVersion?: number;
  /** For glsl, essl and hlsl. Only the command line optimises SPIR-V. */
  optimize?: boolean;
  warnings?: Record<string, WarningAction>;
  otherWarnings?: WarningAction;
}

/** Lines and columns count from 1, and columns count bytes of UTF-8. */
export interface Position {
  path?: string;
  line?: number;
  column?: number;
  beginColumn?: number;
  endColumn?: number;
  lineText?: string;
}

export interface Diagnostic {
  severity: 'error' | 'warning';
  name: string;
  message: string;
  position: Position;
  pass?: string;
  keywords?: string[];
  targets?: Target[];
  platforms?: Platform[];
  notes?: { message: string; position: Position }[];
}

export interface VariantChoice {
  subShader: number;
  pass: number;
  keywords: string[];
}

interface Findings {
  diagnostics: Diagnostic[];
  /** The same, as the command line prints them. */
  messages: string;
  /** The files that were read. */
  dependencies: string[];
}

export interface Success extends Findings {
  succeeded: true;
  manifest: Manifest;
  /** By the names in the manifest. SPIR-V is bytes, and all else is text. */
  files: Record<string, string | Uint8Array>;
}

export interface Failure extends Findings {
  succeeded: false;
}

export type Result = Success | Failure;

export class ShaderError extends Error {
  override readonly name = 'ShaderError';
  readonly diagnostics: Diagnostic[];

  constructor(failure: Failure) {
    super(failure.messages);
    this.diagnostics = failure.diagnostics;
  }
}

export function orThrow(result: Result): Success {
  if (!result.succeeded) throw new ShaderError(result);
  return result;
}

/** It reads each file once and keeps it, so call `refresh` when files have changed. */
export class Compiler {
  private readonly address: number;

  /** Use `createCompiler`. */
  constructor(private readonly instance: Instance, options: Options) {
    instance.call('_initialize');
    this.address = this.callWithTexts('shaderlabc_create', [], [JSON.stringify(options)]);
    if (this.address === 0) throw this.lastError();
  }

  get version(): string {
    return this.instance.textAt(this.instance.call('shaderlabc_version'));
  }

  /** With `only`, just those variants are compiled. An empty list gives the passes and their keyword sets. */
  compileFile(path: string, only?: VariantChoice[]): Result {
    return this.compile(path, undefined, only);
  }

  /** `path` names the source in diagnostics, and its folder is searched for includes. */
  compileSource(path: string, source: string, only?: VariantChoice[]): Result {
    // C would end the text at a zero, which the compiler refuses anyway.
    return this.compile(path, source.replaceAll('\0', '\x01'), only);
  }

  /** Forgets the files that have changed, and returns whether there were any. */
  refresh(): boolean {
    return this.instance.call('shaderlabc_refresh', this.address) !== 0;
  }

  private compile(path: string, source: string | undefined, only: VariantChoice[] | undefined): Result {
    const { instance } = this;
    const result = this.callWithTexts('shaderlabc_compile', [this.address], [path, source, only && JSON.stringify(only)]);
    if (result === 0) throw this.lastError();
    const text = (part: string): string => instance.textAt(instance.call(`shaderlabc_${part}`, result));
    try {
      const findings: Findings = {
        diagnostics: (JSON.parse(text('diagnostics')) as Findings).diagnostics,
        messages: text('messages'),
        dependencies: JSON.parse(text('dependencies')) as string[],
      };
      if (!instance.call('shaderlabc_succeeded', result)) return { succeeded: false, ...findings };
      const manifest = JSON.parse(text('manifest')) as Manifest;
      const files = manifest.programs.map(({ file, target }, index) => {
        const bytes = this.fileOf(result, index);
        return [file, target === 'spirv' ? bytes : new TextDecoder().decode(bytes)] as const;
      });
      return { succeeded: true, manifest, files: Object.fromEntries(files), ...findings };
    } finally {
      instance.call('shaderlabc_free', result);
    }
  }

  private fileOf(result: number, index: number): Uint8Array {
    const { instance } = this;
    const size = instance.call('malloc', 4);
    const address = instance.call('shaderlabc_file', result, instance.call('shaderlabc_file_name', result, index), size);
    const bytes = instance.bytesAt(address, instance.wordsAt(size, 1)[0]).slice();
    instance.call('free', size);
    return bytes;
  }

  private callWithTexts(name: string, numbers: number[], texts: (string | undefined)[]): number {
    const addresses = texts.map((text) => {
      if (text === undefined) return 0;
      const bytes = new TextEncoder().encode(`${text}\0`);
      const address = this.instance.call('malloc', bytes.length);
      this.instance.bytesAt(address).set(bytes);
      return address;
    });
    const answer = this.instance.call(name, ...numbers, ...addresses);
    for (const address of addresses) this.instance.call('free', address);
    return answer;
  }

  private lastError(): Error {
    return new Error(this.instance.textAt(this.instance.call('shaderlabc_last_error')));
  }
}

export async function startCompiler(module: WebAssembly.Module, system: ReadingSystem, options: Options): Promise<Compiler> {
  return new Compiler(await Instance.start(module, system), options);
}
