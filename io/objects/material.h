// Reads and writes materials, and the indices that assign them to facets.
#pragma once

#include "fields/shape.h"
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

read_fn read_material_index; // uint8_t

// Applies the rule between "friction" and "static_friction", once the keys are read.
bool finish_material(const reader_t *reader, const node_t *node, ed_material *material);

// Reads a shape's "materials", each of which defaults to `own`. The list is empty if there is no such key.
bool read_materials(const reader_t *reader, const node_t *shape, const ed_material *own, material_list_t *to);

// Reads one index for each of `count` facets, sides or cells, as `noun` says.
bool read_material_indices(const reader_t *reader, const node_t *list, size_t count, const char *noun,
                           uint8_t *to);

// Changes a material and its defaults, so that write_fields keeps to the rule of finish_material.
void prepare_friction(ed_material *own, ed_material *defaults);

// Each material is written with the keys in which it differs from `own`.
void write_materials(writer_t *writer, json_object *to, const ed_material *materials, size_t count,
                     const ed_material *own);

// Whether two materials would be written alike.
bool same_material(const ed_material *a, const ed_material *b);
