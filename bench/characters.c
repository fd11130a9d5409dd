// Times a step of more and more characters, who walk about a town of kerbs, ramps and pillars at one density.
// Compiled once for each dimension. Its argument is the number of threads.
#include "io/clock.h"
#include "math/math.h"

#include <stdio.h>
#include <stdlib.h>

enum { WARM_STEPS = 60, TIMED_STEPS = 241, STEPS_BETWEEN_TURNS = 120 };

#define PLOT 4.0   // m; each character starts on a plot of its own, with one obstacle
#define SPEED 2.0F // m/s

// 2D drops z.
static vec_t vec_of(float x, float y, float z) {
    const float parts[3] = {x, y, z};
    return vec_load(parts);
}

static edn_body add_body(edn_world *world, ed_body_type type, vec_t position) {
    edn_body_def def;
    edn_body_def_init(&def);
    def.type = type;
    def.position = point_add(def.position, position);
    return edn_body_create(world, &def);
}

static void add_static_body(edn_world *world, vec_t position, edn_geometry geometry, float lean) {
    float rotation[ANGULAR_DIM] = {0};
    rotation[ANGULAR_DIM - 1] = lean;
    edn_shape_def def;
    edn_shape_def_init(&def);
    def.geometry = geometry;
    def.rotation = rot_from_angular(angular_load(rotation));
    edn_shape_create(world, add_body(world, ED_STATIC, position), &def);
}

static edn_body add_plot(edn_world *world, int index, int count) {
    const int side = DIM == 3 ? (int)ceil(sqrt(count)) : count;
    const int row = index / side;
    const vec_t corner = vec_of((float)(PLOT * (index % side)), 0, (float)(PLOT * row));
    const vec_t middle = vec_add(corner, vec_of(2, 0, 2));
    if (index % 3 == 0) add_static_body(world, middle, edn_geometry_box(vec_of(2, 0.4F, 2)), 0);
    if (index % 3 == 1) add_static_body(world, middle, edn_geometry_box(vec_of(2, 0.2F, 2)), 0.4F);
    if (index % 3 == 2) add_static_body(world, middle, edn_geometry_box(vec_of(0.6F, 6, 0.6F)), 0);
    edn_character_def def;
    edn_character_def_init(&def);
    const edn_body body = add_body(world, ED_KINEMATIC, corner);
    edn_body_set_character(world, body, &def);
    return body;
}

// A few characters turn in each step, to headings that the golden angle spreads evenly.
static void steer(edn_world *world, const edn_body *walkers, int count, int step) {
    for (int i = 0; i < count; ++i) {
        if (step && (i + step) % STEPS_BETWEEN_TURNS) continue;
        const float heading = 2.39996F * (float)(i + 7 * step);
        const vec_t way = vec_normalize_or(vec_of(cosf(heading), 0, sinf(heading)), vec_axis(0));
        edn_character_move(world, walkers[i], vec_scale(way, SPEED));
    }
}

static int compare_doubles(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

static void time_town(edn_world *world, edn_body *walkers, int count) {
    add_static_body(world, vec_splat(0), edn_geometry_plane(), 0);
    for (int i = 0; i < count; ++i)
        walkers[i] = add_plot(world, i, count);
    double seconds[WARM_STEPS + TIMED_STEPS];
    for (int step = 0; step < WARM_STEPS + TIMED_STEPS; ++step) {
        steer(world, walkers, count, step);
        const double start = clock_seconds();
        edn_world_step(world, 1.0F / 60);
        seconds[step] = clock_seconds() - start;
    }
    qsort(seconds + WARM_STEPS, TIMED_STEPS, sizeof *seconds, compare_doubles);
    const double median = seconds[WARM_STEPS + TIMED_STEPS / 2];
    int blocked = 0;
    for (int i = 0; i < count; ++i)
        blocked += edn_character_get_hits(world, walkers[i], NULL, 0) > 0;
    printf("%10d | %9.3f %9.2f | %6.0f%%\n", count, 1e3 * median, 1e6 * median / count,
           100.0 * blocked / count);
}

int main(int argc, char **argv) {
    enum { FEWEST = 250, MOST = 4000 };
    static edn_body walkers[MOST];
    edn_world_def def;
    edn_world_def_init(&def);
    def.thread_count = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 1;
    printf("Walking characters in %dD, threads: %d\n%10s | %9s %9s | %7s\n", DIM, def.thread_count,
           "characters", "ms a step", "us each", "blocked");
    for (int count = FEWEST; count <= MOST; count *= 2) {
        ed_error error;
        edn_world *world = edn_world_create(&def, &error);
        if (!world) {
            puts(error.message);
            return 1;
        }
        time_town(world, walkers, count);
        edn_world_destroy(world);
    }
    return 0;
}
