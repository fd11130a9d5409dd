#include "features/water/buoyant_bodies.h"

#include "world/mass.h"
#include "world/pairs.h"
#include "world/wake.h"

#include DIM_HEADER(features/water, dimension.h)

#include <string.h>

// How far the surface may stray from the plane that stands for it, as a fraction of the body's thickness.
#define PLANE_TOLERANCE 0.025F

// A facet's own plane is fitted to it, and so is good for this many times the length that a tangent is.
#define FACET_PLANE_FACTOR 3.0F

// The finest facets are a sixteenth of the body's length. Waves shorter than those average out.
enum { MAX_SUBDIVISIONS = 4 };

void buoyant_bodies_register(buoyant_bodies_t *buoyant_bodies, world_t *world) {
    world_register_assets(world, &buoyant_bodies->floats);
    REGISTER(&world->scratch_arrays, buoyant_bodies->list);
    REGISTER(&world->scratch_arrays, buoyant_bodies->sources);
    REGISTER(&world->scratch_arrays, buoyant_bodies->parts);
}

// ---- Floats

static void pack_points(const vec_t *points, uint32_t count, point_packet_t *packets) {
    for (uint32_t i = 0; i < divide_up(count, PACKET) * PACKET; ++i) {
        FOR_EACH_AXIS packets[i / PACKET].at[axis][i % PACKET] = vec_at(points[min_u32(i, count - 1)], axis);
        packets[i / PACKET].weight[i % PACKET] = i < count ? 1.0F : 0.0F;
    }
}

floats_t *floats_create(const edn_floats_def *def, const ed_allocator *allocator) {
    const uint32_t count = (uint32_t)def->point_count;
    const uint32_t packet_count = divide_up(count, PACKET);
    floats_t *floats =
        shared_allocate(allocator, sizeof *floats,
                        sizeof *floats + packet_count * sizeof(point_packet_t) + count * sizeof(vec_t));
    if (!floats) return NULL;
    point_packet_t *packets = (point_packet_t *)(floats + 1);
    pack_points(def->points, count, packets);
    floats->def = *def;
    floats->def.points = count ? memcpy(packets + packet_count, def->points, count * sizeof(vec_t)) : NULL;
    floats->packets = packets;
    shared_retain(floats->shared.held = (const shared_t *)def->mesh);

    const vec_t *corners = def->mesh ? def->mesh->hull->vertices : def->points;
    floats->bounds = aabb_empty();
    for (uint32_t i = 0; i < (def->mesh ? def->mesh->hull->vertex_count : count); ++i) {
        floats->bounds = aabb_union(floats->bounds, (aabb_t){corners[i], corners[i]});
        floats->reach = max_float(floats->reach, vec_length(corners[i]));
    }
    return floats;
}

bool floats_set(buoyant_bodies_t *buoyant_bodies, world_t *world, uint32_t body, const edn_floats_def *def) {
    if (!def && !floats_of(buoyant_bodies, body)) return true;
    if (!EXTEND(&world->heap, buoyant_bodies->floats, (size_t)body + 1)) return false;
    const floats_t *floats = def ? floats_create(def, &world->heap.allocator) : NULL;
    if (def && !floats) return false;
    asset_set(&buoyant_bodies->floats.data[body], floats);
    shared_release(floats);
    world_tell_features(world, body, BODY_RESHAPED);
    body_wake(world, body);
    return true;
}

// ---- Parts

// Only the shapes that give a body its mass displace water: the solid ones, or all if none is solid.
static bool shape_floats(const world_t *world, uint32_t shape, bool has_solid, const water_t *water) {
    return shape_is_solid(world, shape) == has_solid &&
           filters_collide(&world->shapes.proxies.data[shape].filter, &water->def.filter);
}

