import type { Body } from './body.js';
import { Character } from './character.js';
import * as c from './generated/calls.js';
import type * as t from './generated/types.js';
import { Handle } from './handle.js';
import type { Joint } from './joint.js';
import type { Ragdoll } from './ragdoll.js';
import type { Shape } from './shape.js';
import type { Angular, AngularLike, Rotation, RotationLike, Vec, VecLike } from './values.js';

/** What 2D and 3D bodies share. A change to how one moves wakes it, and what rests on it. */
export abstract class BodyBase extends Handle {
  /** Destroys its shapes and joints too. */
  destroy(): void { c.body_destroy(this); }

  /** Options that make the body as it is now, without its shapes or its own mass. */
  get settings(): t.BodySettings { return c.body_get_def(this); }

  // ---- Parts

  addShape(options: t.ShapeOptions): Shape { return c.shape_create(this, options); }

  /** Oldest first. */
  get shapes(): Shape[] { return c.body_get_shapes(this); }
  get joints(): Joint[] { return c.body_get_joints(this); }

  /** The ragdoll that has it as a bone. */
  get ragdoll(): Ragdoll | null { return c.body_get_ragdoll(this); }

  /** What it touches, with itself as `a` in each. */
  get contacts(): t.Contact[] { return c.body_get_contacts(this); }

  /** Those in which it is the trigger or the visitor. */
  get overlaps(): t.Overlap[] { return c.body_get_overlaps(this); }

  // ---- Pose

  /** Of its origin. `teleport` and `movePosition` change it. */
  get position(): Vec { return c.body_get_position(this); }
  get rotation(): Rotation { return c.body_get_rotation(this); }
  get pose(): t.Pose { return c.body_get_pose(this); }

  /** Between the pose before the last step, at 0, and the present one, at 1. */
  getInterpolatedPose(blend: number): t.Pose { return c.body_get_interpolated_pose(this, blend); }

  /** Puts it there at once, past anything in between. It keeps its velocity. */
  teleport(position: VecLike, rotation: RotationLike = this.rotation): void { c.body_teleport(this, position, rotation); }

  /** Moves it there over the next step, touching what is on the way. */
  movePosition(target: VecLike): void { c.body_move_position(this, target); }
  moveRotation(target: RotationLike): void { c.body_move_rotation(this, target); }

  // ---- Motion, in the world's axes

  /** Of its centre of mass. */
  get velocity(): Vec { return c.body_get_velocity(this); }
  set velocity(value: VecLike) { c.body_set_velocity(this, value); }

  get angularVelocity(): Angular { return c.body_get_angular_velocity(this); }
  set angularVelocity(value: AngularLike) { c.body_set_angular_velocity(this, value); }

  getPointVelocity(point: VecLike): Vec { return c.body_get_point_velocity(this, point); }

  addForce(force: VecLike, mode: t.ForceMode = 'force'): void { c.body_add_force(this, force, mode); }
  addTorque(torque: AngularLike, mode: t.ForceMode = 'force'): void { c.body_add_torque(this, torque, mode); }

  addForceAtPosition(force: VecLike, position: VecLike, mode: t.ForceMode = 'force'): void {
    c.body_add_force_at_position(this, force, position, mode);
  }

  /** As in Unity. A radius of 0 means no falloff, and a negative force pulls. */
  addExplosionForce(force: number, position: VecLike, radius: number, upwardsModifier = 0, mode: t.ForceMode = 'force'): void {
    c.body_add_explosion_force(this, force, position, radius, upwardsModifier, mode);
  }

  /** What has been asked of it for the next step. */
  get pending(): t.BodyPending { return c.body_get_pending(this); }

  // ---- Mass. It comes from the shapes, but for what is set by hand.

  get mass(): number { return c.body_get_mass(this); }
  set mass(value: number) { c.body_set_mass(this, value); }

