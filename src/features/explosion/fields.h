// The fields of an explosion's definition.
#pragma once

#include "fields/field.h"

static const choice_t measure_words[] = {{"surface", ED_MEASURE_SURFACE}, {"center", ED_MEASURE_CENTER}, {0}};

// The first rows are also the arguments of ed3_body_add_explosion_force.
// clang-format off
#define EXPLOSION_FORCE_FIELDS(FIELD) \
    FIELD(position, POINT, {0}, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, 1, .flags = FIELD_REQUIRED) \
    FIELD(force, FLOAT, 0, -MAX_FORCE, MAX_FORCE, 1, .flags = FIELD_REQUIRED) \
    FIELD(radius, FLOAT, 0, 0, ED_MAX_COORDINATE, 1) \
    FIELD(upwards_modifier, FLOAT, 0, -ED_MAX_COORDINATE, ED_MAX_COORDINATE, 1, .key = "upwards") \
    FIELD(mode, CHOICE, ED_IMPULSE, ED_FORCE, ED_VELOCITY_CHANGE, 1, .noun = "force mode", \
          .choices = force_mode_words)

#define EXPLOSION_FIELDS(FIELD) \
    EXPLOSION_FORCE_FIELDS(FIELD) \
    FIELD(measure, CHOICE, ED_MEASURE_SURFACE, ED_MEASURE_SURFACE, ED_MEASURE_CENTER, 1, \
          .noun = "measure", .choices = measure_words) \
    FIELD(layers, LAYERS, ED_ALL_LAYERS, 0, 0, 1) \
    FIELD(occlusion, BOOL, false, 0, 1, 1) \
    FIELD(cover_layers, LAYERS, ED_ALL_LAYERS, 0, 0, 1)
// clang-format on

RECORD(explosion_force, edn_explosion_def, EXPLOSION_FORCE_FIELDS)
DEFINITION(explosion, edn_explosion_def, 5, EXPLOSION_FIELDS)
