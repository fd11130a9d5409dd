// Wings and the air.
#include "check/fields.h"
#include "features/wing/3d/fields.h"
#include "features/wing/3d/wings.h"
#include "world/wake.h"

void ed3_wing_def_init_sized(ed3_wing_def *def, size_t size) {
    def_init(def, size, &wing_defaults.header);
}

ed3_wing ed3_wing_create(ed3_world *world, ed3_body body, const ed3_wing_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t owner = check_body(&call, world, body, "body");
    ed3_wing_def own = wing_defaults;
    ed3_wing wing = {0};
    if (def_accept(&call, wing_fields(), def, &own) &&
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
    ed3_wing_def given = wing_defaults;
    if (def_take(&call, wing_fields(), def, &given)) {
        def_give(wing_fields(), def, &world_air(world)->wings.data[index].def);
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
    const ed3_wing_def *def = index == NO_INDEX ? &wing_defaults : &world_air(world)->wings.data[index].def;
    return (transform_t){def->offset, def->rotation};
}

ed_status ed3_wing_set_transform(ed3_world *world, ed3_wing wing, ed3_transform transform) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_wing(&call, world, wing);
    if (check_vec(&call, transform.position, ED_MAX_SIZE, "transform.position") &&
        check_rot(&call, &transform.rotation, "transform.rotation")) {
        ed3_wing_def *def = &world_air(world)->wings.data[index].def;
        def->offset = transform.position;
        def->rotation = transform.rotation;
        body_wake(world, wing_body(world_air(world), index));
    }
    return call_end(&call);
}

// ---- The air

ed3_vec ed3_world_get_wind(const ed3_world *world) {
    return has_world(__func__, world) ? world_air(world)->atmosphere.wind : vec_splat(0);
}

ed_status ed3_world_set_wind(ed3_world *world, ed3_vec velocity) {
    call_t call = call_on_world(__func__, world);
    if (check_vec(&call, velocity, ED_MAX_SPEED, "velocity"))
        air_set_atmosphere(world_air(world), world,
                           (atmosphere_t){velocity, world_air(world)->atmosphere.density});
    return call_end(&call);
}

float ed3_world_get_air_density(const ed3_world *world) {
    return has_world(__func__, world) ? world_air(world)->atmosphere.density : 0;
}

ed_status ed3_world_set_air_density(ed3_world *world, float density) {
    call_t call = call_on_world(__func__, world);
    if (check_range(&call, density, 0, 1e6, "density"))
        air_set_atmosphere(world_air(world), world,
                           (atmosphere_t){world_air(world)->atmosphere.wind, density});
    return call_end(&call);
}
