// What the 2D and 3D pictures share: a three.js object for each body.
import type * as Eider2 from 'eider-physics/2d';
import type * as Eider3 from 'eider-physics/3d';
import * as THREE from 'three';

import type { SceneFile } from './scene.js';

export abstract class View {
  readonly scene = new THREE.Scene();
  abstract readonly camera: THREE.Camera;
  /** By the bodies' places in the file. */
  protected readonly models: THREE.Group[];
  protected width = 1;
  protected height = 1;

  constructor(protected readonly file: SceneFile) {
    this.models = file.bodies.map(() => new THREE.Group());
    this.scene.add(...this.models);
  }

  resize(width: number, height: number): void {
    this.width = width;
    this.height = height;
  }

  /** Puts each model where its body is, `blend` of the way through the last step. */
  abstract update(blend: number): void;

  /** Where on the canvas a point is seen. */
  project({ x, y, z = 0 }: { x: number; y: number; z?: number }): { x: number; y: number } {
    const seen = new THREE.Vector3(x, y, z).project(this.camera);
    return { x: (1 + seen.x) * this.width / 2, y: (1 - seen.y) * this.height / 2 };
  }

  modelOf(body: Eider2.Body | Eider3.Body): THREE.Group {
    return this.models[Number(body.userData) - 1] ?? new THREE.Group();
  }

  dispose(): void {
    this.scene.traverse(disposeObject);
  }

  protected colorOf(shape: Eider2.Shape | Eider3.Shape): THREE.Color {
    const body = this.file.bodies[Number(shape.body.userData) - 1];
    return new THREE.Color(body?.shapes[Number(shape.userData) - 1]?.color ?? body?.color);
  }
}

export function disposeObject(object: THREE.Object3D): void {
  const { geometry, material, shadow } = object as Partial<THREE.Mesh<THREE.BufferGeometry, THREE.Material> & THREE.DirectionalLight>;
  for (const held of [geometry, material, shadow]) held?.dispose();
}
