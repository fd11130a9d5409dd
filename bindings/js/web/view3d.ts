import { type Body, Camera, Geometry, type Shape, TRANSFORM_STRIDE, type World } from 'eider-physics/3d';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';

import type { Gesture, Pointer } from './demo.js';
import { Paint } from './paint.js';
import type { SceneFile } from './scene.js';
import { View } from './view.js';

const CREASE = THREE.MathUtils.degToRad(40);
const LEAST_ASPECT = 1.4; // on a narrower screen the camera starts farther off

function trianglesOf(shape: Shape): THREE.BufferGeometry {
  const { positions } = Geometry.draw(shape.geometry, { switches: ['colliders'] }).triangles;
  return toCreasedNormals(new THREE.BufferGeometry().setAttribute('position', new THREE.BufferAttribute(positions, 3)), CREASE);
}

function makeSun(reach: number): THREE.Light {
  const sun = new THREE.DirectionalLight(0xfff4e0, 2.2);
  sun.position.set(-0.45, 1, 0.75).multiplyScalar(2 * reach);
  sun.castShadow = true;
  Object.assign(sun.shadow, { normalBias: reach / 400, radius: 2.5 }).mapSize.set(2048, 2048);
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 5 * reach });
  return sun;
}

export class View3d extends View {
  readonly camera = new THREE.PerspectiveCamera(50, 1, 0.1, 300);
  private readonly controls: OrbitControls;
  private readonly bodies: Body[];
  private readonly paint: Paint;

  constructor(private readonly world: World, file: SceneFile, canvas: HTMLCanvasElement) {
    super(file);
    const { eye = [0, 0, 1], target, fieldOfView = 1 } = file.view.camera;
    this.camera.fov = THREE.MathUtils.radToDeg(fieldOfView);
    this.controls = new OrbitControls(this.camera, canvas);
    const arm = new THREE.Vector3().fromArray(eye).sub(this.controls.target.fromArray(target));
    const retreat = Math.max(1, LEAST_ASPECT * canvas.clientHeight / canvas.clientWidth);
    this.camera.position.copy(this.controls.target).addScaledVector(arm, retreat);
    Object.assign(this.controls, { maxPolarAngle: 1.48, minDistance: 1, maxDistance: 60 }).update();

    this.paint = new Paint(world);
    this.bodies = world.bodies;
    for (const body of this.bodies) this.modelOf(body).add(...body.shapes.map((shape) => this.shapeModel(shape)));
    this.scene.add(new THREE.HemisphereLight(0xe4f1ff, 0xb5ae9f, 1.7), makeSun(arm.length()), ...this.paint.surfaces);
  }

  override resize(width: number, height: number): void {
    super.resize(width, height);
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
  }

  update(blend: number): void {
    const transforms = this.world.getTransforms(this.bodies, { blend });
    this.models.forEach((model, index) => {
      model.position.fromArray(transforms, index * TRANSFORM_STRIDE);
      model.quaternion.fromArray(transforms, index * TRANSFORM_STRIDE + 3);
    });
    this.paint.update(blend);
  }

  /** Drags the body under the pointer, if there is one, at the depth at which it was picked. */
  grab(pointer: Pointer): Gesture | null {
    const hit = this.world.pick(this.engineCamera(), pointer.x, pointer.y);
    if (!hit?.collider.body) return null;
    const grab = this.world.createGrab({ body: hit.collider.body, point: hit.point });
    const depth = Camera.getDepth(this.engineCamera(), hit.point);
    return {
      move: ({ x, y }) => { if (grab.isValid) grab.target = Camera.getPoint(this.engineCamera(), x, y, depth); },
      release: () => { if (grab.isValid) grab.destroy(); },
    };
  }

  override dispose(): void {
    super.dispose();
    this.controls.dispose();
  }

  private shapeModel(shape: Shape): THREE.Mesh {
    const model = new THREE.Mesh(trianglesOf(shape), this.paint.material(this.colorOf(shape), shape.body.type === 'static'));
    const { position, rotation } = shape.transform;
    model.position.copy(position);
    model.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
    model.castShadow = model.receiveShadow = true;
    return model;
  }

  private engineCamera(): Camera {
    const { width, height, camera } = this;
    const pose = { position: camera.position, rotation: camera.quaternion };
    return { pose, width, height, fieldOfView: THREE.MathUtils.degToRad(camera.fov) };
  }
}
