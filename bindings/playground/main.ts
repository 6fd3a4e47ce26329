// Compiles the source as it is typed, and keeps the problems, the picture, the controls and the code up to date.
import { createCompiler, MemoryFiles, ShaderError, type Diagnostic } from '../npm/src/browser.js';
import type { Property } from '../npm/src/manifest.js';
import { fromSource, UnityMaterial, warningListeners, type Values } from '../npm/src/three/index.js';
import { BASE_LIGHT, keywordsOfProperties, roleOf, variantFor } from '../npm/src/three/variants.js';
import { CodePanel } from './code_panel.js';
import { controlFor } from './controls.js';
import { byId, make } from './dom.js';
import { makeEditor, markProblems, messageOf, rangeOf, setText } from './editor.js';
import lava from './samples/lava.shader?raw';
import toon from './samples/toon.shader?raw';
import { MESHES, Stage } from './stage.js';

const SAMPLES: Record<string, string> = { Lava: lava, Toon: toon };
const PATH = 'playground.shader';
const TYPING_PAUSE_MS = 120;

async function unpackCompiler(): Promise<WebAssembly.Module> {
  const packed = Uint8Array.from(atob(byId('compiler', HTMLScriptElement).text), (character) => character.charCodeAt(0));
  return WebAssembly.compile(await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer());
}

const files = new MemoryFiles();
const module = await unpackCompiler();
const compiler = await createCompiler({ platforms: ['webgl'] }, { module, files });
const codePanel = new CodePanel((target) => createCompiler({ targets: [target], otherWarnings: 'ignore' }, { module, files }));
/** `?time=2` stops the clock, and draws each pixel as `render` does. */
const fixedTime = new URLSearchParams(location.search).get('time');
const stage = new Stage(byId('picture', HTMLCanvasElement), fixedTime === null);
const status = byId('status', HTMLOutputElement);
const problems = byId('problems', HTMLUListElement);

let material: UnityMaterial | undefined;
let timer = 0;
/** What the controls have set. A value goes when its property is edited. */
let values: Values = {};
let properties: Property[] = [];

const editor = makeEditor(byId('editor', HTMLElement), () => {
  clearTimeout(timer);
  timer = window.setTimeout(compile, TYPING_PAUSE_MS);
});

function addProblem(severity: string, text: string, onclick?: () => void): void {
  if ([...problems.children].some((item) => item.textContent === text)) return;
  problems.append(make('li', {}, make('button', { className: severity, textContent: text, onclick: onclick ?? null })));
}

function showProblems(diagnostics: Diagnostic[]): void {
  markProblems(editor, diagnostics.filter(({ position }) => position.path === PATH));
  problems.replaceChildren();
  for (const diagnostic of diagnostics) {
    const { path, line = 1 } = diagnostic.position;
    addProblem(diagnostic.severity, `${path === PATH ? 'Line ' : `${path ?? ''}:`}${line}: ${messageOf(diagnostic)}`, () => {
      if (path === PATH) editor.dispatch({ selection: { anchor: rangeOf(editor, diagnostic.position).from }, scrollIntoView: true });
      editor.focus();
    });
  }
}

function showControls(current: Property[]): void {
  if (JSON.stringify(current) === JSON.stringify(properties)) return;
  const unchanged = current.filter((property) => properties.some((earlier) => JSON.stringify(earlier) === JSON.stringify(property)));
  values = Object.fromEntries(unchanged.map(({ name }) => [name, values[name]]));
  properties = current;
  byId('controls', HTMLElement).replaceChildren(...current.map((property) => controlFor(property, values[property.name], (value) => {
    const before = keywordsInUse().join();
    values[property.name] = value;
    if (material) material.values[property.name] = value;
    if (keywordsInUse().join() !== before) compile();
  })));
}

function keywordsInUse(): string[] {
  return keywordsOfProperties(properties, (property) => Number(values[property.name] ?? property.default));
}

function compile(): void {
  const source = editor.state.doc.toString();
  const start = performance.now();
  try {
    const programs = fromSource(compiler, PATH, source);
    showControls(programs.manifest.properties);
    const keywords = keywordsInUse();
    const drawn = programs.manifest.subShaders.flatMap(({ passes, fallbackFrom }, subShader) => passes.flatMap((each, pass) =>
      (roleOf(each) && !fallbackFrom ? [{ subShader, pass, keywords: variantFor(each, [...keywords, ...BASE_LIGHT]) }] : [])));
    const result = compiler.compileSource(PATH, source, drawn);
    if (!result.succeeded) throw new ShaderError(result);
    status.value = `Compiled in ${Math.round(performance.now() - start)} ms`;
    showProblems(result.diagnostics);
    void codePanel.show({ path: PATH, source, manifest: programs.manifest, keywords });

    const next = new UnityMaterial(programs, values);
    next.time = fixedTime === null ? undefined : Number(fixedTime);
    material?.dispose();
    stage.mesh.material = material = next;
    byId('stale', HTMLElement).hidden = true;
  } catch (error) {
    if (error instanceof ShaderError) showProblems(error.diagnostics);
    else addProblem('error', error instanceof Error ? error.message : String(error));
    status.value = error instanceof ShaderError ? 'The shader has errors' : 'The shader cannot be drawn';
    byId('stale', HTMLElement).hidden = !material;
  }
}

function open(source: string): void {
  properties = [];
  byId('controls', HTMLElement).replaceChildren();
  setText(editor, source);
  editor.scrollDOM.scrollTop = 0;
  clearTimeout(timer);
  compile();
}

function fillMenu(id: string, names: string[], choose: (name: string) => void): void {
  const menu = byId(id, HTMLSelectElement);
  menu.append(...names.map((name) => new Option(name)));
  menu.oninput = () => choose(menu.value);
}

fillMenu('sample', Object.keys(SAMPLES), (name) => open(SAMPLES[name]));
fillMenu('mesh', Object.keys(MESHES), (name) => {
  stage.mesh.geometry.dispose();
  stage.mesh.geometry = MESHES[name]();
});

// The files that a shader includes can be chosen with it.
const chooser = byId('open', HTMLInputElement);
chooser.onchange = async () => {
  let source = editor.state.doc.toString();
  for (const file of chooser.files ?? []) {
    if (/\.shader$/i.test(file.name)) source = await file.text();
    else files.set(file.name, new Uint8Array(await file.arrayBuffer()));
  }
  chooser.value = '';
  compiler.refresh();
  open(source);
};

warningListeners.add((message) => addProblem('warning', `In the picture, ${message}`));
open(lava);
(function frame(): void {
  requestAnimationFrame(frame);
  stage.draw();
})();
