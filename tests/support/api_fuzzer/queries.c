// The API fuzzer's operations on queries, debug drawing and explanations.
#include "support/api_fuzzer/operations.h"

enum { MOST_HITS = 4, MOST_RAYS = 11 };

static edn_query_def *some_query_def(api_fuzzer_t *fuzzer, edn_body body, edn_query_def *def) {
    edn_query_def_init(def);
    if (one_in(fuzzer, 2)) return NULL;
    def->layers = some_filter(fuzzer).collides_with;
    def->ignored_body = body;
    def->hit_triggers = one_in(fuzzer, 2);
    def->hit_dynamic = !one_in(fuzzer, 4);
    def->hit_from_inside = one_in(fuzzer, 2);
    return some_def(fuzzer, def);
}

// Picks a query's geometry. Sometimes that is a shape's of the body, which may be concave, or no solid at
// all.
static edn_geometry some_geometry(api_fuzzer_t *fuzzer, edn_body body) {
    edn_shape shape = {0};
    if (one_in(fuzzer, 4) && edn_body_get_shapes(fuzzer->world, body, &shape, 1))
        return edn_shape_get_geometry(fuzzer->world, shape);
    return some_solid(fuzzer);
}

static edn_probe some_probe(api_fuzzer_t *fuzzer, edn_body body) {
    const edn_geometry geometry = some_geometry(fuzzer, body);
    const pose_t pose = some_pose(fuzzer);
    const vec_t translation = some_vector(fuzzer, 4, 1e9F);
    const float range = some_amount(fuzzer, 1, 0, FLT_MAX);
    if (injects_fault(fuzzer))
        return (edn_probe){.type = (ed_probe_type)some_choice(fuzzer, 4), .pose = pose};
    switch (below(fuzzer, 6)) {
    case 0: return edn_probe_ray(pose.position, translation);
    case 1: return edn_probe_shape_cast(geometry, pose, translation);
    case 2: return edn_probe_overlap(geometry, pose);
    case 3: return edn_probe_point(pose.position);
    case 4: return edn_probe_closest_point(pose.position, range);
    default: return edn_probe_distance(geometry, pose, range);
    }
}

// A collector's hits come in another order in a loaded world, so this one draws no random number and digests
// nothing.
static bool take_hit(edn_collector *collector, const edn_hit *hit) {
    const api_fuzzer_t *fuzzer = collector->context;
    assert_between(hit->fraction, 0, 1);
    if (!fuzzer->fault_odds) return true;
    assert_int_equal(edn_body_destroy(fuzzer->world, hit->collider.body), ED_ERROR_BUSY);
    collector->max_fraction = hit->fraction < 0.5F ? NAN : 2;
    return true;
}

// The ways of taking hits agree.
static op_result_t ask_probe(api_fuzzer_t *fuzzer, edn_body body) {
    const edn_world *world = fuzzer->world;
    edn_query_def room;
    const edn_query_def *def = some_query_def(fuzzer, body, &room);
    const edn_probe probe = some_probe(fuzzer, body);
    edn_hit hits[MOST_HITS] = {0};
    edn_hit closest = {0};
    edn_collector collector = {
        .add_hit = take_hit, .context = fuzzer, .max_fraction = 1, .early_out = one_in(fuzzer, 3)};
    if (edn_world_query_collect(world, &probe, def, some_pointer(fuzzer, &collector)) != ED_OK)
        return OP_REFUSED;
    const size_t count = edn_world_query_all(world, &probe, def, hits, MOST_HITS);
    assert_int_equal(collector.hit_count, collector.early_out ? count > 0 : count);
    assert_int_equal(edn_world_query_any(world, &probe, def), count > 0);
    assert_int_equal(edn_world_query_closest(world, &probe, def, &closest), count > 0);
    see_hit(fuzzer, &closest);
    for (size_t i = 0; i < MOST_HITS; ++i)
        see_hit(fuzzer, &hits[i]);
    return OP_READ;
}

static op_result_t ask_batch(api_fuzzer_t *fuzzer, edn_body body) {
    edn_query_def room;
    const edn_query_def *def = some_query_def(fuzzer, body, &room);
    const edn_geometry geometry = some_geometry(fuzzer, body);
    const rot_t rotation = some_rotation(fuzzer);
    edn_ray rays[MOST_RAYS];
    edn_hit hits[MOST_RAYS] = {0};
    const size_t count = below(fuzzer, MOST_RAYS + 1);
    for (size_t i = 0; i < count; ++i) {
        rays[i].origin = some_point(fuzzer);
        rays[i].displacement = some_vector(fuzzer, 4, 1e9F);
    }
    edn_hit *into = some_pointer(fuzzer, hits);
    see_whole(fuzzer, one_in(fuzzer, 3) ? edn_world_shape_cast_batch(fuzzer->world, &geometry, rotation, rays,
                                                                     count, def, into)
                                        : edn_world_raycast_batch(fuzzer->world, rays, count, def, into));
    for (size_t i = 0; i < count; ++i)
        see_hit(fuzzer, &hits[i]);
    return OP_READ;
}

