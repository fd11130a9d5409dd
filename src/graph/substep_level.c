// Estimates how far each island would deflect, from its bodies' stresses, and chooses its sub-step level.
#include "graph/substep_level.h"

#include "math/scalar.h"

#include <string.h>

// In s^2: how far contacts and joints deflect, at the usual sub-step, for each m/s^2 of stress.
#define CONTACT_DEFLECTION 3.4e-5F
#define JOINT_DEFLECTION 5.5e-5F

// A body may deflect by this fraction of its size, within these bounds in metres.
#define DEFLECTION_FRACTION 0.01F
#define MIN_DEFLECTION 5e-5F
#define MAX_DEFLECTION 0.008F

// The greatest stresses, in multiples of the body's weight, that plain Gauss-Seidel holds. The second is for
// a body with several loads.
#define MAX_RATIO 12.0F
#define MAX_SHARED_RATIO 4.0F

// Above CROWD_SIZE bodies, each may deflect more in proportion to their number, since a pile hides errors
// that a stack shows. Above PILE_SIZE, the allowance grows as the cube of the number.
#define CROWD_SIZE 32.0F
#define PILE_SIZE 128.0F

#define MAX_IMPACT_ACCELERATION                                                                              \
    300.0F // m/s^2, at which one body of an island is likely to be stopped by another

// Budgets for an island's factor times its number of bodies. Any island may have MIN_ALLOWED_FACTOR.
enum { BUDGET = 2048, DAMPING_BUDGET = 320, MIN_ALLOWED_FACTOR = 4, MAX_PLAIN_FACTOR = 32 };

enum { MAX_HEAP_SIZE = 5 }; // more trees than this in an island are allowed no more

typedef struct assessor {
    substep_levels_t *substep_levels;
    const islands_t *islands;
    const joint_trees_t *trees;
    const workload_t *work;
} assessor_t;

void substep_levels_register(substep_levels_t *substep_levels, registry_t *scratch) {
    REGISTER(scratch, substep_levels->stats);
}

static void count_trees(const assessor_t *assessor) {
    const joint_trees_t *trees = assessor->trees;
    for (uint32_t i = 0; i < trees->roots.count; ++i)
        ++assessor->substep_levels->stats
              .data[island_at(assessor->islands, trees->nodes.data[trees->roots.data[i]].awake)]
              .tree_count;
    for (uint32_t i = 0; i < trees->looped.count; ++i)
        assessor->substep_levels->stats.data[island_at(assessor->islands, trees->looped.data[i])].has_loops =
            true;
}

// ---- Measured stresses

// A stored stress outlasts its cause, so it is capped at what the rest of the island is heavy enough to cause
// again.
static float likely_stress(const island_stats_t *stats, const mass_and_size_t *body, float gravity) {
    return min_float(body->stress.value,
                     gravity + MAX_IMPACT_ACCELERATION * (stats->mass - body->mass) / body->mass);
}

// Returns how many times the usual a tree's bodies may deflect among so many trees. A heap of ragdolls hides
// a limb that is squashed.
static float heap_allowance(uint32_t tree_count) {
    const float count = (float)min_u32(tree_count, MAX_HEAP_SIZE);
    return count * count * max_float(count - 1, 1);
}

// A body that closes a loop measures only that joint's half of its stress.
static void assess_body(island_stats_t *stats, const mass_and_size_t *body, uint32_t jointing,
                        float gravity) {
    const body_stress_t *stored = &body->stress;
    stats->motion_factor = max_float(stats->motion_factor, stored->motion_factor);
    if (stored->value == 0) return;
    const float stress = jointing == JOINTS_NONE      ? likely_stress(stats, body, gravity)
                         : jointing_is_tree(jointing) ? stored->value / stats->heap_allowance
                                                      : stored->value;
    const float force = body->mass * stress;
    const bool is_shared = stored->loads >= LOADS_SEVERAL;
    if (is_shared && stress > MAX_SHARED_RATIO * gravity) {
        stats->has_hub |= stored->loads == LOADS_MANY;
        stats->shared_force = max_float(stats->shared_force, force);
    }
    if (jointing != JOINTS_NONE) {
        const float deflection = jointing_is_tree(jointing)
                                     ? CONTACT_DEFLECTION
                                     : JOINT_DEFLECTION * (stats->has_loops ? 2.0F : 1.0F);
        stats->jointed_need =
            max_float(stats->jointed_need, deflection * stress / (2 * DEFLECTION_FRACTION * body->length));
        return;
    }
    const float compliance = CONTACT_DEFLECTION / clamp_float(DEFLECTION_FRACTION * body->thickness,
                                                              MIN_DEFLECTION, MAX_DEFLECTION);
    stats->max_ratio =
        max_float(stats->max_ratio, stress / (gravity * (is_shared ? MAX_SHARED_RATIO : MAX_RATIO)));
    stats->max_compliance = max_float(stats->max_compliance, compliance / body->mass);
    stats->max_force = max_float(stats->max_force, force);
    stats->max_need = max_float(stats->max_need, compliance * stress);
    stats->weighted_need += force * compliance * stress;
}

// Returns the need of an island's loose bodies. By virtual work, the island's centre of mass sinks by
// sum(force * deflection) / weight, which adds up bodies in series but not those side by side. A tall stack
// may sink more than a low one, though, so the need is the geometric mean of that figure and the worst
// body's.
static float loose_need(const island_stats_t *stats, float gravity) {
    if (stats->max_force == 0) return 0;
    const float whole = stats->weighted_need / max_float(stats->max_force, stats->mass * gravity);
    return sqrtf(stats->max_need) * sqrtf(max_float(whole, stats->max_need / 4));
}

// ---- Choosing the level

