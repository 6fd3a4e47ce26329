// Unity's shaders as materials of three.js.
export { compileMaterial, loadMaterial } from './load.js';
export { UnityMaterial } from './material.js';
export { fromSource, type CompiledShader, type ProgramSource } from './programs.js';
export type { Value, Values } from './values.js';
export { warningListeners } from './warnings.js';
