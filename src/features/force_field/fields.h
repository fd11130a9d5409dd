// The fields of a force field's definition.
#pragma once

#include "fields/field.h"

static const choice_t falloff_words[] = {
    {"none", ED_FALLOFF_NONE}, {"inverse_square", ED_FALLOFF_INVERSE_SQUARE}, {0}};

// As accelerations, `push` and `pull` are also held to MAX_ACCELERATION.
// clang-format off
#define FORCE_FIELD_FIELDS(FIELD) \
    FIELD(mode, CHOICE, ED_ACCELERATION, ED_FORCE, ED_ACCELERATION, 1, .noun = "mode of a field", \
          .choices = lasting_mode_words) \
    FIELD(push, VEC, {0}, -MAX_FORCE, MAX_FORCE, 1) \
    FIELD(pull, FLOAT, 0, -MAX_FORCE, MAX_FORCE, 1) \
    FIELD(center, VEC, {0}, -ED_MAX_SIZE, ED_MAX_SIZE, 1) \
    FIELD(core_radius, FLOAT, 0.1F, ED_MIN_SIZE, ED_MAX_SIZE, 1) \
    FIELD(falloff, CHOICE, ED_FALLOFF_NONE, ED_FALLOFF_NONE, ED_FALLOFF_INVERSE_SQUARE, 1, \
          .noun = "falloff", .choices = falloff_words) \
    FIELD(drag, FLOAT, 0, 0, MAX_RATE, 1) \
    FIELD(angular_drag, FLOAT, 0, 0, MAX_RATE, 1)
// clang-format on

DEFINITION(force_field, edn_field_def, 7, FORCE_FIELD_FIELDS)
