import type { Body } from './body.js';
import { enrol } from './classes.js';
import * as c from './generated/calls.js';
import type * as t from './generated/types.js';
import { Handle } from './handle.js';
import type { Angular, Vec } from './values.js';

/** Holds two bodies together, or one to the world. `world.createJoint` makes one. */
export class Joint extends Handle {
  static { enrol('Joint', this); }

  /** It causes no event. */
  destroy(): void { c.joint_destroy(this); }

  /** Options that make the same joint in any pose, but for the settings of its axes. */
  get settings(): t.JointSettings { return c.joint_get_def(this); }

  get type(): t.JointType { return c.joint_get_type(this); }

  /** Null is the world. */
  get bodyA(): Body | null { return c.joint_get_body_a(this); }
  get bodyB(): Body | null { return c.joint_get_body_b(this); }

  /** Where each body now has its anchor, in the world. */
  get anchorA(): Vec { return c.joint_get_anchor_a(this); }
  get anchorB(): Vec { return c.joint_get_anchor_b(this); }

  /** Moves the joint's frame on one body. It is in that body's space, which for the world is the world's. */
  setFrameA(frame: t.PoseInit): void { c.joint_set_frame_a(this, frame); }
  setFrameB(frame: t.PoseInit): void { c.joint_set_frame_b(this, frame); }

  get userData(): number | bigint { return c.joint_get_user_data(this); }
  set userData(value: number | bigint) { c.joint_set_user_data(this, value); }

  // ---- Axes. Each that the type leaves free may have a limit, a motor and a spring. Setting {} takes one away.

  getLimit(axis: t.JointAxis): t.JointLimit { return c.joint_get_limit(this, axis); }
  setLimit(axis: t.JointAxis, limit: t.JointLimitInit): void { c.joint_set_limit(this, axis, limit); }

  getMotor(axis: t.JointAxis): t.JointMotor { return c.joint_get_motor(this, axis); }
  setMotor(axis: t.JointAxis, motor: t.JointMotorInit): void { c.joint_set_motor(this, axis, motor); }

  getSpring(axis: t.JointAxis): t.JointSpring { return c.joint_get_spring(this, axis); }
  setSpring(axis: t.JointAxis, spring: t.JointSpringInit): void { c.joint_set_spring(this, axis, spring); }

  isAxisFree(axis: t.JointAxis): boolean { return c.joint_is_axis_free(this, axis); }

  /** Whether it still has the limit that its type starts it with, which any setting ends. */
  isAxisHeld(axis: t.JointAxis): boolean { return c.joint_is_axis_held(this, axis); }

  getPosition(axis: t.JointAxis): number { return c.joint_get_position(this, axis); }
  getSpeed(axis: t.JointAxis): number { return c.joint_get_speed(this, axis); }

  // ---- Drives and friction. Each acts on a whole vector. Setting {} takes one away.

  getRotationDrive(): t.RotationDrive { return c.joint_get_rotation_drive(this); }
  setRotationDrive(drive: t.RotationDriveInit): void { c.joint_set_rotation_drive(this, drive); }

  getPositionDrive(): t.PositionDrive { return c.joint_get_position_drive(this); }
  setPositionDrive(drive: t.PositionDriveInit): void { c.joint_set_position_drive(this, drive); }

  getFriction(): t.JointFriction { return c.joint_get_friction(this); }
  setFriction(friction: t.JointFrictionInit): void { c.joint_set_friction(this, friction); }

  // ---- Gears and pulleys, which `world.createGear` and `world.createPulley` make. Other joints throw.

  get gear(): t.GearSettings { return c.gear_get_def(this); }
  setRatio(ratio: number): void { c.gear_set_ratio(this, ratio); }

  /** It has the present points and length. */
  get pulley(): t.PulleySettings { return c.pulley_get_def(this); }

  /** With 0 the rope is just taut. */
  setLength(length: number): void { c.pulley_set_length(this, length); }

  /** A negative speed winds the rope in. A greater tension than `maxForce` pulls it out. */
  setWinch(speed: number, maxForce = Infinity): void { c.pulley_set_winch(this, speed, maxForce); }

  // ---- Loads

  /** What it did to body b at its anchor, over the last step in which it was awake. */
  get force(): Vec { return c.joint_get_force(this); }
  get torque(): Angular { return c.joint_get_torque(this); }

  get breakForce(): number { return c.joint_get_break_force(this); }
  set breakForce(value: number) { c.joint_set_break_force(this, value); }

  get breakTorque(): number { return c.joint_get_break_torque(this); }
  set breakTorque(value: number) { c.joint_set_break_torque(this, value); }

  /** @internal */
  protected exists(): boolean { return c.joint_is_valid(this); }
}
