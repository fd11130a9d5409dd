// Reads and writes tile maps, which only 2D has. Tiles are a picture: a string for each row, from the top.
#pragma once

#include "io/objects/material.h"
#include "io/objects/names.h"

// A rectangle of tiles.
typedef struct tile_change {
    uint64_t map; // its handle
    uint32_t column, row, columns, rows;
    const void *tiles;
} tile_change_t;

bool add_tile_map(const reader_t *reader, const node_t *shape, edn_body body, const edn_shape_def *def,
                  const material_list_t *materials);

// Reads an object's "shape", "column", "row" and "tiles", for a map of `body`.
bool read_tile_change(const reader_t *reader, const node_t *node, const scene_item_t *body,
                      tile_change_t *change);

// Adds the shapes of a body's tile maps to the writer's table of shapes.
void list_tile_maps(writer_t *writer, const entry_t *body);

// Writes one of a body's maps, or all of them if `map` is null. No map is written twice.
void write_tile_maps(writer_t *writer, json_object *list, const entry_t *body, const entry_t *map);

// Writes the "tiles" of an object, in the letters of a map that has been written.
void write_picture(writer_t *writer, json_object *to, const entry_t *map, const void *tiles, uint32_t columns,
                   uint32_t rows);
