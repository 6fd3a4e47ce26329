// Builds the npm package, the playground and the VS Code extension in their `dist` folders.
// Usage: bindings/run pack.ts VERSION WASM_BUILD
import { execFileSync } from 'node:child_process';
import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';

const [version, wasmBuild] = process.argv.slice(2);
const read = (path: string): string => readFileSync(path, 'utf8');

/** Makes `folder`/dist, with the folder's package.json at this version, the licences and `files`. */
function startPackage(folder: string, files: string[]): string {
  const output = join(folder, 'dist');
  rmSync(output, { recursive: true, force: true });
  mkdirSync(output);
  const manifest = { ...(JSON.parse(read(join(folder, 'package.json'))) as object), version };
  writeFileSync(join(output, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  for (const file of files) cpSync(join(folder, file), join(output, file), { recursive: true });
  copyFileSync('../LICENSE', join(output, 'LICENSE'));
  copyFileSync('../NOTICE', join(output, 'NOTICE'));
  cpSync('../docs/examples/shaders', join(output, 'example'), { recursive: true });
  return output;
}

/** It holds all that it needs, so it also works when it is opened from disk. */
function playground(): string {
  const script = buildSync({ entryPoints: ['playground/main.ts'], bundle: true, minify: true, format: 'esm', write: false, loader: { '.shader': 'text' } });
  const parts: Record<string, string> = {
    '/* STYLE */': read('playground/style.css'),
    '/* COMPILER */': gzipSync(readFileSync(join(wasmBuild, 'compiler.wasm')), { level: 9 }).toString('base64'),
    '/* SCRIPT */': script.outputFiles[0].text,
    '<!-- NOTICE -->': `<script type="text/plain">\n${read('../LICENSE')}\n${read('../NOTICE')}</script>`,
  };
  return read('playground/index.html').replace(/\/\* [A-Z]+ \*\/|<!-- [A-Z]+ -->/g, (mark) => parts[mark]);
}

const npm = startPackage('npm', ['README.md', 'client.d.ts', 'example']);
execFileSync('npx', ['tsc', '--project', 'npm', '--outDir', join(npm, 'lib')], { stdio: 'inherit' });
for (const module of ['compiler.wasm', 'shaderlabc.wasm']) copyFileSync(join(wasmBuild, module), join(npm, 'lib', module));
copyFileSync('../docs/javascript.md', join(npm, 'javascript.md'));
writeFileSync(join(npm, 'playground.html'), playground());

const extension = startPackage('vscode', ['README.md', 'language-configuration.json', 'syntaxes']);
buildSync({ entryPoints: ['vscode/src/extension.ts'], bundle: true, minify: true, platform: 'node', external: ['vscode'], outdir: extension });
buildSync({ entryPoints: ['npm/src/cli.ts'], bundle: true, platform: 'node', format: 'esm', outfile: join(extension, 'server.mjs') });
copyFileSync(join(wasmBuild, 'shaderlabc.wasm'), join(extension, 'shaderlabc.wasm'));
writeFileSync(join(extension, '.vscodeignore'), '');
