import { enrol } from './classes.js';
import * as c from './generated/calls.js';
import type * as t from './generated/types.js';
import { Handle } from './handle.js';

/**
 * A body for each bone of a skeleton, and a joint to its parent. `world.createRagdoll` makes one, limp.
 *
 * A pose is a root pose in the world, and a transform for each bone in its parent's frame. Only the root bone's
 * position has any effect. `time` is how far the animation has advanced since the last pose, and 0 jumps.
 */
export class Ragdoll extends Handle {
  static { enrol('Ragdoll', this); }

  /** The bones of a human figure that stands on the origin with its arms down, and faces along x. */
  static humanoid(height: number, mass: number): t.Bone[] { return c.bones_humanoid(height, mass); }

  /** Destroys its bodies too, severed or not. */
  destroy(): void { c.ragdoll_destroy(this); }

  /** Pulls the bones towards a pose. Each strength scales a bone's stiffness and torque, and is 1 by default. */
  drive(root: t.PoseInit, pose: readonly t.TransformInit[], time: number, strengths: ArrayLike<number> | null = null): void {
    c.ragdoll_drive(this, root, pose, strengths, time);
  }

  /** Makes the bodies kinematic, and moves them exactly to a pose. */
  follow(root: t.PoseInit, pose: readonly t.TransformInit[], time: number): void { c.ragdoll_follow(this, root, pose, time); }

  /** Cuts the power. The bodies keep the velocities that the animation gave them. */
  goLimp(): void { c.ragdoll_go_limp(this); }

  /** Puts the bodies in a pose at once, at rest. */
  teleport(root: t.PoseInit, pose: readonly t.TransformInit[]): void { c.ragdoll_teleport(this, root, pose); }

  /** The pose that the bodies are in, as seen from `root`. `blend` is as in `body.getInterpolatedPose`. */
  getPose(root: t.PoseInit = {}, blend = 1): t.Transform[] { return c.ragdoll_get_pose(this, root, blend); }

  get state(): t.RagdollState { return c.ragdoll_get_state(this); }

  /** A bone's body and joint, which may be changed or destroyed, and its settings. */
  getBone(index: number): t.BoneState { return c.ragdoll_get_bone(this, index); }

  /** @internal */
  protected exists(): boolean { return c.ragdoll_is_valid(this); }
}
