// Bodies: making, moving, changing and reading them.
#include "support/monkey/tricks.h"

static ed_body_type some_type(monkey_t *monkey) {
    return one_in(monkey, 2) ? ED_DYNAMIC : (ed_body_type)some_choice(monkey, 3);
}

static const char *some_text(monkey_t *monkey, edn_body body) {
    static const char *const texts[] = {NULL, "", "duck",
                                        "a name that is long enough to fill the store soon"};
    // A text that the world itself holds may move during the call.
    return body.id && one_in(monkey, 3) ? edn_body_get_name(monkey->world, body) : texts[below(monkey, 4)];
}

deed_t monkey_create_body(monkey_t *monkey, edn_body body) {
    if (edn_world_get_bodies(monkey->world, NULL, 0) >= MOST_BODIES) return DEED_LOOKED;
    edn_body_def def = rig_body_def(ED_DYNAMIC, some_point(monkey));
    def.type = some_type(monkey);
    def.rotation = some_rotation(monkey);
    if (def.type != ED_STATIC && one_in(monkey, 2)) def.velocity = some_vector(monkey, 10, ED_MAX_SPEED);
    if (def.type != ED_STATIC && one_in(monkey, 4)) def.angular_velocity = some_spin(monkey, 3, ED_MAX_SPEED);
    if (one_in(monkey, 8)) def.drag = some_amount(monkey, 1, 0, 1e6F);
    if (one_in(monkey, 8)) def.locks = some_choice(monkey, 64);
    def.continuous = one_in(monkey, 3);
    def.enabled = !one_in(monkey, 10);
    def.name = some_text(monkey, body);
    def.tag = some_text(monkey, body);
    const edn_body created = edn_body_create(monkey->world, some_def(monkey, &def));
    see_whole(monkey, created.id);
    return made(created.id);
}

static deed_t move_body(monkey_t *monkey, edn_body body) {
    edn_world *world = monkey->world;
    const ed_force_mode mode = (ed_force_mode)some_choice(monkey, 4);
    const point_t point = some_point(monkey);
    switch (below(monkey, 8)) {
    case 0: return did(edn_body_teleport(world, body, point, some_rotation(monkey)));
    case 1: return did(edn_body_move_position(world, body, point));
    case 2: return did(edn_body_move_rotation(world, body, some_rotation(monkey)));
    case 3: return did(edn_body_set_velocity(world, body, some_vector(monkey, 20, ED_MAX_SPEED)));
    case 4: return did(edn_body_set_angular_velocity(world, body, some_spin(monkey, 10, ED_MAX_SPEED)));
    case 5: return did(edn_body_add_force(world, body, some_vector(monkey, 10, 1e24F), mode));
    case 6:
        return did(edn_body_add_force_at_position(world, body, some_vector(monkey, 2, 1e24F), point, mode));
    default: return did(edn_body_add_torque(world, body, some_spin(monkey, 10, 1e24F), mode));
    }
}

static deed_t change_mass(monkey_t *monkey, edn_body body) {
    edn_world *world = monkey->world;
    const angular_t moments = angular_splat(some_amount(monkey, 200, 2e-20F, 9e26F));
    switch (below(monkey, 4)) {
    case 0: return did(edn_body_set_mass(world, body, some_amount(monkey, 500, ED_MIN_MASS, ED_MAX_MASS)));
    case 1: return did(edn_body_set_center_of_mass(world, body, some_vector(monkey, 0.2F, ED_MAX_SIZE)));
    case 2: return did(edn_body_set_inertia(world, body, inertia_diagonal(moments)));
    default: return did(edn_body_reset_mass(world, body));
    }
}

static deed_t change_settings(monkey_t *monkey, edn_body body) {
    edn_world *world = monkey->world;
    switch (below(monkey, 9)) {
    case 0: return did(edn_body_set_drag(world, body, some_amount(monkey, 2, 0, 1e6F)));
    case 1: return did(edn_body_set_angular_drag(world, body, some_amount(monkey, 2, 0, 1e6F)));
    case 2: return did(edn_body_set_gravity_scale(world, body, some_amount(monkey, 1, -1e6F, 1e6F)));
    case 3: return did(edn_body_set_locks(world, body, one_in(monkey, 2) ? 0 : some_choice(monkey, 64)));
    case 4: return did(edn_body_set_continuous(world, body, one_in(monkey, 2)));
    case 5: return did(edn_body_set_allow_sleep(world, body, !one_in(monkey, 4)));
    case 6: return did(edn_body_set_name(world, body, some_text(monkey, body)));
    case 7: return did(edn_body_set_tag(world, body, some_text(monkey, body)));
    default: return did(edn_body_set_user_data(world, body, below(monkey, 100)));
    }
}

