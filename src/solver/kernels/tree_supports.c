// Supports: the contacts of a tree's bodies with the ground, solved with the tree when iteration would not
// do.
//
// A contact's own pass sees only the body that it touches. If that is a light foot under a stiff, heavy
// figure, the tree then takes back nearly all that the contact did. Warm starting makes a spring of the two,
// on which the figure would sink in and bounce. So where a sweep leaves a contact far from its law, the next
// takes in its normal rows. A row with the law u + bias + R L = 0, the impulse L and the speed u at the
// pass's start adds
//
//     J^T J / R    to the body's inertia, and    -J^T (u + bias + R L) / R    to its bias.
//
// The contact keeps the impulse that results, for its friction and its warm start. Few bodies need this in
// any one pass, so the code is scalar.
#include "solver/kernels/contact_batch.h"
#include "solver/kernels/tree_batch.h"

#include <string.h>

// In m/s: how far a contact must miss its law to be taken in. A limp tree takes back less of what it does.
#define STIFF_SUPPORT_SPEED 0.25F
#define LIMP_SUPPORT_SPEED 0.5F

#define SUPPORT_TOLERANCE 0.01F  // m/s by which an inactive row of one that has been must, to be activated
#define SUPPORT_COMPLIANCE 1e-4F // of a rigid row, as a fraction of its K

// The greatest R L, in m/s. A soft contact is as stiff as its own body is heavy, so a light foot would sink
// in until extra sub-steps came to its aid. This holds it at about a centimetre.
#define MAX_SUPPORT_GIVE 0.12F

// The greatest K L, in m/s, that a contact keeps. One that the joints press into the ground with no end would
// otherwise build up an impulse that rounding, or the loss of a joint, turns into any speed.
#define MAX_KEPT_SPEED 500.0F

// A stiff figure of height H topples if its feet, of half length a, sink by more than a^2 / H under it. So
// each of its bodies may sink by only this fraction of its reach, or by this many metres.
#define STIFF_SINKING 0.01F
#define MIN_SINKING 2e-4F

// One normal row of a contact, for the tree's body alone.
typedef struct support_row {
    float along[DOFS]; // J
    float offset;      // bias + R L, and the ground's part of u
    float mass;        // 1 / R
    float impulse;     // L
    float most_kept;   // see MAX_KEPT_SPEED
    bool is_overloaded;
} support_row_t;

// A contact, in its own batch and among the supports.
typedef struct support {
    const support_link_t *link;
    support_record_t *record;
    contact_batch_t *batch;
    int lane, points;
    uint32_t ground_slot;
    float most_give; // see MAX_SUPPORT_GIVE
} support_t;

#define FOR_EACH_SUPPORT(index, nodes, lane)                                                                 \
    for (uint32_t index = (nodes)->links[lane].support; (index) != NO_SUPPORT;                               \
         (index) = (nodes)->view->support_links[index].next)

static float dot_of_parts(const float *a, const float *b) {
    float sum = 0;
    for (int i = 0; i < DOFS; ++i)
        sum += a[i] * b[i];
    return sum;
}

static support_t support_at(const nodes_t *nodes, int lane, uint32_t index) {
    const group_view_t *view = nodes->view;
    const support_link_t *link = &view->support_links[index];
    const plan_run_t *run = &view->runs[link->run];
    const float stiff_give = view->step.contact.bias_rate *
                             max_float(STIFF_SINKING * read_float(&nodes->batch->reach, lane), MIN_SINKING);
    return (support_t){link,
                       &view->support_records[index],
                       batch_memory(view, run, link->place / LANES, contact_batch_size((int)run->kind)),
                       (int)(link->place % LANES),
                       (int)run->kind,
                       view->entries[run->first_entry + link->place].slot[!link->side],
                       nodes->run->stiff >> lane & 1U ? min_float(stiff_give, MAX_SUPPORT_GIVE)
                                                      : MAX_SUPPORT_GIVE};
}

static void read_along(const support_t *support, int point, uint32_t side, float *along) {
    const angular_jacobian_t *jacobian = &support->batch->points[point].jacobian;
    read_floats(&support->batch->frame.normal, DIM, support->lane, along);
    read_floats(side ? &jacobian->b : &jacobian->a, ANGULAR_DIM, support->lane, along + DIM);
    for (int i = 0; i < DOFS && !side; ++i)
        along[i] = -along[i];
}

