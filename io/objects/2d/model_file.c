// Model files are 3D, so a 2D scene can name none.
#include "io/objects/model_file.h"

#include "io/json/values.h"

bool read_hull_file(const reader_t *reader, const node_t *node, void *to) {
    const node_t file = node_member(node, "file");
    return read_only_3d(reader, &file, to);
}

bool read_mesh_file(const reader_t *reader, const node_t *node, void *to) {
    return read_hull_file(reader, node, to);
}

bool close_mesh_shape(const reader_t *reader, const node_t *node, void *to) {
    return read_nothing(reader, node, to);
}

bool close_float_mesh(const reader_t *reader, const node_t *node, void *to) {
    return read_nothing(reader, node, to);
}
