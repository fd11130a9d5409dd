// The working memory of mechanisms: their bodies, their parts, and the parts' rows.
#pragma once

#include "solver/mechanisms/mechanisms.h"

// A twist in doubles. The impulses on a light gear in a loaded train cancel to many digits.
typedef struct long_twist {
    double at[DOFS];
} long_twist_t;

static inline twist_t rounded_twist(const long_twist_t *twist) {
    float parts[DOFS];
    for (int i = 0; i < DOFS; ++i)
        parts[i] = (float)twist->at[i];
    return (twist_t){vec_load(parts), angular_load(parts + DIM)};
}

typedef struct mechanism_body {
    long_twist_t velocity; // as it will be once the joints have been solved too
    long_twist_t change;   // that the mechanism's own rows give it in this pass
    long_twist_t applied;  // that they have given it in this sub-step
    vec_t inverse_mass;
    inertia_t inverse_inertia;
    double mean_moment; // of inertia
    uint32_t body, slot;
    uint32_t first_term; // of its list of the parts that act on it
    uint32_t hub_term;   // in that list, the term of its own rows if it is a hub
    uint32_t part_count;
    uint32_t hub; // itself if it is a hub, or the hub that carries it, or NO_INDEX: see plan.c
} mechanism_body_t;

// A dynamic body of a part. A term's index is COUPLING_BODIES times its part's, plus its own in the part.
typedef struct part_term {
    uint32_t body; // among the mechanisms' bodies
    uint32_t next; // in that body's list
} part_term_t;

// A joint's position, which is followed from sub-step to sub-step.
typedef struct axis_track {
    twist_t along;      // the direction of its row, at b's anchor
    angular_t rotation; // b's rotation vector less a's, since the step began
    float position;     // an angle is from -pi to pi
} axis_track_t;

// Two points that a tension pulls together: a rope's anchor and its pulley, or a joint's two anchors.
typedef struct span {
    vec_t direction;      // from the first to the second
    vec_t arms[2];        // to each from its body's centre
    float inverse_length; // 0 if the points cannot swing about each other
    uint32_t ends[2];     // of the part
    uint32_t first_row;   // of its dampers, in the part
    double tension;       // the impulse that they were built for
} span_t;

// It has three dampers of DIM rows each: see dampers.c.
enum { SPAN_ROWS = 3 * DIM };

typedef struct joint_part {
    span_t span; // of a joint with no gear
    rot_t frame; // a's
    axis_track_t track;
    double position, last_position;  // now and a sub-step ago, with an angle's whole turns
    double inverse_mass;             // of all that the axis moves; set only for springs
    float drive_errors[2];           // now and a sub-step ago
    joint_drive_t *drive, *friction; // along the axis, or null
    joint_axis_t *record;            // of the axis, or null if it has no settings
    uint8_t axis;
    uint8_t sprung_row; // one that is a spring, or 0
    bool is_geared;     // the mechanism solves its axis
    bool is_exact;      // the tree solver will hold its locks
    bool closes_loop;   // through the ground
    bool is_released;   // it may break in this step, and so is left to the tree solver
} joint_part_t;

typedef struct gear_part {
    axis_track_t tracks[2];
    double error;
    double speed; // of its second joint
} gear_part_t;

typedef struct pulley_part {
    double length;
    double lengths[2]; // from each anchor to its pulley
    span_t spans[2];
} pulley_part_t;

typedef enum part_type { PART_JOINT, PART_GEAR, PART_PULLEY, PART_HUB, PART_TYPE_COUNT } part_type_t;

// A joint has a row for each lock that it may have, and then those of one axis. One with no gear is a span
// too.
enum { ROW_DRIVE = AXIS_ROWS, ROW_FRICTION, PART_AXIS_ROWS, JOINT_PART_ROWS = DOFS + PART_AXIS_ROWS };

// A pulley has its rope, a stop for each end, and two spans.
enum { ROPE_ROW, FIRST_STOP_ROW, FIRST_SPAN_ROW = 3, PULLEY_PART_ROWS = FIRST_SPAN_ROW + 2 * SPAN_ROWS };

