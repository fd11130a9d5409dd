import * as Eider from 'eider-physics/2d';
import * as THREE from 'three';

import type { Demo, Gesture, Pointer } from '../demo.js';
import { bodyNamed, buildWorld, firstAction, type SceneFile, throwOf } from '../scene.js';
import { flatMesh, View2d } from '../view2d.js';
import { Fades } from './fades.js';

const WALKING_SPEED = 4; // m/s
const SPIN = 18; // rad/s
const TAP_SLACK = 10; // pixels
const PHASES = { ready: 'Ready', outbound: 'Flying', returning: 'Returning' };

function makeLawn(): THREE.Mesh {
  const greens = new Uint8Array([150, 205, 125, 255, 141, 197, 117, 255, 141, 197, 117, 255, 150, 205, 125, 255]);
  const map = Object.assign(new THREE.DataTexture(greens, 2, 2), {
    wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, colorSpace: THREE.SRGBColorSpace, needsUpdate: true,
  });
  map.repeat.set(50, 50);
  return new THREE.Mesh(new THREE.PlaneGeometry(100, 100), new THREE.MeshBasicMaterial({ map })).translateZ(-1);
}

function makeArrow(): THREE.Mesh {
  const outline = [[0.34, 0], [-0.2, 0.23], [-0.07, 0], [-0.2, -0.23]].map(([x, y]) => new THREE.Vector2(x, y));
  return flatMesh(new THREE.ShapeGeometry(new THREE.Shape(outline)), 0xffffff, 0.02);
}

function wayOfKeys(keys: ReadonlySet<string>): THREE.Vector2 {
  const held = (...codes: string[]): number => Number(codes.some((code) => keys.has(code)));
  return new THREE.Vector2(
    held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft'), held('KeyW', 'ArrowUp') - held('KeyS', 'ArrowDown'),
  ).normalize();
}

export class BoomerangDemo implements Demo {
  readonly help = 'Tap or click to throw. Drag to walk, or use W A S D and Space.';
  readonly action = { key: 'Space', label: () => 'Throw', run: () => { this.throwIfReady(); } };
  readonly world: Eider.World;
  readonly view: View2d;

  private readonly options: Eider.BoomerangOptions;
  private readonly player: Eider.Body;
  private readonly boomerang: Eider.Body;
  private readonly coins: Eider.Body[];
  private readonly sparkles: Fades;
  private readonly lawn = makeLawn();
  private readonly arrow = makeArrow();
  private heading = new THREE.Vector2(1, 0);
  private leader: Pointer | null = null;
  private catches = 0;

  constructor(file: SceneFile) {
    const action = firstAction(file, 'throw');
    this.world = buildWorld(Eider, file);
    this.view = new View2d(this.world, file);
    this.options = throwOf(this.world, action);
    this.player = bodyNamed(this.world, action.thrower);
    this.boomerang = bodyNamed(this.world, action.body);
    this.coins = this.world.bodies.filter((body) => body.type === 'static');
    this.sparkles = new Fades(this.view.scene, 0.5);
    this.view.scene.add(this.lawn);
    this.view.modelOf(this.player).add(this.arrow);
  }

  press(start: Pointer): Gesture {
    let isTap = true;
    return {
      move: (now) => {
        isTap &&= Math.hypot(now.x - start.x, now.y - start.y) < TAP_SLACK;
        if (!isTap) this.leader = now;
      },
      release: (now) => {
        if (!isTap) this.leader = null;
        else {
          this.face(this.wayTo(now));
          this.throwIfReady();
        }
      },
    };
  }

  beforeStep(keys: ReadonlySet<string>): void {
    const way = this.leader ? this.wayTo(this.leader).clampLength(0, 1) : wayOfKeys(keys);
    this.face(way);
    this.player.velocity = way.multiplyScalar(WALKING_SPEED);
  }

  afterStep(): void {
    for (const { type, other: { body } } of this.world.boomerangEvents) {
      if (type === 'catch') ++this.catches;
      if (type !== 'pass' || !body?.enabled) continue;
      body.enabled = false;
      this.sparkles.add(new THREE.RingGeometry(0.5, 0.6, 32), 0xffe066, { ...body.position, z: 5 });
    }
  }

  animate(seconds: number): void {
    const { x, y } = this.player.position;
    this.lawn.position.setX(2 * Math.round(x / 2)).setY(2 * Math.round(y / 2)); // by whole squares, so it has no end
    this.arrow.rotation.z = this.heading.angle();
    this.sparkles.animate(seconds);
  }

  status(): string {
    const collected = this.coins.filter((coin) => !coin.enabled).length;
    return `${PHASES[this.boomerang.boomerangPhase]}. Catches: ${this.catches}. Coins: ${collected} of ${this.coins.length}`;
  }

  private wayTo(pointer: Pointer): THREE.Vector2 {
    return new THREE.Vector2().subVectors(this.view.pointAt(pointer), this.player.position);
  }

  private face(way: THREE.Vector2): void {
    if (way.length() > 0.01) this.heading = way.clone().normalize();
  }

  private throwIfReady(): void {
    if (this.boomerang.boomerangPhase !== 'ready') return;
    this.boomerang.throwBoomerang({ ...this.options, direction: this.heading });
    this.boomerang.angularVelocity = SPIN;
  }
}
