// Reads and writes the angular quantities, which each dimension spells in its own way.
#pragma once

#include "io/objects/names.h"
#include "io/scene/writer.h"
#include "math/math.h"

read_fn read_rotation;   // rot_t
read_fn read_inertia;    // inertia_t
read_fn read_hinge_axis; // edn_joint_def
read_fn read_heading;    // edn_water_def

void put_rotation(writer_t *writer, json_object *to, const char *key, rot_t value);
void put_optional_angular(writer_t *writer, json_object *to, const char *key, angular_t value);
void put_inertia(writer_t *writer, json_object *to, inertia_t value);
void write_heading(writer_t *writer, json_object *to, const edn_water_def *def);

// Adds nothing for the identity.
static inline void put_optional_rotation(writer_t *writer, json_object *to, const char *key, rot_t value) {
    float parts[ROT_SIZE];
    float identity[ROT_SIZE];
    rot_store(parts, value);
    rot_store(identity, rot_identity());
    bool is_rotated = false;
    for (int i = 0; i < ROT_SIZE; ++i)
        is_rotated |= parts[i] != identity[i];
    if (is_rotated) put_rotation(writer, to, key, value);
}