// The laws are those of solve_normal_rows and relax_bias.
static support_row_t find_support_row(const group_view_t *view, const support_t *support, int point,
                                      bool is_frozen, bool relaxes) {
    const step_settings_t *step = &view->step;
    const point_row_t *own = &support->batch->points[point];
    const float separation = read_float(&own->separation, support->lane);
    const float coupling = read_float(&own->coupling, support->lane);
    support_row_t row = {.impulse = read_float(&own->impulse, support->lane)};
    const bool is_soft = !relaxes && separation <= 0;
    const float give = step->contact.compliance * coupling * row.impulse;
    row.is_overloaded = is_soft && give > support->most_give;
    const float compliance = is_soft && !row.is_overloaded ? step->contact.compliance * coupling : 0;
    row.offset = is_soft ? max_float(separation * step->contact.bias_rate, -step->push_out_speed) +
                               min_float(give, support->most_give)
                         : max_float(separation, 0) * step->inverse_h;
    if (relaxes && separation > ARRIVAL_GAP && row.impulse <= 0) row.offset = 100 * ED_MAX_SPEED;
    if (is_frozen) row.offset = 0;
    row.mass = coupling > 0 ? 1 / (compliance + SUPPORT_COMPLIANCE * coupling) : 0;
    row.most_kept = coupling > 0 ? MAX_KEPT_SPEED / coupling : 0;
    if (support->ground_slot != STILL_SLOT) {
        float velocity[DOFS];
        memcpy(velocity, &view->velocities[support->ground_slot], sizeof velocity);
        read_along(support, point, !support->link->side, row.along);
        row.offset += dot_of_parts(row.along, velocity);
    }
    read_along(support, point, support->link->side, row.along);
    return row;
}

// Returns how far a row is above its law at a velocity, while its impulse is unchanged.
static float excess_of_row(const support_row_t *row, const float *velocity) {
    return dot_of_parts(row->along, velocity) + row->offset;
}

// ---- Reviewing a sweep

static bool misses_a_law(const nodes_t *nodes, int lane, const float *velocity, bool relaxes) {
    const float most = nodes->run->stiff >> lane & 1U ? STIFF_SUPPORT_SPEED : LIMP_SUPPORT_SPEED;
    FOR_EACH_SUPPORT(index, nodes, lane) {
        const support_t support = support_at(nodes, lane, index);
        for (int k = 0; k < support.points; ++k) {
            const support_row_t row =
                find_support_row(nodes->view, &support, k, nodes->batch->frozen >> lane & 1U, relaxes);
            const float excess = excess_of_row(&row, velocity);
            if (row.is_overloaded) return true;
            if (row.mass > 0 && (row.impulse > 0 ? fabsf(excess) : -excess) > most) return true;
        }
    }
    return false;
}

// An inactive row gives up its impulse.
static void add_to_supports(support_record_t *sum, const support_row_t *row, bool is_active,
                            const float *start) {
    const float impulse = is_active ? -row->mass * excess_of_row(row, start) : -row->impulse;
    for (int i = 0; i < DOFS; ++i) {
        sum->bias[i] += row->along[i] * impulse;
        for (int j = 0; j <= i && is_active; ++j)
            sum->inertia[triangle_at(i, j)] += row->mass * row->along[i] * row->along[j];
    }
}

typedef struct support_review {
    float start[DOFS], end[DOFS]; // the body's velocity before the pass, and after the sweep
    bool relaxes, freezes, is_first;
} support_review_t;

static bool should_be_active(const support_row_t *row, bool was_active, const support_review_t *review) {
    const float excess = excess_of_row(row, review->end);
    if (review->freezes) return was_active;
    if (review->is_first) return row->impulse > 0 || excess < 0;
    if (was_active) return row->mass * excess <= row->impulse;
    return excess < -SUPPORT_TOLERANCE;
}

// Chooses the active rows of one body's supports, and sums them in its first one's record. Returns whether
// any has changed.
static bool choose_support_rows(const nodes_t *nodes, int lane, const support_review_t *review) {
    support_record_t *sum = &nodes->view->support_records[nodes->links[lane].support];
    bool has_changed = review->is_first;
    memset(sum, 0, offsetof(support_record_t, is_active));
    FOR_EACH_SUPPORT(index, nodes, lane) {
        const support_t support = support_at(nodes, lane, index);
        for (int k = 0; k < support.points; ++k) {
            const support_row_t row =
                find_support_row(nodes->view, &support, k, review->freezes, review->relaxes);
            const bool was_active = !review->is_first && support.record->is_active[k];
            const bool is_active = support.record->is_active[k] = should_be_active(&row, was_active, review);
            has_changed |= is_active != was_active;
            add_to_supports(sum, &row, is_active, review->start);
        }
    }
    return has_changed;
}

