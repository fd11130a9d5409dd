#include "graph/effort.h"

#include "base/sort.h"
#include "math/scalar.h"

#include <float.h>
#include <string.h>

#define LEAST_RATIO 12.0F   // the usual sub-steps hold any smaller ratio of masses
#define MOST_LOAD 3.0F      // heavy bodies may be piled up, so M is up to this many times one's mass
#define MOST_IN_SERIES 6.0F // a stack gives by the sum of its bodies' gives, but a pile does not
#define MOST_LAYERS 10.0F   // of like bodies, as far as a pile's need goes

// The factor's square, in metres: for each M / (m s), and for each layer of like bodies over their length.
// The first two leave a give of 1% to 2% under the Earth's gravity.
#define LOOSE_NEED 0.038F
#define JOINTED_NEED 0.055F
#define SMALL_NEED 0.017F

#define MOST_LIMB_NEED 3.9F        // a factor of 2
#define LEAST_CUSHIONED_NEED 0.25F // a load that needs no stiffer contacts may still bounce on them
#define CUSHION_SLACK 1.5F         // a cushion is worth this much more give

// What an island may spend, as its factor times its bodies, though any may have the least factor.
enum { BUDGET = 2048, CUSHION_BUDGET = 256, LEAST_ALLOWED_FACTOR = 4 };

// A crowd does not pay for a few grains in it: for each so many bodies beyond this size, its lightest loose
// one is overlooked.
enum { CROWD_SIZE = 200, BODIES_PER_OVERLOOKED = 8 };

typedef struct assessor {
    efforts_t *efforts;
    const islands_t *islands;
    const workload_t *work;
} assessor_t;

void efforts_register(efforts_t *efforts, registry_t *scratch) {
    REGISTER(scratch, efforts->surveys);
    REGISTER(scratch, efforts->clusters);
    REGISTER(scratch, efforts->touches);
    REGISTER(scratch, efforts->by_mass);
    REGISTER(scratch, efforts->spare_keys);
}

static void demand_for_load(const assessor_t *assessor, uint32_t body, float load, const frailty_t *frailty) {
    island_survey_t *survey = &assessor->efforts->surveys.data[island_at(assessor->islands, body)];
    const float loose = min_float(frailty->loose_sum, MOST_IN_SERIES * frailty->loose);
    survey->need = max_float(survey->need, JOINTED_NEED * load * frailty->jointed);
    survey->cushioned_need = max_float(survey->cushioned_need, LOOSE_NEED * load * loose);
}

// ---- Whole islands

static bool is_uneven(const island_survey_t *survey) {
    return survey->most_mass >= LEAST_RATIO * survey->least_mass;
}

// Notes what islands of small bodies need, and returns whether any island's masses are uneven.
static bool survey_islands(const assessor_t *assessor) {
    const islands_t *islands = assessor->islands;
    island_survey_t *surveys = assessor->efforts->surveys.data;
    for (uint32_t i = 0; i < islands->list.count; ++i)
        surveys[i] = (island_survey_t){.least_mass = FLT_MAX};
    for (uint32_t i = 0; i < assessor->work->awake_count; ++i) {
        if (islands->of_body.data[i] == NO_INDEX) continue;
        island_survey_t *survey = &surveys[islands->of_body.data[i]];
        const heft_t *heft = &assessor->work->hefts[i];
        survey->least_mass = min_float(survey->least_mass, heft->mass);
        survey->most_mass = max_float(survey->most_mass, heft->mass);
        survey->total_mass += heft->mass;
        survey->smallness += 1 / heft->length;
    }
    bool any_uneven = false;
    for (uint32_t i = 0; i < islands->list.count; ++i) {
        const island_t *island = &islands->list.data[i];
        if (island->body_count == 1) continue;
        const float count = (float)island->body_count;
        surveys[i].need = SMALL_NEED * min_float(count, MOST_LAYERS) * surveys[i].smallness / count;
        surveys[i].overlooked_count =
            (max_u32(island->body_count, CROWD_SIZE) - CROWD_SIZE) / BODIES_PER_OVERLOOKED;
        any_uneven |= is_uneven(&surveys[i]);
    }
    return any_uneven;
}

// ---- Clusters

static void part_clusters(const assessor_t *assessor) {
    const workload_t *work = assessor->work;
    cluster_t *clusters = assessor->efforts->clusters.data;
    for (uint32_t i = 0; i < work->awake_count; ++i)
        clusters[i] = (cluster_t){
            .parent = i, .first_touch = NO_INDEX, .mass = work->hefts[i].mass, .frailty.least_mass = FLT_MAX};
    for (uint32_t i = work->first_joint; i < work->constraint_count; ++i) {
        for (int side = 0; side < 2; ++side) {
            const uint32_t body = work->constraints[i].awake[side];
            if (body != NO_INDEX) ++clusters[body].joint_count;
        }
    }
}

static uint32_t find_cluster(cluster_t *clusters, uint32_t body) {
    while (clusters[body].parent != body) {
        clusters[body].parent = clusters[clusters[body].parent].parent;
        body = clusters[body].parent;
    }
    return body;
}

