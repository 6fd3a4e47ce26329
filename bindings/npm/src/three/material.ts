import * as THREE from 'three';

import type { Manifest, Pass, Property } from '../manifest.js';
import { lightingOf } from './lights.js';
import { PassMaterial } from './pass_material.js';
import { fromOutput, type CompiledShader, type ProgramSource } from './programs.js';
import { applyState } from './state.js';
import { surroundingsOf } from './surroundings.js';
import { decodeSrgb, numbersOf, type Value, type Values } from './values.js';
import { BASE_LIGHT, keywordsOfProperties, roleOf, variantFor } from './variants.js';
import { objectValues, timeValues } from './view.js';
import { warnOnce } from './warnings.js';

const LAST_OPAQUE_QUEUE = 2500;

/**
 * A Unity shader as a material of three.js's WebGLRenderer. Lights, ambient light, fog and the camera come from
 * the scene, and choose the variant together with the material's values.
 */
export class UnityMaterial extends THREE.RawShaderMaterial {
  readonly manifest: Manifest;
  /** By the name of a property or any other uniform. What is here wins over the scene. */
  readonly values: Values = {};
  /** Beyond those that properties and the scene switch on. */
  readonly keywords = new Set<string>();
  /** In seconds. Unless it is set, time runs from the start of the page. */
  time: number | undefined;

  private readonly source: ProgramSource;
  private readonly subShader: number;
  /** By pass and keywords. A string says why it cannot be drawn. */
  private readonly variants = new Map<string, PassMaterial | string>();

  /** Throws if WebGL 2 can run none of the SubShaders. */
  constructor(shader: CompiledShader | ProgramSource, values: Values = {}) {
    // A shader may have several passes, so each is drawn by a material of its own, and this one draws nothing.
    super({
      glslVersion: THREE.GLSL3,
      vertexShader: 'void main() { gl_Position = vec4(2, 2, 2, 1); }',
      fragmentShader: 'out lowp vec4 color; void main() { color = vec4(0); }',
    });
    this.source = 'stagesOf' in shader ? shader : fromOutput(shader);
    this.manifest = this.source.manifest;
    this.name = this.manifest.name.replace(/\W/g, '_');
    Object.assign(this.values, values);
    this.subShader = this.chooseSubShader();
    this.transparent = this.manifest.subShaders[this.subShader].queue > LAST_OPAQUE_QUEUE;
    for (const name in values) this.checkName(name);
  }

  /** As writing to `values`, with a warning for a name that the shader does not have. */
  set(name: string, value: Value): this {
    this.checkName(name);
    this.values[name] = value;
    return this;
  }

  override clone(): this {
    const copy = new UnityMaterial(this.source);
    Object.assign(copy.values, this.values);
    for (const keyword of this.keywords) copy.keywords.add(keyword);
    return Object.assign(copy, { time: this.time, visible: this.visible }) as this;
  }

  override dispose(): void {
    for (const variant of this.variants.values()) if (typeof variant !== 'string') variant.dispose();
    this.variants.clear();
    super.dispose();
  }

