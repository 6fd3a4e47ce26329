// What Unity tells a shader of the object, the camera and the time. Unity's space is three.js's with z reversed.
import * as THREE from 'three';

import type { Values } from './values.js';

const MIRROR = new THREE.Matrix4().makeScale(1, 1, -1);

export function toUnity(transform: THREE.Matrix4): THREE.Matrix4 {
  return MIRROR.clone().multiply(transform).multiply(MIRROR);
}

export function positionOf(object: THREE.Object3D): THREE.Vector3 {
  return new THREE.Vector3().setFromMatrixPosition(object.matrixWorld).applyMatrix4(MIRROR);
}

export function objectValues(object: THREE.Object3D): Values {
  const toWorld = toUnity(object.matrixWorld);
  return {
    unity_ObjectToWorld: toWorld,
    unity_WorldToObject: toWorld.clone().invert(),
    unity_WorldTransformParams: [0, 0, 0, toWorld.determinant() < 0 ? -1 : 1],
  };
}

export function cameraValues(camera: THREE.Camera, { z: width, w: height }: THREE.Vector4): Values {
  const { near = 0.3, far = 1000 } = camera as Partial<THREE.PerspectiveCamera>;
  const projection = camera.projectionMatrix;
  const view = camera.matrixWorldInverse.clone().multiply(MIRROR);
  const viewProjection = projection.clone().multiply(view);
  const screen = [width, height, 1 + 1 / width, 1 + 1 / height];
  return {
    unity_MatrixV: view,
    unity_MatrixInvV: view.clone().invert(),
    glstate_matrix_projection: projection,
    unity_MatrixInvP: camera.projectionMatrixInverse,
    unity_MatrixVP: viewProjection,
    unity_MatrixInvVP: viewProjection.clone().invert(),
    unity_CameraProjection: projection,
    unity_CameraInvProjection: camera.projectionMatrixInverse,
    unity_CameraToWorld: toUnity(camera.matrixWorld),
    unity_WorldToCamera: toUnity(camera.matrixWorldInverse),
    _WorldSpaceCameraPos: positionOf(camera),
    _ProjectionParams: [1, near, far, 1 / far],
    _ZBufferParams: [1 - far / near, far / near, 1 / far - 1 / near, 1 / near],
    unity_OrthoParams: [1 / projection.elements[0], 1 / projection.elements[5], 0, projection.elements[15]],
    _ScreenParams: screen,
    _ScaledScreenParams: screen,
    _ScreenSize: [width, height, 1 / width, 1 / height],
  };
}

export function timeValues(time: number): Values {
  const angles = [time / 8, time / 4, time / 2, time];
  return {
    _Time: [time / 20, time, 2 * time, 3 * time],
    _SinTime: angles.map(Math.sin),
    _CosTime: angles.map(Math.cos),
    _TimeParameters: [time, Math.sin(time), Math.cos(time), 0],
  };
}
