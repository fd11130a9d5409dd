// bench_stages SCENE STEPS: prints the mean milliseconds of each stage of a step. Given rays on standard
// input, as origins and displacements, it prints how long they take one at a time instead. Compiled for each
// dimension.
#include "io/clock.h"
#include "math/math.h"

#include <eider/io.h>
#include <stdio.h>
#include <stdlib.h>

#define edn_scene_get_world DIM_PUBLIC(scene_get_world)

enum { MAX_RAYS = 1 << 20 };

static bool read_ray(edn_ray *ray) {
    char line[256];
    if (!fgets(line, sizeof line, stdin)) return false;
    double parts[2 * DIM];
    char *next = line;
    for (int i = 0; i < 2 * DIM; ++i)
        parts[i] = strtod(next, &next);
    *ray = (edn_ray){point_load(parts), point_to_vec(point_load(&parts[DIM]))};
    return true;
}

// Returns whether there were any.
static bool time_rays(const edn_world *world) {
    static edn_ray rays[MAX_RAYS];
    size_t count = 0;
    while (count < MAX_RAYS && read_ray(&rays[count]))
        ++count;
    const double start = clock_seconds();
    edn_hit hit;
    for (size_t i = 0; i < count; ++i)
        edn_world_raycast(world, rays[i].origin, rays[i].displacement, NULL, &hit);
    if (count) printf("rays %f\n", 1e3 * (clock_seconds() - start));
    return count;
}

int main(int count, char **arguments) {
    static const char *const names[] = {"Pair", "Compare", "Plan", "Solve", "Advance", "Other"};
    ed_error error = {.message = "usage: bench_stages SCENE STEPS"};
    ed_scene *scene = count == 3 ? ed_scene_load(arguments[1], NULL, &error) : NULL;
    edn_world *world = scene ? edn_scene_get_world(scene) : NULL;
    if (!world) return fprintf(stderr, "%s\n", error.message) > 0;

    const long steps = strtol(arguments[2], NULL, 10);
    double totals[COUNT_OF(names)] = {0};
    edn_world_set_profiling(world, true);
    for (long step = 0; step < steps; ++step) {
        edn_world_step(world, ed_scene_get_time_step(scene));
        const ed_profile lap = edn_world_get_profile(world);
        const float times[] = {lap.pairs, lap.contacts, lap.plan,
                               lap.solve, lap.advance,  lap.gameplay + lap.events + lap.sleep};
        for (size_t i = 0; i < COUNT_OF(names); ++i)
            totals[i] += (double)times[i];
    }
    if (!time_rays(world)) {
        for (size_t i = 0; i < COUNT_OF(names); ++i)
            printf("%s %f\n", names[i], 1e3 * totals[i] / (double)steps);
    }
    ed_scene_destroy(scene);
    return 0;
}
