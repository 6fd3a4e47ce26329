// The types of manifest.json. docs/manifest.md says what each member means.

export type Target = 'glsl' | 'essl' | 'hlsl' | 'spirv' | 'msl';
export type Stage = 'vert' | 'tesc' | 'tese' | 'geom' | 'frag' | 'comp';
export type Platform = 'windows' | 'linux' | 'macos' | 'android' | 'quest' | 'ios' | 'webgl';
export type Scalar = 'bool' | 'int' | 'uint' | 'float' | 'double';
export type Dimension = 'Any' | '2D' | '3D' | 'Cube' | '2DArray' | 'CubeArray';

export interface Manifest {
  formatVersion: 1;
  name: string;
  linearColorSpace: boolean;
  platform?: Platform;
  tier?: number;
  stereo?: boolean;
  targets: Target[];
  properties: Property[];
  parameters?: Parameter[];
  fallback?: string;
  subShaders: SubShader[];
  kernels?: Omit<Pass, 'tags' | 'state'>[];
  programs: Program[];
}

export interface Property {
  name: string;
  label: string;
  type: 'Float' | 'Range' | 'Integer' | 'Color' | 'Vector' | 'Texture';
  default: number | number[] | string;
  range?: [number, number];
  dimension?: Dimension;
  attributes?: { name: string; arguments?: string[] }[];
}

export interface Parameter {
  name: string;
  owner: 'material' | 'engine';
  value?: number[];
  texture?: string;
}

export interface SubShader {
  tags: Record<string, string>;
  queue: number;
  lod: number;
  fallbackFrom?: string;
  passes: Pass[];
}

export interface Pass {
  kind: 'draw' | 'grab' | 'kernel';
  name: string;
  tags: Record<string, string>;
  grabTexture?: string;
  state: RenderState;
  keywordSets: KeywordSet[];
  variants: Variant[];
}

export interface KeywordSet {
  kind: 'multi_compile' | 'shader_feature' | 'dynamic_branch';
  shortcut?: string;
  local?: boolean;
  stages?: Stage[];
  options: string[][];
}

export interface Variant {
  name: string;
  keywords: string[];
  targets: Partial<Record<Target, Pipeline>>;
}

/** The file of each stage, or why the target cannot run it. */
export type Pipeline = Partial<Record<Stage, string>> & { skipped?: string };

/** A value of render state, unless a property holds it. */
export type Setting<Value> = Value | { property: string; default: Value };

export interface RenderState {
  cull: Setting<string>;
  zWrite: Setting<boolean>;
  zTest: Setting<string>;
  zClip: Setting<boolean>;
  offsetFactor: Setting<number>;
  offsetUnits: Setting<number>;
  alphaToMask: Setting<boolean>;
  conservative: Setting<boolean>;
  blend: BlendState;
  targetBlend?: Record<string, BlendState>;
  stencil: Record<'reference' | 'readMask' | 'writeMask', Setting<number>> & Record<'front' | 'back', StencilFace>;
}

export type StencilFace = Record<'comparison' | 'pass' | 'fail' | 'depthFail', Setting<string>>;

export interface BlendState {
  sourceColor: Setting<string>;
  destinationColor: Setting<string>;
  sourceAlpha: Setting<string>;
  destinationAlpha: Setting<string>;
  colorOperation: Setting<string>;
  alphaOperation: Setting<string>;
  colorMask: Setting<number>;
}

export interface Program {
  file: string;
  target: Target;
  stage: Stage;
  needs?: { version: string; extensions?: string[]; capabilities?: string[]; features?: string[] };
  inputVertices?: number;
  views?: number;
  groupSize?: [number, number, number];
  inputs?: StageVariable[];
  outputs?: StageVariable[];
  uniforms?: Uniform[];
  blocks?: Block[];
  textures?: TextureBinding[];
  samplers?: (Resource & { comparison?: boolean })[];
  buffers?: (Resource & { stride: number; writable?: boolean })[];
  attachments?: (Resource & { index: number; scalar: Scalar; multisampled?: boolean; colorTarget?: boolean })[];
}

export interface StageVariable {
  semantic: string;
  symbol: string;
  scalar: Scalar;
  components: number;
  location: number;
}

export interface Uniform {
  name: string;
  symbol: string;
  scalar: Scalar;
  rows: number;
  columns: number;
  offset: number;
  arraySize?: number;
  arrayStride?: number;
  matrixStride?: number;
  rowMajor?: boolean;
}

export interface Resource {
  name: string;
  symbol: string;
  set: number;
  binding: number;
  arraySize?: number;
}

export interface Block extends Resource {
  size: number;
  uniforms: Uniform[];
}

export interface TextureBinding extends Resource {
  dimension: Dimension;
  scalar: Scalar;
  multisampled?: boolean;
  shadow?: boolean;
  writable?: boolean;
  texelBuffer?: boolean;
  combined?: boolean;
  sampler?: string;
  unorm?: boolean;
  snorm?: boolean;
  channels?: number;
  format?: string;
}
