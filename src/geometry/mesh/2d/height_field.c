// 2D has no height fields: a line of heights is a two-sided chain like any other.
#include "geometry/mesh/mesh.h"

bool mesh_is_grid(const mesh_t *mesh) {
    (void)mesh;
    return false;
}
