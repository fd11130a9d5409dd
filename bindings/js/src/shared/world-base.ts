import { checkFunction, checkKeys, checkList, wrongType } from '../common/mistakes.js';
import type { Body } from './body.js';
import { collect, type ContactHook, type HitVisitor, stepWithHook } from './callbacks.js';
import type { Class } from './classes.js';
import { type Drawing, gatherDrawing } from './drawing.js';
import * as c from './generated/calls.js';
import * as r from './generated/records.js';
import type * as t from './generated/types.js';
import type { Grab } from './grab.js';
import { Handle, HandleTable } from './handle.js';
import { raw } from './instance.js';
import type { Joint } from './joint.js';
import type { Ragdoll } from './ragdoll.js';
import { errorSlot, frame, put, u32, uint64 } from './marshal.js';
import { Resource } from './resource.js';
import type { Layers } from './scalars.js';
import { Snapshot } from './snapshot.js';
import { readTransforms, type TransformsOptions } from './transforms.js';
import { type RotationLike, type Vec, type VecLike, ZERO } from './values.js';
import type { Water } from './water.js';

export interface BodyWithShapesOptions extends t.BodyOptions {
  /** As if each were then given to `addShape`. */
  shapes?: readonly t.ShapeOptions[];
  /** In place of the one that comes from the shapes' densities. */
  mass?: number;
}

const BODY_KEYS = [...r.body_def.keys, 'shapes', 'mass'];

function createWorld(options: t.WorldOptions): number {
  return frame(null, () => {
    const def = put(r.world_def, options, 'options');
    u32.set(def + r.world_def_wiring.diagnostic, raw.address_of_keep_error());
    return c.checked(raw.world_create(def, errorSlot));
  });
}

/** What 2D and 3D worlds share. Units are SI and radians, and y is up. */
export abstract class WorldBase extends Resource {
  private readonly tables = new Map<Class<Handle>, HandleTable<Handle>>();
  private hook: ContactHook | null = null;

  constructor(options: t.WorldOptions = {}) { super(createWorld(options), raw.world_destroy); }

  /** If a body diverges, or the contact hook throws, the step is still taken before this throws. */
  step(timeStep = 1 / 60): void {
    if (this.hook) stepWithHook(this, timeStep, this.hook);
    else c.world_step(this, timeStep);
  }

  // ---- Settings

  get settings(): t.WorldSettings { return c.world_get_def(this); }

  get gravity(): Vec { return c.world_get_gravity(this); }
  set gravity(value: VecLike) { c.world_set_gravity(this, value); }

  get subSteps(): number { return c.world_get_sub_steps(this); }
  set subSteps(value: number) { c.world_set_sub_steps(this, value); }

  get bounceThreshold(): number { return c.world_get_bounce_threshold(this); }
  set bounceThreshold(value: number) { c.world_set_bounce_threshold(this, value); }

  /** The waves' clock, in seconds. */
  get waterTime(): number { return c.world_get_water_time(this); }
  set waterTime(value: number) { c.world_set_water_time(this, value); }

  /** Hears, in every step, of each contact between awake bodies in which a shape has `callsHook`. */
  get contactHook(): ContactHook | null { return this.hook; }
  set contactHook(hook: ContactHook | null) {
    if (hook !== null) checkFunction(hook, 'contactHook');
    c.checked(raw.world_set_contact_hook(r.world.lower(this, 'the world'), hook ? raw.address_of_edit_contact() : 0, 0));
    this.hook = hook;
  }

  // ---- What is in it

  /** If one of its shapes is refused, the body is destroyed again. */
  createBody(options: BodyWithShapesOptions = {}): Body {
    checkKeys(options, BODY_KEYS, 'options');
    const { shapes = [], mass, ...rest } = options;
    checkList(shapes, 'options.shapes');
    const body = c.body_create(this, rest);
    try {
      for (const shape of shapes) body.addShape(shape);
      if (mass !== undefined) body.mass = mass;
      // The shapes have moved the centre of mass, and with it the velocity of a spinning body.
      if (rest.angularVelocity !== undefined && body.type !== 'static') body.velocity = rest.velocity ?? ZERO;
    } catch (error) {
      body.destroy();
      throw error;
    }
    return body;
  }

  createJoint(options: t.JointOptions): Joint { return c.joint_create(this, options); }
  createGear(options: t.GearOptions): Joint { return c.gear_create(this, options); }
  createPulley(options: t.PulleyOptions): Joint { return c.pulley_create(this, options); }
  createWater(options: t.WaterOptions = {}): Water { return c.water_create(this, options); }
  createGrab(options: t.GrabOptions): Grab { return c.grab_create(this, options); }
  createRagdoll(options: t.RagdollOptions): Ragdoll { return c.ragdoll_create(this, options); }

  get bodies(): Body[] { return c.world_get_bodies(this); }
  get joints(): Joint[] { return c.world_get_joints(this); }
  get waters(): Water[] { return c.world_get_waters(this); }
  get grabs(): Grab[] { return c.world_get_grabs(this); }
  get ragdolls(): Ragdoll[] { return c.world_get_ragdolls(this); }

  /** It looks at every body, so keep the result. */
  findBody(name: string): Body | null { return c.world_find_body(this, name); }

  /** What has this id, or null, as in `world.fromId(Body, id)`. An id names the same in a copy of a world. */
  fromId<T extends Handle>(type: Class<T>, id: bigint): T | null {
    if (!((type as Class<unknown> | undefined)?.prototype instanceof Handle)) throw wrongType('type', 'a class such as Body', type);
    r.world.lower(this, 'the world');
    const handle = this.handlesOf(type).get(uint64.lower(id, 'id'));
    return handle.isValid ? handle : null;
  }

