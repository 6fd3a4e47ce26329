// Fetches a shader: compiled output, or source with the files that it includes.
import type { Compiler, Options } from '../compiler.js';
import type { Manifest } from '../manifest.js';
import { MemorySystem } from '../memory_system.js';
import { UnityMaterial } from './material.js';
import { fromSource, type CompiledShader } from './programs.js';
import type { Values } from './values.js';
import { roleOf, variantsToBundle } from './variants.js';

/** Keywords that the material never switches on by itself. */
const UNUSED_KEYWORD = /^(SHADOWS_|(DIR|DYNAMIC)?LIGHTMAP_|VERTEXLIGHT_ON|INSTANCING_ON|STEREO_|(DIRECTIONAL|POINT)_COOKIE)/;

async function fetchText(url: URL): Promise<string> {
  const response = await fetch(url);
  // A development server answers with its front page for a file that it lacks.
  if (!response.ok || response.headers.get('content-type')?.startsWith('text/html')) throw new Error(`cannot load ${url.href}`);
  return response.text();
}

async function fetchOutput(url: URL): Promise<CompiledShader> {
  const manifest = JSON.parse(await fetchText(url)) as Manifest;
  const names = manifest.subShaders.flatMap(({ passes }) => passes.filter(roleOf))
    .flatMap(({ variants }) => variants.filter(({ keywords }, index) => index === 0 || !keywords.some((keyword) => UNUSED_KEYWORD.test(keyword))))
    .flatMap(({ targets: { essl } }) => (essl?.vert && essl.frag ? [essl.vert, essl.frag] : []));
  const files = await Promise.all([...new Set(names)].map(async (name) => [name, await fetchText(new URL(name, url))] as const));
  return { manifest, files: Object.fromEntries(files) };
}

/** The compiler cannot wait for a file, so it runs until it misses none that the server has. */
async function fetchIncludes(compiler: Compiler, files: MemorySystem, url: URL, path: string, source: string): Promise<void> {
  const tried = new Set<string>();
  for (let before = -1; tried.size > before; compiler.refresh()) {
    before = tried.size;
    const outline = compiler.compileSource(path, source, []);
    const { diagnostics } = outline.succeeded ? compiler.compileSource(path, source, variantsToBundle(outline.manifest, 0)) : outline;
    for (const { name, message, position } of diagnostics) {
      if (name !== 'missing-include') continue;
      const wanted = new URL(message.slice(message.indexOf("'") + 1, -1), new URL(`/${position.path ?? path}`, url));
      if (tried.has(wanted.href) || wanted.origin !== url.origin) continue;
      tried.add(wanted.href);
      // The compiler's own message says best what is missing.
      files.set(decodeURI(wanted.pathname), await fetchText(wanted).catch(() => null));
    }
  }
}

async function startForWebGl(options: Options, files: MemorySystem): Promise<Compiler> {
  const { createCompiler } = await import('../browser.js');
  return createCompiler({ ...options, platforms: ['webgl'] }, { files });
}

/** Compiles ShaderLab text, and each variant when it is first drawn. Throws a ShaderError. */
export async function compileMaterial(source: string, values: Values = {}, options: Options = {}): Promise<UnityMaterial> {
  return new UnityMaterial(fromSource(await startForWebGl(options, new MemorySystem()), 'source.shader', source), values);
}

/** `address` is that of a .shader file, or of a folder that `compile --target essl` wrote, or of its manifest.json. */
export async function loadMaterial(address: string | URL, values: Values = {}, options: Options = {}): Promise<UnityMaterial> {
  const url = new URL(address, location.href);
  if (!/\.shader$/i.test(url.pathname)) {
    url.pathname = url.pathname.replace(/\/?(manifest\.json)?$/, '/manifest.json');
    return new UnityMaterial(await fetchOutput(url), values);
  }
  const files = new MemorySystem();
  const [compiler, source] = await Promise.all([startForWebGl(options, files), fetchText(url)]);
  const path = decodeURI(url.pathname).slice(1);
  if (/#\s*include/.test(source)) await fetchIncludes(compiler, files, url, path, source);
  return new UnityMaterial(fromSource(compiler, path, source), values);
}