  override onBeforeRender(renderer: THREE.WebGLRenderer, scene: THREE.Scene, camera: THREE.Camera,
    geometry: THREE.BufferGeometry, object: THREE.Object3D, group: THREE.Group): void {
    const { manifest } = this;
    if ('isSkinnedMesh' in object || 'isInstancedMesh' in object) warnOnce(manifest, 'skinned and instanced meshes are drawn as plain ones');
    const around = surroundingsOf(renderer, scene, camera, manifest.linearColorSpace);
    const own = { ...objectValues(object), ...timeValues(this.time ?? performance.now() / 1000), ...this.ownValues() };
    const keywords = [...this.ownKeywords(), ...around.keywords];
    const target = renderer.getRenderTarget();
    const targetIsLinear = target ? !('isXRRenderTarget' in target) : renderer.outputColorSpace !== THREE.SRGBColorSpace;

    const draw = (pass: Pass, index: number, lightKeywords: string[], light: Values): void => {
      const enabled = [...keywords, ...lightKeywords];
      const material = this.variantOf(this.subShader, index, enabled);
      if (typeof material === 'string') return warnOnce(manifest, `a pass is left out: ${material}`);
      material.bindGeometry(geometry);
      applyState(material, pass.state, manifest, (name) => numbersOf(own[name], false)[0] ?? 0);
      // A keyword of `dynamic_branch` is a uniform.
      material.bind((name) => own[name] ?? light[name] ?? around.values[name] ?? (enabled.includes(name) || undefined), targetIsLinear, !target);
      renderer.renderBufferDirect(camera, scene, geometry, material, object, group as unknown as THREE.GeometryGroup);
    };
    manifest.subShaders[this.subShader].passes.forEach((pass, index) => {
      if (pass.kind === 'grab') warnOnce(manifest, `a GrabPass is left out; set ${pass.grabTexture ?? ''} on the material`);
      if (/^universal/i.test(pass.tags.LightMode ?? '') && around.addedLights.length > 0) warnOnce(manifest, 'URP passes get only the main light');
      if (roleOf(pass) === 'base') draw(pass, index, BASE_LIGHT, {});
      for (const light of roleOf(pass) === 'add' ? around.addedLights : []) {
        const { keyword, values } = lightingOf(light, object, manifest.linearColorSpace);
        draw(pass, index, [keyword], values);
      }
    });
  }

  private checkName(name: string): void {
    const { properties, parameters } = this.manifest;
    // A shader that is compiled as it is needed has no list of its uniforms yet.
    if (parameters && ![...properties, ...parameters].some((each) => each.name === name)) warnOnce(this.manifest, `nothing is called ${name}`);
  }

  private valueOfProperty(property: Property): Value {
    const value = this.values[property.name] ?? property.default;
    const has = (attribute: string): boolean => property.attributes?.some(({ name }) => name === attribute) ?? false;
    if (!Array.isArray(value) && typeof value !== 'number') return value;
    const numbers = property.type === 'Color' ? [...[value].flat() as number[], 1].slice(0, 4) : [value].flat() as number[];
    const isSrgb = (property.type === 'Color' && !has('HDR')) || has('Gamma');
    return isSrgb && this.manifest.linearColorSpace ? numbers.map((number, at) => (at < 3 ? decodeSrgb(number) : number)) : numbers;
  }

  private ownValues(): Values {
    return { ...this.values, ...Object.fromEntries(this.manifest.properties.map((property) => [property.name, this.valueOfProperty(property)])) };
  }

  private ownKeywords(): string[] {
    return [...this.keywords, ...keywordsOfProperties(this.manifest.properties, (property) => numbersOf(this.valueOfProperty(property), false)[0])];
  }

  private variantOf(subShader: number, pass: number, enabled: string[]): PassMaterial | string {
    const keywords = variantFor(this.manifest.subShaders[subShader].passes[pass], enabled);
    const key = [subShader, pass, ...keywords].join();
    let variant = this.variants.get(key);
    if (variant === undefined) {
      // If compiling throws, it is not tried again in every frame.
      this.variants.set(key, 'it has errors');
      const stages = this.source.stagesOf(subShader, pass, keywords);
      this.variants.set(key, (variant = typeof stages === 'string' ? stages : new PassMaterial(stages)));
    }
    return variant;
  }

  private chooseSubShader(): number {
    const obstacles: string[] = [];
    const chosen = this.manifest.subShaders.findIndex(({ passes, fallbackFrom }, subShader) => {
      const variants = passes.flatMap((pass, index) =>
        (roleOf(pass) === 'base' ? [this.variantOf(subShader, index, [...this.ownKeywords(), ...BASE_LIGHT])] : []));
      const own = variants.filter((variant) => typeof variant === 'string');
      obstacles.push(...own);
      const runs = variants.length > 0 && own.length === 0;
      if (runs && fallbackFrom) warnOnce(this.manifest, `its fallback ${fallbackFrom} is drawn: ${obstacles.at(0) ?? 'it has no forward pass'}`);
      return runs;
    });
    if (chosen < 0) throw new Error(`${this.manifest.name} cannot be drawn: ${obstacles.at(0) ?? 'it has no forward pass'}`);
    return chosen;
  }
}
