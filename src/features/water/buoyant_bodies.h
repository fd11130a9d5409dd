// Buoyancy proxies: what each body floats on. That is its shapes, or the floats that the user has given it,
// which are a closed mesh or float points (buoyancy probes).
#pragma once

#include "features/water/mesh/cache.h"
#include "features/water/names.h"
#include "features/water/water.h"

// A body's floats. They are immutable, and hold a reference to their mesh.
typedef struct floats {
    shared_t shared;
    edn_floats_def def;
    const point_packet_t *packets;
    aabb_t bounds;
    float reach; // from the body's origin
} floats_t;

// What a body's proxy was built for, and from.
typedef struct proxy_source {
    uint32_t water;          // the water's index plus one, or 0 if the proxy must be built again
    float plane_reach;       // a body that reaches no farther than this can take the surface as a plane
    buoyancy_mesh_t *coarse; // the mesh before subdivision
} proxy_source_t;

// The arrays are indexed by body, but for `parts`, which is scratch. Only `floats` is state: the rest can be
// built again from it and from the shapes.
typedef struct buoyant_bodies {
    assets_t floats;
    ARRAY(buoyant_body_t) list;
    ARRAY(proxy_source_t) sources;
    ARRAY(part_t) parts;
    mesh_cache_t meshes;
} buoyant_bodies_t;

void buoyant_bodies_register(buoyant_bodies_t *buoyant_bodies, world_t *world);

// Returns null when out of memory.
floats_t *floats_create(const edn_floats_def *def, const ed_allocator *allocator);

// Sets a body's floats, or with a null `def` removes them. Returns false when out of memory.
bool floats_set(buoyant_bodies_t *buoyant_bodies, world_t *world, uint32_t body, const edn_floats_def *def);

// Returns the body's floats, or null if it has none.
static inline const floats_t *floats_of(const buoyant_bodies_t *buoyant_bodies, uint32_t body) {
    return body < buoyant_bodies->floats.count ? (const floats_t *)buoyant_bodies->floats.data[body].block
                                               : NULL;
}

// Returns the distance from the body's centre of mass to the farthest part of its proxy.
static inline float buoyant_body_reach(const buoyant_bodies_t *buoyant_bodies, const world_t *world,
                                       uint32_t body) {
    const floats_t *floats = floats_of(buoyant_bodies, body);
    return floats ? floats->reach + vec_length(world->bodies.infos.data[body].center)
                  : world->bodies.statuses.data[body].extent;
}

// Returns whether the collision filters let any of the body float in the water.
bool buoyant_body_passes_filter(const buoyant_bodies_t *buoyant_bodies, const world_t *world, uint32_t body,
                                const water_t *water);

// Builds the body's proxy for a water whose filter it passes. Returns false when out of memory.
bool buoyant_body_build(buoyant_bodies_t *buoyant_bodies, world_t *world, const waters_t *waters,
                        uint32_t body, uint32_t water);

// Frees the buoyancy meshes that no body uses, once the cache has grown enough to have many.
void buoyant_bodies_sweep_cache(buoyant_bodies_t *buoyant_bodies, heap_t *heap);
