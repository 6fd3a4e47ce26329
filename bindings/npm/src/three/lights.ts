// The lights of a three.js scene, as Unity's forward path has them. An intensity of pi there is 1 here.
import * as THREE from 'three';

import { falloff, falloffTexture, spotCookie } from './textures.js';
import { colorNumbers, type Values } from './values.js';
import { positionOf } from './view.js';

export type DirectLight = THREE.DirectionalLight | THREE.PointLight | THREE.SpotLight;

export interface Lighting {
  keyword: string;
  values: Values;
}

export function radianceOf(light: THREE.Light, color = light.color): THREE.Color {
  return color.clone().multiplyScalar(light.intensity / Math.PI);
}

function towards(light: THREE.DirectionalLight | THREE.SpotLight): THREE.Vector3 {
  return positionOf(light).sub(positionOf(light.target)).normalize();
}

export function directionalLighting(light: THREE.DirectionalLight, isLinear: boolean): Lighting {
  const direction = [...towards(light), 0];
  const color = colorNumbers(radianceOf(light), isLinear);
  return {
    keyword: 'DIRECTIONAL',
    values: { _WorldSpaceLightPos0: direction, _LightColor0: color, _MainLightPosition: direction, _MainLightColor: color },
  };
}

/** The two engines fade light differently. This is Unity's curve, scaled to meet three.js's at the object. */
function localLighting(light: THREE.PointLight | THREE.SpotLight, object: THREE.Object3D, isLinear: boolean): Lighting {
  const position = positionOf(light);
  const away = position.distanceTo(positionOf(object));
  const range = light.distance || Math.max(10, 4 * away);
  const distance = THREE.MathUtils.clamp(away, 0.1 * range, 0.8 * range);
  const fade = light.distance ? (1 - (distance / range) ** 4) ** 2 : 1;
  const color = colorNumbers(radianceOf(light).multiplyScalar(fade / distance ** light.decay), isLinear);
  const values: Values = {
    _WorldSpaceLightPos0: [...position, 1],
    _LightColor0: color.map((channel) => channel / falloff((distance / range) ** 2)),
    _LightPositionRange: [...position, 1 / range],
  };

  const scale = new THREE.Matrix4().makeScale(1 / range, 1 / range, 1 / range);
  const toWorld = new THREE.Matrix4().setPosition(position);
  if (!('isSpotLight' in light)) {
    return { keyword: 'POINT', values: { ...values, unity_WorldToLight: scale.multiply(toWorld.invert()), _LightTexture0: falloffTexture() } };
  }
  toWorld.lookAt(new THREE.Vector3(), towards(light), THREE.Object3D.DEFAULT_UP);
  // xy / w then runs from -1/2 to 1/2 across the cone.
  scale.elements[11] = (2 * Math.tan(light.angle)) / range;
  scale.elements[15] = 0;
  return {
    keyword: 'SPOT',
    values: { ...values, unity_WorldToLight: scale.multiply(toWorld.invert()), _LightTexture0: spotCookie(), _LightTextureB0: falloffTexture() },
  };
}

export function lightingOf(light: DirectLight, object: THREE.Object3D, isLinear: boolean): Lighting {
  return 'isDirectionalLight' in light ? directionalLighting(light, isLinear) : localLighting(light, object, isLinear);
}
