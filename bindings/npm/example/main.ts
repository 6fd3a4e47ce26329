import { UnityMaterial } from 'shaderlabc/three';
import * as THREE from 'three';

import rim from './rim.shader';

const material = new UnityMaterial(rim, { _Color: '#3070d0' });
const knot = new THREE.Mesh(new THREE.TorusKnotGeometry(0.6, 0.2, 160, 24), material);

const sun = new THREE.DirectionalLight('white', Math.PI);
sun.position.set(-1, 2, 2);
const scene = new THREE.Scene().add(knot, sun, new THREE.HemisphereLight('skyblue', 'sienna', 0.6));
const camera = new THREE.PerspectiveCamera(40, innerWidth / innerHeight);
camera.position.z = 4;

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
renderer.setAnimationLoop((milliseconds) => {
  knot.rotation.y = milliseconds / 3000;
  renderer.render(scene, camera);
});
