// The API fuzzer's operations that create, move, change and read bodies.
#include "support/api_fuzzer/operations.h"

static ed_body_type some_type(api_fuzzer_t *fuzzer) {
    return one_in(fuzzer, 2) ? ED_DYNAMIC : (ed_body_type)some_choice(fuzzer, 3);
}

static const char *some_text(api_fuzzer_t *fuzzer, edn_body body) {
    static const char *const texts[] = {NULL, "", "duck",
                                        "a name that is long enough to fill the store soon"};
    // A text that the world itself holds may move during the call.
    return body.id && one_in(fuzzer, 3) ? edn_body_get_name(fuzzer->world, body) : texts[below(fuzzer, 4)];
}

op_result_t fuzzer_create_body(api_fuzzer_t *fuzzer, edn_body body) {
    if (edn_world_get_bodies(fuzzer->world, NULL, 0) >= MOST_BODIES) return OP_READ;
    edn_body_def def = make_body_def(ED_DYNAMIC, some_point(fuzzer));
    def.type = some_type(fuzzer);
    def.rotation = some_rotation(fuzzer);
    if (def.type != ED_STATIC && one_in(fuzzer, 2)) def.velocity = some_vector(fuzzer, 10, ED_MAX_SPEED);
    if (def.type != ED_STATIC && one_in(fuzzer, 4)) def.angular_velocity = some_spin(fuzzer, 3, ED_MAX_SPEED);
    if (one_in(fuzzer, 8)) def.drag = some_amount(fuzzer, 1, 0, 1e6F);
    if (one_in(fuzzer, 8)) def.locks = some_choice(fuzzer, 64);
    def.continuous = one_in(fuzzer, 3);
    def.enabled = !one_in(fuzzer, 10);
    def.name = some_text(fuzzer, body);
    def.tag = some_text(fuzzer, body);
    const edn_body created = edn_body_create(fuzzer->world, some_def(fuzzer, &def));
    see_whole(fuzzer, created.id);
    return made(created.id);
}

static op_result_t move_body(api_fuzzer_t *fuzzer, edn_body body) {
    edn_world *world = fuzzer->world;
    const ed_force_mode mode = (ed_force_mode)some_choice(fuzzer, 4);
    const point_t point = some_point(fuzzer);
    switch (below(fuzzer, 8)) {
    case 0: return did(edn_body_teleport(world, body, point, some_rotation(fuzzer)));
    case 1: return did(edn_body_move_position(world, body, point));
    case 2: return did(edn_body_move_rotation(world, body, some_rotation(fuzzer)));
    case 3: return did(edn_body_set_velocity(world, body, some_vector(fuzzer, 20, ED_MAX_SPEED)));
    case 4: return did(edn_body_set_angular_velocity(world, body, some_spin(fuzzer, 10, ED_MAX_SPEED)));
    case 5: return did(edn_body_add_force(world, body, some_vector(fuzzer, 10, 1e24F), mode));
    case 6:
        return did(edn_body_add_force_at_position(world, body, some_vector(fuzzer, 2, 1e24F), point, mode));
    default: return did(edn_body_add_torque(world, body, some_spin(fuzzer, 10, 1e24F), mode));
    }
}

static op_result_t change_mass(api_fuzzer_t *fuzzer, edn_body body) {
    edn_world *world = fuzzer->world;
    const angular_t moments = angular_splat(some_amount(fuzzer, 200, 2e-20F, 9e26F));
    switch (below(fuzzer, 4)) {
    case 0: return did(edn_body_set_mass(world, body, some_amount(fuzzer, 500, ED_MIN_MASS, ED_MAX_MASS)));
    case 1: return did(edn_body_set_center_of_mass(world, body, some_vector(fuzzer, 0.2F, ED_MAX_SIZE)));
    case 2: return did(edn_body_set_inertia(world, body, inertia_diagonal(moments)));
    default: return did(edn_body_reset_mass(world, body));
    }
}

static op_result_t change_settings(api_fuzzer_t *fuzzer, edn_body body) {
    edn_world *world = fuzzer->world;
    switch (below(fuzzer, 9)) {
    case 0: return did(edn_body_set_drag(world, body, some_amount(fuzzer, 2, 0, 1e6F)));
    case 1: return did(edn_body_set_angular_drag(world, body, some_amount(fuzzer, 2, 0, 1e6F)));
    case 2: return did(edn_body_set_gravity_scale(world, body, some_amount(fuzzer, 1, -1e6F, 1e6F)));
    case 3: return did(edn_body_set_locks(world, body, one_in(fuzzer, 2) ? 0 : some_choice(fuzzer, 64)));
    case 4: return did(edn_body_set_continuous(world, body, one_in(fuzzer, 2)));
    case 5: return did(edn_body_set_allow_sleep(world, body, !one_in(fuzzer, 4)));
    case 6: return did(edn_body_set_name(world, body, some_text(fuzzer, body)));
    case 7: return did(edn_body_set_tag(world, body, some_text(fuzzer, body)));
    default: return did(edn_body_set_user_data(world, body, below(fuzzer, 100)));
    }
}

