// What each body floats on: its shapes, or the floats that it has been given.
#pragma once

#include "features/water/mesh/cache.h"
#include "features/water/names.h"
#include "features/water/water.h"

// Immutable. It holds the mesh.
typedef struct floats {
    shared_t shared;
    edn_floats_def def;
    const point_packet_t *packets;
    aabb_t bounds;
    float reach; // from the body's origin
} floats_t;

// How a body's floater was made.
typedef struct fitting {
    uint32_t water;    // that it suits, plus one; 0 if it has to be made again
    float plane_reach; // a body that reaches no farther than this can take the surface as a plane
    shell_t *coarse;
} fitting_t;

// All but `floats` follows from the state, and is no part of it. The arrays are indexed by body.
typedef struct buoyant_bodies {
    assets_t floats;
    ARRAY(buoyant_body_t) list;
    ARRAY(fitting_t) fittings;
    ARRAY(part_t) parts;
    shell_cache_t shells;
} buoyant_bodies_t;

void buoyant_bodies_register(buoyant_bodies_t *buoyant_bodies, world_t *world);

// Null when out of memory.
floats_t *floats_create(const edn_floats_def *def, const ed_allocator *allocator);

// A null `def` takes them away. False when out of memory.
bool floats_set(buoyant_bodies_t *buoyant_bodies, world_t *world, uint32_t body, const edn_floats_def *def);

// Null if it has none.
static inline const floats_t *floats_of(const buoyant_bodies_t *buoyant_bodies, uint32_t body) {
    return body < buoyant_bodies->floats.count ? (const floats_t *)buoyant_bodies->floats.data[body].block
                                               : NULL;
}

// From the body's centre to the farthest part of what it floats on.
static inline float floater_reach(const buoyant_bodies_t *buoyant_bodies, const world_t *world,
                                  uint32_t body) {
    const floats_t *floats = floats_of(buoyant_bodies, body);
    return floats ? floats->reach + vec_length(world->bodies.infos.data[body].center)
                  : world->bodies.statuses.data[body].extent;
}

// Whether the filters let any of the body float in the water.
bool floater_meets(const buoyant_bodies_t *buoyant_bodies, const world_t *world, uint32_t body,
                   const water_t *water);

// Makes the body's floater, for a water that it meets. False when out of memory.
bool floater_fit(buoyant_bodies_t *buoyant_bodies, world_t *world, const waters_t *waters, uint32_t body,
                 uint32_t water);

// Frees shells that no floater has, if there may be many.
void buoyant_bodies_tidy(buoyant_bodies_t *buoyant_bodies, heap_t *heap);