typedef struct mechanism_part {
    union {
        joint_part_t joint;
        gear_part_t gear;
        pulley_part_t pulley;
    };
    twist_t reaction;     // its impulse on body b, summed over the sub-steps
    double given;         // the same along its own row
    double break_impulse; // the most that `given` may be
    coupling_t *coupling; // of a gear or a pulley; set for each step, since the array may move
    uint32_t coupling_index;
    uint32_t index; // of its joint in the world
    uint32_t bodies[COUPLING_BODIES];
    uint8_t term_of_end[COUPLING_BODIES]; // NO_TERM for a body that is not dynamic
    part_term_t terms[COUPLING_BODIES];
    uint32_t term_count;
    uint32_t first_row, first_jacobian;
    uint8_t type;
    bool is_broken;
    bool breaks_by_torque;
    bool is_winding; // its winch has changed the rope's length
} part_t;

enum { NO_TERM = COUPLING_BODIES };

// Where rows contradict each other and no bound settles it, the one whose role comes last here gives way.
typedef enum row_role { ROLE_HUB, ROLE_LOCK, ROLE_LIMIT, ROLE_GEAR, ROLE_ROPE, ROLE_DRIVE } row_role_t;

// A row is solved for J v + outside_speed + compliance L = target, with its impulse L within bounds.
typedef struct mechanism_row {
    double impulse, lower, upper;
    double target, compliance;
    double correction;    // the part of the target that removes position error
    double tree_impulse;  // the part of `impulse` that the tree solver applies
    double first_impulse; // as the pass began
    double outside_speed; // from kinematic bodies
    double inverse_mass;  // J M^-1 J^T
    double scale;         // what that would be if no two ends shared a body, to judge rounding by
    uint32_t part;
    uint8_t role;
    bool is_used;
    bool is_own;          // it is no row of the tree solver's
    bool is_left_to_tree; // its impulse is foreseen, but not applied
    bool is_settled;      // in this pass it is neither released, nor tested for a contradiction
} mechanism_row_t;

// A row's Jacobian for one term, and M^-1 times it.
typedef struct mechanism_jacobian {
    long_twist_t along, response;
} jacobian_t;

typedef struct mechanism {
    uint32_t first_body, body_count;
    uint32_t first_part, part_count;
    sparse_block_t rows;
    uint32_t next;       // in its group of islands
    double twice_energy; // as the last sub-step ended: see strain.c
    float ground_speed;  // of the fastest body that holds it and is not dynamic
    bool is_free;        // it has no such body
    bool began_strained;
    bool is_factored;
} mechanism_t;

static inline uint32_t part_row_count(const part_t *part) {
    static const uint8_t counts[PART_TYPE_COUNT] = {JOINT_PART_ROWS, 1, PULLEY_PART_ROWS, DOFS};
    if (part->type == PART_JOINT && !part->joint.is_geared) return JOINT_PART_ROWS + SPAN_ROWS;
    return counts[part->type];
}

// Returns whether a part meets only a hub's own rows at a body. Otherwise it meets every part there.
static inline bool meets_only_hub(const mechanisms_t *all, const part_t *part, uint32_t body) {
    return all->bodies.data[body].hub == body && part->type != PART_HUB;
}

static inline uint32_t first_term_met(const mechanisms_t *all, const part_t *part, uint32_t body) {
    const mechanism_body_t *record = &all->bodies.data[body];
    return meets_only_hub(all, part, body) ? record->hub_term : record->first_term;
}

static inline uint32_t next_term_met(const mechanisms_t *all, const part_t *part, uint32_t body,
                                     uint32_t term) {
    if (meets_only_hub(all, part, body)) return NO_INDEX;
    return all->parts.data[term / COUPLING_BODIES].terms[term % COUPLING_BODIES].next;
}

// Visits the terms through which a part's rows have entries at a body, by their indices, in rising order.
#define FOR_EACH_TERM_MET(term, mechanisms, part, body)                                                      \
    for (uint32_t term = first_term_met(mechanisms, part, body); (term) != NO_INDEX;                         \
         (term) = next_term_met(mechanisms, part, body, term))
