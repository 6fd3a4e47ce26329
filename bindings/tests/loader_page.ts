// The page of loader_test.ts: the playground's scene, with a material that a test describes.
import { loadMaterial, type Values } from 'shaderlabc/three';
import * as THREE from 'three';

import { Stage } from '../playground/stage.js';

export interface Case {
  address: string;
  values?: Record<string, number | string | number[]>;
  textures?: Record<string, string>;
  fog?: 'linear' | 'exp2';
  lamp?: 'point' | 'spot';
  linear?: boolean;
}

const canvas = document.body.appendChild(document.createElement('canvas'));
canvas.style.cssText = 'width: 256px; height: 256px';
const stage = new Stage(canvas, false);
let lamp: THREE.PointLight | THREE.SpotLight | undefined;

async function draw(wanted: Case): Promise<void> {
  const values: Values = { ...wanted.values };
  for (const [name, address] of Object.entries(wanted.textures ?? {})) {
    const texture = await new THREE.TextureLoader().loadAsync(address);
    values[name] = Object.assign(texture, { colorSpace: THREE.SRGBColorSpace, wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping });
  }
  stage.mesh.material = Object.assign(await loadMaterial(wanted.address, values), { time: 2 });
  stage.scene.fog = wanted.fog === 'linear' ? new THREE.Fog('#c08040', 1.5, 3) : wanted.fog ? new THREE.FogExp2('#c08040', 0.4) : null;
  // On a canvas a second light is added after the colour is encoded, which is not what linear space means.
  stage.fill.visible = !wanted.linear;
  lamp?.removeFromParent();
  if (wanted.lamp) {
    // At the sphere, 2 away, this is what a white light of range 8 gives in Unity.
    const intensity = (Math.PI * 4 * (((1 / (1 + 25 / 16) + 0.055) / 1.055) ** 2.4)) / (1 - 1 / 256) ** 2;
    lamp = wanted.lamp === 'point' ? new THREE.PointLight('white', intensity, 8) : new THREE.SpotLight('white', intensity, 8, Math.PI / 18);
    lamp.position.set(1.2, 0, 1.6);
    stage.scene.add(lamp);
  }
  // The second frame has the tangents that the first asked for.
  stage.draw();
  await new Promise(requestAnimationFrame);
  stage.draw();
}

Object.assign(window, { draw });