static op_result_t ask_in_short(api_fuzzer_t *fuzzer, edn_body body) {
    const edn_world *world = fuzzer->world;
    edn_query_def room;
    const edn_query_def *def = some_query_def(fuzzer, body, &room);
    const edn_geometry geometry = some_geometry(fuzzer, body);
    const edn_camera camera = some_camera(fuzzer);
    const pose_t pose = some_pose(fuzzer);
    const vec_t translation = some_vector(fuzzer, 4, 1e9F);
    edn_hit hit = {0};
    edn_collider found = {0};
    switch (below(fuzzer, 4)) {
    case 0: edn_world_raycast(world, pose.position, translation, def, &hit); break;
    case 1: edn_world_shape_cast(world, &geometry, pose, translation, def, &hit); break;
    case 2: edn_world_pick(world, &camera, some_amount(fuzzer, 300, -1e7F, 1e7F), 200, def, &hit); break;
    default: see_whole(fuzzer, edn_world_overlap_box(world, pose, vec_abs(translation), def, &found, 1));
    }
    see_hit(fuzzer, &hit);
    see_whole(fuzzer, found.shape.id);
    return OP_READ;
}

static op_result_t measure_geometries(api_fuzzer_t *fuzzer, edn_body body) {
    const edn_geometry a = some_geometry(fuzzer, body);
    const edn_geometry b = some_solid(fuzzer);
    const pose_t pose_a = some_pose(fuzzer);
    const pose_t pose_b = some_pose(fuzzer);
    const edn_closest_points closest = edn_geometry_closest_points(&a, pose_a, &b, pose_b, &fuzzer->error);
    if (fuzzer->error.status != ED_OK) return OP_REFUSED;
    assert_near(edn_geometry_distance(&a, pose_a, &b, pose_b, NULL), closest.distance, 0);
    assert_int_equal(edn_geometry_overlap(&a, pose_a, &b, pose_b, NULL), closest.distance < 0);
    see_point(fuzzer, closest.point_a);
    SEE(fuzzer, vec_t, closest.normal);
    return OP_READ;
}

// ---- Debugging. The trees and the last step's events are in no save, so drawings stay out of the digest.

static void draw_point(void *context, vec_t at, uint32_t color) {
    (void)context;
    (void)color;
    assert_false(isnan(vec_length_sq(at)));
}

static void draw_line(void *context, vec_t a, vec_t b, uint32_t color) {
    draw_point(context, a, color);
    draw_point(context, b, color);
}

static void draw_triangle(void *context, vec_t a, vec_t b, vec_t c, uint32_t color) {
    draw_line(context, a, b, color);
    draw_point(context, c, color);
}

static op_result_t draw(api_fuzzer_t *fuzzer, edn_body body) {
    edn_draw_def def;
    edn_draw_def_init(&def);
    def.switches = some_choice(fuzzer, 2 * ED_DRAW_CHARACTERS);
    def.origin = some_point(fuzzer);
    def.range = some_amount(fuzzer, 10, ED_MIN_SIZE, 1e9F);
    def.point = draw_point;
    def.line = one_in(fuzzer, 4) ? NULL : draw_line;
    def.triangle = one_in(fuzzer, 2) ? NULL : draw_triangle;
    const edn_geometry geometry = some_geometry(fuzzer, body);
    edn_geometry_draw(&geometry, some_pose(fuzzer), UINT32_MAX, &def, NULL);
    edn_world_draw(fuzzer->world, some_def(fuzzer, &def));
    return OP_READ;
}

static op_result_t explain(api_fuzzer_t *fuzzer, edn_body body) {
    const edn_explanation explanation = edn_world_explain(fuzzer->world, body, some_body(fuzzer));
    see_whole(fuzzer, explanation.verdict);
    SEE(fuzzer, float, explanation.distance);
    see_text(fuzzer, explanation.text);
    return OP_READ;
}

op_result_t fuzz_queries(api_fuzzer_t *fuzzer, edn_body body) {
    DO_ONE_OF(fuzzer, body, ask_probe, ask_probe, ask_probe, ask_batch, ask_in_short, ask_in_short,
              measure_geometries, draw, explain);
}