  /** In the body's frame. */
  get centerOfMass(): Vec { return c.body_get_center_of_mass(this); }
  set centerOfMass(value: VecLike) { c.body_set_center_of_mass(this, value); }

  get worldCenterOfMass(): Vec { return c.body_get_world_center_of_mass(this); }

  /** About the centre of mass, in the body's frame. */
  get inertia(): t.Inertia { return c.body_get_inertia(this); }
  set inertia(value: t.InertiaInit) { c.body_set_inertia(this, value); }

  get massOverrides(): t.MassOverrides { return c.body_get_mass_overrides(this); }

  /** Forgets what was set by hand. */
  resetMass(): void { c.body_reset_mass(this); }

  // ---- Settings, as in BodyOptions

  get type(): t.BodyType { return c.body_get_type(this); }
  set type(value: t.BodyType) { c.body_set_type(this, value); }

  /** A disabled body does not move, collide or show in queries. */
  get enabled(): boolean { return c.body_is_enabled(this); }
  set enabled(value: boolean) { c.body_set_enabled(this, value); }

  get drag(): number { return c.body_get_drag(this); }
  set drag(value: number) { c.body_set_drag(this, value); }

  get angularDrag(): number { return c.body_get_angular_drag(this); }
  set angularDrag(value: number) { c.body_set_angular_drag(this, value); }

  get gravityScale(): number { return c.body_get_gravity_scale(this); }
  set gravityScale(value: number) { c.body_set_gravity_scale(this, value); }

  get locks(): readonly t.LockFlag[] { return c.body_get_locks(this); }
  set locks(value: readonly t.LockFlag[]) { c.body_set_locks(this, value); }

  get continuous(): boolean { return c.body_is_continuous(this); }
  set continuous(value: boolean) { c.body_set_continuous(this, value); }

  get name(): string { return c.body_get_name(this); }
  set name(value: string) { c.body_set_name(this, value); }

  get tag(): string { return c.body_get_tag(this); }
  set tag(value: string) { c.body_set_tag(this, value); }

  /** A whole number, which snapshots and saves keep. It is read as a bigint only beyond 2^53. */
  get userData(): number | bigint { return c.body_get_user_data(this); }
  set userData(value: number | bigint) { c.body_set_user_data(this, value); }

  // ---- Sleep

  get isAsleep(): boolean { return c.body_is_asleep(this); }

  get allowSleep(): boolean { return c.body_get_allow_sleep(this); }
  set allowSleep(value: boolean) { c.body_set_allow_sleep(this, value); }

  wake(): void { c.body_wake(this); }

  /** Stops all that touches it or is jointed to it too. */
  sleep(): void { c.body_sleep(this); }

  // ---- Water

  /** What it floats on in place of its shapes, or null. */
  get floats(): t.FloatsSettings | null { return c.body_get_floats(this); }
  set floats(value: t.FloatsOptions | null) { c.body_set_floats(this, value); }

  /** How it lay in the water after the last step in which it was awake. */
  get immersion(): t.Immersion { return c.body_get_immersion(this); }

  // ---- Characters and boomerangs

  /** Makes a kinematic body a character, with a capsule; or replaces the settings of one that is. */
  makeCharacter(this: Body, options: t.CharacterOptions = {}): Character {
    c.body_set_character(this, options);
    return Character.of(this);
  }

  /** Null if it is none. */
  get character(): Character | null { return c.body_get_character(this) && Character.of(this as BodyBase as Body); }

  /** Throws this body, so that it slows, turns and homes on the thrower. */
  throwBoomerang(options: t.BoomerangOptions): void { c.boomerang_throw(this, options); }

  get boomerangPhase(): t.BoomerangPhase { return c.boomerang_get_phase(this); }

  /** A throw that would take up its flight from here, or null if it is not in flight. */
  get boomerangFlight(): t.BoomerangSettings | null { return c.boomerang_get_flight(this); }

  /** @internal */
  protected exists(): boolean { return c.body_is_valid(this); }
}
