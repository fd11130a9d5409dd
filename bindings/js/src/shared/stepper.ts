import * as c from './generated/calls.js';
import * as r from './generated/records.js';
import type { Stepper as State } from './generated/types.js';
import { raw } from './instance.js';
import { double, errorSlot, frame, put } from './marshal.js';

/** Turns uneven frame times into fixed steps. */
export class Stepper {
  private state: State;

  /** @param maxSteps For one frame, so that a slow frame cannot make the next one slower; 8. */
  constructor(readonly timeStep = 1 / 60, maxSteps?: number) {
    this.state = c.stepper_make(timeStep);
    if (maxSteps !== undefined) this.state.maxSteps = maxSteps;
    this.advance(0); // checks the two
  }

  /** Adds a frame's time in seconds, and returns how many steps to take now. */
  advance(frameTime: number): number {
    return frame(null, () => {
      const at = put(r.stepper, this.state, 'stepper');
      const steps = c.checked(raw.stepper_advance(at, double.lower(frameTime, 'frameTime'), errorSlot));
      this.state = r.stepper.read(at);
      return steps;
    });
  }

  /** How far the present lies between the last two steps, from 0 to 1. */
  get blend(): number { return c.stepper_blend(this.state); }

  /** The seconds that `maxSteps` has cut off. */
  get droppedTime(): number { return this.state.droppedTime; }
}
