// The explanation of why two bodies do or do not collide.
#include "api/gameplay/throws.h"
#include "support/errors.h"

#include <string.h>

typedef struct couple {
    edn_world *world;
    edn_body a, b;
} couple_t;

// Two balls of radius 0.5.
static couple_t open_couple(void **state, double gap) {
    edn_world *world = fixture_open(state, 0);
    const couple_t couple = {world, add_body(world, ED_DYNAMIC, ball(0.5), place(0, 0, 0)),
                             add_body(world, ED_DYNAMIC, ball(0.5), place(1 + gap, 0, 0))};
    edn_body_set_name(world, couple.a, "red");
    edn_body_set_name(world, couple.b, "blue");
    return couple;
}

static edn_explanation expect(couple_t couple, ed_verdict verdict, const char *words) {
    const edn_explanation explanation = edn_world_explain(couple.world, couple.a, couple.b);
    if (!strstr(explanation.text, words)) fail_msg("\"%s\" is not in: %s", words, explanation.text);
    assert_int_equal(explanation.verdict, verdict);
    assert_int_equal(edn_world_explain(couple.world, couple.b, couple.a).verdict, verdict);
    return explanation;
}

static void set_filter(couple_t couple, edn_body body, ed_filter filter) {
    edn_shape_set_filter(couple.world, first_shape(couple.world, body), filter);
}

static void set_response(couple_t couple, edn_body body, ed_response response) {
    edn_shape_set_response(couple.world, first_shape(couple.world, body), response);
}

static void an_explanation_says_how_far_apart_they_are(void **state) {
    couple_t couple = open_couple(state, 0.25);
    const edn_explanation apart = expect(couple, ED_VERDICT_APART, "\"red\" and \"blue\" are 0.25 m apart");
    assert_near(apart.distance, 0.25, 1e-6);
    assert_same(apart.a, first_shape(couple.world, couple.a));
    assert_same(apart.b, first_shape(couple.world, couple.b));
    couple = open_couple(state, -0.125);
    assert_near(expect(couple, ED_VERDICT_TOUCHING, "overlap by 0.125 m").distance, -0.125, 1e-6);
}

static void a_sleeper_touches_its_floor_until_it_is_taken_away(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const couple_t couple = {world, add_floor(world), add_body(world, ED_DYNAMIC, cube(1), place(0, 1, 0))};
    step_world(world, 120);
    expect(couple, ED_VERDICT_TOUCHING, "Body B is asleep");
    edn_body_teleport(world, couple.b, place(0, 2.5, 0), rot_identity());
    assert_null(strstr(expect(couple, ED_VERDICT_APART, "2 m apart").text, "asleep"));
}

static void a_character_collides_with_static_geometry(void **state) {
    edn_world *world = fixture_open(state, GRAVITY);
    const couple_t couple = {world, add_floor(world), add_empty_body(world, ED_KINEMATIC, place(0, 2, 0))};
    edn_character_def def;
    edn_character_def_init(&def);
    edn_body_set_character(world, couple.b, &def);
    assert_near(expect(couple, ED_VERDICT_APART, "Body B is a character").distance, 2, 0.02);
}

static void an_explanation_names_the_layers_or_the_group(void **state) {
    const couple_t couple = open_couple(state, -0.5);
    set_filter(couple, couple.a, (ed_filter){1U << 2 | 1U << 5, ED_ALL_LAYERS, 0});
    set_filter(couple, couple.b, (ed_filter){1, 1, 0});
    const edn_explanation layers =
        expect(couple, ED_VERDICT_FILTERED, "\"red\" is on layers 2 and 5, so the filter of \"blue\"");
    assert_null(strstr(layers.text, "\"blue\" is on"));
    set_filter(couple, couple.a, (ed_filter){0, 0, 3});
    expect(couple, ED_VERDICT_FILTERED, "\"red\" is on no layer");
    expect(couple, ED_VERDICT_FILTERED, "\"blue\" is on layer 0,");
    set_filter(couple, couple.b, (ed_filter){0, 0, 3});
    expect(couple, ED_VERDICT_TOUCHING, "touching");
    set_filter(couple, couple.a, (ed_filter){1, 1, -7});
    set_filter(couple, couple.b, (ed_filter){1, 1, -7});
    expect(couple, ED_VERDICT_FILTERED, "group -7");
}

// Each new cause takes over the verdict.
static void an_explanation_gives_every_cause_that_holds(void **state) {
    const couple_t couple = open_couple(state, -0.5);
    add_pin(couple.world, couple.a, couple.b, place(0, 0, 0));
    expect(couple, ED_VERDICT_JOINTED, "joint");
    edn_body_set_type(couple.world, couple.a, ED_STATIC);
    edn_body_set_type(couple.world, couple.b, ED_KINEMATIC);
    expect(couple, ED_VERDICT_BODY_TYPES, "\"red\" is static and \"blue\" is kinematic");
    set_response(couple, couple.b, ED_RESPONSE_TRIGGER);
    expect(couple, ED_VERDICT_TRIGGER, "\"blue\" is a trigger");
    set_response(couple, couple.a, ED_RESPONSE_NONE);
    expect(couple, ED_VERDICT_NO_RESPONSE, "\"red\" has no response");
    edn_body_set_enabled(couple.world, couple.b, false);
    const char *causes[] = {"\"blue\" is disabled", "no response", "trigger", "static", "joint", "by 0.5 m"};
    for (size_t i = 0; i < COUNT_OF(causes); ++i)
        expect(couple, ED_VERDICT_DISABLED, causes[i]);
}

