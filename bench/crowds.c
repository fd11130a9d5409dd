// Times a world of sleeping bodies, and one in which bodies come and go. Compiled once for each dimension.
#include "io/clock.h"
#include "math/math.h"

#include <stdio.h>

enum { SLEEPERS = 100000, TURNOVER = 1000, GENERATIONS = 5, STEPS = 200 };
#define TIME_STEP (1.0F / 60)

static edn_body add_box(edn_world *world, ed_body_type type, point_t position, vec_t size) {
    edn_body_def body_def;
    edn_body_def_init(&body_def);
    body_def.type = type;
    body_def.position = position;
    edn_shape_def shape_def;
    edn_shape_def_init(&shape_def);
    shape_def.geometry = edn_geometry_box(size);
    const edn_body body = edn_body_create(world, &body_def);
    edn_shape_create(world, body, &shape_def);
    return body;
}

// Crates of 0.5 m stand 1 m apart: in rows of 316 in 3D, and in 2D on shelves of as many.
static point_t crate_place(int index) {
    const int row = index / 316;
    return point_load((double[3]){index % 316 - 158, DIM == 3 ? 0.25 : 3 * row + 0.25, row - 158});
}

static edn_world *make_floors(int crates) {
    edn_world_def def;
    edn_world_def_init(&def);
    edn_world *world = edn_world_create(&def, NULL);
    for (int shelf = 0; world && shelf <= (DIM == 3 ? 0 : crates / 316); ++shelf)
        add_box(world, ED_STATIC, point_load((double[3]){0, 3 * shelf - 0.5, 0}),
                vec_load((float[3]){400, 1, 400}));
    return world;
}

static double time_steps(edn_world *world, int count) {
    const double start = clock_seconds();
    for (int i = 0; i < count; ++i)
        edn_world_step(world, TIME_STEP);
    return 1e3 * (clock_seconds() - start) / count;
}

static void time_sleepers(edn_world *world) {
    for (int i = 0; i < SLEEPERS; ++i)
        add_box(world, ED_DYNAMIC, crate_place(i), vec_splat(0.5F));
    time_steps(world, 3);
    const double awake = time_steps(world, 10);
    time_steps(world, 60);
    const uint32_t still_awake = edn_world_get_stats(world).awake_body_count;
    const double asleep = time_steps(world, STEPS);
    add_box(world, ED_DYNAMIC, point_load((double[3]){0, 1000, 0}), vec_splat(0.5F));
    time_steps(world, 1);
    printf("%dD, %d crates: %.3g ms a step awake, %.3g with %u awake, and %.3g with one more falling\n", DIM,
           SLEEPERS, awake, asleep, still_awake, time_steps(world, STEPS));
}

static void time_turnover(edn_world *world) {
    static edn_body crates[GENERATIONS * TURNOVER];
    double start = 0;
    for (int step = -GENERATIONS; step < STEPS; ++step) {
        if (!step) start = clock_seconds();
        for (int i = 0; i < TURNOVER; ++i) {
            const int at = (step + GENERATIONS) % GENERATIONS + GENERATIONS * i;
            if (step >= 0) edn_body_destroy(world, crates[at]);
            crates[at] = add_box(world, ED_DYNAMIC, crate_place(at), vec_splat(0.5F));
        }
        edn_world_step(world, TIME_STEP);
    }
    printf("%dD, %d crates, of which %d are destroyed and made anew: %.3g ms a step\n", DIM,
           GENERATIONS * TURNOVER, TURNOVER, 1e3 * (clock_seconds() - start) / STEPS);
}

int main(void) {
    edn_world *dormitory = make_floors(SLEEPERS);
    edn_world *factory = make_floors(GENERATIONS * TURNOVER);
    if (dormitory) time_sleepers(dormitory);
    if (factory) time_turnover(factory);
    edn_world_destroy(dormitory);
    edn_world_destroy(factory);
    return !dormitory || !factory;
}
