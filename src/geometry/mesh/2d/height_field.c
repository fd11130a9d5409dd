// A line in 2D has two sides, as any chain does.
#include "geometry/mesh/mesh.h"

bool mesh_is_grid(const mesh_t *mesh) {
    (void)mesh;
    return false;
}