static deed_t change_presence(monkey_t *monkey, edn_body body) {
    edn_world *world = monkey->world;
    switch (below(monkey, 7)) {
    case 0: return did(edn_body_destroy(world, body));
    case 1:
    case 2: return did(edn_body_set_type(world, body, some_type(monkey)));
    case 3: return did(edn_body_set_enabled(world, body, !one_in(monkey, 3)));
    case 4: return did(edn_body_wake(world, body));
    default: return did(edn_body_sleep(world, body));
    }
}

static void read_motion(monkey_t *monkey, edn_body body) {
    const edn_world *world = monkey->world;
    see_point(monkey, edn_body_get_position(world, body));
    SEE(monkey, rot_t, edn_body_get_rotation(world, body));
    see_pose(monkey, edn_body_get_pose(world, body));
    see_pose(monkey, edn_body_get_interpolated_pose(world, body, some_amount(monkey, 0.5F, 0, 1)));
    SEE(monkey, vec_t, edn_body_get_velocity(world, body));
    SEE(monkey, angular_t, edn_body_get_angular_velocity(world, body));
    SEE(monkey, vec_t, edn_body_get_point_velocity(world, body, some_point(monkey)));
    SEE(monkey, vec_t, edn_body_get_pending(world, body).force);
}

static void read_mass(monkey_t *monkey, edn_body body) {
    const edn_world *world = monkey->world;
    SEE(monkey, float, edn_body_get_mass(world, body));
    SEE(monkey, vec_t, edn_body_get_center_of_mass(world, body));
    see_point(monkey, edn_body_get_world_center_of_mass(world, body));
    SEE(monkey, inertia_t, edn_body_get_inertia(world, body));
    SEE(monkey, float, edn_body_get_mass_overrides(world, body).mass);
}

static void read_settings(monkey_t *monkey, edn_body body) {
    const edn_world *world = monkey->world;
    see_whole(monkey, edn_body_is_valid(world, body));
    see_whole(monkey, edn_body_get_type(world, body));
    see_whole(monkey, edn_body_is_enabled(world, body));
    see_whole(monkey, edn_body_is_continuous(world, body));
    see_whole(monkey, edn_body_is_asleep(world, body));
    see_whole(monkey, edn_body_get_allow_sleep(world, body));
    see_whole(monkey, edn_body_get_locks(world, body));
    see_whole(monkey, edn_body_get_user_data(world, body));
    SEE(monkey, float, edn_body_get_drag(world, body));
    SEE(monkey, float, edn_body_get_angular_drag(world, body));
    SEE(monkey, float, edn_body_get_gravity_scale(world, body));
    see_text(monkey, edn_body_get_tag(world, body));
    see_whole(monkey, edn_world_find_body(world, slips(monkey) ? NULL : edn_body_get_name(world, body)).id);
}

static void read_touches(monkey_t *monkey, edn_body body) {
    edn_contact contacts[2] = {0};
    edn_overlap overlaps[2] = {0};
    see_whole(monkey, edn_body_get_contacts(monkey->world, body, some_pointer(monkey, contacts), 2));
    see_whole(monkey, edn_body_get_overlaps(monkey->world, body, some_pointer(monkey, overlaps), 2));
    for (int i = 0; i < 2; ++i) {
        see_point(monkey, contacts[i].point);
        SEE(monkey, vec_t, contacts[i].normal);
        SEE(monkey, float, contacts[i].impulse);
        see_whole(monkey, overlaps[i].visitor.shape.id);
    }
}

static deed_t read_body(monkey_t *monkey, edn_body body) {
    read_motion(monkey, body);
    read_mass(monkey, body);
    read_settings(monkey, body);
    read_touches(monkey, body);
    return DEED_LOOKED;
}

deed_t monkey_use_bodies(monkey_t *monkey, edn_body body) {
    DO_ONE_OF(monkey, body, monkey_create_body, monkey_create_body, move_body, move_body, change_mass,
              change_settings, change_presence, change_presence, change_presence, read_body);
}
