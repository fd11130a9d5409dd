// What the calls on water share.
#pragma once

#include "check/check.h"
#include "features/water/buoyancy.h"
#include "features/water/names.h"

#define MAX_WATER_TIME 1e10 // s

static inline const waters_t *waters_of(const world_t *world) {
    return &world_buoyancy(world)->waters;
}

static inline uint32_t check_water(call_t *call, const world_t *world, edn_water water) {
    return call_ok(call) ? check_handle(call, world, &waters_of(world)->pool, water.id, "water") : NO_INDEX;
}

// ---- Each dimension has its own of these two

// Returns the rotation of a water's bounds.
rot_t water_rotation(const edn_water_def *def);

// Checks a grid's number of rows, and returns it.
uint32_t check_grid_rows(call_t *call, const edn_water_grid *grid);

#define MAX_GRID_SIDE 32768
