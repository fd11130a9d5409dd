// Times 1,000 ducks on the duck pond's waves, against clipping each of their triangles, on one thread.
// The duck is that of the scene whose path is the argument, with each triangle split in four.
#include "io/clock.h"
#include "support/oracles/clipper.h"

#include <eider/io.h>
#include <stdio.h>
#include <stdlib.h>

enum { DUCKS = 1000, DUCKS_IN_ROW = 32, SETTLING_STEPS = 300, ROUNDS = 15, STEPS_IN_ROUND = 20 };

#define STEP (1.0F / 60)
#define SPACING 2.0        // m
#define TUMBLING_RATE 3.0F // rad/s
#define LEAST_RATIO 20
#define MOST_ERROR 0.01

typedef struct flock {
    ed3_world *world;
    ed3_water water;
    const ed3_mesh *mesh;
    ed3_body ducks[DUCKS];
    bool tumbles;
} flock_t;

typedef struct outcome {
    double step_seconds, clipping_seconds;
    double worst_error; // as a share of the clipped volume
} outcome_t;

static ed3_mesh *load_duck(const char *path) {
    ed_error error;
    ed_scene *scene = ed_scene_load(path, NULL, &error);
    if (!scene) {
        (void)fprintf(stderr, "%s\n", error.message);
        return NULL;
    }
    const ed3_world *world = ed3_scene_get_world(scene);
    ed3_shape shape = {0};
    ed3_body_get_shapes(world, ed3_world_find_body(world, "resting"), &shape, 1);
    ed3_mesh *mesh = refine_mesh(ed3_shape_get_geometry(world, shape).mesh);
    ed_scene_destroy(scene);
    return mesh;
}

static ed3_water add_pond(ed3_world *world) {
    ed3_wave waves[4];
    ed3_water_def def;
    ed3_water_def_init(&def);
    def.waves = waves;
    def.wave_count = ed3_waves_duck_pond(1, 2, waves, COUNT_OF(waves), NULL);
    return ed3_water_create(world, &def);
}

// Adds a duck like the scene's, with a weight in its base.
static ed3_body add_duck(ed3_world *world, const ed3_mesh *mesh, int index) {
    const int row = index / DUCKS_IN_ROW;
    ed3_body_def body_def;
    ed3_body_def_init(&body_def);
    body_def.position = (ed3_point){SPACING * (index % DUCKS_IN_ROW), -0.05, SPACING * row};
    body_def.rotation = rot_from_angular((ed3_vec){0, (float)(index % 7) - 3, 0});
    const ed3_body duck = ed3_body_create(world, &body_def);
    ed3_shape_def def;
    ed3_shape_def_init(&def);
    def.geometry = ed3_geometry_mesh(mesh);
    def.density = 250;
    def.filter.group = -1; // tumbling ducks paddle about, and would climb out of the water on each other
    ed3_shape_create(world, duck, &def);
    ed3_body_set_center_of_mass(world, duck, (ed3_vec){0.01F, 0.04F, 0});
    return duck;
}

// Spins each duck about a horizontal axis of its own, so that its waterline is new in every step.
static void spin_ducks(const flock_t *flock) {
    for (int i = 0; i < DUCKS; ++i) {
        const ed3_vec axis = {cosf((float)i), 0, sinf((float)i)};
        ed3_body_set_angular_velocity(flock->world, flock->ducks[i], vec_scale(axis, TUMBLING_RATE));
    }
}

// Returns the mean time of a step.
static double run(const flock_t *flock, int steps) {
    double seconds = 0;
    for (int i = 0; i < steps; ++i) {
        if (flock->tumbles) spin_ducks(flock);
        const double start = clock_seconds();
        ed3_world_step(flock->world, STEP);
        seconds += clock_seconds() - start;
    }
    return seconds / steps;
}

// Returns the time to clip each duck once.
static double clip_ducks(const flock_t *flock, double *worst_error) {
    double volumes[DUCKS];
    const double start = clock_seconds();
    const plain_sea_t sea = plain_sea_of(flock->world, flock->water);
    for (int i = 0; i < DUCKS; ++i)
        volumes[i] = clip_mesh(&sea, flock->mesh, ed3_body_get_pose(flock->world, flock->ducks[i])).volume;
    const double seconds = clock_seconds() - start;
    for (int i = 0; i < DUCKS; ++i) {
        const double volume = (double)ed3_body_get_immersion(flock->world, flock->ducks[i]).volume;
        if (volume != volumes[i]) *worst_error = fmax(*worst_error, fabs(volume / volumes[i] - 1));
    }
    return seconds;
}

static int compare_doubles(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
    return values[count / 2];
}

static outcome_t measure(flock_t *flock) {
    flock->water = add_pond(flock->world);
    for (int i = 0; i < DUCKS; ++i)
        flock->ducks[i] = add_duck(flock->world, flock->mesh, i);
    run(flock, SETTLING_STEPS);
    double steps[ROUNDS];
    double clippings[ROUNDS];
    double worst_error = 0;
    for (int i = 0; i < ROUNDS; ++i) {
        steps[i] = run(flock, STEPS_IN_ROUND);
        clippings[i] = clip_ducks(flock, &worst_error);
    }
    return (outcome_t){median(steps, ROUNDS), median(clippings, ROUNDS), worst_error};
}

// Returns whether it meets both targets.
static bool report(const ed3_mesh *mesh, bool tumbles) {
    flock_t flock = {.world = ed3_world_create(NULL, NULL), .mesh = mesh, .tumbles = tumbles};
    if (!flock.world) return false;
    const outcome_t outcome = measure(&flock);
    ed3_world_destroy(flock.world);
    const double ratio = outcome.clipping_seconds / outcome.step_seconds;
    printf("%8s | %13.2f %11.1f %6.1f | %17.3f%%\n", tumbles ? "tumbling" : "afloat",
           1e3 * outcome.step_seconds, 1e3 * outcome.clipping_seconds, ratio, 100 * outcome.worst_error);
    return ratio >= LEAST_RATIO && outcome.worst_error <= MOST_ERROR;
}

int main(int argc, char **argv) {
    ed3_mesh *mesh = load_duck(argc > 1 ? argv[1] : "scenes/duck-pond.json");
    if (!mesh) return 1;
    printf("%d ducks of %zu triangles, on four waves\n", DUCKS, ed3_mesh_get_info(mesh).index_count / 3);
    printf("%8s | %13s %11s %6s | %18s\n", "ducks", "whole step ms", "clipping ms", "ratio",
           "worst volume error");
    const bool afloat_is_met = report(mesh, false);
    const bool is_met = report(mesh, true) && afloat_is_met;
    printf("The targets, a ratio of %d and an error within %g%%, are %s.\n", LEAST_RATIO, 100 * MOST_ERROR,
           is_met ? "met" : "MISSED");
    ed3_mesh_release(mesh);
    return !is_met;
}