static op_result_t change_presence(api_fuzzer_t *fuzzer, edn_body body) {
    edn_world *world = fuzzer->world;
    switch (below(fuzzer, 7)) {
    case 0: return did(edn_body_destroy(world, body));
    case 1:
    case 2: return did(edn_body_set_type(world, body, some_type(fuzzer)));
    case 3: return did(edn_body_set_enabled(world, body, !one_in(fuzzer, 3)));
    case 4: return did(edn_body_wake(world, body));
    default: return did(edn_body_sleep(world, body));
    }
}

static void read_motion(api_fuzzer_t *fuzzer, edn_body body) {
    const edn_world *world = fuzzer->world;
    see_point(fuzzer, edn_body_get_position(world, body));
    SEE(fuzzer, rot_t, edn_body_get_rotation(world, body));
    see_pose(fuzzer, edn_body_get_pose(world, body));
    see_pose(fuzzer, edn_body_get_interpolated_pose(world, body, some_amount(fuzzer, 0.5F, 0, 1)));
    SEE(fuzzer, vec_t, edn_body_get_velocity(world, body));
    SEE(fuzzer, angular_t, edn_body_get_angular_velocity(world, body));
    SEE(fuzzer, vec_t, edn_body_get_point_velocity(world, body, some_point(fuzzer)));
    SEE(fuzzer, vec_t, edn_body_get_pending(world, body).force);
}

static void read_mass(api_fuzzer_t *fuzzer, edn_body body) {
    const edn_world *world = fuzzer->world;
    SEE(fuzzer, float, edn_body_get_mass(world, body));
    SEE(fuzzer, vec_t, edn_body_get_center_of_mass(world, body));
    see_point(fuzzer, edn_body_get_world_center_of_mass(world, body));
    SEE(fuzzer, inertia_t, edn_body_get_inertia(world, body));
    SEE(fuzzer, float, edn_body_get_mass_overrides(world, body).mass);
}

static void read_settings(api_fuzzer_t *fuzzer, edn_body body) {
    const edn_world *world = fuzzer->world;
    see_whole(fuzzer, edn_body_is_valid(world, body));
    see_whole(fuzzer, edn_body_get_type(world, body));
    see_whole(fuzzer, edn_body_is_enabled(world, body));
    see_whole(fuzzer, edn_body_is_continuous(world, body));
    see_whole(fuzzer, edn_body_is_asleep(world, body));
    see_whole(fuzzer, edn_body_get_allow_sleep(world, body));
    see_whole(fuzzer, edn_body_get_locks(world, body));
    see_whole(fuzzer, edn_body_get_user_data(world, body));
    edn_body_def def;
    edn_body_def_init(&def);
    edn_body_get_def(world, body, some_def(fuzzer, &def));
    see_whole(fuzzer, def.locks);
    SEE(fuzzer, float, edn_body_get_drag(world, body));
    SEE(fuzzer, float, edn_body_get_angular_drag(world, body));
    SEE(fuzzer, float, edn_body_get_gravity_scale(world, body));
    see_text(fuzzer, edn_body_get_tag(world, body));
    see_whole(fuzzer,
              edn_world_find_body(world, injects_fault(fuzzer) ? NULL : edn_body_get_name(world, body)).id);
}

static void read_touches(api_fuzzer_t *fuzzer, edn_body body) {
    edn_contact contacts[2] = {0};
    edn_overlap overlaps[2] = {0};
    see_whole(fuzzer, edn_body_get_contacts(fuzzer->world, body, some_pointer(fuzzer, contacts), 2));
    see_whole(fuzzer, edn_body_get_overlaps(fuzzer->world, body, some_pointer(fuzzer, overlaps), 2));
    for (int i = 0; i < 2; ++i) {
        see_point(fuzzer, contacts[i].point);
        SEE(fuzzer, vec_t, contacts[i].normal);
        SEE(fuzzer, float, contacts[i].impulse);
        see_whole(fuzzer, overlaps[i].visitor.shape.id);
    }
}

static op_result_t read_body(api_fuzzer_t *fuzzer, edn_body body) {
    read_motion(fuzzer, body);
    read_mass(fuzzer, body);
    read_settings(fuzzer, body);
    read_touches(fuzzer, body);
    return OP_READ;
}

op_result_t fuzz_bodies(api_fuzzer_t *fuzzer, edn_body body) {
    DO_ONE_OF(fuzzer, body, fuzzer_create_body, fuzzer_create_body, move_body, move_body, change_mass,
              change_settings, change_presence, change_presence, change_presence, read_body);
}
