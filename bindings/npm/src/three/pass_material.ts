// One variant of one pass, as a three.js material.
import * as THREE from 'three';

import type { Block, Parameter, Uniform } from '../manifest.js';
import { attributeFor, fragmentCode, HAS, OPAQUE, TRANSFER, vertexCode } from './glsl.js';
import type { LinkedStages } from './programs.js';
import { inColorSpace, plainTexture } from './textures.js';
import { isTexture, numbersOf, type Value } from './values.js';
import { warnOnce } from './warnings.js';

export type ValueSource = (name: string) => Value | undefined;

/** What Unity sets beside each texture. */
function companionOf(name: string, valueOf: ValueSource): number[] | undefined {
  const [, textureName, ending] = /^(.*)_(ST|TexelSize)$/.exec(name) ?? [];
  const texture = ending ? valueOf(textureName) : undefined;
  if (!isTexture(texture)) return undefined;
  if (ending === 'ST') return [...texture.repeat, ...texture.offset];
  const { width = 1, height = 1 } = (texture.image ?? {}) as { width?: number; height?: number };
  return [1 / width, 1 / height, width, height];
}

export class PassMaterial extends THREE.RawShaderMaterial {
  private readonly defaults: Map<string, Parameter>;
  private readonly blocks: { block: Block; vectors: THREE.Vector4[] }[] = [];

  constructor(private readonly stages: LinkedStages) {
    super({ glslVersion: THREE.GLSL3, vertexShader: vertexCode(stages), fragmentShader: fragmentCode(stages) });
    this.name = stages.manifest.name.replace(/\W/g, '_');
    this.defaults = new Map(stages.manifest.parameters?.map((parameter) => [parameter.name, parameter]));
    for (const block of [...(stages.vertex.blocks ?? []), ...(stages.fragment.blocks ?? [])]) {
      if (this.blocks.some((known) => known.block.symbol === block.symbol)) continue;
      // three.js lays a block out by itself, and leaves a run of vectors as it is.
      const vectors = Array.from({ length: Math.ceil(block.size / 16) }, () => new THREE.Vector4());
      const group = new THREE.UniformsGroup().setName(block.symbol);
      for (const vector of vectors) group.add(new THREE.Uniform(vector));
      this.uniformsGroups.push(group);
      this.blocks.push({ block, vectors });
    }
  }

  bindGeometry(geometry: THREE.BufferGeometry): void {
    for (const { semantic } of this.stages.vertex.inputs ?? []) {
      const name = attributeFor(semantic);
      this.setUniform(HAS + name, geometry.hasAttribute(name));
      // three.js has uploaded this frame's attributes already.
      if (name === 'tangent' && geometry.index && geometry.hasAttribute('uv') && !geometry.hasAttribute(name)) {
        queueMicrotask(() => geometry.hasAttribute(name) || geometry.computeTangents());
      }
    }
  }

  /** Call it after the render state is set. */
  bind(valueOf: ValueSource, targetIsLinear: boolean, targetIsCanvas: boolean): void {
    const { manifest, vertex, fragment } = this.stages;
    for (const stage of [vertex, fragment]) {
      for (const uniform of stage.uniforms ?? []) {
        if (uniform.rows > 1 && uniform.rows !== uniform.columns) warnOnce(manifest, `three.js cannot set ${uniform.name}, which is not square`);
        const numbers = this.numbersFor(uniform, valueOf);
        if (uniform.rows === 1 || uniform.rows === uniform.columns) this.setUniform(uniform.symbol, numbers.length === 1 && !uniform.arraySize ? numbers[0] : numbers);
      }
      for (const { name, symbol, dimension } of stage.textures ?? []) {
        const value = valueOf(name) ?? this.defaults.get(name)?.texture;
        if (value === undefined || /^_(Camera\w+|Grab)Texture$/.test(name) && !isTexture(value)) warnOnce(manifest, `the scene supplies no ${name}; set it on the material`);
        this.setUniform(symbol, isTexture(value)
          ? inColorSpace(value, manifest.linearColorSpace)
          : plainTexture(typeof value === 'string' ? value : '', dimension, manifest.linearColorSpace));
      }
    }
    for (const { block, vectors } of this.blocks) this.fillBlock(block, vectors, valueOf);
    this.setUniform(TRANSFER, Number(manifest.linearColorSpace) - Number(targetIsLinear));
    const isBlended = this.blendSrc !== THREE.OneFactor || this.blendDst !== THREE.ZeroFactor || this.alphaToCoverage;
    this.setUniform(OPAQUE, targetIsCanvas && !isBlended);
    if (targetIsCanvas && isBlended && this.blendSrcAlpha !== THREE.ZeroFactor) {
      Object.assign(this, { blendSrcAlpha: THREE.OneFactor, blendDstAlpha: THREE.OneMinusSrcAlphaFactor, blendEquationAlpha: THREE.AddEquation });
    }
    this.uniformsNeedUpdate = true;
  }

  override dispose(): void {
    for (const group of this.uniformsGroups) group.dispose();
    super.dispose();
  }

  /** A member of a struct has a symbol such as `lights[1].color`. */
  private setUniform(symbol: string, value: unknown): void {
    const [first, ...members] = symbol.split(/[.[\]]+/);
    let holder = (this.uniforms[first] ??= { value: undefined }) as unknown as Record<string, unknown>;
    let key = 'value';
    for (const member of members) {
      holder = (holder[key] ??= {}) as Record<string, unknown>;
      key = member;
    }
    holder[key] = value;
  }

  /** Element after element, and a matrix column by column. Values come as scalars, 4-vectors or 4 by 4 matrices. */
  private numbersFor({ name, rows, columns, arraySize = 1 }: Uniform, valueOf: ValueSource): number[] {
    const value = valueOf(name) ?? companionOf(name, valueOf);
    const given = numbersOf(value ?? this.defaults.get(name)?.value, this.stages.manifest.linearColorSpace);
    const size = rows * columns;
    const stride = value === undefined ? 0 : size === 1 ? 1 : rows > 1 ? 16 : 4;
    return Array.from({ length: size * arraySize }, (_, index) => {
      const part = index % size;
      const at = Math.floor(index / size) * stride + (rows > 1 ? Math.floor(part / rows) * 4 + (part % rows) : part);
      return at < given.length ? given[at] : 0;
    });
  }

  private fillBlock(block: Block, vectors: THREE.Vector4[], valueOf: ValueSource): void {
    const floats = new Float32Array(4 * vectors.length);
    for (const uniform of block.uniforms) {
      const { rows, columns, offset, arrayStride = 0, matrixStride = 0, rowMajor } = uniform;
      const [rowStep, columnStep] = rows === 1 ? [0, 4] : rowMajor ? [matrixStride, 4] : [4, matrixStride];
      const words = uniform.scalar === 'float' ? floats : new Int32Array(floats.buffer);
      this.numbersFor(uniform, valueOf).forEach((number, index) => {
        const [element, part] = [Math.floor(index / (rows * columns)), index % (rows * columns)];
        words[(offset + element * arrayStride + (part % rows) * rowStep + Math.floor(part / rows) * columnStep) / 4] = number;
      });
    }
    vectors.forEach((vector, index) => vector.fromArray(floats, 4 * index));
  }
}
