#include "world/stress.h"

#include "world/contact_pool.h"

#include <string.h>

#define MIN_STRESS 0.4F // in multiples of the body's weight; less counts as none
#define MAX_STRESS 1e12F
#define HEADROOM 1.15F  // a stored stress is this many times the measured one
#define DECAY_RATE 6.0F // per second, once the measured stress is under half of the stored one

// A tree bears an impact with the ground without extra sub-steps, so only a lasting load is to count. Its
// bodies' stresses start at no more than this many times their weight, and grow by at most this factor at a
// time.
#define FIRST_TREE_STRESS 10.0F
#define TREE_STRESS_GROWTH 2.0F

#define MAX_LEVERAGE 3.0F // the greatest useful force, over the island's weight and inertial force
#define LIKE_MASSES 8.0F

// Thresholds of a body's contact share. Each neighbour of like mass adds a half to that, and a static,
// kinematic or far heavier one adds 1.
#define SEVERAL_LOADS 2.3F
#define MANY_LOADS 10.0F

// In rad/s for each unit of the sub-step factor. A sub-step that bends a path by an angle a loses a^2 / 2 of
// the speed, and one that rotates a spinning top far puts its torque on the wrong axis.
#define BEND_RATE 7.0F
#define SPIN_RATE 7.0F
#define MAX_MOTION_FACTOR 16.0F

enum { MAX_BENDING_BODIES = 4 }; // in a larger island, a bend is a glancing impact

#define MIN_EXPECTED_RATIO 4.0F
#define IMPACT_TIME 0.04F // s, over which a heavy body is expected to stop

// ---- The motion factor, for curved paths and fast spins

// Returns the rate, in rad/s, at which a body's path bends smoothly, or 0 for an impact. An impact changes
// the speed as it turns the path, or turns it within a radius far less than the body's own.
static float bend_rate(const world_t *world, uint32_t body, float time_step) {
    const vec_t before = world->scratch.deltas.data[body].first_velocity.linear;
    const vec_t now = world->bodies.dynamics.data[body].velocity.linear;
    const float speed_sq = vec_length_sq(before);
    if (speed_sq < MOTION_FACTOR_MIN_SPEED * MOTION_FACTOR_MIN_SPEED) return 0;
    const float bend_sq = vec_length_sq(vec_sub(now, before)) / speed_sq;
    if (fabsf(vec_length_sq(now) / speed_sq - 1) >= 0.85F * bend_sq) return 0;
    const float rate = sqrtf(bend_sq) / time_step;
    return 4 * sqrtf(speed_sq) > rate * world->bodies.statuses.data[body].extent ? rate : 0;
}

static uint32_t find_motion_factor(const world_t *world, uint32_t body, float time_step) {
    if (!body_is_dynamic(world, body) || !world->bodies.colors.data[body] ||
        world->joints.graph.lists.data[body].count)
        return 0;
    const angular_t spin = world->scratch.deltas.data[body].displacement.angular;
    const bool is_top = angular_length(spin) > MOTION_FACTOR_MIN_SPIN * time_step &&
                        world->bodies.masses.data[body].gyroscopic > 0;
    const islands_t *islands = &world->solver.plan.islands;
    const bool is_alone =
        islands->list.data[island_at(islands, world->scratch.awake_of_body.data[body])].body_count <=
        MAX_BENDING_BODIES;
    const float factor = max_float(is_alone ? bend_rate(world, body, time_step) / BEND_RATE : 0,
                                   is_top ? angular_length(spin) / (time_step * SPIN_RATE) : 0);
    return factor > 1 ? (uint32_t)min_float(factor + 1, MAX_MOTION_FACTOR) : 0;
}

void stress_update_motion_factor(world_t *world, uint32_t body, float time_step) {
    body_stress_t *stored = &world->bodies.statuses.data[body].stress;
    const uint32_t factor =
        max_u32(find_motion_factor(world, body, time_step), max_u32(stored->motion_factor, 1) - 1);
    if (factor == stored->motion_factor) return;
    stored->motion_factor = (uint8_t)factor;
    atomic_store_explicit(&world->scratch.stresses_have_changed, true, memory_order_relaxed);
}

// ---- Stress

