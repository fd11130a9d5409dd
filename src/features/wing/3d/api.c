// Wings and the air.
#include "check/check.h"
#include "features/wing/3d/wings.h"
#include "world/wake.h"

#define MAX_COEFFICIENT 100

static ed3_wing_def default_def(void) {
    return (ed3_wing_def){.header = DEF_HEADER(ed3_wing_def, DEF_WING),
                          .rotation = rot_identity(),
                          .lift_slope = 4.5F,
                          .stall_angle = 0.26F,
                          .base_drag = 0.02F,
                          .induced_drag = 0.06F};
}

void ed3_wing_def_init_sized(ed3_wing_def *def, size_t size) {
    const ed3_wing_def defaults = default_def();
    def_init(def, size, &defaults.header);
}

static bool check_def(call_t *call, ed3_wing_def *def) {
    return check_vec(call, def->offset, ED_MAX_SIZE, "offset") &&
           check_rot(call, &def->rotation, "rotation") &&
           check_positive(call, def->span, ED_MIN_SIZE, ED_MAX_SIZE, "span") &&
           check_positive(call, def->chord, ED_MIN_SIZE, ED_MAX_SIZE, "chord") &&
           check_range(call, def->camber_lift, -MAX_COEFFICIENT, MAX_COEFFICIENT, "camber_lift") &&
           check_range(call, def->lift_slope, 0, MAX_COEFFICIENT, "lift_slope") &&
           check_range(call, def->stall_angle, 0, 1.2F, "stall_angle") &&
           check_range(call, def->base_drag, 0, MAX_COEFFICIENT, "base_drag") &&
           check_range(call, def->induced_drag, 0, MAX_COEFFICIENT, "induced_drag");
}

ed3_wing ed3_wing_create(ed3_world *world, ed3_body body, const ed3_wing_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t owner = check_body(&call, world, body, "body");
    ed3_wing_def own = default_def();
    ed3_wing wing = {0};
    if (def_read(&call, def, &own.header, "ed3_wing_def_init") && check_def(&call, &own) &&
        check_room(&call, &world_air(world)->graph.pool, "wings")) {
        const uint32_t index = wing_create(world_air(world), world, owner, &own);
        if (check_memory(&call, index != NO_INDEX))
            wing.id = pool_handle(&world_air(world)->graph.pool, index, world->settings.id);
    }
    call_end(&call);
    return wing;
}

static uint32_t check_wing(call_t *call, const world_t *world, ed3_wing wing) {
    return call_ok(call) ? check_handle(call, world, &world_air(world)->graph.pool, wing.id, "wing")
                         : NO_INDEX;
}

static uint32_t find_wing(const char *name, const world_t *world, ed3_wing wing) {
    call_t call = call_on_world(name, world);
    const uint32_t index = check_wing(&call, world, wing);
    call_end(&call);
    return index;
}

ed_status ed3_wing_destroy(ed3_world *world, ed3_wing wing) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_wing(&call, world, wing);
    if (call_ok(&call)) wing_destroy(world_air(world), world, index);
    return call_end(&call);
}

bool ed3_wing_is_valid(const ed3_world *world, ed3_wing wing) {
    return world && pool_holds(&world_air(world)->graph.pool, wing.id, world->settings.id);
}

ed3_body ed3_wing_get_body(const ed3_world *world, ed3_wing wing) {
    const uint32_t index = find_wing(__func__, world, wing);
    return index == NO_INDEX ? (ed3_body){0} : body_handle(world, wing_body(world_air(world), index));
}

ed_status ed3_wing_get_def(const ed3_world *world, ed3_wing wing, ed3_wing_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_wing(&call, world, wing);
    ed3_wing_def given = default_def();
    if (def_read(&call, def, &given.header, "ed3_wing_def_init")) {
        const wing_t *kept = &world_air(world)->wings.data[index];
        const ed3_wing_def own = {.header = default_def().header,
                                  .offset = kept->transform.position,
                                  .rotation = kept->transform.rotation,
                                  .span = kept->span,
                                  .chord = kept->chord,
                                  .camber_lift = kept->camber_lift,
                                  .lift_slope = kept->lift_slope,
                                  .stall_angle = kept->stall_angle,
                                  .base_drag = kept->base_drag,
                                  .induced_drag = kept->induced_drag};
        def_init(def, given.header.size, &own.header);
    }
    return call_end(&call);
}

size_t ed3_body_get_wings(const ed3_world *world, ed3_body body, ed3_wing *wings, size_t capacity) {
    call_t call = call_on_world(__func__, world);
    const uint32_t owner = check_body(&call, world, body, "body");
    size_t count = 0;
    if (check_buffer(&call, wings, capacity, "wings") && owner < world_air(world)->graph.lists.count) {
        const graph_t *graph = &world_air(world)->graph;
        FOR_EACH_END(end, graph, owner) {
            if (count < capacity) wings[count].id = pool_handle(&graph->pool, end / 2, world->settings.id);
            ++count;
        }
    }
    call_end(&call);
    return count;
}

ed3_transform ed3_wing_get_transform(const ed3_world *world, ed3_wing wing) {
    const uint32_t index = find_wing(__func__, world, wing);
    return index == NO_INDEX ? (transform_t){.rotation = rot_identity()}
                             : world_air(world)->wings.data[index].transform;
}

ed_status ed3_wing_set_transform(ed3_world *world, ed3_wing wing, ed3_transform transform) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_wing(&call, world, wing);
    if (check_vec(&call, transform.position, ED_MAX_SIZE, "transform.position") &&
        check_rot(&call, &transform.rotation, "transform.rotation")) {
        world_air(world)->wings.data[index].transform = transform;
        body_wake(world, wing_body(world_air(world), index));
    }
    return call_end(&call);
}

// ---- The air

ed3_vec ed3_world_get_wind(const ed3_world *world) {
    return has_world(__func__, world) ? world_air(world)->weather.wind : vec_splat(0);
}

ed_status ed3_world_set_wind(ed3_world *world, ed3_vec velocity) {
    call_t call = call_on_world(__func__, world);
    if (check_vec(&call, velocity, ED_MAX_SPEED, "velocity"))
        air_set_weather(world_air(world), world, (weather_t){velocity, world_air(world)->weather.density});
    return call_end(&call);
}

float ed3_world_get_air_density(const ed3_world *world) {
    return has_world(__func__, world) ? world_air(world)->weather.density : 0;
}

ed_status ed3_world_set_air_density(ed3_world *world, float density) {
    call_t call = call_on_world(__func__, world);
    if (check_range(&call, density, 0, 1e6, "density"))
        air_set_weather(world_air(world), world, (weather_t){world_air(world)->weather.wind, density});
    return call_end(&call);
}
