import { EiderError } from '../common/error.js';
import { wrongType } from '../common/mistakes.js';
import { type Class, classNamed, construct, isA } from './classes.js';
import type { Scalar } from './codec.js';
import { currentWorld } from './frame.js';
import { scalar, u64, unsigned } from './scalars.js';
import type { WorldBase } from './world-base.js';
import type { World } from './world.js';

/** Something in a world. Each has one object, so they can be compared with `===` and be keys of a `Map`. */
export abstract class Handle {
  /** @param id The same in every copy of the world. `world.fromId` takes it. */
  protected constructor(readonly world: World, readonly id: bigint) {}

  /** False once it is destroyed, or its world is disposed. A restore may bring it back. */
  get isValid(): boolean {
    return !this.world.isDisposed && this.exists();
  }

  /** @internal */
  protected abstract exists(): boolean;
}

/** The objects of one class in one world. */
export class HandleTable<T extends Handle> {
  private readonly kept = new Map<bigint, T>();
  // Events and restores still name what is destroyed, so its object lasts for as long as the user has it.
  private readonly stale = new Map<bigint, WeakRef<T>>();
  private sweepAt = 64;

  constructor(private readonly world: WorldBase, private readonly type: Class<T>) {}

  get(id: bigint): T {
    let known = this.kept.get(id);
    if (known) return known;
    if (this.kept.size >= this.sweepAt) this.sweep();
    known = this.stale.get(id)?.deref() ?? construct(this.type, this.world, id);
    this.kept.set(id, known);
    return known;
  }

  private sweep(): void {
    for (const [id, weak] of this.stale) if (!weak.deref()) this.stale.delete(id);
    for (const [id, known] of this.kept) {
      if (known.isValid) continue;
      this.kept.delete(id);
      this.stale.set(id, new WeakRef(known));
    }
    this.sweepAt = 2 * this.kept.size + this.stale.size + 64;
  }
}

export function handle<T extends Handle>(name: string): Scalar<T | null, bigint> {
  return scalar(u64, (value, what) => {
    if (value === null) return 0n;
    if (!isA(classNamed<T>(name), value)) throw wrongType(what, `a ${name}`, value);
    // The engine cannot tell two worlds apart if they have one id, as they do by default.
    if (value.world !== currentWorld) throw new EiderError('ED_ERROR_WRONG_WORLD', `${what} belongs to another world`);
    return value.id;
  }, (id) => id && currentWorld ? currentWorld.handlesOf(classNamed<T>(name)).get(unsigned(id)) : null);
}