static float factor_sq(uint32_t substep_level) {
    return (float)(substep_factor(substep_level) * substep_factor(substep_level));
}

// Returns the lowest plain level whose squared factor is at least `need`, or else the highest whose factor is
// allowed.
static uint32_t level_for(float need, uint32_t max_factor) {
    uint32_t substep_level = 0;
    while (factor_sq(substep_level) < need && substep_level + 1 < FACTOR_COUNT &&
           substep_factor(substep_level + 1) <= max_factor)
        ++substep_level;
    return substep_level;
}

// Returns the level with the most damping that leaves a symmetric island stiff enough for its weight. In an
// impact damping matters more than stiffness, since without it the load is thrown back.
static uint32_t damped_level(const island_stats_t *stats, uint32_t plain, float need, uint32_t body_count,
                             float gravity) {
    const float resting_need = min_float(need, stats->max_compliance * stats->mass * gravity);
    for (uint32_t mode = MODE_COUNT - 1; mode > 1; --mode) {
        const uint32_t damping_factor = substep_damping_factor(mode * FACTOR_COUNT);
        const uint32_t substep_level = level_for(factor_sq(plain) * (float)(damping_factor * damping_factor),
                                                 DAMPING_BUDGET / body_count);
        const float stiffness = factor_sq(substep_level) / (float)(damping_factor * damping_factor);
        if (stiffness >= max_float(resting_need, 1)) return mode * FACTOR_COUNT + substep_level;
    }
    return FACTOR_COUNT + plain;
}

// Chooses an island's level. An island is solved symmetrically if it has a high mass ratio, a hub (a body
// with very many loads) or a deck (a body with several loads that bears half of the island's weight).
static uint32_t choose_level(const island_stats_t *stats, uint32_t body_count, float gravity) {
    const float crowd = max_float((float)body_count / CROWD_SIZE, 1);
    const float heap = stats->has_hub ? 1 : max_float((float)body_count / PILE_SIZE, 1);
    const float measured = max_float(max_float(loose_need(stats, gravity), stats->jointed_need),
                                     stats->motion_factor * stats->motion_factor);
    const float need = measured / (crowd * heap * heap);
    const bool has_deck = stats->shared_force > heap * stats->mass * gravity / 2;
    const bool is_symmetric = stats->max_ratio > crowd * crowd || stats->has_hub || has_deck;
    const uint32_t affordable = BUDGET / (is_symmetric ? 2 * body_count : body_count);
    const uint32_t plain =
        level_for(need, min_u32(max_u32(affordable, MIN_ALLOWED_FACTOR), MAX_PLAIN_FACTOR));
    if (!is_symmetric) return plain;
    const uint32_t damped =
        stats->max_ratio > 2 * crowd ? damped_level(stats, plain, need, body_count, gravity) : 0;
    return damped && substep_factor(damped) >= substep_factor(plain) ? damped : FACTOR_COUNT + plain;
}

// Neighbouring bodies are mostly of one island, so these two keep its sums in registers.
static void sum_masses(const assessor_t *assessor) {
    const workload_t *work = assessor->work;
    const uint32_t *island_of = assessor->islands->of_body.data;
    const uint32_t *end = work->assessed + work->assessed_count;
    for (const uint32_t *body = work->assessed; body < end;) {
        const uint32_t island = island_of[*body];
        float mass = assessor->substep_levels->stats.data[island].mass;
        for (; body < end && island_of[*body] == island; ++body)
            mass += work->masses_and_sizes[*body].mass;
        assessor->substep_levels->stats.data[island].mass = mass;
    }
}

static void assess_bodies(const assessor_t *assessor) {
    const workload_t *work = assessor->work;
    const uint32_t *island_of = assessor->islands->of_body.data;
    const uint32_t *end = work->assessed + work->assessed_count;
    for (const uint32_t *body = work->assessed; body < end;) {
        const uint32_t island = island_of[*body];
        island_stats_t stats = assessor->substep_levels->stats.data[island];
        stats.heap_allowance = heap_allowance(stats.tree_count);
        for (; body < end && island_of[*body] == island; ++body)
            assess_body(&stats, &work->masses_and_sizes[*body], jointing_of(assessor->trees, *body),
                        work->gravity);
        assessor->substep_levels->stats.data[island] = stats;
    }
}

static bool assess_islands(heap_t *heap, const assessor_t *assessor) {
    const workload_t *work = assessor->work;
    substep_levels_t *substep_levels = assessor->substep_levels;
    if (!RENEW(heap, substep_levels->stats, work->awake_count)) return false;
    memset(substep_levels->stats.data, 0, assessor->islands->list.count * sizeof(island_stats_t));
    count_trees(assessor);
    sum_masses(assessor);
    assess_bodies(assessor);
    return true;
}

bool substep_levels_find(heap_t *heap, substep_levels_t *substep_levels, islands_t *islands,
                         const joint_trees_t *trees, const workload_t *work) {
    substep_levels->has_changed = false;
    if (!islands->list.count) return true;
    if (work->assessed_count && !assess_islands(heap, &(assessor_t){substep_levels, islands, trees, work}))
        return false;
    for (uint32_t i = 0; i < islands->list.count; ++i) {
        island_t *island = &islands->list.data[i];
        const uint32_t substep_level =
            work->assessed_count && island->constraint_count && substep_levels->stats.data[i].mass > 0
                ? choose_level(&substep_levels->stats.data[i], island->body_count, work->gravity) +
                      LOOPED_LEVELS * substep_levels->stats.data[i].has_loops
                : 0;
        ASSERT(substep_level < SUBSTEP_LEVEL_COUNT);
        substep_levels->has_changed |= substep_level != island->substep_level;
        island->substep_level = substep_level;
    }
    return true;
}
