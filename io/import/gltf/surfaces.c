// Physics materials, and collision filters.
#include "fields/shape.h"
#include "io/import/gltf/physics.h"

#include <string.h>

static bool get_mix(const physics_t *physics, const node_t *object, const char *key, ed_mix *to) {
    const node_t node = node_member(object, key);
    return !node.json || read_choice(physics->reader, &node, "mixing mode", mix_words, to);
}

bool read_gltf_material(physics_t *physics, const node_t *node, ed_material *to) {
    const gltf_t *gltf = physics->gltf;
    double resting = 0.6;
    double sliding = 0.6;
    double bounce = 0;
    if (!check_keys_known(gltf, node,
                          "staticFriction dynamicFriction restitution frictionCombine restitutionCombine") ||
        !get_number(gltf, node, "staticFriction", 0, &resting) ||
        !get_number(gltf, node, "dynamicFriction", 0, &sliding) ||
        !get_number(gltf, node, "restitution", 0, &bounce))
        return false;
    if (bounce > 1 && !add_warning(physics->reader, node, "its restitution of %g is lowered to 1", bounce))
        return false;
    if (resting < sliding && key_given(node, "staticFriction") &&
        !add_warning(physics->reader, node, "its static friction is raised to its dynamic friction of %g",
                     sliding))
        return false;
    *to = ed_material_make((float)sliding, (float)fmin(bounce, 1));
    to->static_friction = (float)fmax(resting, sliding);
    return get_mix(physics, node, "frictionCombine", &to->friction_mix) &&
           get_mix(physics, node, "restitutionCombine", &to->restitution_mix);
}

// Adds a collision system's layer to a mask. Systems get layers from 1 up, in the order that they are first
// named. Layer 0 is for shapes that are in none.
static bool add_system(physics_t *physics, const node_t *node, uint64_t *layers) {
    const char *name = "";
    if (!read_text(physics->reader, node, &name)) return false;
    for (int layer = 1; layer < ED_LAYER_COUNT; ++layer) {
        if (!physics->systems[layer]) physics->systems[layer] = name;
        if (strcmp(physics->systems[layer], name) != 0) continue;
        *layers |= (uint64_t)1 << layer;
        return true;
    }
    return refuse(physics->reader, node, "a file may have at most %d collision systems", ED_LAYER_COUNT - 1);
}

static bool get_systems(physics_t *physics, const node_t *object, const char *key, uint64_t *layers) {
    node_t list;
    if (!get_list(physics->gltf, object, key, &list)) return false;
    for (size_t i = 0; i < node_length(&list); ++i) {
        const node_t item = node_item(&list, i);
        if (!add_system(physics, &item, layers)) return false;
    }
    return true;
}

bool read_gltf_filter(physics_t *physics, const library_t *library, const node_t *node, ed_filter *to) {
    uint64_t own = 0;
    uint64_t met = 0;
    uint64_t shunned = 0;
    if (!check_keys_known(physics->gltf, node, "collisionSystems collideWithSystems notCollideWithSystems") ||
        !get_systems(physics, node, "collisionSystems", &own) ||
        !get_systems(physics, node, "collideWithSystems", &met) ||
        !get_systems(physics, node, "notCollideWithSystems", &shunned))
        return false;
    // In OMI, an empty list counts as absent.
    const bool lists_met = met || (library->dialect == DIALECT_KHR && key_given(node, "collideWithSystems"));
    *to = (ed_filter){.belongs_to = own ? own : 1,
                      .collides_with = (lists_met ? met : ED_ALL_LAYERS) & ~shunned};
    return true;
}