  /** The bodies' poses as one array, with `TRANSFORM_STRIDE` floats for each. */
  getTransforms(bodies: readonly Body[], options: TransformsOptions = {}): Float32Array {
    return readTransforms(this, bodies, options);
  }

  /** Pushes every dynamic body in range, and returns the hits, the nearest first. */
  explode(options: t.ExplosionOptions): t.ExplosionHit[] { return c.world_explode(this, options, this.stats.bodyCount); }

  // ---- The last step's events. Every enter gets one exit, so one may name what has been destroyed.

  get collisionEvents(): t.CollisionEvent[] { return c.world_get_collision_events(this); }
  get triggerEvents(): t.TriggerEvent[] { return c.world_get_trigger_events(this); }
  get jointEvents(): t.JointEvent[] { return c.world_get_joint_events(this); }
  get waterEvents(): t.WaterEvent[] { return c.world_get_water_events(this); }
  get boomerangEvents(): t.BoomerangEvent[] { return c.world_get_boomerang_events(this); }

  /** One for each body that was awake. For thousands, `getTransforms` is quicker. */
  get moveEvents(): t.MoveEvent[] { return c.world_get_move_events(this); }

  // ---- Queries. A cast gives its closest hit, or null.

  raycast(origin: VecLike, displacement: VecLike, options: t.QueryOptions = {}): t.Hit | null {
    return c.world_raycast(this, origin, displacement, options);
  }

  shapeCast(geometry: t.GeometryInit, start: t.PoseInit, displacement: VecLike, options: t.QueryOptions = {}): t.Hit | null {
    return c.world_shape_cast(this, geometry, start, displacement, options);
  }

  raycastBatch(rays: readonly t.RayInit[], options: t.QueryOptions = {}): (t.Hit | null)[] {
    return c.world_raycast_batch(this, rays, options).map(unlessMissed);
  }

  shapeCastBatch(
    geometry: t.GeometryInit, rotation: RotationLike, rays: readonly t.RayInit[], options: t.QueryOptions = {},
  ): (t.Hit | null)[] {
    return c.world_shape_cast_batch(this, geometry, rotation, rays, options).map(unlessMissed);
  }

  /** `size` holds the full lengths. */
  overlapBox(pose: t.PoseInit, size: VecLike, options: t.QueryOptions = {}): t.Collider[] {
    return c.world_overlap_box(this, pose, size, options);
  }

  /** Whether there is any hit. It is the quickest, as it stops at the first. */
  queryAny(probe: t.ProbeInit, options: t.QueryOptions = {}): boolean { return c.world_query_any(this, probe, options); }

  /** Of overlaps, the deepest. */
  queryClosest(probe: t.ProbeInit, options: t.QueryOptions = {}): t.Hit | null {
    return c.world_query_closest(this, probe, options);
  }

  /** The closest first. */
  queryAll(probe: t.ProbeInit, options: t.QueryOptions = {}): t.Hit[] { return c.world_query_all(this, probe, options); }

  /** Offers the hits as they are found, unsorted, and returns how many were accepted. */
  queryEach(probe: t.ProbeInit, visit: HitVisitor, options: t.QueryOptions = {}): number {
    return collect(this, probe, visit, options);
  }

  /** The dynamic body at a place on the screen, in pixels from its top left. By default it skips triggers. */
  pick(camera: t.CameraInit, x: number, y: number, options?: t.QueryOptions): t.Hit | null {
    return c.world_pick(this, camera, x, y, options ?? null);
  }

  /** The water that a point is under the surface of, or null. */
  findWater(point: VecLike, layers: Layers = 'all'): Water | null { return c.world_find_water(this, point, layers); }

  // ---- Rollback and saves

  snapshot(): Snapshot { return new Snapshot(this); }

  /** From there the same calls give the same state, bit for bit. What was destroyed since is valid again. */
  restore(snapshot: Snapshot): void { c.world_restore(this, snapshot); }

  /** The whole world as bytes that any platform, and any later version, can load. */
  save(): Uint8Array { return c.world_save_bytes(this); }

  /** Replaces all that is in the world. On failure the world stays as it was. */
  load(bytes: Uint8Array | ArrayBuffer): void {
    c.world_load_bytes(this, bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes);
  }

  /** Of the whole state, in 16 hexadecimal digits. One version gives the same on every platform. */
  hash(): string { return c.world_hash(this); }

  /** The first difference from another world, or null. */
  compare(other: WorldBase): t.Difference | null {
    const difference = c.world_compare(this, other);
    return difference.found ? difference : null;
  }

  // ---- Debugging

  draw(options: t.DrawOptions = {}): Drawing {
    return frame(this, () => gatherDrawing(options, (def) => {
      c.checked(raw.world_draw(r.world.lower(this, 'the world'), def));
    }));
  }

  /** Why two bodies do or do not collide. */
  explain(a: Body, b: Body): t.Explanation { return c.world_explain(this, a, b); }

  get stats(): t.WorldStats { return c.world_get_stats(this); }

  /** The kernels in use. */
  get simd(): t.Simd { return c.world_get_simd(this); }

  /** While it is on, each step fills `profile`. */
  setProfiling(enabled: boolean): void { c.world_set_profiling(this, enabled); }
  get profile(): t.Profile { return c.world_get_profile(this); }

  /** Throws if the engine's own invariants do not hold. It is slow. */
  validate(): void { c.world_validate(this); }

  /** @internal */
  handlesOf<T extends Handle>(type: Class<T>): HandleTable<T> {
    let table = this.tables.get(type);
    if (!table) this.tables.set(type, table = new HandleTable(this, type));
    return table as HandleTable<T>;
  }
}

const unlessMissed = (hit: t.Hit): t.Hit | null => hit.collider.shape ? hit : null;
