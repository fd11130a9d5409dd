import type * as Eider2 from 'eider-physics/2d';
import type * as Eider3 from 'eider-physics/3d';

import type { View } from './view.js';

export const TIME_STEP = 1 / 60;

/** A mouse or a finger, in pixels from the canvas's top left. */
export interface Pointer {
  x: number;
  y: number;
  shiftKey: boolean;
}

/** What a pointer does from its press to its release. */
export interface Gesture {
  move?(pointer: Pointer): void;
  release?(pointer: Pointer): void;
}

export interface Demo {
  readonly world: Eider2.World | Eider3.World;
  readonly view: View;
  readonly help: string;
  /** Null leaves the pointer to the camera. */
  press(pointer: Pointer): Gesture | null;
  /** `keys` has the codes of those that are held. */
  beforeStep?(keys: ReadonlySet<string>): void;
  afterStep?(): void;
  /** Runs once in each frame, before the drawing. */
  animate?(seconds: number): void;
  status?(): string;
  /** A button, and the code of a key that does the same. */
  readonly action?: { label(): string; key: string; run(): void };
}
