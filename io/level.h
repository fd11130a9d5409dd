// The shapes that only one dimension has, and what they share with the rest.
#pragma once

#include "io/build.h"

// A shape's "materials".
typedef struct material_list {
    ed_material items[UINT8_MAX + 1];
    size_t count;
} material_list_t;

// ---- material.c

// The keys of a material that lies `at` bytes into what an object is read into.
#define MATERIAL_KEY(at, key, read, member)                                                                  \
    { key, read, (at) + offsetof(ed_material, member), KEY_OPTIONAL }
#define MATERIAL_FIELDS(at)                                                                                  \
    MATERIAL_KEY(at, "friction", read_not_negative, dynamic_friction),                                       \
        MATERIAL_KEY(at, "static_friction", read_not_negative, static_friction),                             \
        MATERIAL_KEY(at, "restitution", read_fraction, restitution),                                         \
        MATERIAL_KEY(at, "rolling_resistance", read_not_negative, rolling_resistance),                       \
        MATERIAL_KEY(at, "friction_mix", read_mix, friction_mix),                                            \
        MATERIAL_KEY(at, "restitution_mix", read_mix, restitution_mix),                                      \
        MATERIAL_KEY(at, "surface_velocity", read_material_vec, surface_velocity),                           \
        MATERIAL_KEY(at, "one_way", read_material_vec, one_way)

read_fn read_material_vec;   // float[3]
read_fn read_material_index; // uint8_t

// Settles the keys whose meanings depend on each other.
bool settle_material(const reader_t *reader, const node_t *node, ed_material *material);

// Each starts as the shape's own material. The list is empty if the shape has no such key.
bool read_materials(const reader_t *reader, const node_t *shape, const ed_material *own, material_list_t *to);

// A list with one for each of `count` facets, sides or cells, as `noun` says.
bool read_material_indices(const reader_t *reader, const node_t *list, size_t count, const char *noun,
                           uint8_t *to);

// ---- model.c

typedef struct piece_keys {
    uint32_t most;
    float tolerance;
} piece_keys_t;

// An object's "max_pieces" and "piece_tolerance", or their defaults.
bool read_piece_keys(const reader_t *reader, const node_t *node, piece_keys_t *to);

// ---- 2d/level.c and 3d/level.c

typedef enum level_type {
    NOT_LEVEL,
    LEVEL_SEGMENT,
    LEVEL_CHAIN,
    LEVEL_POLYGON,
    LEVEL_HEIGHT_FIELD,
    LEVEL_TILE_MAP
} level_type_t;

// For a shape of this dimension but a tile map, whose keys have been checked by name. The caller releases it.
edn_mesh *read_level_mesh(const reader_t *reader, const node_t *shape, level_type_t type);

// ---- 2d/tile_map.c, and 3d/level.c

bool add_tile_map(const reader_t *reader, const node_t *shape, edn_body body, const edn_shape_def *def,
                  const material_list_t *materials);
