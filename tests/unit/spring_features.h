// A world with two test features. Each applies a spring as an external force, and the first also adds
// constraint rows.
#pragma once

#include "state/lifetime.h"
#include "step/solve.h"
#include "support/builders.h"

enum { MOST_ROWS = 1200, SUB_STEPS = 4 };
#define SUB_STEP (STEP / SUB_STEPS)

// A spring along one of a body's degrees of freedom. Only along x does it pull, towards x = 0.
typedef struct spring {
    uint32_t first_body, body_count; // that it acts on
    int freedom;
    float force, stiffness, damping, added_mass;
    bool hides_stiffness; // which makes it explicit
    bool records;
    uint32_t calls;
    float times[2 * SUB_STEPS];
    body_sample_t samples[2 * SUB_STEPS];
} spring_t;

// A constraint row whose error is how far b is from a along the axis, less `length`.
typedef struct tether {
    uint32_t a, b;
    float length;
    row_t row;
    uint32_t index;
} tether_t;

static struct {
    edn_world *world;
    spring_t springs[2];
    tether_t tethers[MOST_ROWS];
    uint32_t tether_count;
} lab;

static inline void record_query(spring_t *spring, const force_query_t *query, float time) {
    assert_true(spring->calls < COUNT_OF(spring->times));
    assert_int_equal(query->item, spring->first_body + 100);
    spring->times[spring->calls] = time;
    spring->samples[spring->calls++] = *query->sample;
}

static inline void evaluate_spring(void *context, const force_query_t *queries, uint32_t count, float time) {
    spring_t *spring = *(spring_t **)context;
    const int k = spring->freedom;
    for (const force_query_t *query = queries; query < queries + count; ++query) {
        float speeds[DOFS];
        float forces[DOFS] = {0};
        vec_store(speeds, query->sample->velocity.linear);
        angular_store(speeds + DIM, query->sample->velocity.angular);
        forces[k] = spring->force - spring->stiffness * (float)query->sample->center.position.x -
                    spring->damping * speeds[k];
        external_force_t *load = query->sum;
        load->force.linear = vec_add(load->force.linear, vec_load(forces));
        load->force.angular = angular_add(load->force.angular, angular_load(forces + DIM));
        load->stiffness[k][k] += spring->hides_stiffness ? 0 : spring->stiffness;
        load->damping[k][k] += spring->damping;
        load->added_mass[k][k] += spring->added_mass;
        if (spring->records) record_query(spring, query, time);
    }
}

static inline bool add_rows(world_t *world) {
    for (tether_t *tether = lab.tethers; tether < lab.tethers + lab.tether_count; ++tether) {
        const body_transform_t *places = world->bodies.transforms.data;
        const vec_t between = point_sub(places[tether->b].center, places[tether->a].center);
        tether->row.error = vec_dot(tether->row.axis, between) - tether->length;
        tether->index = solve_add_row(world, tether->a, tether->b, &tether->row);
        if (tether->index == NO_INDEX) return false;
    }
    return true;
}

static inline bool before_solve(void *context, world_t *world, uint32_t source, float time_step) {
    (void)time_step;
    const spring_t *spring = *(spring_t **)context;
    for (uint32_t body = spring->first_body; body < spring->first_body + spring->body_count; ++body) {
        if (!solve_request_force(world, source, body, body + 100)) return false;
    }
    return spring != lab.springs || add_rows(world);
}

static inline void keep_forces(void *context, world_t *world, float time_step) {
    (void)context;
    (void)time_step;
    for (tether_t *tether = lab.tethers; tether < lab.tethers + lab.tether_count; ++tether)
        tether->row.force = world->scratch.rows.data[tether->index].force;
}

static inline void install_first(void *context, world_t *world) {
    (void)world;
    *(spring_t **)context = &lab.springs[0];
}

static inline void install_second(void *context, world_t *world) {
    (void)world;
    *(spring_t **)context = &lab.springs[1];
}

static const feature_t *const lab_features[] = {&(const feature_t){.size = sizeof(spring_t *),
                                                                   .install = install_first,
                                                                   .before_solve = before_solve,
                                                                   .evaluate_forces = evaluate_spring,
                                                                   .after_solve = keep_forces},
                                                &(const feature_t){.size = sizeof(spring_t *),
                                                                   .install = install_second,
                                                                   .before_solve = before_solve,
                                                                   .evaluate_forces = evaluate_spring},
                                                NULL};

// Creates the world, with no gravity.
static inline void lab_open(ed_simd simd, int thread_count) {
    edn_world_def def = make_world_def(NULL, NULL);
    def.gravity = vec_splat(0);
    def.sub_steps = SUB_STEPS;
    def.simd = simd;
    def.thread_count = thread_count;
    lab.world = world_create(&def, lab_features);
    lab.springs[0] = lab.springs[1] = (spring_t){.first_body = 1};
    lab.tether_count = 0;
}

// Adds a ball 1 m across, with a moment of inertia of 3 and no drag.
static inline edn_body lab_add(point_t position, float mass) {
    const edn_body body = add_body_with(lab.world, make_body_def(ED_DYNAMIC, position), ball(0.5F));
    edn_body_set_mass(lab.world, body, mass);
    edn_body_set_inertia(lab.world, body, inertia_diagonal(angular_splat(3)));
    edn_body_set_angular_drag(lab.world, body, 0);
    return body;
}

// Adds a row along x, with no limit to its force. `a` may be the null handle.
static inline tether_t *lab_tie(edn_body a, edn_body b, float frequency, float damping_ratio) {
    tether_t *tether = &lab.tethers[lab.tether_count++];
    *tether = (tether_t){.a = handle_index(a.id), .b = handle_index(b.id)};
    tether->row = (row_t){.axis = vec_axis(0),
                          .frequency = frequency,
                          .damping_ratio = damping_ratio,
                          .min_force = -INFINITY,
                          .max_force = INFINITY};
    return tether;
}

static inline void lab_step(int count) {
    for (int i = 0; i < count; ++i)
        assert_int_equal(edn_world_step(lab.world, STEP), ED_OK);
}
