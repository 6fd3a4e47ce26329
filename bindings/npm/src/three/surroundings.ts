// What a three.js scene gives every object in one frame: lights, ambient light, reflections and fog.
import * as THREE from 'three';

import { directionalLighting, radianceOf, type DirectLight } from './lights.js';
import { highlightTable, paintCube } from './textures.js';
import { colorNumbers, encodeSrgb, type Values } from './values.js';
import { cameraValues, positionOf } from './view.js';

export interface Surroundings {
  values: Values;
  keywords: string[];
  /** All but the brightest directional light, which is among the values. */
  addedLights: DirectLight[];
}

/** For each channel, the factors of x, y, z, 1, xy, yz, zz, zx and xx - yy, in Unity's space. */
type Harmonics = number[][];

function harmonicsOf(light: THREE.Light): Harmonics {
  return (['r', 'g', 'b'] as const).map((channel, index) => {
    if (light instanceof THREE.AmbientLight) return [0, 0, 0, radianceOf(light)[channel]];
    if (light instanceof THREE.HemisphereLight) {
      const [sky, ground] = [radianceOf(light)[channel], radianceOf(light, light.groundColor)[channel]];
      return [...positionOf(light).setLength((sky - ground) / 2), (sky + ground) / 2];
    }
    if (!(light instanceof THREE.LightProbe)) return [];
    const c = light.sh.coefficients.map((each) => (each.getComponent(index) * light.intensity) / Math.PI);
    const [linear, mixed] = [1.023328, 0.858086];
    return [linear * c[3], linear * c[1], -linear * c[2], 0.886227 * c[0] - 0.247708 * c[6],
      mixed * c[4], -mixed * c[5], 0.743125 * c[6], -mixed * c[7], 0.429043 * c[8]];
  });
}

function ambientAlong(harmonics: Harmonics, { x, y, z }: THREE.Vector3): THREE.Color {
  const basis = [x, y, z, 1, x * y, y * z, z * z, z * x, x * x - y * y];
  return new THREE.Color().fromArray(harmonics.map((factors) => Math.max(0, factors.reduce((sum, factor, at) => sum + factor * basis[at], 0))));
}

const reflections = new WeakMap<THREE.Scene, { key: string; cube: THREE.CubeTexture }>();

/** Without a cube map of its own, a scene reflects its ambient light. */
function reflectionOf(scene: THREE.Scene, harmonics: Harmonics): THREE.Texture {
  if (scene.environment instanceof THREE.CubeTexture) return scene.environment;
  const known = reflections.get(scene);
  if (known?.key === harmonics.join()) return known.cube;
  known?.cube.dispose();
  const cube = paintCube(8, (direction) =>
    [...ambientAlong(harmonics, direction).toArray(), 1].map((linear) => Math.round(255 * Math.min(encodeSrgb(linear), 1))));
  cube.colorSpace = THREE.SRGBColorSpace;
  reflections.set(scene, { key: harmonics.join(), cube });
  return cube;
}

function ambientValues(scene: THREE.Scene, lights: THREE.Light[], isLinear: boolean): Values {
  const each = lights.map(harmonicsOf);
  const harmonics = [0, 1, 2].map((channel) =>
    Array.from({ length: 9 }, (_, at) => each.reduce((sum, light) => sum + (light[channel].at(at) ?? 0), 0)));
  const [sky, equator, ground] = [[0, 1, 0], [0, 0, 0], [0, -1, 0]].map((direction) =>
    colorNumbers(ambientAlong(harmonics, new THREE.Vector3().fromArray(direction)), isLinear));
  const values: Values = {
    unity_SHC: [...harmonics.map((factors) => factors[8]), 1],
    unity_AmbientSky: sky,
    unity_AmbientEquator: equator,
    unity_AmbientGround: ground,
    glstate_lightmodel_ambient: sky.map((channel) => channel / 2),
    unity_IndirectSpecColor: equator,
    _GlossyEnvironmentColor: equator,
    unity_SpecCube0: reflectionOf(scene, harmonics),
  };
  harmonics.forEach((factors, channel) => {
    values[`unity_SHA${'rgb'[channel]}`] = factors.slice(0, 4);
    values[`unity_SHB${'rgb'[channel]}`] = factors.slice(4, 8);
  });
  return values;
}

function fogOf({ fog }: THREE.Scene, isLinear: boolean): Pick<Surroundings, 'keywords' | 'values'> {
  if (!fog) return { keywords: [], values: {} };
  const unity_FogColor = colorNumbers(fog.color, isLinear);
  if ('density' in fog) {
    return { keywords: ['FOG_EXP2'], values: { unity_FogColor, unity_FogParams: [fog.density / Math.sqrt(Math.LN2), fog.density / Math.LN2, 0, 1] } };
  }
  const span = fog.far - fog.near;
  return { keywords: ['FOG_LINEAR'], values: { unity_FogColor, unity_FogParams: [0, 0, -1 / span, fog.far / span] } };
}

function survey(renderer: THREE.WebGLRenderer, scene: THREE.Scene, camera: THREE.Camera, isLinear: boolean): Surroundings {
  const lights: THREE.Light[] = [];
  scene.traverseVisible((object) => {
    if (object instanceof THREE.Light && object.layers.test(camera.layers)) lights.push(object);
  });
  const brightness = (light: THREE.Light): number => Math.max(...radianceOf(light));
  const main = lights.filter((light) => light instanceof THREE.DirectionalLight).sort((a, b) => brightness(b) - brightness(a)).at(0);
  const fog = fogOf(scene, isLinear);
  return {
    keywords: fog.keywords,
    values: {
      ...cameraValues(camera, renderer.getCurrentViewport(new THREE.Vector4())),
      ...ambientValues(scene, lights, isLinear),
      ...(main && directionalLighting(main, isLinear).values),
      ...fog.values,
      unity_NHxRoughness: highlightTable(),
    },
    addedLights: lights.filter((light): light is DirectLight =>
      light !== main && (light instanceof THREE.DirectionalLight || light instanceof THREE.PointLight || light instanceof THREE.SpotLight)),
  };
}

let latest: { key: unknown[]; byColorSpace: (Surroundings | undefined)[] } | undefined;

/** Worked out once for all the objects of a frame. */
export function surroundingsOf(renderer: THREE.WebGLRenderer, scene: THREE.Scene, camera: THREE.Camera, isLinear: boolean): Surroundings {
  const key = [renderer, scene, camera, renderer.info.render.frame];
  if (!latest?.key.every((part, index) => part === key[index])) latest = { key, byColorSpace: [] };
  return (latest.byColorSpace[Number(isLinear)] ??= survey(renderer, scene, camera, isLinear));
}
