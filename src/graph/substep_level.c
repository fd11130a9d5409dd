#include "graph/substep_level.h"

#include "math/scalar.h"

#include <string.h>

// In s^2: how far the usual contacts and joints give for each m/s^2 of stress.
#define CONTACT_GIVE 3.4e-5F
#define JOINT_GIVE 5.5e-5F

// A body may give by this part of its size, within these bounds in metres.
#define GIVE_SHARE 0.01F
#define LEAST_GIVE 5e-5F
#define MOST_GIVE 0.008F

#define STRAND_GRAVITY 10.0F // m/s^2; any link may be jerked by the weight of all the rest

// In the body's own weights. One-way sweeps hold any less, and the second if the body has several loads.
#define MOST_RATIO 12.0F
#define MOST_SHARED_RATIO 4.0F

// In an island of more bodies, each may give more in proportion, since a heap hides what a stack shows.
// Past the second size, that goes as the cube.
#define CROWD_SIZE 32.0F
#define HEAP_SIZE 128.0F

#define HARDEST_BLOW 300.0F // m/s^2, at which one body of an island is likely to be stopped by another

// What an island may spend, as its factor times its bodies, though any may have the least factor.
enum { BUDGET = 2048, CUSHION_BUDGET = 320, LEAST_ALLOWED_FACTOR = 4, MOST_PLAIN_FACTOR = 32 };

#define FOR_EACH_ASSESSED(body, work)                                                                        \
    for (const uint32_t *(body) = (work)->assessed; (body) < (work)->assessed + (work)->assessed_count;      \
         ++(body))

typedef struct assessor {
    substep_levels_t *substep_levels;
    const islands_t *islands;
    const workload_t *work;
} assessor_t;

void substep_levels_register(substep_levels_t *substep_levels, registry_t *scratch) {
    REGISTER(scratch, substep_levels->surveys);
    REGISTER(scratch, substep_levels->strands);
}

// ---- Strands. A slack chain snaps taut within a step, so measuring its stress would come too late.

static uint32_t find_strand(strand_t *strands, uint32_t body) {
    while (strands[body].parent != body) {
        strands[body].parent = strands[strands[body].parent].parent;
        body = strands[body].parent;
    }
    return body;
}

static bool is_in_strand(const assessor_t *assessor, uint32_t body) {
    return island_at(assessor->islands, body) != NO_INDEX &&
           assessor->substep_levels->strands.data[body].joint_count <= 2;
}

static void count_joints(const assessor_t *assessor) {
    const workload_t *work = assessor->work;
    strand_t *strands = assessor->substep_levels->strands.data;
    memset(strands, 0, work->awake_count * sizeof *strands);
    FOR_EACH_ASSESSED(body, work)
    strands[*body] = (strand_t){.parent = *body, .mass = work->masses_and_sizes[*body].mass};
    for (uint32_t i = work->first_joint; i < work->constraint_count; ++i) {
        for (int side = 0; side < 2; ++side) {
            const uint32_t body = work->constraints[i].awake[side];
            if (body != NO_INDEX) ++strands[body].joint_count;
        }
    }
}

static void weigh_strands(const assessor_t *assessor) {
    const workload_t *work = assessor->work;
    strand_t *strands = assessor->substep_levels->strands.data;
    for (uint32_t i = work->first_joint; i < work->constraint_count; ++i) {
        const uint32_t *ends = work->constraints[i].awake;
        if (!is_in_strand(assessor, ends[0]) || !is_in_strand(assessor, ends[1])) continue;
        const uint32_t root = find_strand(strands, ends[0]);
        strand_t *other = &strands[find_strand(strands, ends[1])];
        if (other == &strands[root]) continue;
        other->parent = root;
        strands[root].mass += other->mass;
    }
    FOR_EACH_ASSESSED(body, work) {
        if (strands[*body].joint_count != 2) continue;
        const mass_and_size_t *mass_and_size = &work->masses_and_sizes[*body];
        const float stress = STRAND_GRAVITY * strands[find_strand(strands, *body)].mass / mass_and_size->mass;
        float *need =
            &assessor->substep_levels->surveys.data[island_at(assessor->islands, *body)].strand_need;
        *need = max_float(*need, JOINT_GIVE * stress / (GIVE_SHARE * mass_and_size->length));
    }
}

// ---- What has been measured

// A stress outlasts its cause, but the rest of the island has to be heavy enough to cause it again.
static float likely_stress(const island_survey_t *survey, const mass_and_size_t *mass_and_size,
                           float gravity) {
    return min_float(mass_and_size->strain.value,
                     gravity + HARDEST_BLOW * (survey->mass - mass_and_size->mass) / mass_and_size->mass);
}

static void survey_body(island_survey_t *survey, const mass_and_size_t *mass_and_size, bool is_jointed,
                        float gravity) {
    const body_stress_t *strain = &mass_and_size->strain;
    survey->haste = max_float(survey->haste, strain->haste);
    if (strain->value == 0) return;
    const float stress = is_jointed ? strain->value : likely_stress(survey, mass_and_size, gravity);
    const float force = mass_and_size->mass * stress;
    const bool is_shared = strain->loads >= LOADS_SEVERAL;
    if (is_shared && stress > MOST_SHARED_RATIO * gravity) {
        survey->has_hub |= strain->loads == LOADS_MANY;
        survey->shared_force = max_float(survey->shared_force, force);
    }
    if (is_jointed) {
        survey->jointed_need =
            max_float(survey->jointed_need, JOINT_GIVE * stress / (2 * GIVE_SHARE * mass_and_size->length));
        return;
    }
    const float compliance =
        CONTACT_GIVE / clamp_float(GIVE_SHARE * mass_and_size->thickness, LEAST_GIVE, MOST_GIVE);
    survey->most_ratio =
        max_float(survey->most_ratio, stress / (gravity * (is_shared ? MOST_SHARED_RATIO : MOST_RATIO)));
    survey->most_compliance = max_float(survey->most_compliance, compliance / mass_and_size->mass);
    survey->most_force = max_float(survey->most_force, force);
    survey->most_need = max_float(survey->most_need, compliance * stress);
    survey->weighted_need += force * compliance * stress;
}

