import * as c from './generated/calls.js';
import type { MeshInfo, MeshPieces } from './generated/types.js';
import { raw } from './instance.js';
import { Asset } from './resource.js';

/** What 2D and 3D meshes share. */
export abstract class MeshBase extends Asset {
  protected constructor(address: number) { super(address, raw.mesh_release); }

  /** A copy of the mesh as it is after welding and mending. */
  getInfo(): MeshInfo { return c.mesh_get_info(this); }

  /** The convex pieces that it is cut into for a dynamic body. The cutting is done once, when first needed. */
  getPieces(): MeshPieces { return c.mesh_get_pieces(this); }
}
