// Questions, debug drawing and explanations.
#include "support/monkey/tricks.h"

enum { MOST_HITS = 4, MOST_RAYS = 11 };

static edn_query_def *some_query_def(monkey_t *monkey, edn_body body, edn_query_def *def) {
    edn_query_def_init(def);
    if (one_in(monkey, 2)) return NULL;
    def->layers = some_filter(monkey).collides_with;
    def->ignored_body = body;
    def->hit_triggers = one_in(monkey, 2);
    def->hit_dynamic = !one_in(monkey, 4);
    def->hit_from_inside = one_in(monkey, 2);
    return some_def(monkey, def);
}

// Now and then it is that of one of the body's shapes, which may be concave, or no solid at all.
static edn_geometry some_form(monkey_t *monkey, edn_body body) {
    edn_shape shape = {0};
    if (one_in(monkey, 4) && edn_body_get_shapes(monkey->world, body, &shape, 1))
        return edn_shape_get_geometry(monkey->world, shape);
    return some_solid(monkey);
}

static edn_probe some_probe(monkey_t *monkey, edn_body body) {
    const edn_geometry form = some_form(monkey, body);
    const pose_t pose = some_pose(monkey);
    const vec_t translation = some_vector(monkey, 4, 1e9F);
    const float range = some_amount(monkey, 1, 0, FLT_MAX);
    if (slips(monkey)) return (edn_probe){.type = (ed_probe_type)some_choice(monkey, 4), .pose = pose};
    switch (below(monkey, 6)) {
    case 0: return edn_probe_ray(pose.position, translation);
    case 1: return edn_probe_shape_cast(form, pose, translation);
    case 2: return edn_probe_overlap(form, pose);
    case 3: return edn_probe_point(pose.position);
    case 4: return edn_probe_closest_point(pose.position, range);
    default: return edn_probe_distance(form, pose, range);
    }
}

// The order of its hits differs in a loaded world, so it draws no random number and digests nothing.
static bool take_hit(edn_collector *collector, const edn_hit *hit) {
    const monkey_t *monkey = collector->context;
    assert_between(hit->fraction, 0, 1);
    if (!monkey->slip_odds) return true;
    assert_int_equal(edn_body_destroy(monkey->world, hit->collider.body), ED_ERROR_BUSY);
    collector->max_fraction = hit->fraction < 0.5F ? NAN : 2;
    return true;
}

// The ways of taking hits agree.
static deed_t ask_probe(monkey_t *monkey, edn_body body) {
    const edn_world *world = monkey->world;
    edn_query_def room;
    const edn_query_def *def = some_query_def(monkey, body, &room);
    const edn_probe probe = some_probe(monkey, body);
    edn_hit hits[MOST_HITS] = {0};
    edn_hit closest = {0};
    edn_collector collector = {
        .add_hit = take_hit, .context = monkey, .max_fraction = 1, .early_out = one_in(monkey, 3)};
    if (edn_world_query_collect(world, &probe, def, some_pointer(monkey, &collector)) != ED_OK)
        return DEED_REFUSED;
    const size_t count = edn_world_query_all(world, &probe, def, hits, MOST_HITS);
    assert_int_equal(collector.hit_count, collector.early_out ? count > 0 : count);
    assert_int_equal(edn_world_query_any(world, &probe, def), count > 0);
    assert_int_equal(edn_world_query_closest(world, &probe, def, &closest), count > 0);
    see_hit(monkey, &closest);
    for (size_t i = 0; i < MOST_HITS; ++i)
        see_hit(monkey, &hits[i]);
    return DEED_LOOKED;
}