// By virtual work, the island's centre of mass sinks by the sum of force times give over its weight. That
// counts bodies in series, and not those side by side. A tall stack may sink more than a low one, though, so
// the need is the geometric mean of that and the worst body's.
static float loose_need(const island_survey_t *survey, float gravity) {
    if (survey->most_force == 0) return 0;
    const float whole = survey->weighted_need / max_float(survey->most_force, survey->mass * gravity);
    return sqrtf(survey->most_need) * sqrtf(max_float(whole, survey->most_need / 4));
}

// ---- The choice

static float factor_sq(uint32_t substep_level) {
    return (float)(substep_factor(substep_level) * substep_factor(substep_level));
}

// The least plain effort whose factor's square is `need`, or else the greatest whose factor is allowed.
static uint32_t effort_for(float need, uint32_t most_factor) {
    uint32_t substep_level = 0;
    while (factor_sq(substep_level) < need && substep_level + 1 < FACTOR_COUNT &&
           substep_factor(substep_level + 1) <= most_factor)
        ++substep_level;
    return substep_level;
}

// A symmetric island gets the deepest cushion that leaves it stiff enough for its weight. In a blow the
// cushion matters more than stiffness does, since without it the load is thrown back.
static uint32_t cushioned_effort(const island_survey_t *survey, uint32_t plain, float need,
                                 uint32_t body_count, float gravity) {
    const float resting_need = min_float(need, survey->most_compliance * survey->mass * gravity);
    for (uint32_t mode = MODE_COUNT - 1; mode > 1; --mode) {
        const uint32_t damping_factor = substep_damping_factor(mode * FACTOR_COUNT);
        const uint32_t substep_level = effort_for(factor_sq(plain) * (float)(damping_factor * damping_factor),
                                                  CUSHION_BUDGET / body_count);
        const float stiffness = factor_sq(substep_level) / (float)(damping_factor * damping_factor);
        if (stiffness >= max_float(resting_need, 1)) return mode * FACTOR_COUNT + substep_level;
    }
    return FACTOR_COUNT + plain;
}

// A deck bears half of its island's weight, and a hub a great many loads.
static uint32_t choose_effort(const island_survey_t *survey, uint32_t body_count, float gravity) {
    const float crowd = max_float((float)body_count / CROWD_SIZE, 1);
    const float heap = survey->has_hub ? 1 : max_float((float)body_count / HEAP_SIZE, 1);
    const float measured = max_float(max_float(loose_need(survey, gravity), survey->jointed_need),
                                     survey->haste * survey->haste);
    const float need = max_float(measured / (crowd * heap * heap), survey->strand_need);
    const bool has_deck = survey->shared_force > heap * survey->mass * gravity / 2;
    const bool is_symmetric = survey->most_ratio > crowd * crowd || survey->has_hub || has_deck;
    const uint32_t affordable = BUDGET / (is_symmetric ? 2 * body_count : body_count);
    const uint32_t plain =
        effort_for(need, min_u32(max_u32(affordable, LEAST_ALLOWED_FACTOR), MOST_PLAIN_FACTOR));
    if (!is_symmetric) return plain;
    const uint32_t cushioned =
        survey->most_ratio > 2 * crowd ? cushioned_effort(survey, plain, need, body_count, gravity) : 0;
    return cushioned && substep_factor(cushioned) >= substep_factor(plain) ? cushioned : FACTOR_COUNT + plain;
}

static bool survey_islands(heap_t *heap, const assessor_t *assessor) {
    const workload_t *work = assessor->work;
    substep_levels_t *substep_levels = assessor->substep_levels;
    const bool has_joints = work->first_joint < work->constraint_count;
    if (!RENEW(heap, substep_levels->surveys, work->awake_count) ||
        (has_joints && !RENEW(heap, substep_levels->strands, work->awake_count)))
        return false;
    memset(substep_levels->surveys.data, 0, assessor->islands->list.count * sizeof(island_survey_t));
    if (has_joints) {
        count_joints(assessor);
        weigh_strands(assessor);
    }
    const uint32_t *island_of = assessor->islands->of_body.data;
    FOR_EACH_ASSESSED(body, work)
    substep_levels->surveys.data[island_of[*body]].mass += work->masses_and_sizes[*body].mass;
    FOR_EACH_ASSESSED(body, work) {
        survey_body(&substep_levels->surveys.data[island_of[*body]], &work->masses_and_sizes[*body],
                    has_joints && substep_levels->strands.data[*body].joint_count, work->gravity);
    }
    return true;
}

bool substep_levels_find(heap_t *heap, substep_levels_t *substep_levels, islands_t *islands,
                         const workload_t *work) {
    substep_levels->has_changed = false;
    if (!islands->list.count) return true;
    if (work->assessed_count && !survey_islands(heap, &(assessor_t){substep_levels, islands, work}))
        return false;
    for (uint32_t i = 0; i < islands->list.count; ++i) {
        island_t *island = &islands->list.data[i];
        const uint32_t substep_level =
            work->assessed_count && island->constraint_count && substep_levels->surveys.data[i].mass > 0
                ? choose_effort(&substep_levels->surveys.data[i], island->body_count, work->gravity)
                : 0;
        substep_levels->has_changed |= substep_level != island->substep_level;
        island->substep_level = substep_level;
    }
    return true;
}
