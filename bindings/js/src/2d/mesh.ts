import { enrol } from './classes.js';
import * as c from './generated/calls.js';
import type { ChainOptions, MeshOptions, PolygonOptions } from './generated/types.js';
import { MeshBase } from './mesh-base.js';
import type { VecLike } from './values.js';

/** An outline made of segments, which any number of shapes and worlds may share. */
export class Mesh extends MeshBase {
  static { enrol('Mesh', this); }

  static create(options: MeshOptions): Mesh { return new Mesh(c.mesh_create(options)); }

  /** A line with no thickness, for static and kinematic bodies. */
  static createChain(options: ChainOptions): Mesh { return new Mesh(c.mesh_create_chain(options)); }
  static createSegment(from: VecLike, to: VecLike): Mesh { return new Mesh(c.mesh_create_segment(from, to)); }

  /** A solid, which may be concave and have holes. */
  static createPolygon(options: PolygonOptions): Mesh { return new Mesh(c.mesh_create_polygon(options)); }
}
