// The API fuzzer's operations on explosions, boomerangs, force fields and grabs.
#include "support/gameplay.h"
#include "support/api_fuzzer/operations.h"

enum { MOST_GRABS = 3 };

static op_result_t explode(api_fuzzer_t *fuzzer, edn_body body) {
    edn_explosion_def def = explosion_at(some_point(fuzzer), 0, 0);
    def.force = some_amount(fuzzer, 5, -1e24F, 1e24F);
    def.radius = some_amount(fuzzer, 3, 0, 1e9F);
    def.upwards_modifier = some_amount(fuzzer, 1, -1e9F, 1e9F);
    def.mode = (ed_force_mode)some_choice(fuzzer, 4);
    if (one_in(fuzzer, 3))
        return did(edn_body_add_explosion_force(fuzzer->world, body, def.force, def.position, def.radius,
                                                def.upwards_modifier, def.mode));
    def.measure = (ed_explosion_measure)some_choice(fuzzer, 2);
    def.occlusion = one_in(fuzzer, 2);
    if (one_in(fuzzer, 2)) def.ignored_body = body;
    edn_explosion_hit hit = {0};
    const size_t count = edn_world_explode(fuzzer->world, some_def(fuzzer, &def), &hit, 1);
    SEE(fuzzer, vec_t, hit.impulse);
    return count ? OP_DONE : OP_READ;
}

static op_result_t throw_body(api_fuzzer_t *fuzzer, edn_body body) {
    const edn_body thrower = some_body(fuzzer);
    edn_boomerang_def def = throw_from(thrower, some_vector(fuzzer, 1, 1e30F));
    see_whole(fuzzer, edn_boomerang_get_phase(fuzzer->world, body));
    see_whole(fuzzer, edn_boomerang_get_flight(fuzzer->world, body, &def));
    def.slowing = (ed_boomerang_slowing)some_choice(fuzzer, 2);
    def.speed = some_amount(fuzzer, 20, 2e-3F, ED_MAX_SPEED);
    def.range = some_amount(fuzzer, 0.5F, ED_MIN_SIZE, ED_MAX_SIZE);
    def.pulse = some_amount(fuzzer, 10, 2e-3F, ED_MAX_SPEED);
    def.pulse_interval = some_amount(fuzzer, 0.02F, ED_MIN_TIME_STEP, 1e6F);
    def.curve = some_vector(fuzzer, 5, 1e6F);
    def.return_speed = some_amount(fuzzer, 30, 2e-3F, ED_MAX_SPEED);
    def.patience = some_amount(fuzzer, 0.25F, 0.11F, 1e6F);
    def.disable_when_caught = one_in(fuzzer, 3);
    def.returning = one_in(fuzzer, 8);
    if (one_in(fuzzer, 8)) def.elapsed = some_amount(fuzzer, 0.02F, 0, FLT_MAX);
    const ed_status status = edn_boomerang_throw(fuzzer->world, body, some_def(fuzzer, &def));
    fuzzer->flights += status == ED_OK;
    return did(status);
}

static op_result_t change_field(api_fuzzer_t *fuzzer, edn_body body) {
    edn_world *world = fuzzer->world;
    edn_shape shapes[MOST_SHAPES];
    size_t count = min_u32(edn_body_get_shapes(world, body, shapes, MOST_SHAPES), MOST_SHAPES);
    while (count && edn_shape_get_response(world, shapes[count - 1]) != ED_RESPONSE_TRIGGER &&
           !injects_fault(fuzzer))
        --count;
    if (!count) return OP_READ;
    const edn_shape shape = {some_handle(fuzzer, shapes[count - 1].id)};
    edn_field_def def = field_of(vec_splat(0), 0, 0);
    see_whole(fuzzer, edn_shape_get_field(world, shape, &def));
    def.mode = (ed_force_mode)some_choice(fuzzer, 2);
    def.push = some_vector(fuzzer, 5, def.mode == ED_FORCE ? 1e24F : 1e6F);
    def.pull = some_amount(fuzzer, 10, -1e6F, 1e6F);
    def.center = some_vector(fuzzer, 0.1F, ED_MAX_SIZE);
    def.core_radius = some_amount(fuzzer, 0.2F, ED_MIN_SIZE, ED_MAX_SIZE);
    def.falloff = (ed_falloff)some_choice(fuzzer, 2);
    def.drag = some_amount(fuzzer, 1, 0, 1e6F);
    def.angular_drag = some_amount(fuzzer, 1, 0, 1e6F);
    return did(edn_shape_set_field(world, shape, one_in(fuzzer, 5) ? NULL : some_def(fuzzer, &def)));
}

static op_result_t create_grab(api_fuzzer_t *fuzzer, edn_body body) {
    const point_t position = edn_body_get_position(fuzzer->world, body);
    edn_grab_def def = make_grab_def(body, point_add(position, some_vector(fuzzer, 0.4F, ED_MAX_SIZE)));
    def.frequency = some_amount(fuzzer, 4, 1e-3F, 1e4F);
    def.damping_ratio = some_amount(fuzzer, 1, 0, 1e3F);
    def.max_acceleration = some_amount(fuzzer, 200, 1e-3F, 1e6F);
    def.drag = some_amount(fuzzer, 3, 0, 1e6F);
    return made(edn_grab_create(fuzzer->world, some_def(fuzzer, &def)).id);
}

static op_result_t read_grab(api_fuzzer_t *fuzzer, edn_grab grab) {
    const edn_world *world = fuzzer->world;
    edn_grab_def def;
    edn_grab_def_init(&def);
    edn_grab_get_def(world, grab, some_def(fuzzer, &def));
    SEE(fuzzer, float, def.frequency);
    see_whole(fuzzer, edn_grab_is_valid(world, grab));
    see_whole(fuzzer, edn_grab_get_body(world, grab).id);
    see_point(fuzzer, edn_grab_get_target(world, grab));
    see_point(fuzzer, edn_grab_get_point(world, grab));
    SEE(fuzzer, vec_t, edn_grab_get_force(world, grab));
    return OP_READ;
}

static op_result_t use_grabs(api_fuzzer_t *fuzzer, edn_body body) {
    edn_grab grabs[MOST_GRABS] = {{0}};
    edn_world_get_grabs(fuzzer->world, grabs, MOST_GRABS);
    const edn_grab grab = {some_handle(fuzzer, grabs[below(fuzzer, MOST_GRABS)].id)};
    if (!grab.id) return create_grab(fuzzer, body);
    switch (below(fuzzer, 3)) {
    case 0: return did(edn_grab_destroy(fuzzer->world, grab));
    case 1: return did(edn_grab_set_target(fuzzer->world, grab, some_point(fuzzer)));
    default: return read_grab(fuzzer, grab);
    }
}

op_result_t fuzz_gameplay(api_fuzzer_t *fuzzer, edn_body body) {
    DO_ONE_OF(fuzzer, body, explode, throw_body, change_field, change_field, use_grabs, use_grabs);
}
