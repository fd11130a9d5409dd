// Bodies in water.
#include "check/fields.h"
#include "features/water/api.h"
#include "features/water/fields.h"

void edn_floats_def_init_sized(edn_floats_def *def, size_t size) {
    def_init(def, size, &floats_defaults.header);
}

static bool check_def(call_t *call, edn_floats_def *def) {
    if (!def->mesh == !def->point_count) {
        return call_fail(call, def->mesh ? ED_ERROR_OUT_OF_RANGE : ED_ERROR_NULL,
                         "def must have either a mesh or points, but has %s", def->mesh ? "both" : "neither");
    }
    if (def->mesh) return check_closed_mesh(call, def->mesh, "mesh");
    return check_range(call, (double)def->point_count, 1, MAX_FLOAT_POINTS, "point_count") &&
           check_vertices(call, def->points, def->point_count, "points") &&
           check_fields(call, floats_fields(), def, NULL);
}

ed_status edn_body_set_floats(edn_world *world, edn_body body, const edn_floats_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    edn_floats_def own = floats_defaults;
    if (def && def_take(&call, floats_fields(), def, &own)) check_def(&call, &own);
    if (call_ok(&call))
        check_memory(&call,
                     floats_set(&world_buoyancy(world)->buoyant_bodies, world, index, def ? &own : NULL));
    return call_end(&call);
}

bool edn_body_get_floats(const edn_world *world, edn_body body, edn_floats_def *def) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    edn_floats_def given = floats_defaults;
    if (def) def_take(&call, floats_fields(), def, &given);
    const floats_t *floats = call_ok(&call) ? floats_of(&world_buoyancy(world)->buoyant_bodies, index) : NULL;
    if (floats && def) def_give(floats_fields(), def, &floats->def);
    call_end(&call);
    return floats;
}

edn_immersion edn_body_get_immersion(const edn_world *world, edn_body body) {
    call_t call = call_on_world(__func__, world);
    const uint32_t index = check_body(&call, world, body, "body");
    const edn_immersion immersion =
        call_ok(&call) ? buoyancy_immersion(world_buoyancy(world), world, index) : (edn_immersion){0};
    call_end(&call);
    return immersion;
}
