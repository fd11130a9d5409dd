// Debug drawing, and explanations.
#include "api/diagnosis.h"
#include "check/check.h"
#include "draw/draw.h"

enum { ALL_SWITCHES = 2 * ED_DRAW_CHARACTERS - 1 };

static edn_draw_def default_def(void) {
    return (edn_draw_def){
        .header = DEF_HEADER(edn_draw_def, DEF_DRAW), .switches = ED_DRAW_COLLIDER_EDGES, .range = 100};
}

void edn_draw_def_init_sized(edn_draw_def *def, size_t size) {
    const edn_draw_def defaults = default_def();
    def_init(def, size, &defaults.header);
}

static bool read_def(call_t *call, const edn_draw_def *def, edn_draw_def *own) {
    *own = default_def();
    return check_pointer(call, def, "def") &&
           def_read(call, def, &own->header, PUBLIC_NAME(edn_draw_def_init)) &&
           check_range(call, own->switches, 0, ALL_SWITCHES, "switches") &&
           check_point(call, own->origin, "origin") &&
           check_positive(call, own->range, ED_MIN_SIZE, ED_MAX_COORDINATE, "range");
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
