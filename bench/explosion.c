// Times one explosion in a small world and in a large one. Compiled once for each dimension.
#include "io/clock.h"
#include "math/math.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_HITS = 256, BATCHES = 51, EXPLOSIONS_IN_BATCH = 40 };

// Crates stand on a grid, 1 m apart. This radius reaches about 50 of them, by dimension.
static const float radii[] = {[2] = 3.8F, [3] = 2.2F};

typedef struct timing {
    size_t hits;
    double microseconds;
} timing_t;

// The least even side of a grid with room for them all, so that its middle lies between crates.
static int grid_side(int count) {
    return 2 * (int)ceil(pow(count, 1.0 / DIM) / 2 - 1e-9);
}

static point_t grid_point(int index, int side) {
    double parts[DIM];
    for (int axis = 0; axis < DIM; ++axis, index /= side)
        parts[axis] = index % side - (side - 1) / 2.0;
    return point_load(parts);
}

static edn_world *make_world(int count) {
    edn_world_def world_def;
    edn_world_def_init(&world_def);
    world_def.gravity = vec_splat(0);
    edn_world *world = edn_world_create(&world_def, NULL);
    if (!world) return NULL;

    edn_body_def body_def;
    edn_body_def_init(&body_def);
    edn_shape_def shape_def;
    edn_shape_def_init(&shape_def);
    shape_def.geometry = edn_geometry_box(vec_splat(0.3F));
    const int side = grid_side(count);
    for (int i = 0; i < count; ++i) {
        body_def.position = grid_point(i, side);
        edn_shape_create(world, edn_body_create(world, &body_def), &shape_def);
    }
    edn_world_step(world, 1.0F / 60);
    return world;
}

static int compare_doubles(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

// The median over batches. The world is not stepped, so each explosion finds the same crates.
static timing_t time_explosion(edn_world *world, bool cover) {
    edn_explosion_def def;
    edn_explosion_def_init(&def);
    def.force = 1;
    def.radius = radii[DIM];
    def.occlusion = cover;

    edn_explosion_hit hits[MAX_HITS];
    double seconds[BATCHES];
    size_t count = 0;
    for (int batch = 0; batch < BATCHES; ++batch) {
        const double start = clock_seconds();
        for (int i = 0; i < EXPLOSIONS_IN_BATCH; ++i) {
            def.force = -def.force; // keeps the speeds small
            count = edn_world_explode(world, &def, hits, MAX_HITS);
        }
        seconds[batch] = (clock_seconds() - start) / EXPLOSIONS_IN_BATCH;
    }
    qsort(seconds, BATCHES, sizeof *seconds, compare_doubles);
    return (timing_t){count, 1e6 * seconds[BATCHES / 2]};
}

int main(void) {
    static const int counts[] = {1000, 100000};
    printf("One explosion in %dD\n%8s | %6s %9s | %15s %9s\n", DIM, "bodies", "hits", "us", "hits with cover",
           "us");
    for (size_t i = 0; i < COUNT_OF(counts); ++i) {
        edn_world *world = make_world(counts[i]);
        if (!world) return 1;
        const timing_t open = time_explosion(world, false);
        const timing_t covered = time_explosion(world, true);
        printf("%8d | %6zu %9.1f | %15zu %9.1f\n", counts[i], open.hits, open.microseconds, covered.hits,
               covered.microseconds);
        edn_world_destroy(world);
    }
    return 0;
}