static deed_t ask_batch(monkey_t *monkey, edn_body body) {
    edn_query_def room;
    const edn_query_def *def = some_query_def(monkey, body, &room);
    const edn_geometry form = some_form(monkey, body);
    const rot_t rotation = some_rotation(monkey);
    edn_ray rays[MOST_RAYS];
    edn_hit hits[MOST_RAYS] = {0};
    const size_t count = below(monkey, MOST_RAYS + 1);
    for (size_t i = 0; i < count; ++i) {
        rays[i].origin = some_point(monkey);
        rays[i].displacement = some_vector(monkey, 4, 1e9F);
    }
    edn_hit *into = some_pointer(monkey, hits);
    see_whole(monkey, one_in(monkey, 3)
                          ? edn_world_shape_cast_batch(monkey->world, &form, rotation, rays, count, def, into)
                          : edn_world_raycast_batch(monkey->world, rays, count, def, into));
    for (size_t i = 0; i < count; ++i)
        see_hit(monkey, &hits[i]);
    return DEED_LOOKED;
}

static deed_t ask_in_short(monkey_t *monkey, edn_body body) {
    const edn_world *world = monkey->world;
    edn_query_def room;
    const edn_query_def *def = some_query_def(monkey, body, &room);
    const edn_geometry form = some_form(monkey, body);
    const edn_camera camera = some_camera(monkey);
    const pose_t pose = some_pose(monkey);
    const vec_t translation = some_vector(monkey, 4, 1e9F);
    edn_hit hit = {0};
    edn_collider found = {0};
    switch (below(monkey, 4)) {
    case 0: edn_world_raycast(world, pose.position, translation, def, &hit); break;
    case 1: edn_world_shape_cast(world, &form, pose, translation, def, &hit); break;
    case 2: edn_world_pick(world, &camera, some_amount(monkey, 300, -1e7F, 1e7F), 200, def, &hit); break;
    default: see_whole(monkey, edn_world_overlap_box(world, pose, vec_abs(translation), def, &found, 1));
    }
    see_hit(monkey, &hit);
    see_whole(monkey, found.shape.id);
    return DEED_LOOKED;
}

static deed_t measure_forms(monkey_t *monkey, edn_body body) {
    const edn_geometry a = some_form(monkey, body);
    const edn_geometry b = some_solid(monkey);
    const pose_t pose_a = some_pose(monkey);
    const pose_t pose_b = some_pose(monkey);
    const edn_closest_points closest = edn_geometry_closest_points(&a, pose_a, &b, pose_b, &monkey->error);
    if (monkey->error.status != ED_OK) return DEED_REFUSED;
    assert_near(edn_geometry_distance(&a, pose_a, &b, pose_b, NULL), closest.distance, 0);
    assert_int_equal(edn_geometry_overlap(&a, pose_a, &b, pose_b, NULL), closest.distance < 0);
    see_point(monkey, closest.point_a);
    SEE(monkey, vec_t, closest.normal);
    return DEED_LOOKED;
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

static deed_t draw(monkey_t *monkey, edn_body body) {
    edn_draw_def def;
    edn_draw_def_init(&def);
    def.switches = some_choice(monkey, 2 * ED_DRAW_CHARACTERS);
    def.origin = some_point(monkey);
    def.range = some_amount(monkey, 10, ED_MIN_SIZE, 1e9F);
    def.point = draw_point;
    def.line = one_in(monkey, 4) ? NULL : draw_line;
    def.triangle = one_in(monkey, 2) ? NULL : draw_triangle;
    const edn_geometry form = some_form(monkey, body);
    edn_geometry_draw(&form, some_pose(monkey), UINT32_MAX, &def, NULL);
    edn_world_draw(monkey->world, some_def(monkey, &def));
    return DEED_LOOKED;
}

static deed_t explain(monkey_t *monkey, edn_body body) {
    const edn_explanation explanation = edn_world_explain(monkey->world, body, some_body(monkey));
    see_whole(monkey, explanation.verdict);
    SEE(monkey, float, explanation.distance);
    see_text(monkey, explanation.text);
    return DEED_LOOKED;
}

deed_t monkey_use_queries(monkey_t *monkey, edn_body body) {
    DO_ONE_OF(monkey, body, ask_probe, ask_probe, ask_probe, ask_batch, ask_in_short, ask_in_short,
              measure_forms, draw, explain);
}
