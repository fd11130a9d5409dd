import { type Body, Camera, Geometry, type Shape, TRANSFORM_STRIDE, type Vec, type World } from 'eider-physics/2d';
import * as THREE from 'three';

import type { Gesture, Pointer } from './demo.js';
import { bodyNamed, type SceneFile } from './scene.js';
import { View } from './view.js';

const RIM = 0.035; // m
const LEAST_ASPECT = 1.3; // a narrower screen shows more height, and no less width

/** Layers are told apart by z, with the bodies at 0. */
export function flatMesh(geometry: THREE.BufferGeometry, color: THREE.ColorRepresentation, z = 0): THREE.Mesh {
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ color })).translateZ(z);
}

function trianglesOf(shape: Shape): THREE.BufferGeometry {
  const { positions } = Geometry.draw(shape.geometry, { switches: ['colliders'] }).triangles;
  const corners = Array.from({ length: positions.length / 2 }, (_, i) => new THREE.Vector2().fromArray(positions, 2 * i));
  return new THREE.BufferGeometry().setFromPoints(corners);
}

/** A dark rim, and a smaller copy over it. */
function shapeModel(shape: Shape, color: THREE.Color): THREE.Object3D {
  const geometry = trianglesOf(shape);
  const face = flatMesh(geometry, color, 0.01);
  const size = new THREE.Box3().setFromObject(face).getSize(new THREE.Vector3());
  if (shape.geometry.type === 'plane') face.position.y = -2 * RIM;
  else face.scale.set(1 - Math.min(2 * RIM / size.x, 0.5), 1 - Math.min(2 * RIM / size.y, 0.5), 1);
  const model = new THREE.Group().add(flatMesh(geometry, color.clone().multiplyScalar(0.45)), face);
  const { position, rotation } = shape.transform;
  model.position.set(position.x, position.y, 0);
  return model.rotateZ(rotation);
}

export class View2d extends View {
  readonly camera = new THREE.OrthographicCamera(-1, 1, 1, -1, -10, 10);
  private readonly bodies: Body[];
  private readonly followed?: THREE.Object3D;

  constructor(private readonly world: World, file: SceneFile) {
    super(file);
    const { target, follow } = file.view.camera;
    this.camera.position.fromArray([...target, 0]);
    if (follow) this.followed = this.modelOf(bodyNamed(world, follow));
    this.bodies = world.bodies;
    this.bodies.forEach((body, index) => {
      this.modelOf(body).add(...body.shapes.map((shape) => shapeModel(shape, this.colorOf(shape)))).position.z = index / 40;
    });
  }

  override resize(width: number, height: number): void {
    super.resize(width, height);
    const top = (this.file.view.camera.viewHeight ?? 10) * Math.max(1, LEAST_ASPECT * height / width) / 2;
    const right = top * width / height;
    Object.assign(this.camera, { top, right, bottom: -top, left: -right }).updateProjectionMatrix();
  }

  update(blend: number): void {
    const transforms = this.world.getTransforms(this.bodies, { blend });
    this.bodies.forEach((body, index) => {
      const [x = 0, y = 0, cos = 1, sin = 0] = transforms.subarray(index * TRANSFORM_STRIDE);
      const model = this.modelOf(body);
      model.position.setX(x).setY(y);
      model.rotation.z = Math.atan2(sin, cos);
      model.visible = body.enabled;
    });
    if (this.followed) this.camera.position.copy(this.followed.position).setZ(0);
  }

  pointAt({ x, y }: Pointer): Vec {
    return Camera.getPoint(this.engineCamera(), x, y);
  }

  /** Drags the body under the pointer, if there is one. */
  grab(pointer: Pointer): Gesture | null {
    const hit = this.world.pick(this.engineCamera(), pointer.x, pointer.y);
    if (!hit?.collider.body) return null;
    const grab = this.world.createGrab({ body: hit.collider.body, point: hit.point });
    return {
      move: (now) => { if (grab.isValid) grab.target = this.pointAt(now); },
      release: () => { if (grab.isValid) grab.destroy(); },
    };
  }

  private engineCamera(): Camera {
    const { width, height, camera } = this;
    return { pose: { position: camera.position }, width, height, viewHeight: camera.top - camera.bottom };
  }
}
