// A world's bodies of water and their clock, and the queries of their surfaces.
#pragma once

#include "features/water/kernels.h"
#include "features/water/names.h"
#include "world/world.h"

typedef struct water {
    sea_t sea;
    edn_water_def def;
    rot_t rotation; // of its bounds
    float gravity;  // the gravity that gave the waves their speeds
} water_t;

typedef struct waters {
    pool_t pool;
    ARRAY(water_t) list;
    assets_t waves;
    indices_t order; // the live waters, in order of precedence
    double time;

    const water_kernels_t *kernels;
} waters_t;

void waters_install(waters_t *waters, world_t *world);

// Changes a water, or with `water` as NO_INDEX creates one. The definition must have been checked. Returns
// the water's index, or NO_INDEX when out of memory.
uint32_t water_write(waters_t *waters, world_t *world, uint32_t water, const edn_water_def *def,
                     rot_t rotation);
void water_remove(waters_t *waters, uint32_t water);

static inline edn_water water_handle(const waters_t *waters, const world_t *world, uint32_t water) {
    return (edn_water){pool_handle(&waters->pool, water, world->settings.id)};
}

// Returns whether a point is above a water's floor and between its sides.
static inline bool water_spans(const water_t *water, point_t point) {
    const vec_t size = water->def.size;
    if (vec_largest(size) == 0) return true;
    const vec_t at = rot_unapply(water->rotation, point_sub(point, water->def.position));
    for (int axis = 0; axis < DIM; ++axis) {
        const float out = axis == UP ? -at.y : 2 * fabsf(vec_at(at, axis));
        if (vec_at(size, axis) > 0 && out > vec_at(size, axis)) return false;
    }
    return true;
}

// Returns the water that a point is under the surface of, or NO_INDEX.
uint32_t waters_find(const waters_t *waters, point_t point, uint64_t layers);

void water_heights(const waters_t *waters, uint32_t water, const point_t *points, size_t count,
                   double *heights);
void water_samples(const waters_t *waters, uint32_t water, const point_t *points, size_t count,
                   edn_water_sample *samples);

// A grid has one row in 2D.
void water_fill_grid(const waters_t *waters, uint32_t water, const edn_water_grid *grid, uint32_t rows,
                     vec_t *vertices, vec_t *normals);
void water_uniforms(const waters_t *waters, uint32_t water, point_t origin, float time_offset,
                    ed_water_uniforms *uniforms);