static void some_couples_have_nothing_to_measure(void **state) {
    couple_t couple = open_couple(state, 1);
    edn_shape_destroy(couple.world, first_shape(couple.world, couple.b));
    assert_int_equal(expect(couple, ED_VERDICT_NO_SHAPES, "\"blue\" has no shapes").a.id, 0);
    couple.b = couple.a;
    expect(couple, ED_VERDICT_SAME_BODY, "\"red\"");
    couple.a = add_body(couple.world, ED_STATIC, edn_geometry_plane(), place(0, -5, 0));
    couple.b = add_body(couple.world, ED_STATIC, edn_geometry_plane(), place(0, -9, 0));
    assert_null(strstr(expect(couple, ED_VERDICT_BODY_TYPES, "Neither").text, "apart"));
}

static void a_boomerang_passes_through_its_thrower(void **state) {
    game_t game = game_open(state, 0, SOLID_DYNAMIC);
    edn_shape_set_response(game.world, first_shape(game.world, game.thrower), ED_RESPONSE_COLLIDE);
    game_throw(&game);
    expect((couple_t){game.world, game.thrower, game.boomerang}, ED_VERDICT_THROWN, "Body B is a boomerang");
}

static void of_many_shapes_it_speaks_of_those_that_matter(void **state) {
    const couple_t couple = open_couple(state, 3);
    const edn_shape nearer = add_shape(couple.world, couple.a, ball(0.5), xyz(1, 0, 0));
    const edn_shape sensor = add_shape(couple.world, couple.a, ball(3), xyz(0, 0, 0));
    edn_shape_set_response(couple.world, sensor, ED_RESPONSE_TRIGGER);
    assert_same(expect(couple, ED_VERDICT_APART, "2 m apart").a, nearer);
    edn_body_teleport(couple.world, couple.b, place(3, 0, 0), rot_identity());
    assert_same(expect(couple, ED_VERDICT_TRIGGER, "overlap").a, sensor);
    edn_body_teleport(couple.world, couple.b, place(1.9, 0, 0), rot_identity());
    assert_same(expect(couple, ED_VERDICT_TOUCHING, "touching").a, nearer);
}

static void shuffle(couple_t couple, edn_body body, random_t *random) {
    edn_body_set_type(couple.world, body, random_below(random, 2) ? ED_DYNAMIC : random_below(random, 3));
    set_response(couple, body, random_below(random, random_below(random, 3) ? 2 : 4));
    set_filter(couple, body,
               (ed_filter){1 + random_below(random, 3), 1 + random_below(random, 3),
                           (int)random_below(random, 3) - 1});
    edn_body_set_enabled(couple.world, body, random_below(random, 10));
}

static void an_explanations_verdict_is_what_a_step_then_does(void **state) {
    random_t random = {11};
    int collisions = 0;
    for (int trial = 0; trial < 400; ++trial) {
        const couple_t couple = open_couple(state, -0.2);
        if (!random_below(&random, 8)) add_pin(couple.world, couple.a, couple.b, place(0.4, 0, 0));
        shuffle(couple, couple.a, &random);
        shuffle(couple, couple.b, &random);
        const ed_verdict verdict = edn_world_explain(couple.world, couple.a, couple.b).verdict;
        step_world(couple.world, 1);
        const bool collided = edn_body_get_contacts(couple.world, couple.a, NULL, 0);
        assert_int_equal(verdict == ED_VERDICT_TOUCHING, collided);
        collisions += collided;
    }
    assert_between(collisions, 40, 360);
}

static void long_names_are_cut_between_characters(void **state) {
    const couple_t couple = open_couple(state, 1);
    char name[602] = "x";
    for (int i = 1; i < 601; i += 2) {
        name[i] = '\xC3';
        name[i + 1] = '\xA9';
    }
    edn_body_set_name(couple.world, couple.a, name);
    expect(couple, ED_VERDICT_APART, "\xC3\xA9...\" and \"blue\" are 1 m apart");
}

static void a_bad_body_is_refused(void **state) {
    (void)state;
    assert_int_equal(edn_world_explain(error_fixture.world, error_fixture.body, (edn_body){0}).verdict,
                     ED_VERDICT_UNKNOWN);
    assert_reported(ED_ERROR_NULL, "b");
}

int test_explain(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(an_explanation_says_how_far_apart_they_are),
        fixture_test(a_sleeper_touches_its_floor_until_it_is_taken_away),
        fixture_test(a_character_collides_with_static_geometry),
        fixture_test(an_explanation_names_the_layers_or_the_group),
        fixture_test(an_explanation_gives_every_cause_that_holds),
        fixture_test(some_couples_have_nothing_to_measure),
        fixture_test(a_boomerang_passes_through_its_thrower),
        fixture_test(of_many_shapes_it_speaks_of_those_that_matter),
        fixture_test(an_explanations_verdict_is_what_a_step_then_does),
        fixture_test(long_names_are_cut_between_characters),
        ERROR_TEST(a_bad_body_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
