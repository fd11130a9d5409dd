#include "world/materials.h"

// Modes of equal rank go by their own order, so the result never depends on which shape is first.
static ed_mix choose_mode(const uint8_t *priority, ed_mix a, ed_mix b) {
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

void pair_mix_materials(world_t *world, uint32_t pair) {
    const ed_material *a = &world->shapes.infos.data[world->pairs.shapes.data[pair].shape[0]].material;
    const ed_material *b = &world->shapes.infos.data[world->pairs.shapes.data[pair].shape[1]].material;
    const uint8_t *priority = world->settings.mix_priority;
    const ed_mix friction_mode = choose_mode(priority, a->friction_mix, b->friction_mix);
    contact_surface_t *surface = &world->pairs.contacts.data[pair].surface;
    surface->static_friction = mix(friction_mode, max_float(a->static_friction, a->dynamic_friction),
                                   max_float(b->static_friction, b->dynamic_friction));
    surface->dynamic_friction = mix(friction_mode, a->dynamic_friction, b->dynamic_friction);
    surface->restitution =
        mix(choose_mode(priority, a->restitution_mix, b->restitution_mix), a->restitution, b->restitution);
}
