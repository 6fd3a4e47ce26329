// The npm package as a user gets it, with its playground. PACKAGE names the folder of a project that has installed it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';

import type * as Api from '../npm/src/node.js';
import { assertAlike, pictureOn, renderLike, withBrowser } from './browser.js';

const modules = resolve(process.env.PACKAGE ?? '', 'node_modules');
const installed = join(modules, 'shaderlabc');
const { createCompiler, MemoryFiles } = (await import(pathToFileURL(join(installed, 'lib/node.js')).href)) as typeof Api;

await test('the API compiles files and text, and follows a change', async () => {
  const fromDisk = (await createCompiler({ targets: ['spirv', 'msl'] })).compileFile('playground/samples/toon.shader');
  assert.ok(fromDisk.succeeded);
  assert.deepEqual([...(fromDisk.files['spirv/0-0/DIRECTIONAL.frag.spv'] as Uint8Array).subarray(0, 4)], [3, 2, 0x23, 7]);
  assert.deepEqual(fromDisk.dependencies, ['playground/samples/toon.shader']);

  const files = new MemoryFiles();
  const compiler = await createCompiler({ targets: ['hlsl'] }, { files });
  const source = readFileSync('playground/samples/lava.shader', 'utf8').replace('half4 _Rock', '#include "é.cginc"\nhalf4 _Rock');
  assert.deepEqual(compiler.compileSource('art/a.shader', source).diagnostics.map(({ name, position }) => [name, position.line]), [['missing-include', 20]]);
  files.set('art/é.cginc', '');
  assert.ok(compiler.refresh());
  assert.ok(compiler.compileSource('art/a.shader', source).succeeded);
  await assert.rejects(createCompiler({ target: ['hlsl'] } as Api.Options), /did you mean 'targets'/);
});

await test('the example builds with the Vite plug-in, and draws', () => withBrowser(async ({ folder, page, address, complaints }) => {
  cpSync(join(installed, 'example'), folder, { recursive: true });
  symlinkSync(modules, join(folder, 'node_modules'));
  execFileSync('npx', ['vite', 'build', '--base', './'], { cwd: folder, stdio: 'pipe' });
  await page.setViewportSize({ width: 200, height: 200 });
  await page.goto(`${address}/dist/index.html`);
  await page.waitForSelector('canvas');
  const { data } = PNG.sync.read(await page.screenshot());
  assert.ok(data.filter((blue, at) => at % 4 === 2 && blue > data[at - 2] + 40).length > 2000);
  assert.deepEqual(complaints, []);

  writeFileSync(join(folder, 'rim.shader'), readFileSync(join(folder, 'rim.shader'), 'utf8').replace('o.Albedo', 'o.Albed'));
  assert.throws(() => execFileSync('npx', ['vite', 'build'], { cwd: folder, stdio: 'pipe' }), /rim.shader:\d+:\d+: error/);
}));

await test('the playground', (context) => withBrowser(async ({ folder, page, complaints }) => {
  cpSync('playground/samples', folder, { recursive: true });
  await page.setViewportSize({ width: 1400, height: 700 });
  await page.goto(`${pathToFileURL(join(installed, 'playground.html')).href}?time=2`);
  const status = (text: string): Promise<void> => page.locator('#status', { hasText: text }).waitFor();
  const expectPicture = async (name: string, shader: string, ...settings: string[]): Promise<void> => {
    const picture = await pictureOn(page);
    assertAlike(picture, renderLike(picture, folder, shader, settings.flatMap((setting) => ['--set', setting])), name);
  };

  await context.test('opens with a sample', async () => {
    await status('Compiled');
    await expectPicture('sample', 'lava.shader');
  });
  await context.test('has a control for each property', async () => {
    assert.equal(await page.locator('#controls .control').count(), 6);
    await page.locator('[title=_Glow] input').fill('#20c0ff');
    await page.locator('[title=_Cracks] [type=number]').fill('0.6');
    await page.locator('[title=_Flow] input').uncheck();
    await expectPicture('controls', 'lava.shader', '_Glow=#20c0ff', '_Cracks=0.6', '_Flow=0');
  });
  await context.test('shows an error at its line, and follows the cure', async () => {
    await page.locator('#editor .cm-line', { hasText: 'o.Smoothness' }).click();
    await page.keyboard.press('End');
    await page.keyboard.type(' o.Albedo = _Glo;');
    await page.locator('#problems', { hasText: /^Line 40: .*'_Glo'.*did you mean '_Glow'/s }).waitFor();
    assert.equal(await page.locator('.cm-lintRange-error').textContent(), '_Glo');
    await page.keyboard.press('Backspace');
    await page.keyboard.type('w.rgb;');
    await status('Compiled');
    writeFileSync(join(folder, 'edited.shader'), readFileSync(join(folder, 'lava.shader'), 'utf8').replace('= _Smoothness;', '$& o.Albedo = _Glow.rgb;'));
    await expectPicture('edited', 'edited.shader', '_Glow=#20c0ff', '_Cracks=0.6', '_Flow=0');
  });
  await context.test('shows the code of each target', async () => {
    const starts = { GLSL: '#version 330', HLSL: 'struct', Metal: 'metal_stdlib', 'SPIR-V': '07230203', 'GLSL ES': '#version 300 es' };
    for (const [name, text] of Object.entries(starts)) {
      await page.getByRole('tab', { name, exact: true }).click();
      await page.locator('#code', { hasText: text }).waitFor();
    }
  });
  await context.test('takes another sample', async () => {
    await page.locator('#sample').selectOption('Toon');
    await expectPicture('toon', 'toon.shader');
  });
  await context.test('fits a narrow screen', async () => {
    await page.setViewportSize({ width: 380, height: 700 });
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
  assert.deepEqual(complaints, []);
}));