// Clears the islands' sums, and marks the islands that have joints as assessed. Returns whether any has.
static bool clear_island_loads(world_t *world) {
    const islands_t *islands = &world->solver.plan.islands;
    ASSERT(islands->list.count <= world->scratch.island_loads.capacity);
    for (uint32_t i = 0; i < islands->list.count; ++i)
        world->scratch.island_loads.data[i] =
            (island_load_t){.is_assessed = islands->list.data[i].has_joints};
    return world->scratch.joint_count > 0;
}

// The dynamic bodies of one group, and what is the same for all that are measured in a step.
typedef struct measurement {
    const uint32_t *bodies; // those of an island are in rising order, however it is grouped
    uint32_t count;
    const step_settings_t *step;
    float least, gravity, decay;
} measurement_t;

static uint32_t island_of_body(const world_t *world, uint32_t body) {
    return world->solver.plan.islands.of_body.data[world->scratch.awake_of_body.data[body]];
}

static void find_stressed_islands(world_t *world, const measurement_t *measured) {
    for (uint32_t i = 0; i < measured->count; ++i) {
        const uint32_t island = island_of_body(world, measured->bodies[i]);
        island_load_t *load = &world->scratch.island_loads.data[island];
        if (load->is_assessed) continue;
        const body_delta_t *delta = &world->scratch.deltas.data[measured->bodies[i]];
        load->is_assessed = (!island_is_large_pile(&world->solver.plan.islands.list.data[island]) ||
                             delta->contact_share >= MANY_LOADS) &&
                            delta->stress > measured->least;
    }
}

static void sum_island_loads(world_t *world, const measurement_t *measured) {
    step_scratch_t *scratch = &world->scratch;
    for (uint32_t i = 0; i < measured->count; ++i) {
        const uint32_t body = measured->bodies[i];
        island_load_t *load = &scratch->island_loads.data[island_of_body(world, body)];
        if (!load->is_assessed) continue;
        const float mass = world->bodies.infos.data[body].mass;
        const float acceleration = vec_length(vec_sub(world->bodies.dynamics.data[body].velocity.linear,
                                                      scratch->deltas.data[body].first_velocity.linear)) /
                                   measured->step->time_step;
        load->mass += mass;
        load->force += mass * acceleration;
        load->moment += mass * acceleration * acceleration;
    }
}

// Returns the part of a body's measured stress that extra sub-steps would help with. They would only stiffen
// a wedged body, whose force no weight or impact in its island accounts for. And an impact among bodies of
// like mass does no harm, so only the part of its stress that is weight counts. A limb may be wedged too, but
// a motor that pushes from the ground, or a loop of joints, may have any force.
static float useful_stress(const world_t *world, uint32_t body, const island_load_t *load, uint32_t jointing,
                           float gravity) {
    const float measured = world->scratch.deltas.data[body].stress;
    const float most =
        MAX_LEVERAGE * (load->mass * gravity + load->force) / world->bodies.infos.data[body].mass;
    const float stress = jointing <= JOINTS_IN_FREE_TREE ? min_float(measured, most) : measured;
    const float impact = gravity + load->moment / max_float(load->force, TINY);
    return stress < LIKE_MASSES * impact ? stress * (gravity / impact) : stress;
}

static uint8_t count_loads(float contact_share) {
    return contact_share >= MANY_LOADS      ? LOADS_MANY
           : contact_share >= SEVERAL_LOADS ? LOADS_SEVERAL
           : contact_share > 0              ? LOADS_FEW
                                            : LOADS_NONE;
}

// Filters a measurement into a stored stress, and returns whether that changed. `decay` is the fraction of a
// vanished stress that is left after the time since the last measurement.
static bool filter_stress(body_stress_t *stored, float stress, float contact_share, float least,
                          float decay) {
    const body_stress_t old = *stored;
    stress = stress > least ? min_float(stress, MAX_STRESS) : 0;
    if (stress > stored->value) {
        stored->value = HEADROOM * stress;
    } else if (2 * stress < stored->value) {
        stored->value = decay * stored->value > least ? decay * stored->value : 0;
        stored->loads = stored->value > 0 ? stored->loads : LOADS_NONE;
    }
    if (stress > 0) stored->loads = (uint8_t)max_u32(stored->loads, count_loads(contact_share));
    return stored->value != old.value || stored->loads != old.loads;
}

