/// <reference lib="esnext.disposable" preserve="true" />
import { EiderError } from '../common/error.js';
import { wrongType } from '../common/mistakes.js';
import { classNamed, construct, isA } from './classes.js';
import type { Scalar } from './codec.js';
import { whenIdle } from './frame.js';
import { raw } from './instance.js';
import { scalar, u32 } from './scalars.js';

const forgotten = new FinalizationRegistry<() => void>((release) => { release(); });

/** Something that holds memory in the module. */
export abstract class Resource {
  /** @internal 0 once it is disposed. */
  address: number;
  private readonly release: () => void;

  protected constructor(address: number, release: (address: number) => void) {
    this.address = address;
    this.release = release.bind(null, address);
    forgotten.register(this, this.release, this);
  }

  get isDisposed(): boolean {
    return this.address === 0;
  }

  /** Frees it now, and not whenever the garbage collector does. Any later use throws, but for disposing again. */
  dispose(): void {
    if (this.isDisposed) return;
    this.address = 0;
    forgotten.unregister(this);
    whenIdle(this.release);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

const assets = new Map<number, WeakRef<Asset>>();

function releaseAsset(release: (address: number) => void, address: number): void {
  if (assets.get(address)?.deref()?.isDisposed !== false) assets.delete(address);
  release(address);
}

/** A hull or a mesh. It never changes, and each shape that has it keeps it, even if it is disposed. */
export abstract class Asset extends Resource {
  protected constructor(address: number, release: (address: number) => void) {
    super(address, releaseAsset.bind(null, release));
    assets.set(address, new WeakRef(this));
  }
}

/** The object for an asset that the engine has lent, which takes a reference of its own. */
function adopt<T extends Resource>(name: string, address: number): T {
  const known: Resource | undefined = assets.get(address)?.deref();
  if (known && !known.isDisposed) return known as T;
  raw.retain(address);
  return construct(classNamed<T>(name), address);
}

export function resource<T extends Resource>(name: string): Scalar<T | null, number> {
  return scalar(u32, (value, what) => {
    if (value === null) return 0;
    if (!isA(classNamed<T>(name), value)) throw wrongType(what, `a ${name}`, value);
    if (value.isDisposed) throw new EiderError('ED_ERROR_STALE_HANDLE', `${what} has been disposed`);
    return value.address;
  }, (address) => address ? adopt<T>(name, address) : null);
}
