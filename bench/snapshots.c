// Times a save and a restore against a step, as a game with rollback has them: between steps, and into a ring
// of snapshots. Compiled once for each dimension.
#include "io/clock.h"
#include "math/math.h"

#include <stdio.h>
#include <stdlib.h>

enum { PILE_HEIGHT = 10, SETTLING_STEPS = 40, ROUNDS = 41, HISTORY = 8 };

#define TIME_STEP (1.0F / 60)
#define SPACING 1.5

static int grid_side(int count) {
    return DIM == 3 ? (int)ceil(sqrt(count)) : count;
}

// A flat floor under piles with this many to a side, and beside it `facets` more that nothing touches.
static edn_mesh *make_terrain(int side, size_t facets) {
    const float far = (float)(SPACING * side);
    const float floor[2][3][3] = {{{far, 0, -2}, {-2, 0, -2}, {-2, 0, far}},
                                  {{far, 0, -2}, {-2, 0, far}, {far, 0, far}}};
    const size_t count = (facets + DIM - 1) * DIM;
    vec_t *corners = malloc(count * sizeof *corners);
    uint32_t *indices = malloc(count * sizeof *indices);
    for (size_t i = 0; corners && indices && i < count; ++i) {
        const size_t facet = i / DIM;
        const size_t row = facet / 1000;
        const float spare[3] = {(float)(facet % 1000) + (i % DIM == 1 ? 0.5F : 0), -9 - (float)row,
                                i % DIM == 2 ? 1.0F : 0};
        corners[i] = vec_load(facet < DIM - 1 ? floor[facet][i % DIM] : spare);
        indices[i] = (uint32_t)i;
    }
    edn_mesh_def def;
    edn_mesh_def_init(&def);
    def.vertices = corners;
    def.indices = indices;
    def.vertex_count = def.index_count = count;
    def.level_only = true;
    edn_mesh *mesh = edn_mesh_create(&def, NULL);
    free(corners);
    free(indices);
    return mesh;
}

static void add_body(edn_world *world, ed_body_type type, const double position[3], edn_geometry geometry) {
    edn_body_def body;
    edn_body_def_init(&body);
    body.type = type;
    body.position = point_load(position);
    edn_shape_def shape;
    edn_shape_def_init(&shape);
    shape.geometry = geometry;
    edn_shape_create(world, edn_body_create(world, &body), &shape);
}

// Walls of boxes that are kept awake. Each rests on the two below it, if `is_bonded`, and else on one.
static edn_world *make_world(int count, size_t facets, bool is_bonded) {
    edn_world_def def;
    edn_world_def_init(&def);
    def.allow_sleep = false;
    edn_world *world = edn_world_create(&def, NULL);
    const int side = grid_side(count / PILE_HEIGHT);
    edn_mesh *terrain = make_terrain(side + 1, facets);
    if (!world || !terrain) exit(1);
    add_body(world, ED_STATIC, (double[3]){0}, edn_geometry_mesh(terrain));
    edn_mesh_release(terrain);
    const float size[3] = {is_bonded ? 1.4F : 1, 1, 1};
    for (int i = 0; i < count; ++i) {
        const int pile = i / PILE_HEIGHT;
        const int row = pile / side;
        const int height = i % PILE_HEIGHT;
        const double offset = is_bonded && height % 2 ? 0.4 : 0;
        const double position[3] = {SPACING * (pile % side) + offset, 0.5 + height, SPACING * row};
        add_body(world, ED_DYNAMIC, position, edn_geometry_box(vec_load(size)));
    }
    for (int step = 0; step < SETTLING_STEPS; ++step)
        edn_world_step(world, TIME_STEP);
    return world;
}

static int compare_doubles(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double lap(double *start) {
    const double before = *start;
    *start = clock_seconds();
    return 1e6 * (*start - before);
}

enum { SAVE, STEP, RESTORE, FIRST_STEP, HASH, PARTS };

// Each round saves, steps, goes back one step and takes it again. It prints the medians.
static void time_world(int count, size_t facets, bool is_bonded) {
    edn_world *world = make_world(count, facets, is_bonded);
    edn_snapshot *history[HISTORY];
    for (int i = 0; i < HISTORY; ++i)
        history[i] = edn_snapshot_create(world);
    double times[PARTS][ROUNDS];
    for (int round = 0; round < ROUNDS; ++round) {
        edn_world_step(world, TIME_STEP);
        double start = clock_seconds();
        edn_snapshot_update(world, history[round % HISTORY]);
        times[SAVE][round] = lap(&start);
        edn_world_step(world, TIME_STEP);
        times[STEP][round] = lap(&start);
        edn_world_restore(world, history[round % HISTORY]);
        times[RESTORE][round] = lap(&start);
        edn_world_step(world, TIME_STEP);
        times[FIRST_STEP][round] = lap(&start);
        edn_world_hash(world);
        times[HASH][round] = lap(&start);
    }
    double median[PARTS];
    for (int part = 0; part < PARTS; ++part) {
        qsort(times[part], ROUNDS, sizeof(double), compare_doubles);
        median[part] = times[part][ROUNDS / 2];
    }
    printf("%7s %7d %8zu %9u | %7.0f %7.0f %7.0f | %5.2f | %10.0f %7.0f\n", is_bonded ? "walls" : "columns",
           count, facets, edn_world_get_stats(world).contact_count, median[STEP], median[SAVE],
           median[RESTORE], (median[SAVE] + median[RESTORE]) / median[STEP], median[FIRST_STEP],
           median[HASH]);
    for (int i = 0; i < HISTORY; ++i)
        edn_snapshot_destroy(history[i]);
    edn_world_destroy(world);
}

int main(void) {
    printf(
        "Snapshots in %dD, on one thread. Times are in microseconds, and the ratio is of both to a step.\n",
        DIM);
    printf("%7s %7s %8s %9s | %7s %7s %7s | %5s | %10s %7s\n", "", "bodies", "facets", "contacts", "step",
           "save", "restore", "ratio", "next step", "hash");
    for (int is_bonded = 0; is_bonded < 2; ++is_bonded) {
        time_world(1000, 100, is_bonded);
        time_world(10000, 100, is_bonded);
    }
    time_world(1000, 300000, true);
    return 0;
}