// Returns whether the body's stored stress has changed.
static bool update_stress(world_t *world, uint32_t body, const measurement_t *measured) {
    const body_delta_t *delta = &world->scratch.deltas.data[body];
    const island_load_t *load = &world->scratch.island_loads.data[island_of_body(world, body)];
    body_stress_t *stored = &world->bodies.statuses.data[body].stress;
    if (!load->is_assessed && stored->value == 0) return false;
    const uint32_t jointing =
        jointing_of(&world->solver.plan.joint_trees, world->scratch.awake_of_body.data[body]);
    float stress = load->is_assessed && delta->stress > measured->least
                       ? useful_stress(world, body, load, jointing, measured->gravity)
                       : 0;
    if (jointing_is_tree(jointing))
        stress = min_float(
            stress, max_float(TREE_STRESS_GROWTH * stored->value, FIRST_TREE_STRESS * measured->gravity));
    const float learned =
        min_float(stress, stored->value + measured->step->warm_start_blend * (stress - stored->value));
    return filter_stress(stored, learned, delta->contact_share, measured->least, measured->decay);
}

static void measure_group(world_t *world, const plan_group_t *group, const step_settings_t *step) {
    const measurement_t measured = {
        .bodies = &world->solver.plan.bodies.data[group->first_body],
        .count = group->dynamic_count,
        .step = step,
        .least = MIN_STRESS * stress_gravity(world),
        .gravity = max_float(vec_length(world->settings.gravity), stress_gravity(world)),
        .decay = stresses_are_due(world) ? 1 / (1 + DECAY_RATE * STRESS_PERIOD * step->time_step) : 1};
    find_stressed_islands(world, &measured);
    sum_island_loads(world, &measured);
    bool has_changed = false;
    for (uint32_t i = 0; i < measured.count; ++i)
        has_changed |= update_stress(world, measured.bodies[i], &measured);
    if (has_changed) atomic_store_explicit(&world->scratch.stresses_have_changed, true, memory_order_relaxed);
}

void stresses_measure(world_t *world, const step_settings_t *step) {
    bool is_first = true;
    FOR_EACH_GROUP(group, &world->solver.plan) {
        if (!stresses_are_due(world) && !substep_level_is_symmetric(group->substep_level)) continue;
        if (is_first) clear_island_loads(world);
        is_first = false;
        measure_group(world, group, step);
    }
}

// ---- For the plan

static mass_and_size_t mass_and_size_of(const world_t *world, uint32_t body) {
    const body_status_t *status = &world->bodies.statuses.data[body];
    // A body with no shape has the inertia of one about a metre long.
    const float length = status->extent > 0 ? 2 * status->extent : 1;
    return (mass_and_size_t){world->bodies.infos.data[body].mass,
                             clamp_float(2 * status->inner_radius, length / 100, length), length,
                             status->stress};
}

bool stresses_describe_jointed(world_t *world) {
    step_scratch_t *scratch = &world->scratch;
    if (!scratch->joint_count) return true;
    if (!RESERVE(&world->heap, scratch->masses_and_sizes, scratch->awake_bodies.count)) return false;
    for (uint32_t i = 0; i < scratch->awake_bodies.count; ++i) {
        if (jointing_of(&world->solver.plan.joint_trees, i) != JOINTS_NONE)
            scratch->masses_and_sizes.data[i] = mass_and_size_of(world, scratch->awake_bodies.data[i]);
    }
    return true;
}

// Returns whether any island is assessed.
static bool find_islands_to_assess(world_t *world) {
    step_scratch_t *scratch = &world->scratch;
    const islands_t *islands = &world->solver.plan.islands;
    bool has_any = clear_island_loads(world);
    const joint_trees_t *trees = &world->solver.plan.joint_trees;
    for (uint32_t i = 0, end = scratch->awake_bodies.count; i < end; ++i) {
        if (jointing_of(trees, i) != JOINTS_NONE) continue;
        const body_stress_t *stored = &world->bodies.statuses.data[scratch->awake_bodies.data[i]].stress;
        const uint32_t island = islands->of_body.data[i];
        if ((stored->value == 0 && !stored->motion_factor) || island == NO_INDEX ||
            (island_is_large_pile(&islands->list.data[island]) && stored->loads != LOADS_MANY))
            continue;
        scratch->island_loads.data[island].is_assessed = has_any = true;
    }
    return has_any;
}

