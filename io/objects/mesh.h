// Reads convex hulls and meshes, and writes meshes.
#pragma once

#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

// Makes the reader's cache, which holds a reference to each hull and mesh until lh_table_free.
struct lh_table *mesh_cache_create(void);

read_fn read_hull;       // const edn_hull *
read_fn read_mesh;       // const edn_mesh *, from a name or an object
read_fn read_mesh_lists; // const edn_mesh *, from the lists or the file of an object that has other keys too
read_fn read_meshes;     // nothing

// Refuses "object" without "file", and likewise "scale" unless the object has another use for it.
bool check_file_keys(const reader_t *reader, const node_t *object, bool scales_itself);

// Call for every body before any is written.
void count_mesh_uses(writer_t *writer, const entry_t *body);

// Adds the mesh to the scene's "meshes" if it is new, and its name to an object.
void write_mesh_name(writer_t *writer, json_object *to, const entry_t *body, const edn_mesh *mesh);

// Writes the geometry keys of a mesh shape.
void write_mesh_geometry(writer_t *writer, json_object *to, const entry_t *body,
                         const edn_geometry *geometry);
