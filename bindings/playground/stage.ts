// The scene of the picture. scene.json is the same for `shaderlabc render`.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

export const MESHES: Record<string, () => THREE.BufferGeometry> = {
  // Its seam is at the back, as that of `render`'s sphere is.
  Sphere: () => new THREE.SphereGeometry(0.5, 32, 16).rotateY(-Math.PI / 2),
  Knot: () => new THREE.TorusKnotGeometry(0.3, 0.1, 160, 24),
  Cube: () => new THREE.BoxGeometry(0.65, 0.65, 0.65).rotateY(0.6).rotateX(0.45),
  Quad: () => new THREE.PlaneGeometry(1, 1, 32, 32),
};

function srgb(r: number, g: number, b: number): THREE.Color {
  return new THREE.Color().setRGB(r, g, b, THREE.SRGBColorSpace);
}

export class Stage {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(30, 1, 0.3, 100);
  readonly mesh: THREE.Mesh = new THREE.Mesh(MESHES.Sphere(), new THREE.MeshBasicMaterial({ visible: false }));
  readonly fill = new THREE.DirectionalLight(srgb(0.15, 0.2, 0.3), Math.PI);
  private readonly renderer: THREE.WebGLRenderer;

  constructor(private readonly canvas: HTMLCanvasElement, antialias: boolean) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias, stencil: true, preserveDrawingBuffer: true });
    const sun = new THREE.DirectionalLight(srgb(0.9, 0.86, 0.8), Math.PI);
    sun.position.set(-1, 2, 2);
    this.fill.position.set(2, -1, 0);
    this.scene.background = srgb(0.09, 0.11, 0.15);
    this.scene.add(this.mesh, sun, this.fill, new THREE.AmbientLight(srgb(0.4, 0.4, 0.4), Math.PI));
    this.camera.position.z = 2.5;
    Object.assign(new OrbitControls(this.camera, canvas), { enablePan: false, minDistance: 1, maxDistance: 8 });
  }

  draw(): void {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
    if (width !== this.canvas.width || height !== this.canvas.height) this.renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
    this.camera.zoom = Math.min(1, this.camera.aspect);
    this.camera.updateProjectionMatrix();
    this.renderer.render(this.scene, this.camera);
  }
}
