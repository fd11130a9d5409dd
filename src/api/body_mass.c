// A body's mass, centre and inertia.
#include "check/check.h"
#include "world/mass.h"
#include "world/pairs.h"

#include <string.h>

#define MIN_INERTIA 1e-20
#define MAX_INERTIA 1e27

static void update_mass(world_t *world, uint32_t body) {
    body_update_mass(world, body);
    body_invalidate_contacts(world, body);
}

float edn_body_get_mass(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return index == NO_INDEX || !body_is_dynamic(world, index) ? 0 : world->bodies.infos.data[index].mass;
}

ed_status edn_body_set_mass(edn_world *world, edn_body body, float mass) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (check_positive(&call, mass, ED_MIN_MASS, ED_MAX_MASS, "mass")) {
        edit_body_info(world, index)->mass = mass;
        edit_body_info(world, index)->has_own_mass = true;
        update_mass(world, index);
    }
    return call_end(&call);
}

edn_vec edn_body_get_center_of_mass(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return index == NO_INDEX ? vec_splat(0) : world->bodies.infos.data[index].center;
}

ed_status edn_body_set_center_of_mass(edn_world *world, edn_body body, edn_vec center) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (check_vec(&call, center, ED_MAX_SIZE, "center")) {
        edit_body_info(world, index)->own_center = center;
        edit_body_info(world, index)->has_own_center = true;
        update_mass(world, index);
    }
    return call_end(&call);
}

edn_point edn_body_get_world_center_of_mass(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return index == NO_INDEX ? (point_t){0} : world->bodies.transforms.data[index].center;
}

edn_inertia edn_body_get_inertia(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    return index == NO_INDEX || !body_is_dynamic(world, index) ? (inertia_t){0}
                                                               : world->bodies.infos.data[index].inertia;
}

static bool check_inertia(call_t *call, inertia_t inertia) {
    float parts[INERTIA_SIZE];
    memcpy(parts, &inertia, sizeof parts);
    for (int i = 0; i < INERTIA_SIZE; ++i)
        check_range(call, parts[i], -MAX_INERTIA, MAX_INERTIA, "inertia");
    if (!call_ok(call)) return false;
    rot_t axes;
    angular_store(parts, inertia_to_principal(inertia, &axes));
    for (int i = 0; i < ANGULAR_DIM; ++i)
        check_positive(call, parts[i], MIN_INERTIA, MAX_INERTIA, "inertia about each principal axis");
    return call_ok(call);
}

ed_status edn_body_set_inertia(edn_world *world, edn_body body, edn_inertia inertia) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (check_inertia(&call, inertia)) {
        edit_body_info(world, index)->inertia = inertia;
        edit_body_info(world, index)->has_own_inertia = true;
        update_mass(world, index);
    }
    return call_end(&call);
}

edn_mass_overrides edn_body_get_mass_overrides(const edn_world *world, edn_body body) {
    const uint32_t index = find_body(__func__, world, body);
    if (index == NO_INDEX) return (edn_mass_overrides){0};
    const body_info_t *info = &world->bodies.infos.data[index];
    return (edn_mass_overrides){.has_mass = info->has_own_mass,
                                .has_center = info->has_own_center,
                                .has_inertia = info->has_own_inertia,
                                .mass = info->has_own_mass ? info->mass : 0,
                                .center = info->has_own_center ? info->own_center : vec_splat(0),
                                .inertia = info->has_own_inertia ? info->inertia : (inertia_t){0}};
}

ed_status edn_body_reset_mass(edn_world *world, edn_body body) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    if (call_ok(&call)) {
        body_info_t *info = edit_body_info(world, index);
        info->has_own_mass = info->has_own_center = info->has_own_inertia = false;
        update_mass(world, index);
    }
    return call_end(&call);
}
