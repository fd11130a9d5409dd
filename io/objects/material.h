// Reads and writes materials, and the indices that assign them to facets.
#pragma once

#include "io/json/keys.h"
#include "io/json/values.h"
#include "io/objects/names.h"
#include "io/scene/choices.h"
#include "io/scene/writer.h"
#include "math/math.h"

enum { MAX_MATERIALS = UINT8_MAX + 1 };

// A shape's "materials".
typedef struct material_list {
    ed_material items[MAX_MATERIALS];
    size_t count;
} material_list_t;

// The rows for a material that lies `at` bytes into the struct that an object is read into.
#define MATERIAL_KEY(at, key, read, member)                                                                  \
    { key, read, (at) + offsetof(ed_material, member), KEY_OPTIONAL }
#define MATERIAL_KEYS(at)                                                                                    \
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

// Applies the rule between "friction" and "static_friction", once the keys are read.
bool finish_material(const reader_t *reader, const node_t *node, ed_material *material);

// Reads a shape's "materials", each of which defaults to `own`. The list is empty if there is no such key.
bool read_materials(const reader_t *reader, const node_t *shape, const ed_material *own, material_list_t *to);

// Reads one index for each of `count` facets, sides or cells, as `noun` says.
bool read_material_indices(const reader_t *reader, const node_t *list, size_t count, const char *noun,
                           uint8_t *to);

// Writes the keys in which `own` differs from `defaults`.
void write_material(writer_t *writer, json_object *to, const ed_material *own, const ed_material *defaults);
void write_materials(writer_t *writer, json_object *to, const ed_material *materials, size_t count,
                     const ed_material *own);

// Whether two materials would be written alike.
bool same_material(const ed_material *a, const ed_material *b);
