import * as c from './generated/calls.js';
import * as r from './generated/records.js';
import type { Filter, LayerMatrixInit } from './generated/types.js';
import { raw } from './instance.js';
import { bool, errorSlot, frame, int32, put } from './marshal.js';

/** Unity's layer collision matrix. At first every layer meets every layer. */
export class LayerMatrix {
  private state: LayerMatrixInit = {};

  set(layerA: number, layerB: number, collide: boolean): void {
    frame(null, () => {
      const at = put(r.layer_matrix, this.state, 'matrix');
      c.checked(raw.layer_matrix_set(at, int32.lower(layerA, 'layerA'), int32.lower(layerB, 'layerB'),
        bool.lower(collide, 'collide'), errorSlot));
      this.state = r.layer_matrix.read(at) as LayerMatrixInit;
    });
  }

  /** The filter for a shape on one layer. */
  filter(layer: number): Filter { return c.layer_matrix_filter(this.state, layer); }
}
