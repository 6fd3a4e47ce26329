// The three.js loader draws what `render --backend gles` draws. With WASM_BUILD set, from source too.
import assert from 'node:assert/strict';
import { copyFileSync, cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildSync } from 'esbuild';

import { assertAlike, difference, pictureOn, renderLike, shaderlabc, withBrowser } from './browser.js';
import type { Case } from './loader_page.js';

declare function draw(wanted: Case): Promise<void>;

const SHADERS = ['../testdata/shaders/unlit.shader', '../testdata/shaders/surface.shader', '../testdata/gallery/dissolve.shader',
  'playground/samples/lava.shader', 'playground/samples/toon.shader', 'tests/controls.shader', 'tests/bumpy.shader',
  '../docs/examples/shaders/rim.shader'];
const FOG_COLOR = '#c08040';
const LAMP = { position: [1.2, 0, -1.6], target: [0, 0, 0], range: 8, spotAngle: 20 };

const CASES: Record<string, Omit<Case, 'address'> & { shader: string }> = {
  unlit: { shader: 'unlit', values: { _Tint: '#80ff40' }, textures: { _MainTex: 'texture.png' } },
  surface: { shader: 'surface', values: { _RimColor: '#ff4000' }, textures: { _MainTex: 'texture.png' } },
  dissolve: { shader: 'dissolve', values: { _Color: '#c0a020', _Burnt: 0.43 } },
  keywords: { shader: 'controls', values: { _Invert: 1, _Stripes: 1, _Count: 5, _Shift: [0.1, 0, 0, 0], _Cull: 1 } },
  time: { shader: 'lava' },
  cheapLighting: { shader: 'rim' },
  passes: { shader: 'toon' },
  tangents: { shader: 'bumpy' },
  linearFog: { shader: 'lava', fog: 'linear' },
  squaredFog: { shader: 'lava', fog: 'exp2', values: { _Flow: 0 } },
  pointLight: { shader: 'bumpy', lamp: 'point' },
  spotLight: { shader: 'bumpy', lamp: 'spot' },
  linear: { shader: 'dissolve', linear: true, values: { _Burnt: 0.1 } },
};

await test('the three.js loader', (context) => withBrowser(async ({ folder, page, address, complaints }) => {
  for (const path of SHADERS) cpSync(path, join(folder, path.replace(/.*\//, '')));
  buildSync({ entryPoints: ['tests/loader_page.ts'], bundle: true, format: 'esm', outfile: join(folder, 'page.js') });
  writeFileSync(join(folder, 'index.html'), '<link rel="icon" href="data:,"><body><script type="module" src="page.js"></script>');
  shaderlabc(folder, 'render', 'controls.shader', '-o', 'texture.png', '--backend', 'gles', '--size', '16x16');
  await page.goto(`${address}/index.html`);

  const compare = async (name: string, shaderAddress: string): Promise<void> => {
    const { shader, ...wanted } = CASES[name];
    await page.evaluate((each) => draw(each), { ...wanted, address: shaderAddress });
    const picture = await pictureOn(page);
    const words = Object.entries({ ...wanted.values, ...wanted.textures }).flatMap(([key, value]) => ['--set', `${key}=${String(value)}`]);
    if (wanted.linear) words.push('--color-space', 'linear');
    const fog = wanted.fog && { mode: wanted.fog, color: FOG_COLOR, start: 1.5, end: 3, density: 0.4 };
    assertAlike(picture, renderLike(picture, folder, `${shader}.shader`, words, { fog, lamp: wanted.lamp && { type: wanted.lamp, ...LAMP }, fill: !wanted.linear }), name);
    assert.deepEqual(complaints.splice(0), []);
  };

  for (const [name, { shader, linear }] of Object.entries(CASES)) {
    await context.test(`${name}, from compiled output`, () => {
      shaderlabc(folder, 'compile', `${shader}.shader`, '-o', 'out', '--target', 'essl', '--variants', 'all', '--color-space', linear ? 'linear' : 'gamma',
        '-x', 'SHADOWS_SCREEN,LIGHTMAP_ON,DYNAMICLIGHTMAP_ON,INSTANCING_ON,VERTEXLIGHT_ON,SHADOWS_SHADOWMASK,LIGHTMAP_SHADOW_MIXING');
      return compare(name, `out/${shader}`);
    });
  }

  await context.test('another value gives another picture', async () => {
    await page.evaluate((each) => draw(each), { address: 'out/lava', values: { _Cracks: 0.4 } });
    const picture = await pictureOn(page);
    assert.ok(difference(picture, renderLike(picture, folder, 'lava.shader', [])) > 0.02);
  });

  await context.test('a misspelt name and a variant that is missing each get a word', async () => {
    shaderlabc(folder, 'compile', 'lava.shader', '-o', 'few', '--target', 'essl', '--variants', 'default');
    await page.evaluate((each) => draw(each), { address: 'few/lava/manifest.json', values: { _Crack: 0.4 } });
    assert.match(complaints.splice(0).join('\n'), /LIGHTPROBE_SH\+_FLOW_ON was not compiled[^]*nothing is called _Crack/);
  });

  const wasmBuild = process.env.WASM_BUILD;
  await context.test('from source', { skip: !wasmBuild && 'it needs the WebAssembly build' }, async () => {
    copyFileSync(join(wasmBuild ?? '', 'compiler.wasm'), join(folder, 'compiler.wasm'));
    for (const name of ['surface', 'keywords', 'squaredFog', 'spotLight']) await compare(name, `${CASES[name].shader}.shader`);
    mkdirSync(join(folder, 'my art/parts'), { recursive: true });
    writeFileSync(join(folder, 'my art/parts/inner.cginc'), '#define TINT float4(0, 1, 0, 1)');
    writeFileSync(join(folder, 'my art/parts/outer.cginc'), '#include "inner.cginc"');
    const including = (name: string): string => `Shader "A" { SubShader { Pass { CGPROGRAM\n#pragma vertex v\n#pragma fragment f\n#include "${name}"
      float4 v(float4 p : POSITION) : SV_Position { return UnityObjectToClipPos(p); } float4 f() : SV_Target { return TINT; }\nENDCG } } }`;
    writeFileSync(join(folder, 'my art/good.shader'), including('parts/outer.cginc'));
    writeFileSync(join(folder, 'my art/bad.shader'), including('absent.cginc'));
    await page.evaluate((each) => draw(each), { address: 'my art/good.shader' });
    assert.deepEqual([...(await pictureOn(page)).data.subarray(4 * (128 * 256 + 128)).subarray(0, 4)], [0, 255, 0, 255]);
    await assert.rejects(page.evaluate((each) => draw(each), { address: 'my art/bad.shader' }), /bad.shader:4:\d+: error: cannot find the include file 'absent.cginc'/);
  });
}));
