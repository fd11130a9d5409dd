// Builds a scene file through the package's API. It knows the keys that the demos and the race use, and the
// API refuses any other. libeider-io reads the whole format.
import type * as Eider2 from 'eider-physics/2d';
import type * as Eider3 from 'eider-physics/3d';
import { parse } from 'jsonc-parser';

export type Engine = typeof Eider2 | typeof Eider3;

// The file's objects, once their keys are in camel case.
interface ShapeKeys extends Omit<Eider3.ShapeOptions, 'geometry' | 'rotation'> {
  type: Eider3.GeometryType;
  radius?: number;
  height?: number;
  size?: number[];
  points?: number[][];
  mesh?: string;
  rotation?: RotationKeys;
  friction?: number;
  restitution?: number;
  trigger?: boolean;
  color?: string;
}

interface BodyKeys extends Omit<Eider3.BodyOptions, 'rotation'> {
  shapes: ShapeKeys[];
  rotation?: RotationKeys;
  mass?: number;
  centerOfMass?: number[];
  floats?: Eider3.FloatsOptions;
  color?: string;
}

type RotationKeys = number[] | { axis: number[]; angle: number };

export type Action = { step: number } & (
  | { do: 'explode'; upwards: number } & Eider2.ExplosionOptions
  | { do: 'throw'; body: string; thrower: string } & Omit<Eider2.BoomerangOptions, 'thrower'>
);

export interface SceneFile {
  dimensions: 2 | 3;
  view: {
    title: string;
    description: string;
    camera: { target: number[]; eye?: number[]; fieldOfView?: number; viewHeight?: number; follow?: string };
  };
  gravity?: number[];
  sleep?: boolean;
  water?: { level: number; size: number[]; waves: { strength: number; rate: number }[] };
  meshes?: Record<string, { vertices: number[][]; triangles: number[][] }>;
  bodies: BodyKeys[];
  actions?: Action[];
}

const camelCase = (name: string): string => name.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());

function inCamelCase(value: unknown, key = ''): unknown {
  if (key === 'mode' || key === 'slowing') return camelCase(value as string);
  if (Array.isArray(value)) return value.map((item) => inCamelCase(item));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [camelCase(name), inCamelCase(item, name)]));
}

export const parseScene = (text: string): SceneFile => inCamelCase(parse(text)) as SceneFile;

function without<T extends object, Key extends keyof T>(object: T, ...keys: Key[]): Omit<T, Key> {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key as Key))) as Omit<T, Key>;
}

/** It is written against the 3D types, but uses only what both dimensions have. */
class Builder {
  readonly world: Eider3.World;
  private readonly assets = new Map<string, Eider3.Geometry>();

  constructor(private readonly engine: typeof Eider3, private readonly file: SceneFile) {
    this.world = new engine.World({ gravity: file.gravity, allowSleep: file.sleep });
    if (file.water) {
      const waves = file.water.waves.flatMap(({ strength, rate }) => engine.Waves.duckPond(strength, rate));
      this.world.createWater({ position: [0, file.water.level, 0], size: file.water.size, waves, userData: 1 });
    }
    file.bodies.forEach((keys, index) => { this.addBody(keys, index); });
  }

  private addBody(keys: BodyKeys, index: number): void {
    const body = this.world.createBody({
      name: `body${index}`,
      ...without(keys, 'color', 'centerOfMass', 'floats'),
      rotation: this.rotation(keys.rotation),
      shapes: keys.shapes.map((shape, place) => ({ ...this.shape(shape), userData: place + 1 })),
      userData: index + 1,
    });
    if (keys.floats) body.floats = keys.floats;
    if (!keys.centerOfMass) return;
    body.centerOfMass = keys.centerOfMass;
    if (keys.velocity) body.velocity = keys.velocity;
  }

  private shape(keys: ShapeKeys): Eider3.ShapeOptions {
    const { friction, restitution, trigger } = keys;
    return {
      response: trigger ? 'trigger' : undefined,
      ...without(keys, 'type', 'radius', 'height', 'size', 'points', 'mesh', 'friction', 'restitution', 'trigger', 'color'),
      geometry: this.geometry(keys),
      rotation: this.rotation(keys.rotation),
      material: { staticFriction: friction, dynamicFriction: friction, restitution },
    };
  }

  private geometry({ type, radius, height, size, points, mesh }: ShapeKeys): Eider3.GeometryInit {
    if (!points && !mesh) return { type, radius, height, size };
    const { Geometry, Hull, Mesh } = this.engine;
    const key = mesh ?? JSON.stringify(points);
    const lists = this.file.meshes?.[key];
    const geometry = this.assets.get(key) ?? (lists
      ? Geometry.mesh(Mesh.create({ vertices: lists.vertices, indices: lists.triangles.flat() }))
      : Geometry.hull(Hull.create(points ?? [])));
    this.assets.set(key, geometry);
    return geometry;
  }

  private rotation(keys?: RotationKeys): Eider3.RotationLike | undefined {
    return typeof keys === 'object' && 'axis' in keys ? this.engine.Rotation.fromAxisAngle(keys.axis, keys.angle) : keys;
  }
}

/** Each body has its place in the file, plus one, as its user data, and each shape its place in the body. */
export function buildWorld<E extends Engine>(engine: E, file: SceneFile): E['World']['prototype'] {
  return new Builder(engine as typeof Eider3, file).world;
}

export function bodyNamed<Body>(world: { findBody(name: string): Body | null }, name: string): Body {
  const body = world.findBody(name);
  if (!body) throw new Error(`the scene has no body named "${name}"`);
  return body;
}

export const explosionOf = (action: Action & { do: 'explode' }): Eider2.ExplosionOptions =>
  ({ ...without(action, 'step', 'do', 'upwards'), upwardsModifier: action.upwards });

export const throwOf = (world: Eider2.World, action: Action & { do: 'throw' }): Eider2.BoomerangOptions =>
  ({ ...without(action, 'step', 'do', 'body'), thrower: bodyNamed(world, action.thrower) });

export function firstAction<Verb extends Action['do']>(file: SceneFile, verb: Verb): Action & { do: Verb } {
  const action = file.actions?.find((one): one is Action & { do: Verb } => one.do === verb);
  if (!action) throw new Error(`the scene has no "${verb}" action`);
  return action;
}
