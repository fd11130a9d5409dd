import { enrol } from './classes.js';
import * as c from './generated/calls.js';
import type { HeightFieldOptions, MeshOptions } from './generated/types.js';
import { MeshBase } from './mesh-base.js';

/** Triangles, which any number of shapes and worlds may share. */
export class Mesh extends MeshBase {
  static { enrol('Mesh', this); }

  static create(options: MeshOptions): Mesh { return new Mesh(c.mesh_create(options)); }

  /** Terrain, for static and kinematic bodies. */
  static createHeightField(options: HeightFieldOptions): Mesh { return new Mesh(c.mesh_create_height_field(options)); }
}