bool buoyant_body_passes_filter(const buoyant_bodies_t *buoyant_bodies, const world_t *world, uint32_t body,
                                const water_t *water) {
    const bool has_solid = body_has_solid_shape(world, body);
    FOR_EACH_SHAPE(shape, world, body) {
        if (shape_floats(world, shape, has_solid, water)) return true;
    }
    return !world->bodies.infos.data[body].shapes.count && floats_of(buoyant_bodies, body);
}

static bool list_parts(buoyant_bodies_t *buoyant_bodies, world_t *world, uint32_t body,
                       const water_t *water) {
    const floats_t *floats = floats_of(buoyant_bodies, body);
    if (!RENEW(&world->heap, buoyant_bodies->parts, (size_t)world->bodies.infos.data[body].shapes.count + 1))
        return false;
    if (floats) {
        PUSH(buoyant_bodies->parts) =
            (part_t){.mesh = floats->def.mesh, .transform.rotation = rot_identity()};
        return true;
    }
    const bool has_solid = body_has_solid_shape(world, body);
    FOR_EACH_SHAPE(shape, world, body) {
        const shape_info_t *info = &world->shapes.infos.data[shape];
        if (shape_floats(world, shape, has_solid, water))
            PUSH(buoyant_bodies->parts) =
                (part_t){world->shapes.collision.data[shape].geometry, info->geometry.mesh, info->transform};
    }
    return true;
}

// Moves the first part to the origin, and gives a lone sphere a radius of 1, so that more bodies share a
// mesh.
static void canonicalize(part_t *parts, uint32_t count, buoyant_body_t *buoyant_body) {
    ASSERT(count > 0);
    const vec_t first = parts[0].transform.position;
    for (uint32_t i = 0; i < count; ++i)
        parts[i].transform.position = vec_sub(parts[i].transform.position, first);
    buoyant_body->origin = vec_add(buoyant_body->origin, first);
    if (count > 1 || parts[0].geometry.type != ED_GEOMETRY_SPHERE) return;
    buoyant_body->scale = parts[0].geometry.radius;
    parts[0].geometry.radius = 1;
    parts[0].transform.rotation = rot_identity();
}

// ---- Proxies

static void set_mesh(buoyant_body_t *buoyant_body, buoyancy_mesh_t *mesh) {
    const float scale = buoyant_body->scale;
    const vec_t size = vec_scale(vec_sub(mesh->bounds.high, mesh->bounds.low), scale);
    buoyant_body->mesh = mesh;
    buoyant_body->volume = mesh->volume * (area_scale(scale) * scale);
    buoyant_body->thickness = max_float(scale * mesh->thickness, TINY);
    buoyant_body->params = (buoyancy_params_t){.half = vec_scale(size, 0.5F),
                                               .section = buoyant_body->volume / buoyant_body->thickness,
                                               .added_mass_length = estimate_added_mass_length(size)};
}

// Returns the radius within which a plane can stand for the waves. A curve of curvature c strays by c r^2 / 2
// from its tangent.
static float find_plane_reach(const waves_t *waves, float thickness) {
    const float tolerance = PLANE_TOLERANCE * thickness;
    return waves->crest > tolerance ? sqrtf(2 * tolerance / max_float(waves->curvature, TINY)) : UNBOUNDED;
}

static uint32_t count_subdivisions(const buoyant_body_t *buoyant_body, float plane_reach) {
    uint32_t subdivisions = 0;
    while (subdivisions < MAX_SUBDIVISIONS &&
           2 * vec_largest(buoyant_body->params.half) >
               FACET_PLANE_FACTOR * plane_reach * (float)(1U << subdivisions))
        ++subdivisions;
    return subdivisions;
}

