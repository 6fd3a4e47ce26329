// What a material or the scene can give a uniform.
import * as THREE from 'three';

/** A string names one of Unity's plain textures, or is a CSS colour. Colours given as numbers are sRGB, as in Unity. */
export type Value =
  | number | boolean | string | ArrayLike<number> | THREE.Color | THREE.Texture
  | THREE.Vector2 | THREE.Vector3 | THREE.Vector4 | THREE.Matrix4;

export type Values = Record<string, Value | undefined>;

export function isTexture(value: Value | undefined): value is THREE.Texture {
  return typeof value === 'object' && 'isTexture' in value;
}

export function encodeSrgb(linear: number): number {
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;
}

export function decodeSrgb(encoded: number): number {
  return encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4;
}

/** three.js keeps colours linear. */
export function colorNumbers({ r, g, b }: THREE.Color, isLinear: boolean): number[] {
  return [...(isLinear ? [r, g, b] : [r, g, b].map(encodeSrgb)), 1];
}

export function numbersOf(value: Value | undefined, isLinear: boolean): ArrayLike<number> {
  if (value === undefined || isTexture(value)) return [];
  if (typeof value === 'string') return colorNumbers(new THREE.Color(value), isLinear);
  if (typeof value !== 'object') return [Number(value)];
  if ('isColor' in value) return colorNumbers(value, isLinear);
  if ('elements' in value) return value.elements;
  return 'toArray' in value ? [...value] : value;
}
