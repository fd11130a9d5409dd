#include "world/materials.h"

#include "world/contact_pool.h"

// Chooses the combine mode. Modes of equal priority go by their values, so the result never depends on which
// shape is first.
static ed_mix choose_mode(const uint8_t *priority, ed_mix a, ed_mix b) {
    ASSERT((size_t)a < ED_MIX_TABLE_SIZE && (size_t)b < ED_MIX_TABLE_SIZE);
    if (a == ED_MIX_UNSET) return b;
    if (b == ED_MIX_UNSET) return a;
    if (priority[a] != priority[b]) return priority[a] > priority[b] ? a : b;
    return a > b ? a : b;
}

static float mix(ed_mix mode, float a, float b) {
    switch (mode) {
    case ED_MIX_GEOMETRIC_MEAN: return sqrtf(a * b);
    case ED_MIX_MINIMUM: return min_float(a, b);
    case ED_MIX_MULTIPLY: return a * b;
    case ED_MIX_MAXIMUM: return max_float(a, b);
    default: return (a + b) / 2;
    }
}

// Returns a material's surface velocity in the axes of the shape's body.
static vec_t surface_velocity(const world_t *world, uint32_t shape, const ed_material *material) {
    return rot_apply(world->shapes.infos.data[shape].transform.rotation,
                     vec_load(material->surface_velocity));
}

static void mix_surface_velocities(world_t *world, uint32_t pair, const ed_material *a,
                                   const ed_material *b) {
    const bool conveys = material_conveys(a) || material_conveys(b);
    const uint32_t *shapes = world->pairs.shapes.data[pair].shape;
    uint16_t *flags = &world->pairs.graph.edges.data[pair].flags;
    vec_t *relative = &contact_of(world, pair)->surface_velocity;
    *flags = (uint16_t)((*flags & ~PAIR_CONVEYOR) | (conveys ? PAIR_CONVEYOR : 0));
    *relative = vec_splat(0);
    if (conveys)
        *relative =
            vec_sub(rot_apply(world->pairs.poses.data[pair].rotation, surface_velocity(world, shapes[1], b)),
                    surface_velocity(world, shapes[0], a));
}

// Returns the radius for rolling resistance: the least inner radius of the pair's dynamic shapes.
static float roller_radius(const world_t *world, const uint32_t shapes[2]) {
    float radius = ED_MAX_SIZE;
    for (int side = 0; side < 2; ++side) {
        if (body_is_dynamic(world, world->shapes.collision.data[shapes[side]].body))
            radius = min_float(radius, world->shapes.infos.data[shapes[side]].extent.inner_radius);
    }
    return radius;
}

void materials_mix(const world_t *world, const ed_material *a, const ed_material *b,
                   contact_surface_t *surface) {
    const uint8_t *priority = world->settings.mix_priority;
    const ed_mix friction_mode = choose_mode(priority, a->friction_mix, b->friction_mix);
    surface->static_friction = mix(friction_mode, max_float(a->static_friction, a->dynamic_friction),
                                   max_float(b->static_friction, b->dynamic_friction));
    surface->dynamic_friction = mix(friction_mode, a->dynamic_friction, b->dynamic_friction);
    surface->restitution =
        mix(choose_mode(priority, a->restitution_mix, b->restitution_mix), a->restitution, b->restitution);
}

void pair_mix_materials(world_t *world, uint32_t pair, uint32_t facet) {
    const uint32_t *shapes = world->pairs.shapes.data[pair].shape;
    const ed_material *a = shape_material(world, shapes[0], facet);
    const ed_material *b = shape_material(world, shapes[1], NO_INDEX);
    materials_mix(world, a, b, &contact_of(world, pair)->surface);
    contact_of(world, pair)->rolling =
        max_float(a->rolling_resistance, b->rolling_resistance) * roller_radius(world, shapes);
    mix_surface_velocities(world, pair, a, b);
}
