// 3D has no tile maps. The readers are never reached, since the shape type and the action are refused by
// name.
#include "io/objects/tile_map.h"

bool add_tile_map(const reader_t *reader, const node_t *shape, ed3_body body, const ed3_shape_def *def,
                  const material_list_t *materials) {
    (void)body;
    (void)def;
    (void)materials;
    return refuse(reader, shape, "applies only to a 2D scene");
}

bool read_tile_change(const reader_t *reader, const node_t *node, const scene_item_t *body,
                      tile_change_t *change) {
    (void)body;
    (void)change;
    return refuse(reader, node, "applies only to a 2D scene");
}

void list_tile_maps(writer_t *writer, const entry_t *body) {
    (void)writer;
    (void)body;
}

void write_tile_maps(writer_t *writer, json_object *list, const entry_t *body, const entry_t *map) {
    (void)list;
    (void)map;
    (void)writer;
    (void)body;
}

void write_picture(writer_t *writer, json_object *to, const entry_t *map, const void *tiles, uint32_t columns,
                   uint32_t rows) {
    (void)writer;
    (void)to;
    (void)map;
    (void)tiles;
    (void)columns;
    (void)rows;
}
