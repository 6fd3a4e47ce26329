// The textures that Unity would supply, and those of the user in a shader's colour space.
import * as THREE from 'three';

import type { Dimension } from '../manifest.js';

const PLAIN_TEXELS: Record<string, number[] | undefined> = {
  white: [255, 255, 255, 255],
  black: [0, 0, 0, 255],
  bump: [128, 128, 255, 255],
  red: [255, 0, 0, 255],
};

const made = new Map<string, THREE.Texture>();

function once(key: string, make: () => THREE.Texture): THREE.Texture {
  const texture = made.get(key) ?? Object.assign(make(), { needsUpdate: true });
  made.set(key, texture);
  return texture;
}

/** `texelAt` takes a direction in Unity's space. */
export function paintCube(size: number, texelAt: (direction: THREE.Vector3) => number[]): THREE.CubeTexture {
  const faces = [0, 1, 2, 3, 4, 5].map((face) => {
    const texels = Array.from({ length: size * size }, (_, index) => {
      const [s, t] = [index % size, Math.floor(index / size)].map((at) => (2 * at + 1) / size - 1);
      const directions = [[1, -t, -s], [-1, -t, s], [s, 1, t], [s, -1, -t], [s, -t, 1], [-s, -t, -1]];
      return texelAt(new THREE.Vector3().fromArray(directions[face]).normalize());
    });
    return new THREE.DataTexture(new Uint8Array(texels.flat()), size, size);
  });
  return Object.assign(new THREE.CubeTexture(faces), { needsUpdate: true });
}

/** As in Unity, a name that it does not know is grey. */
export function plainTexture(name: string, dimension: Dimension, isLinear: boolean): THREE.Texture {
  const gray = isLinear && !name.startsWith('linear') ? 55 : 128;
  const texel = PLAIN_TEXELS[name.toLowerCase()] ?? [gray, gray, gray, 255];
  return once(`${texel.join()} ${dimension}`, () => {
    if (dimension === 'Cube') return paintCube(1, () => texel);
    if (dimension === '3D') return new THREE.Data3DTexture(new Uint8Array(texel));
    return dimension === '2DArray' ? new THREE.DataArrayTexture(new Uint8Array(texel)) : new THREE.DataTexture(new Uint8Array(texel));
  });
}

function lookUpTable(width: number, height: number, valueAt: (x: number, y: number) => number): THREE.Texture {
  const texels = Array.from({ length: width * height }, (_, index) =>
    new Array<number>(4).fill(THREE.DataUtils.toHalfFloat(valueAt(index % width, Math.floor(index / width)))));
  const texture = new THREE.DataTexture(new Uint16Array(texels.flat()), width, height, THREE.RGBAFormat, THREE.HalfFloatType);
  return Object.assign(texture, { minFilter: THREE.LinearFilter, magFilter: THREE.LinearFilter });
}

/** By the square of the distance over the range. */
export function falloff(squared: number): number {
  return Math.min((1 - squared) / (1 - 0.8 ** 2), 1) / (1 + 25 * squared);
}

export function falloffTexture(): THREE.Texture {
  return once('falloff', () => lookUpTable(1024, 1, (x) => falloff(x / 1023)));
}

export function highlightTable(): THREE.Texture {
  return once('highlight', () => lookUpTable(256, 256, (x, y) => {
    const exponent = 2 / ((y + 0.5) / 256) ** 4 - 2;
    return Math.min((((x + 0.5) / 256) ** (exponent / 16) * (exponent + 2)) / 128, 1);
  }));
}

export function spotCookie(): THREE.Texture {
  const disc = (x: number, y: number): number => 1 - THREE.MathUtils.smoothstep(Math.hypot(x - 31.5, y - 31.5) / 64, 0.36, 0.49);
  return once('spot', () => lookUpTable(64, 64, disc));
}

const undecoded = new WeakMap<THREE.Texture, { copy: THREE.Texture; version: number }>();

/** The GPU makes an sRGB texture linear, and a shader in gamma space wants it as it is stored. */
export function inColorSpace(texture: THREE.Texture, isLinear: boolean): THREE.Texture {
  if (isLinear || texture.colorSpace !== THREE.SRGBColorSpace || texture.isRenderTargetTexture || texture.version === 0) return texture;
  let known = undecoded.get(texture);
  if (!known) {
    const copy = texture.clone();
    texture.addEventListener('dispose', () => copy.dispose());
    undecoded.set(texture, (known = { copy, version: 0 }));
  }
  if (known.version !== texture.version) known.copy.copy(texture).colorSpace = THREE.NoColorSpace;
  known.version = texture.version;
  return known.copy;
}