static frailty_t frailty_of(const assessor_t *assessor, uint32_t body) {
    const heft_t *heft = &assessor->work->hefts[body];
    if (assessor->efforts->clusters.data[body].joint_count)
        return (frailty_t){heft->mass, 1 / (heft->mass * heft->length), 0, 0};
    const float frailty = 1 / (heft->mass * heft->thickness);
    return (frailty_t){heft->mass, 0, frailty, frailty};
}

static void add_frailty(frailty_t *sum, frailty_t part) {
    *sum = (frailty_t){min_float(sum->least_mass, part.least_mass), max_float(sum->jointed, part.jointed),
                       max_float(sum->loose, part.loose), sum->loose_sum + part.loose_sum};
}

// ---- Strands: bodies jointed in a row, with no branch. Any link may have to bear all the rest.

static bool is_in_strand(const assessor_t *assessor, uint32_t body) {
    return island_at(assessor->islands, body) != NO_INDEX &&
           assessor->efforts->clusters.data[body].joint_count <= 2;
}

static void weigh_strands(const assessor_t *assessor) {
    const workload_t *work = assessor->work;
    cluster_t *clusters = assessor->efforts->clusters.data;
    part_clusters(assessor);
    for (uint32_t i = work->first_joint; i < work->constraint_count; ++i) {
        const uint32_t *ends = work->constraints[i].awake;
        if (!is_in_strand(assessor, ends[0]) || !is_in_strand(assessor, ends[1])) continue;
        const uint32_t root = find_cluster(clusters, ends[0]);
        cluster_t *other = &clusters[find_cluster(clusters, ends[1])];
        if (other == &clusters[root]) continue;
        other->parent = root;
        clusters[root].mass += other->mass;
    }
    for (uint32_t i = 0; i < work->awake_count; ++i) {
        if (clusters[i].joint_count != 2 || !is_in_strand(assessor, i)) continue;
        const float load = clusters[find_cluster(clusters, i)].mass;
        const frailty_t frailty = frailty_of(assessor, i);
        demand_for_load(assessor, i, load, &frailty);
    }
}

// ---- Pinches
//
// Light bodies can be loaded by a heavy one only if they also lead to something else that is as heavy, or
// immovable: a pebble on a boulder bears nothing. So bodies are taken from the lightest up, and each swallows
// the lighter clusters that it is linked to. One that still has outer links then is pinched.

static bool is_in_uneven_island(const assessor_t *assessor, uint32_t island) {
    return island != NO_INDEX && is_uneven(&assessor->efforts->surveys.data[island]);
}

// Positive floats are in the order of their bits.
static uint64_t mass_key(const workload_t *work, uint32_t body) {
    uint32_t bits = 0;
    memcpy(&bits, &work->hefts[body].mass, sizeof bits);
    return make_key(bits, body);
}

static void list_touches(const assessor_t *assessor) {
    const workload_t *work = assessor->work;
    efforts_t *efforts = assessor->efforts;
    for (uint32_t i = 0; i < work->constraint_count; ++i) {
        if (!is_in_uneven_island(assessor, island_of_constraint(assessor->islands, &work->constraints[i])))
            continue;
        uint64_t keys[2];
        for (int side = 0; side < 2; ++side) {
            const uint32_t body = work->constraints[i].awake[side];
            keys[side] = island_at(assessor->islands, body) == NO_INDEX ? UINT64_MAX : mass_key(work, body);
        }
        const uint32_t lighter = key_low(keys[keys[1] < keys[0]]);
        const uint32_t heavier = key_low(keys[keys[1] >= keys[0]]);
        const bool is_joint = i >= work->first_joint;
        ++efforts->clusters.data[lighter].outer_count;
        efforts->clusters.data[lighter].outer_joint_count += is_joint;
        if (heavier == NO_INDEX) continue;
        PUSH(efforts->touches) = (touch_t){lighter, efforts->clusters.data[heavier].first_touch, is_joint};
        efforts->clusters.data[heavier].first_touch = efforts->touches.count - 1;
    }
}

// A limb or a wheel, which is jointed to its load and only leans on anything else, folds or shares that load.
static void demand_for_pinch(const assessor_t *assessor, uint32_t body, float load,
                             const cluster_t *pinched) {
    frailty_t frailty = pinched->frailty;
    if (!pinched->is_pressed && !pinched->outer_joint_count)
        frailty.jointed = min_float(frailty.jointed, MOST_LIMB_NEED / (JOINTED_NEED * load));
    demand_for_load(assessor, body, load, &frailty);
}

