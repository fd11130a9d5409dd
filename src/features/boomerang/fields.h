// The fields of a boomerang's definition.
#pragma once

#include "fields/field.h"

static const choice_t slowing_words[] = {{"evenly", ED_SLOW_EVENLY}, {"by_pulses", ED_SLOW_BY_PULSES}, {0}};

static const choice_t instant_mode_words[] = {
    {"impulse", ED_IMPULSE}, {"velocity_change", ED_VELOCITY_CHANGE}, {0}};

static inline bool slows_evenly(const void *def) {
    return ((const edn_boomerang_def *)def)->slowing == ED_SLOW_EVENLY;
}

static inline bool slows_by_pulses(const void *def) {
    return !slows_evenly(def);
}

static const field_condition_t with_even_slowing = {slows_evenly, "\"slowing\": \"evenly\""};
static const field_condition_t with_pulses = {slows_by_pulses, "\"slowing\": \"by_pulses\""};

#define MIN_THROW_SPEED 1e-3 // m/s
#define MAX_FLIGHT_TIME 1e6  // s

// A save has the outbound path that the first rows lead to, and how far along it the flight is.
// clang-format off
#define BOOMERANG_FIELDS(FIELD) \
    FIELD(direction, DIRECTION, {0}, -FLT_MAX, FLT_MAX, 1, .flags = FIELD_REQUIRED | FIELD_NO_SAVE) \
    FIELD(mode, CHOICE, ED_VELOCITY_CHANGE, ED_IMPULSE, ED_VELOCITY_CHANGE, 1, .flags = FIELD_NO_SAVE, \
          .noun = "mode of a throw", .choices = instant_mode_words) \
    FIELD(speed, FLOAT, 20, MIN_THROW_SPEED, ED_MAX_SPEED, 1, .flags = FIELD_NO_SAVE) \
    FIELD(slowing, CHOICE, ED_SLOW_EVENLY, ED_SLOW_EVENLY, ED_SLOW_BY_PULSES, 1, .flags = FIELD_NO_SAVE, \
          .noun = "way to slow", .choices = slowing_words) \
    FIELD(range, FLOAT, 10, ED_MIN_SIZE, ED_MAX_SIZE, 1, .flags = FIELD_NO_SAVE, \
          .applies = &with_even_slowing) \
    FIELD(pulse, FLOAT, 3, MIN_THROW_SPEED, ED_MAX_SPEED, 1, .flags = FIELD_NO_SAVE, \
          .applies = &with_pulses) \
    FIELD(pulse_interval, FLOAT, 0.5F, ED_MIN_TIME_STEP, MAX_FLIGHT_TIME, 1, .flags = FIELD_NO_SAVE, \
          .applies = &with_pulses) \
    FIELD(turn_speed, FLOAT, 0.3F, 0, ED_MAX_SPEED, 1, .flags = FIELD_NO_SAVE, \
          .applies = &with_pulses) \
    FIELD(curve, VEC, {0}, -MAX_ACCELERATION, MAX_ACCELERATION, 1, .flags = FIELD_NO_SAVE) \
    FIELD(returning, BOOL, false, 0, 1, 1, .flags = FIELD_NO_SAVE) \
    FIELD(elapsed, FLOAT, 0, 0, FLT_MAX, 1, .flags = FIELD_NO_SAVE) \
    FIELD(return_speed, FLOAT, 20, MIN_THROW_SPEED, ED_MAX_SPEED, 1) \
    FIELD(patience, FLOAT, 5, 0.1, MAX_FLIGHT_TIME, 1) \
    FIELD(solid_layers, LAYERS, ED_ALL_LAYERS, 0, 0, 1) \
    FIELD(disable_when_caught, BOOL, false, 0, 1, 1)
// clang-format on

DEFINITION(boomerang, edn_boomerang_def, 6, BOOMERANG_FIELDS)
