// The fields of a shape's definition, and of the material and the collision filter in it.
#pragma once

#include "fields/field.h"

static const choice_t mix_words[] = {
    {"average", ED_MIX_AVERAGE}, {"geometric_mean", ED_MIX_GEOMETRIC_MEAN},
    {"minimum", ED_MIX_MINIMUM}, {"multiply", ED_MIX_MULTIPLY},
    {"maximum", ED_MIX_MAXIMUM}, {0},
};

static const choice_t response_words[] = {
    {"collide", ED_RESPONSE_COLLIDE},
    {"collide_with_events", ED_RESPONSE_COLLIDE_WITH_EVENTS},
    {"trigger", ED_RESPONSE_TRIGGER},
    {"none", ED_RESPONSE_NONE},
    {0},
};

#define MAX_FRICTION 1e6

// clang-format off
#define MATERIAL_FIELDS(FIELD) \
    FIELD(static_friction, FLOAT, 0.6F, 0, MAX_FRICTION, 1) \
    FIELD(dynamic_friction, FLOAT, 0.6F, 0, MAX_FRICTION, 1, .key = "friction") \
    FIELD(restitution, FLOAT, 0, 0, 1, 1) \
    FIELD(friction_mix, CHOICE, ED_MIX_UNSET, ED_MIX_UNSET, ED_MIX_MAXIMUM, 1, .flags = FIELD_NULLABLE, \
          .noun = "mixing mode", .choices = mix_words) \
    FIELD(restitution_mix, CHOICE, ED_MIX_UNSET, ED_MIX_UNSET, ED_MIX_MAXIMUM, 1, \
          .flags = FIELD_NULLABLE, .noun = "mixing mode", .choices = mix_words) \
    FIELD(surface_velocity, VEC, {0}, -ED_MAX_SPEED, ED_MAX_SPEED, 1) \
    FIELD(one_way, VEC, {0}, -ED_MAX_SIZE, ED_MAX_SIZE, 1) \
    FIELD(rolling_resistance, FLOAT, 0, 0, MAX_FRICTION, 1)
// clang-format on

RECORD(material, ed_material, MATERIAL_FIELDS)

// clang-format off
#define FILTER_FIELDS(FIELD) \
    FIELD(belongs_to, LAYERS, 1, 0, 0, 1) \
    FIELD(collides_with, LAYERS, ED_ALL_LAYERS, 0, 0, 1) \
    FIELD(group, INT, 0, INT32_MIN, INT32_MAX, 1)
// clang-format on

RECORD(filter, ed_filter, FILTER_FIELDS)

#define DEFAULT_MATERIAL                                                                                     \
    { MATERIAL_FIELDS(FIELD_DEFAULT) }
#define DEFAULT_FILTER                                                                                       \
    { FILTER_FIELDS(FIELD_DEFAULT) }

// The rows that a tile map shares with a shape.
// clang-format off
#define SURFACE_FIELDS(FIELD) \
    FIELD(material, RECORD, DEFAULT_MATERIAL, 0, 0, 1, .record = material_fields) \
    FIELD(filter, RECORD, DEFAULT_FILTER, 0, 0, 1, .record = filter_fields) \
    FIELD(response, CHOICE, ED_RESPONSE_COLLIDE_WITH_EVENTS, ED_RESPONSE_COLLIDE, ED_RESPONSE_NONE, 1, \
          .noun = "response", .choices = response_words) \
    FIELD(calls_hook, BOOL, false, 0, 1, 1, .flags = FIELD_NO_KEY) \
    FIELD(user_data, ID, 0, 0, 0, 1)
// clang-format on

// clang-format off
#define SHAPE_FIELDS(FIELD) \
    FIELD(offset, VEC, {0}, -ED_MAX_SIZE, ED_MAX_SIZE, 1) \
    FIELD(rotation, ROT, ROT_IDENTITY, -1, 1, 1) \
    SHAPE_KEPT_FIELDS(FIELD) \
    SURFACE_FIELDS(FIELD)

// The rows that shape_info_t holds as they are. A new setting goes here.
#define SHAPE_KEPT_FIELDS(FIELD) \
    FIELD(density, FLOAT, 1000, ED_MIN_MASS, ED_MAX_MASS, 1)
// clang-format on

DEFINITION(shape, edn_shape_def, 2, SHAPE_FIELDS)
