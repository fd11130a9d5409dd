// The parts of the writer that are compiled once for each dimension.
#pragma once

#include "io/write/writer.h"
#include "math/math.h"

static inline edn_body body_of(const entry_t *entry) {
    return (edn_body){entry->id};
}

// Null for the null handle, or a body that is gone.
static inline const char *body_name(const writer_t *writer, uint64_t id) {
    const entry_t *entry = roster_find(&writer->rosters[BODIES], id);
    return entry ? entry->name : NULL;
}

static inline bool same_vec(vec_t a, vec_t b) {
    return vec_largest(vec_abs(vec_sub(a, b))) == 0;
}

// ---- vectors.c. As in tree.c, what is offered is left out if it is the usual value: here zero, or no turn.

void put_vec(writer_t *writer, json_object *to, const char *key, vec_t value);
void offer_vec(writer_t *writer, json_object *to, const char *key, vec_t value);
void offer_angular(writer_t *writer, json_object *to, const char *key, angular_t value);
void offer_rotation(writer_t *writer, json_object *to, const char *key, rot_t value);
void put_vecs(writer_t *writer, json_object *to, const char *key, const vec_t *values, size_t count);

// A body may be flung further or faster than a file may say. This notes the loss, for the one that is
// `name`d.
double within_limit(writer_t *writer, const char *name, double value, double limit);
vec_t vec_within_limit(writer_t *writer, const char *name, vec_t value, float limit);
point_t point_within_limit(writer_t *writer, const char *name, point_t value);

// Each part is the shortest decimal within `tolerance`.
void put_point(writer_t *writer, json_object *to, const char *key, point_t value, double tolerance);
void offer_point(writer_t *writer, json_object *to, const char *key, point_t value, double tolerance);

// ---- Each of these adds one item to a list

void put_body(writer_t *writer, json_object *list, const entry_t *body);
void put_joint(writer_t *writer, json_object *list, const entry_t *joint);
void put_water(writer_t *writer, json_object *list, const entry_t *water);

// ---- shape.c

// From the writer's memory.
edn_shape *list_shapes(writer_t *writer, edn_body body, size_t *count);

void put_shapes(writer_t *writer, json_object *list, const entry_t *body);

// The keys that any shape may have, but for its density and field. `place` is the shape's in its list.
void put_surface(writer_t *writer, json_object *to, const entry_t *body, size_t place,
                 const edn_shape_def *def);
void put_materials(writer_t *writer, json_object *to, const ed_material *materials, size_t count,
                   const ed_material *own);

// All of a shape's settings.
edn_shape_def describe_shape(const edn_world *world, edn_shape shape);

// Whether a shape differs from `usual` in its material or response, calls the hook or has a field.
bool is_shape_changed(const edn_world *world, edn_shape shape, const edn_shape_def *usual);

// ---- mesh.c

// Call for every body before any is written.
void count_mesh_uses(writer_t *writer, const entry_t *body);

// Adds the mesh to the scene's "meshes", if it is new, and its name to an object.
void put_mesh_name(writer_t *writer, json_object *to, const entry_t *body, const edn_mesh *mesh);

// A shape's type and the keys of its form.
void put_mesh_form(writer_t *writer, json_object *to, const entry_t *body, const edn_geometry *geometry);

// ---- orders.c and script.c

// What the world is in the middle of, as actions for step 1.
void put_orders(writer_t *writer, json_object *list);

// The scene's actions that have not been played.
void put_script(writer_t *writer, json_object *list);

// ---- Each dimension has its own of these

void put_rotation(writer_t *writer, json_object *to, const char *key, rot_t value);
void put_inertia(writer_t *writer, json_object *to, inertia_t value);
void offer_heading(writer_t *writer, json_object *to, const edn_water_def *def);
void offer_air(writer_t *writer, json_object *root);
void offer_wings(writer_t *writer, json_object *to, edn_body body);

// Writes a mesh as a chain or a height field, and returns whether it is one and is best written so.
bool put_level_form(writer_t *writer, json_object *to, const edn_geometry *geometry, bool is_shared);

// Enters the shapes of a body's tile maps in the roster.
void enter_tile_maps(writer_t *writer, const entry_t *body);

// Writes one of a body's maps, or with a null `map` all, but none a second time.
void put_tile_maps(writer_t *writer, json_object *list, const entry_t *body, const entry_t *map);

// The "tiles" of an object, in the letters of a map that has been written.
void put_picture(writer_t *writer, json_object *to, const entry_t *map, const void *tiles, uint32_t columns,
                 uint32_t rows);
