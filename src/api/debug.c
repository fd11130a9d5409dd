// Debug drawing, and explanations.
#include "api/diagnosis.h"
#include "check/fields.h"
#include "draw/draw.h"
#include "fields/draw.h"

void edn_draw_def_init_sized(edn_draw_def *def, size_t size) {
    def_init(def, size, &draw_defaults.header);
}

static bool read_def(call_t *call, const edn_draw_def *def, edn_draw_def *own) {
    *own = draw_defaults;
    return def_accept(call, draw_fields(), def, own);
}

ed_status edn_world_draw(const edn_world *world, const edn_draw_def *def) {
    call_t call = call_on_world(__func__, world);
    edn_draw_def own;
    if (read_def(&call, def, &own)) {
        world_lock(world);
        draw_world(world, &own);
        world_unlock(world);
    }
    return call_end(&call);
}

ed_status edn_geometry_draw(const edn_geometry *geometry, edn_pose pose, uint32_t color,
                            const edn_draw_def *def, ed_error *error) {
    call_t call = call_begin(__func__, error);
    edn_draw_def own;
    if (check_any_geometry(&call, geometry, "geometry") && check_pose(&call, &pose, "pose") &&
        read_def(&call, def, &own))
        draw_geometry(&own, geometry, pose, color, color, false);
    return call_end(&call);
}

edn_explanation edn_world_explain(const edn_world *world, edn_body a, edn_body b) {
    call_t call = call_on_world(__func__, world);
    const uint32_t body_a = check_body(&call, world, a, "a");
    const uint32_t body_b = check_body(&call, world, b, "b");
    edn_explanation explanation = {0};
    if (call_ok(&call)) explanation = explain_bodies(world, body_a, body_b);
    call_end(&call);
    return explanation;
}