// Returns how many there are.
static uint32_t list_assessed_bodies(world_t *world) {
    step_scratch_t *scratch = &world->scratch;
    const plan_t *plan = &world->solver.plan;
    uint32_t count = 0;
    for (uint32_t i = 0, end = scratch->awake_bodies.count; i < end; ++i) {
        const uint32_t island = plan->islands.of_body.data[i];
        if (island == NO_INDEX || !scratch->island_loads.data[island].is_assessed) continue;
        const uint32_t body = scratch->awake_bodies.data[i];
        scratch->assessed.data[count++] = i;
        if (jointing_of(&plan->joint_trees, i) == JOINTS_NONE) {
            scratch->masses_and_sizes.data[i] = mass_and_size_of(world, body);
        } else {
            scratch->masses_and_sizes.data[i].stress = world->bodies.statuses.data[body].stress;
        }
    }
    return count;
}

bool stresses_describe(world_t *world, workload_t *work) {
    step_scratch_t *scratch = &world->scratch;
    const uint32_t count = scratch->awake_bodies.count;
    if (!count) return true;
    if (!RENEW(&world->heap, scratch->island_loads, count)) return false;
    if (!find_islands_to_assess(world)) return true;
    if (!RESERVE(&world->heap, scratch->masses_and_sizes, count) ||
        !RENEW(&world->heap, scratch->assessed, count))
        return false;
    work->assessed = scratch->assessed.data;
    work->assessed_count = list_assessed_bodies(world);
    work->masses_and_sizes = scratch->masses_and_sizes.data;
    return true;
}

// ---- Predicting impacts

static void expect(world_t *world, uint32_t body, float stress, uint32_t loads) {
    body_stress_t *stored = &world->bodies.statuses.data[body].stress;
    if (!(stress > stored->value)) return;
    stored->value = min_float(stress, MAX_STRESS);
    stored->loads = (uint8_t)max_u32(stored->loads, loads);
}

// Predicts the stress on a body that a dynamic one squeezes. The lighter body is stressed only if something
// is behind it. Between like masses, the squeeze matters only to a continuous body that is thinner than the
// impact travels in a sub-step.
static void expect_squeeze(world_t *world, uint32_t pair) {
    const uint32_t *bodies = world->pairs.graph.edges.data[pair].body;
    const body_status_t *statuses = world->bodies.statuses.data;
    const float ratio = world->bodies.infos.data[bodies[0]].mass / world->bodies.infos.data[bodies[1]].mass;
    const float excess = ratio > 1 ? ratio : 1 / ratio;
    const bool is_uneven = excess >= MIN_EXPECTED_RATIO;
    for (int side = 0; side < 2; ++side) {
        const uint32_t body = bodies[side];
        if ((is_uneven ? side != (ratio > 1) : !statuses[body].continuous) ||
            (world->pairs.graph.lists.data[body].count < 2 && !world->joints.graph.lists.data[body].count))
            continue;
        const vec_t towards = vec_scale(record_normal(world, pair), side ? 1 : -1);
        const vec_t coming = world->bodies.dynamics.data[bodies[1 - side]].velocity.linear;
        const float closing =
            min_float(vec_dot(towards, coming),
                      vec_dot(towards, vec_sub(coming, world->bodies.dynamics.data[body].velocity.linear)));
        const float weight = max_float(vec_dot(towards, world->settings.gravity), 0);
        if (is_uneven || closing > 240 * statuses[body].inner_radius)
            expect(world, body, excess * (max_float(closing, 0) / IMPACT_TIME + weight), LOADS_FEW);
    }
}

// Two jointed bodies are left to measurement, since the masses of two limbs say little of their load.
void stress_expect(world_t *world, uint32_t pair) {
    const uint32_t *bodies = world->pairs.graph.edges.data[pair].body;
    const edge_list_t *joints = world->joints.graph.lists.data;
    if (body_is_dynamic(world, bodies[0]) && body_is_dynamic(world, bodies[1]) &&
        !(joints[bodies[0]].count && joints[bodies[1]].count))
        expect_squeeze(world, pair);
}
