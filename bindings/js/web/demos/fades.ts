import * as THREE from 'three';

import { disposeObject } from '../view.js';

/** Flashes and splashes: forms that swell to their full size as they fade away. */
export class Fades {
  private readonly meshes = new Set<THREE.Mesh<THREE.BufferGeometry, THREE.MeshBasicMaterial>>();

  constructor(private readonly scene: THREE.Scene, private readonly lifetime: number) {}

  add(geometry: THREE.BufferGeometry, color: THREE.ColorRepresentation, position: THREE.Vector3Like): void {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ color, transparent: true, depthWrite: false }));
    mesh.position.copy(position);
    mesh.renderOrder = 1;
    this.meshes.add(mesh);
    this.scene.add(mesh);
  }

  animate(seconds: number): void {
    for (const mesh of this.meshes) {
      const life = mesh.material.opacity -= seconds / this.lifetime;
      mesh.scale.setScalar(1 - 0.8 * life ** 3);
      if (life > 0) continue;
      disposeObject(mesh.removeFromParent());
      this.meshes.delete(mesh);
    }
  }
}
