// From ShaderLab's render state to that of a three.js material.
import * as THREE from 'three';

import type { Manifest, RenderState, Setting } from '../manifest.js';
import { warnOnce } from './warnings.js';

// Each is in the order of Unity's numbers, which are what a property holds.
const SIDES = { Off: THREE.DoubleSide, Front: THREE.BackSide, Back: THREE.FrontSide };
const DEPTH_TESTS = {
  Disabled: THREE.AlwaysDepth, Never: THREE.NeverDepth, Less: THREE.LessDepth, Equal: THREE.EqualDepth,
  LEqual: THREE.LessEqualDepth, Greater: THREE.GreaterDepth, NotEqual: THREE.NotEqualDepth,
  GEqual: THREE.GreaterEqualDepth, Always: THREE.AlwaysDepth,
};
const STENCIL_TESTS = {
  Disabled: THREE.AlwaysStencilFunc, Never: THREE.NeverStencilFunc, Less: THREE.LessStencilFunc,
  Equal: THREE.EqualStencilFunc, LEqual: THREE.LessEqualStencilFunc, Greater: THREE.GreaterStencilFunc,
  NotEqual: THREE.NotEqualStencilFunc, GEqual: THREE.GreaterEqualStencilFunc, Always: THREE.AlwaysStencilFunc,
};
const STENCIL_OPERATIONS = {
  Keep: THREE.KeepStencilOp, Zero: THREE.ZeroStencilOp, Replace: THREE.ReplaceStencilOp,
  IncrSat: THREE.IncrementStencilOp, DecrSat: THREE.DecrementStencilOp, Invert: THREE.InvertStencilOp,
  IncrWrap: THREE.IncrementWrapStencilOp, DecrWrap: THREE.DecrementWrapStencilOp,
};
const FACTORS = {
  Zero: THREE.ZeroFactor, One: THREE.OneFactor, DstColor: THREE.DstColorFactor, SrcColor: THREE.SrcColorFactor,
  OneMinusDstColor: THREE.OneMinusDstColorFactor, SrcAlpha: THREE.SrcAlphaFactor,
  OneMinusSrcColor: THREE.OneMinusSrcColorFactor, DstAlpha: THREE.DstAlphaFactor,
  OneMinusDstAlpha: THREE.OneMinusDstAlphaFactor, SrcAlphaSaturate: THREE.SrcAlphaSaturateFactor,
  OneMinusSrcAlpha: THREE.OneMinusSrcAlphaFactor,
};
const EQUATIONS = {
  Add: THREE.AddEquation, Sub: THREE.SubtractEquation, RevSub: THREE.ReverseSubtractEquation,
  Min: THREE.MinEquation, Max: THREE.MaxEquation,
};

const [COLOR_BITS, ALPHA_BIT] = [14, 1];

export function applyState(material: THREE.Material, state: RenderState, manifest: Manifest, numberOf: (property: string) => number): void {
  const number = (setting: Setting<number | boolean>): number => (typeof setting === 'object' ? numberOf(setting.property) : Number(setting));
  const choose = <Value>(table: Record<string, Value>, setting: Setting<string>): Value => {
    const name = typeof setting === 'object' ? Object.keys(table)[numberOf(setting.property)] : setting;
    if (!(name in table)) warnOnce(manifest, `WebGL 2 has nothing for the render state ${JSON.stringify(setting)}`);
    return table[name] ?? Object.values(table)[0];
  };
  const { blend, stencil } = state;
  // three.js can only mask all channels, so blending keeps the colour or the alpha.
  const mask = number(blend.colorMask);
  if (![0, COLOR_BITS].includes(mask & COLOR_BITS)) warnOnce(manifest, 'three.js cannot mask single colour channels');
  const [color, alpha] = [(mask & COLOR_BITS) !== 0, (mask & ALPHA_BIT) !== 0];
  if (JSON.stringify(stencil.front) !== JSON.stringify(stencil.back)) warnOnce(manifest, 'both faces take the stencil state of the front');

  Object.assign(material, {
    side: choose(SIDES, state.cull),
    depthFunc: choose(DEPTH_TESTS, state.zTest),
    depthWrite: number(state.zWrite) !== 0,
    polygonOffset: true,
    polygonOffsetFactor: number(state.offsetFactor),
    polygonOffsetUnits: number(state.offsetUnits),
    alphaToCoverage: number(state.alphaToMask) !== 0,
    blending: THREE.CustomBlending,
    blendSrc: choose(FACTORS, color ? blend.sourceColor : 'Zero'),
    blendDst: choose(FACTORS, color ? blend.destinationColor : 'One'),
    blendEquation: choose(EQUATIONS, color ? blend.colorOperation : 'Add'),
    blendSrcAlpha: choose(FACTORS, alpha ? blend.sourceAlpha : 'Zero'),
    blendDstAlpha: choose(FACTORS, alpha ? blend.destinationAlpha : 'One'),
    blendEquationAlpha: choose(EQUATIONS, alpha ? blend.alphaOperation : 'Add'),
    stencilWrite: true,
    stencilRef: number(stencil.reference),
    stencilFuncMask: number(stencil.readMask),
    stencilWriteMask: number(stencil.writeMask),
    stencilFunc: choose(STENCIL_TESTS, stencil.front.comparison),
    stencilFail: choose(STENCIL_OPERATIONS, stencil.front.fail),
    stencilZFail: choose(STENCIL_OPERATIONS, stencil.front.depthFail),
    stencilZPass: choose(STENCIL_OPERATIONS, stencil.front.pass),
  });
}
