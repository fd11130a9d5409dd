// The context that every function which reads a value is given.
#pragma once

#include "io/json/error.h"

#include <eider/io.h>

typedef struct reader {
    const source_t *source;
    ed_scene *scene;
    int dimensions;                                       // of the scene; 0 until it is known
    struct lh_table *bodies, *waters, *joints, *ragdolls; // each maps a name to its scene_item_t
    struct lh_table *meshes;                              // maps a name to its mesh, which `mesh_cache` holds
    struct lh_table *mesh_cache; // maps lists of vertices and facets to their hull and mesh
} reader_t;

// Reads a node into `to`. The declaration of each such function gives the type that `to` points to.
typedef bool read_fn(const reader_t *reader, const node_t *node, void *to);

// Reports a format error at a node, and returns false.
#define refuse(reader, node, ...) fail_at((reader)->source, ED_ERROR_FORMAT, node, __VA_ARGS__)