static bool build_mesh_proxy(buoyant_bodies_t *buoyant_bodies, const buoyancy_mesh_tools_t *tools,
                             uint32_t body, const waves_t *waves) {
    buoyant_body_t *buoyant_body = &buoyant_bodies->list.data[body];
    proxy_source_t *source = &buoyant_bodies->sources.data[body];
    part_t *parts = buoyant_bodies->parts.data;
    canonicalize(parts, buoyant_bodies->parts.count, buoyant_body);
    source->coarse = mesh_cache_find(&buoyant_bodies->meshes, tools, parts, buoyant_bodies->parts.count, 0);
    if (!source->coarse) return false;
    set_mesh(buoyant_body, source->coarse);
    source->plane_reach = find_plane_reach(waves, buoyant_body->thickness);
    const uint32_t subdivisions = count_subdivisions(buoyant_body, source->plane_reach);
    buoyancy_mesh_t *mesh =
        mesh_cache_find(&buoyant_bodies->meshes, tools, parts, buoyant_bodies->parts.count, subdivisions);
    if (!mesh) return false;
    set_mesh(buoyant_body, mesh);

    // A centre of mass that only rounding keeps from the centroid would turn a ball for ever.
    const float radius = buoyant_body->scale * mesh->radius;
    buoyant_body->origin = vec_add_scaled(buoyant_body->origin, mesh->centroid, buoyant_body->scale);
    if (vec_length(buoyant_body->origin) < 1e-6F * radius) buoyant_body->origin = vec_splat(0);
    buoyant_body->params.reach = radius + vec_length(buoyant_body->origin);
    return true;
}

static void build_point_proxy(buoyant_body_t *buoyant_body, const floats_t *floats) {
    const edn_floats_def *def = &floats->def;
    buoyant_body->points = floats->packets;
    buoyant_body->point_count = (uint32_t)def->point_count;
    buoyant_body->params =
        (buoyancy_params_t){.half = vec_scale(vec_sub(floats->bounds.high, floats->bounds.low), 0.5F),
                            .reach = floats->reach + vec_length(buoyant_body->origin),
                            .section = (float)def->point_count,
                            .stiffness = def->stiffness,
                            .along_body_up = def->along_body_up ? 1.0F : 0.0F,
                            .water_drag = def->water_drag,
                            .water_angular_drag = def->water_angular_drag};
}

bool buoyant_body_build(buoyant_bodies_t *buoyant_bodies, world_t *world, const waters_t *waters,
                        uint32_t body, uint32_t water) {
    ASSERT(body < buoyant_bodies->list.count && body < buoyant_bodies->sources.count);
    ASSERT(pool_is_live(&waters->pool, water));
    const floats_t *floats = floats_of(buoyant_bodies, body);
    const water_t *target = &waters->list.data[water];
    const buoyancy_mesh_tools_t tools = {&world->heap, world->tree_kernels, waters->kernels->summarize};
    buoyant_bodies->list.data[body] =
        (buoyant_body_t){.origin = vec_neg(world->bodies.infos.data[body].center), .scale = 1};
    buoyant_bodies->sources.data[body] =
        (proxy_source_t){.plane_reach = target->sea.waves->crest > 0 ? 0 : UNBOUNDED};
    if (floats && floats->def.point_count) {
        build_point_proxy(&buoyant_bodies->list.data[body], floats);
    } else if (!list_parts(buoyant_bodies, world, body, target) ||
               !build_mesh_proxy(buoyant_bodies, &tools, body, target->sea.waves)) {
        return false;
    }
    buoyant_bodies->sources.data[body].water = water + 1;
    return true;
}

void buoyant_bodies_sweep_cache(buoyant_bodies_t *buoyant_bodies, heap_t *heap) {
    if (!mesh_cache_needs_sweep(&buoyant_bodies->meshes)) return;
    for (uint32_t body = 0; body < buoyant_bodies->sources.count; ++body) {
        const proxy_source_t *source = &buoyant_bodies->sources.data[body];
        if (source->water && source->coarse)
            source->coarse->is_used = buoyant_bodies->list.data[body].mesh->is_used = true;
    }
    mesh_cache_sweep(&buoyant_bodies->meshes, heap);
}