static void swallow_lighter(const assessor_t *assessor, uint32_t body, float load) {
    cluster_t *clusters = assessor->efforts->clusters.data;
    const touch_t *touches = assessor->efforts->touches.data;
    cluster_t *own = &clusters[body];
    for (uint32_t i = own->first_touch; i != NO_INDEX; i = touches[i].next) {
        cluster_t *lighter = &clusters[find_cluster(clusters, touches[i].lighter)];
        --lighter->outer_count;
        lighter->outer_joint_count -= touches[i].is_joint;
        lighter->is_pressed |= !touches[i].is_joint;
    }
    for (uint32_t i = own->first_touch; i != NO_INDEX; i = touches[i].next) {
        cluster_t *lighter = &clusters[find_cluster(clusters, touches[i].lighter)];
        lighter->parent = body;
        if (lighter == own || !lighter->outer_count) continue;
        if (assessor->work->hefts[body].mass / LEAST_RATIO >= lighter->frailty.least_mass)
            demand_for_pinch(assessor, body, load, lighter);
        own->outer_count += lighter->outer_count;
        own->outer_joint_count += lighter->outer_joint_count;
        add_frailty(&own->frailty, lighter->frailty);
    }
}

static void weigh_pinches(const assessor_t *assessor) {
    efforts_t *efforts = assessor->efforts;
    part_clusters(assessor);
    list_touches(assessor);
    for (uint32_t i = 0; i < assessor->work->awake_count; ++i) {
        if (is_in_uneven_island(assessor, island_at(assessor->islands, i)))
            PUSH(efforts->by_mass) = mass_key(assessor->work, i);
    }
    sort_keys(efforts->by_mass.data, efforts->spare_keys.data, efforts->by_mass.count, 32);
    for (uint32_t i = 0; i < efforts->by_mass.count; ++i) {
        const uint32_t body = key_low(efforts->by_mass.data[i]);
        const float mass = assessor->work->hefts[body].mass;
        island_survey_t *survey = &efforts->surveys.data[island_at(assessor->islands, body)];
        swallow_lighter(assessor, body, clamp_float(survey->total_mass, mass, MOST_LOAD * mass));
        survey->total_mass -= mass;
        if (survey->overlooked_count && !efforts->clusters.data[body].joint_count) {
            --survey->overlooked_count;
        } else {
            add_frailty(&efforts->clusters.data[body].frailty, frailty_of(assessor, body));
        }
    }
}

// ---- The choice

static float factor_sq(uint32_t effort) {
    return (float)(effort_factor(effort) * effort_factor(effort));
}

// The least effort with no cushion whose factor's square is `need`, or else the greatest whose factor is
// allowed.
static uint32_t effort_for(float need, uint32_t most_factor) {
    uint32_t effort = 0;
    while (factor_sq(effort) < need && effort + 1 < FACTOR_COUNT && effort_factor(effort + 1) <= most_factor)
        ++effort;
    return effort;
}

// With the deepest cushion that the island can afford.
static uint32_t choose_effort(const island_survey_t *survey, uint32_t body_count) {
    const float need = max_float(survey->need, survey->cushioned_need);
    for (uint32_t depth = CUSHION_COUNT - 1; depth && survey->cushioned_need > LEAST_CUSHIONED_NEED;
         --depth) {
        const uint32_t cushion = effort_cushion(depth * FACTOR_COUNT);
        const float cushioned = need * (float)(cushion * cushion);
        const uint32_t effort = effort_for(cushioned, CUSHION_BUDGET / body_count);
        if (effort && cushioned <= CUSHION_SLACK * factor_sq(effort)) return depth * FACTOR_COUNT + effort;
    }
    return effort_for(need, max_u32(BUDGET / body_count, LEAST_ALLOWED_FACTOR));
}

static bool reserve_for_pinches(heap_t *heap, efforts_t *efforts, const workload_t *work) {
    return RENEW(heap, efforts->touches, work->constraint_count) &&
           RENEW(heap, efforts->by_mass, work->awake_count) &&
           RENEW(heap, efforts->spare_keys, work->awake_count);
}

// The length has room for the rounding of an island's sum.
bool efforts_may_arise(float least_mass, float most_mass, float least_length) {
    const island_survey_t all = {.least_mass = least_mass, .most_mass = most_mass};
    return is_uneven(&all) || least_length < 2 * SMALL_NEED * MOST_LAYERS;
}

bool efforts_find(heap_t *heap, efforts_t *efforts, islands_t *islands, const workload_t *work) {
    if (!work->hefts) return true;
    const assessor_t assessor = {efforts, islands, work};
    if (!RENEW(heap, efforts->surveys, work->awake_count)) return false;
    const bool any_uneven = survey_islands(&assessor);
    const bool any_joint = work->first_joint < work->constraint_count;
    if ((any_uneven || any_joint) && !RENEW(heap, efforts->clusters, work->awake_count)) return false;
    if (any_uneven && !reserve_for_pinches(heap, efforts, work)) return false;
    if (any_joint) weigh_strands(&assessor);
    if (any_uneven) weigh_pinches(&assessor);
    for (uint32_t i = 0; i < islands->list.count; ++i) {
        const island_survey_t *survey = &efforts->surveys.data[i];
        island_t *island = &islands->list.data[i];
        if (survey->need > 1 || survey->cushioned_need > LEAST_CUSHIONED_NEED)
            island->effort = choose_effort(survey, island->body_count);
    }
    return true;
}
