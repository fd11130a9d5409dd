import { EiderError } from '../common/error.js';
import type { Body } from './body.js';
import * as c from './generated/calls.js';
import type * as t from './generated/types.js';
import type { VecLike } from './values.js';

const characters = new WeakMap<Body, Character>();

/** A capsule that walks, slides along walls, climbs steps and rides platforms. Its body's origin is at its feet. */
export class Character {
  private constructor(readonly body: Body) {}

  /** @internal */
  static of(body: Body): Character {
    const character = characters.get(body) ?? new Character(body);
    characters.set(body, character);
    return character;
  }

  /** The velocity to move at from now on, relative to the ground or the water. */
  move(velocity: VecLike): void { c.character_move(this.body, velocity); }

  /** Sets its upward speed. It works in the air too: the game decides when a jump is allowed. */
  jump(speed: number): void { c.character_jump(this.body, speed); }

  /** Told to stand, it stays down until there is room. */
  crouch(crouch = true): void { c.character_crouch(this.body, crouch); }

  /** Lets it down through the one-way platform that it stands on. */
  drop(): void { c.character_drop(this.body); }

  get state(): t.CharacterState { return c.character_get_state(this.body); }

  /** What held it back, or struck it, in the last step. */
  get hits(): t.CharacterHit[] { return c.character_get_hits(this.body); }

  get settings(): t.CharacterSettings {
    const settings = c.body_get_character(this.body);
    if (!settings) throw new EiderError('ED_ERROR_NOT_A_CHARACTER', 'the body is no longer a character');
    return settings;
  }

  /** Makes it a plain body again, without the capsule. */
  remove(): void { c.body_set_character(this.body, null); }
}
