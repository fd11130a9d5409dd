// Explosions, boomerangs, fields and grabs.
#include "support/gameplay.h"
#include "support/monkey/tricks.h"

enum { MOST_GRABS = 3 };

static deed_t explode(monkey_t *monkey, edn_body body) {
    edn_explosion_def def = blast_at(some_point(monkey), 0, 0);
    def.force = some_amount(monkey, 5, -1e24F, 1e24F);
    def.radius = some_amount(monkey, 3, 0, 1e9F);
    def.upwards_modifier = some_amount(monkey, 1, -1e9F, 1e9F);
    def.mode = (ed_force_mode)some_choice(monkey, 4);
    if (one_in(monkey, 3))
        return did(edn_body_add_explosion_force(monkey->world, body, def.force, def.position, def.radius,
                                                def.upwards_modifier, def.mode));
    def.measure = (ed_explosion_measure)some_choice(monkey, 2);
    def.occlusion = one_in(monkey, 2);
    if (one_in(monkey, 2)) def.ignored_body = body;
    edn_explosion_hit hit = {0};
    const size_t count = edn_world_explode(monkey->world, some_def(monkey, &def), &hit, 1);
    SEE(monkey, vec_t, hit.impulse);
    return count ? DEED_DONE : DEED_LOOKED;
}

static deed_t throw_body(monkey_t *monkey, edn_body body) {
    const edn_body thrower = some_body(monkey);
    edn_boomerang_def def = throw_from(thrower, some_vector(monkey, 1, 1e30F));
    see_whole(monkey, edn_boomerang_get_phase(monkey->world, body));
    see_whole(monkey, edn_boomerang_get_flight(monkey->world, body, &def));
    def.slowing = (ed_boomerang_slowing)some_choice(monkey, 2);
    def.speed = some_amount(monkey, 20, 2e-3F, ED_MAX_SPEED);
    def.range = some_amount(monkey, 0.5F, ED_MIN_SIZE, ED_MAX_SIZE);
    def.pulse = some_amount(monkey, 10, 2e-3F, ED_MAX_SPEED);
    def.pulse_interval = some_amount(monkey, 0.02F, ED_MIN_TIME_STEP, 1e6F);
    def.curve = some_vector(monkey, 5, 1e6F);
    def.return_speed = some_amount(monkey, 30, 2e-3F, ED_MAX_SPEED);
    def.patience = some_amount(monkey, 0.25F, 0.11F, 1e6F);
    def.disable_when_caught = one_in(monkey, 3);
    def.returning = one_in(monkey, 8);
    if (one_in(monkey, 8)) def.elapsed = some_amount(monkey, 0.02F, 0, FLT_MAX);
    const ed_status status = edn_boomerang_throw(monkey->world, body, some_def(monkey, &def));
    monkey->flights += status == ED_OK;
    return did(status);
}

static deed_t change_field(monkey_t *monkey, edn_body body) {
    edn_world *world = monkey->world;
    edn_shape shapes[MOST_SHAPES];
    size_t count = min_u32(edn_body_get_shapes(world, body, shapes, MOST_SHAPES), MOST_SHAPES);
    while (count && edn_shape_get_response(world, shapes[count - 1]) != ED_RESPONSE_TRIGGER && !slips(monkey))
        --count;
    if (!count) return DEED_LOOKED;
    const edn_shape shape = {some_handle(monkey, shapes[count - 1].id)};
    edn_field_def def = field_of(vec_splat(0), 0, 0);
    see_whole(monkey, edn_shape_get_field(world, shape, &def));
    def.mode = (ed_force_mode)some_choice(monkey, 2);
    def.push = some_vector(monkey, 5, def.mode == ED_FORCE ? 1e24F : 1e6F);
    def.pull = some_amount(monkey, 10, -1e6F, 1e6F);
    def.center = some_vector(monkey, 0.1F, ED_MAX_SIZE);
    def.core_radius = some_amount(monkey, 0.2F, ED_MIN_SIZE, ED_MAX_SIZE);
    def.falloff = (ed_falloff)some_choice(monkey, 2);
    def.drag = some_amount(monkey, 1, 0, 1e6F);
    def.angular_drag = some_amount(monkey, 1, 0, 1e6F);
    return did(edn_shape_set_field(world, shape, one_in(monkey, 5) ? NULL : some_def(monkey, &def)));
}

static deed_t create_grab(monkey_t *monkey, edn_body body) {
    const point_t position = edn_body_get_position(monkey->world, body);
    edn_grab_def def = rig_grab_def(body, point_add(position, some_vector(monkey, 0.4F, ED_MAX_SIZE)));
    def.frequency = some_amount(monkey, 4, 1e-3F, 1e4F);
    def.damping_ratio = some_amount(monkey, 1, 0, 1e3F);
    def.max_acceleration = some_amount(monkey, 200, 1e-3F, 1e6F);
    def.drag = some_amount(monkey, 3, 0, 1e6F);
    return made(edn_grab_create(monkey->world, some_def(monkey, &def)).id);
}

static deed_t read_grab(monkey_t *monkey, edn_grab grab) {
    const edn_world *world = monkey->world;
    edn_grab_def def;
    edn_grab_def_init(&def);
    edn_grab_get_def(world, grab, some_def(monkey, &def));
    SEE(monkey, float, def.frequency);
    see_whole(monkey, edn_grab_is_valid(world, grab));
    see_whole(monkey, edn_grab_get_body(world, grab).id);
    see_point(monkey, edn_grab_get_target(world, grab));
    see_point(monkey, edn_grab_get_point(world, grab));
    SEE(monkey, vec_t, edn_grab_get_force(world, grab));
    return DEED_LOOKED;
}

static deed_t use_grabs(monkey_t *monkey, edn_body body) {
    edn_grab grabs[MOST_GRABS] = {{0}};
    edn_world_get_grabs(monkey->world, grabs, MOST_GRABS);
    const edn_grab grab = {some_handle(monkey, grabs[below(monkey, MOST_GRABS)].id)};
    if (!grab.id) return create_grab(monkey, body);
    switch (below(monkey, 3)) {
    case 0: return did(edn_grab_destroy(monkey->world, grab));
    case 1: return did(edn_grab_set_target(monkey->world, grab, some_point(monkey)));
    default: return read_grab(monkey, grab);
    }
}

deed_t monkey_use_games(monkey_t *monkey, edn_body body) {
    DO_ONE_OF(monkey, body, explode, throw_body, change_field, change_field, use_grabs, use_grabs);
}
