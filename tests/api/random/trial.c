#include "trial.h"

#include "query/path.h"
#include "support/seeds.h"

#include <stdio.h>

enum { MOST_SHAPES = 16, MOST_HITS = 64 };

// The most time of impact searches for one mover's shape in a step: a few dozen facets on each segment of its
// path.
enum { MOST_SEARCHES = 40 * MAX_PATH_SEGMENTS };

static struct {
    void **state;
    double gravity;
    void (*scene)(trial_t *trial);
    int failures;
} series;

static void try_seed(uint64_t seed) {
    static const int rates[] = {30, 50, 60, 60, 60, 120, 240};
    trial_t trial = {.world = fixture_open(series.state, series.gravity),
                     .random = {seed * 0x9E3779B97F4A7C15U},
                     .gravity = series.gravity};
    trial.time_step = 1.0F / (float)rates[random_below(&trial.random, COUNT_OF(rates))];
    series.scene(&trial);
    if (!trial.broken[0]) return;
    print_error("with EIDER_FIRST_SEED=%llu, at %.0f Hz and %.2f s: %s\n", (unsigned long long)seed,
                1.0 / trial.time_step, trial.time, trial.broken);
    ++series.failures;
}

static void open_series(void **state, double gravity, void (*scene)(trial_t *trial)) {
    series.state = state;
    series.gravity = gravity;
    series.scene = scene;
    series.failures = 0;
}

void run_trials(void **state, uint64_t usual_count, double gravity, void (*scene)(trial_t *trial)) {
    open_series(state, gravity, scene);
    for_each_seed(usual_count, try_seed);
    assert_int_equal(series.failures, 0);
}

void run_trial(void **state, uint64_t seed, double gravity, void (*scene)(trial_t *trial)) {
    open_series(state, gravity, scene);
    try_seed(seed);
    assert_int_equal(series.failures, 0);
}

edn_body trial_watch(trial_t *trial, edn_body body) {
    assert_true(trial->count < MOST_MOVERS);
    return trial->movers[trial->count++] = body;
}

void trial_require(trial_t *trial, const char *law, double value, double limit) {
    if (!(value <= limit) && !trial->broken[0])
        (void)snprintf(trial->broken, sizeof trial->broken, "%s: %.4g is over %.4g", law, value, limit);
}

bool trial_step(trial_t *trial, double duration) {
    if (trial->time >= duration || trial->broken[0]) return false;
    assert_int_equal(edn_world_step(trial->world, trial->time_step), ED_OK);
    trial->time += trial->time_step;
    if (trial->world->scratch.sweep_counts.stops) trial->stopped_time += trial->time_step;
    size_t shape_count = 0;
    for (int i = 0; i < trial->count; ++i)
        shape_count += edn_body_get_shapes(trial->world, trial->movers[i], NULL, 0);
    trial_require(trial, "searches for a time of impact", trial->world->scratch.sweep_counts.searches,
                  (double)(MOST_SEARCHES * shape_count));
    size_t count = 0;
    const edn_collision_event *events = edn_world_get_collision_events(trial->world, &count);
    for (size_t i = 0; i < count; ++i) {
        trial->touch_count += events[i].type == ED_EVENT_ENTER ? 1 : -1;
        trial_require(trial, "exits with no enter", -trial->touch_count, 0);
    }
    return true;
}

double total_mass(const trial_t *trial) {
    double sum = 0;
    for (int i = 0; i < trial->count; ++i)
        sum += edn_body_get_mass(trial->world, trial->movers[i]);
    return sum;
}

double kinetic_energy(const trial_t *trial) {
    double sum = 0;
    for (const edn_body *body = trial->movers; body < trial->movers + trial->count; ++body) {
        // The sum is taken in the body's own axes, where a rod's least moment is not lost to rounding.
        const angular_t spin = rot_apply_angular(rot_inverse(edn_body_get_rotation(trial->world, *body)),
                                                 edn_body_get_angular_velocity(trial->world, *body));
        sum += edn_body_get_mass(trial->world, *body) * pow(speed_of(trial->world, *body), 2) +
               moment_of(trial->world, *body, spin);
    }
    return sum / 2;
}

double total_energy(const trial_t *trial) {
    double sum = kinetic_energy(trial);
    for (const edn_body *body = trial->movers; body < trial->movers + trial->count; ++body)
        sum += edn_body_get_mass(trial->world, *body) * trial->gravity *
               edn_body_get_world_center_of_mass(trial->world, *body).y;
    return sum;
}

static vec_t momentum_of(const edn_world *world, edn_body body) {
    return vec_scale(edn_body_get_velocity(world, body), edn_body_get_mass(world, body));
}

vec_t total_momentum(const trial_t *trial) {
    vec_t sum = vec_splat(0);
    for (int i = 0; i < trial->count; ++i)
        sum = vec_add(sum, momentum_of(trial->world, trial->movers[i]));
    return sum;
}

angular_t total_angular_momentum(const trial_t *trial) {
    angular_t sum = angular_splat(0);
    for (const edn_body *body = trial->movers; body < trial->movers + trial->count; ++body) {
        const vec_t arm = point_to_vec(edn_body_get_world_center_of_mass(trial->world, *body));
        sum = angular_add(sum, angular_add(angular_momentum_of(trial->world, *body),
                                           vec_cross(arm, momentum_of(trial->world, *body))));
    }
    return sum;
}

bool all_sleep(const trial_t *trial) {
    bool all_do = true;
    for (int i = 0; i < trial->count; ++i)
        all_do &= edn_body_is_asleep(trial->world, trial->movers[i]);
    return all_do;
}

double overlap_of(const edn_world *world, edn_body body, edn_body other) {
    edn_shape shapes[MOST_SHAPES];
    const size_t count = edn_body_get_shapes(world, body, shapes, MOST_SHAPES);
    double deepest = 0;
    for (const edn_shape *shape = shapes; shape < shapes + count; ++shape) {
        const edn_probe probe =
            edn_probe_distance(edn_shape_get_geometry(world, *shape), edn_shape_get_pose(world, *shape), 0);
        edn_hit hits[MOST_HITS];
        const size_t hit_count = edn_world_query_all(world, &probe, NULL, hits, MOST_HITS);
        for (size_t i = 0; i < hit_count && i < MOST_HITS; ++i) {
            if (hits[i].collider.body.id == other.id) deepest = fmax(deepest, -hits[i].distance);
        }
    }
    return deepest;
}
