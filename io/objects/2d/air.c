// 2D has no wings, and so no air.
#include "io/objects/air.h"

#include "io/json/values.h"

bool read_wings(const reader_t *reader, const node_t *node, void *to) {
    return read_only_3d(reader, node, to);
}

bool read_wind(const reader_t *reader, const node_t *node, void *to) {
    return read_only_3d(reader, node, to);
}

bool read_air_density(const reader_t *reader, const node_t *node, void *to) {
    return read_only_3d(reader, node, to);
}

void write_air(writer_t *writer, json_object *root) {
    (void)writer;
    (void)root;
}

void write_wings(writer_t *writer, json_object *to, ed2_body body) {
    (void)writer;
    (void)to;
    (void)body;
}