// Returns the lanes in which the sweep has changed the speed of some point of the body by enough to matter.
static uint32_t lanes_moved(const node_batch_t *batch, uint32_t stiff) {
    const lane_t size_sq = lane_add_product(wvec_dot(batch->change.linear, batch->change.linear),
                                            lane_mul(batch->reach, batch->reach),
                                            wangular_dot(batch->change.angular, batch->change.angular));
    return mask_bits(lane_less(lane_splat(LIMP_SUPPORT_SPEED * LIMP_SUPPORT_SPEED), size_sq)) |
           (mask_bits(lane_less(lane_splat(STIFF_SUPPORT_SPEED * STIFF_SUPPORT_SPEED), size_sq)) & stiff);
}

uint32_t supports_review(const nodes_t *nodes, bool relaxes) {
    node_batch_t *batch = nodes->batch;
    uint32_t changes = 0;
    const wtwist_t end = wtwist_add(batch->velocity, batch->change);
    for (uint32_t bits = nodes->run->supported & (batch->supported | lanes_moved(batch, nodes->run->stiff) |
                                                  (relaxes ? 0 : nodes->run->stiff));
         bits; bits &= bits - 1) {
        const int lane = (int)lowest_bit(bits);
        support_review_t review = {.relaxes = relaxes, .is_first = !(batch->supported >> lane & 1U)};
        read_floats(&end, DOFS, lane, review.end);
        if (review.is_first && !misses_a_law(nodes, lane, review.end, relaxes)) continue;
        read_floats(&batch->velocity, DOFS, lane, review.start);
        batch->supported |= 1U << lane;
        changes |= (uint32_t)choose_support_rows(nodes, lane, &review) << lane;
    }
    return changes;
}

void supports_freeze(const nodes_t *nodes, uint32_t lanes, bool relaxes) {
    for (uint32_t bits = lanes & nodes->batch->supported; bits; bits &= bits - 1) {
        support_review_t review = {.relaxes = relaxes, .freezes = true};
        read_floats(&nodes->batch->velocity, DOFS, (int)lowest_bit(bits), review.start);
        choose_support_rows(nodes, (int)lowest_bit(bits), &review);
    }
}

// ---- Finishing a pass

// Gives a contact's point the change in its impulse. The velocity from that is then the contact's doing, and
// not the tree's.
static void hand_to_contact(const nodes_t *nodes, int lane, const support_t *support, int point, float change,
                            bool relaxes) {
    point_row_t *own = &support->batch->points[point];
    const uint32_t side = support->link->side;
    const contact_frame_t *frame = &support->batch->frame;
    const wtwist_t response = {wvec_mul(side ? frame->masses.b : frame->masses.a, frame->normal),
                               side ? own->jacobian.response_b : own->jacobian.response_a};
    float parts[DOFS];
    read_floats(&response, DOFS, support->lane, parts);
    add_floats(&nodes->batch->applied, DOFS, lane, parts, side ? -change : change);
    add_floats(&own->impulse, 1, support->lane, &change, 1);
    if (relaxes) add_floats(&support->batch->step_impulse, 1, support->lane, &change, 1);
}

void supports_finish(const nodes_t *nodes, bool relaxes) {
    const wtwist_t end = wtwist_add(nodes->batch->velocity, nodes->batch->change);
    for (uint32_t bits = nodes->batch->supported; bits; bits &= bits - 1) {
        const int lane = (int)lowest_bit(bits);
        float velocity[DOFS];
        read_floats(&end, DOFS, lane, velocity);
        FOR_EACH_SUPPORT(index, nodes, lane) {
            const support_t support = support_at(nodes, lane, index);
            for (int k = 0; k < support.points; ++k) {
                const support_row_t row =
                    find_support_row(nodes->view, &support, k, nodes->batch->frozen >> lane & 1U, relaxes);
                const float change =
                    support.record->is_active[k] ? -row.mass * excess_of_row(&row, velocity) : -row.impulse;
                hand_to_contact(nodes, lane, &support, k,
                                clamp_float(change, -row.impulse, row.most_kept - row.impulse), relaxes);
            }
        }
    }
}
