// A batch of the nodes of trees of joints, with one body and the joint to its parent in each lane. trees.c
// has the method.
//
// A joint's impulses, and the child's velocity relative to the parent's, are taken at the *pivot*. That is
// the anchor of a ball, a hinge or a fixed joint, which are the *point joints*. For any other it is the
// centre of mass of the child, or of the parent if the child is the ground.
#pragma once

#include "solver/kernels/joint_axis.h"
#include "solver/kernels/joint_drive.h"
#include "solver/kernels/spatial.h"

#include DIM_HEADER(solver, tree_algebra.h)

#include <string.h>

#define LOCKED_MASS_RATIO 1e4F // see tree_masses.c

// In kg: the most for a *pinned* body, which is one that is locked in place. The impulses of rows that
// contradict each other on a much heavier one could not be squared.
#define IMMOVABLE_MASS 1e9F

// A row of a joint, with the speed u = J v of b relative to a, and the impulse L on b:
//
//     L = (low - u) / compliance below `low`,    (high - u) / compliance above `high`,    |L| <= most.
//
// It is *active* where L is on one of those two slopes. Elsewhere L is constant, at zero or at a bound.
typedef struct tree_row {
    wspatial_t along; // J, for the child relative to the parent
    wspatial_t gain;  // the relative velocity that a unit impulse gives, under the active rows before it
    lane_t mass;      // its effective mass under them, or zero where it is not active
    lane_t low, high, compliance, most;
    lane_t position, curvature; // u leaves out the curvature: see tree_poses.c
    lane_t speed;               // as the pass began, with the curvature
    lane_t earlier, impulse;    // L before the pass, and after it
    lane_t side;                // 1 where it pushes from `low`, -1 from `high`, and 0 where it is idle
    mask_t is_present, is_active;
    // A hard limit that has been passed has the compliance `yield` J M^-1 J^T, for the impulse beyond
    // `borne`.
    lane_t yield, borne;
    lane_t given_speed; // that compliance times `borne`
    bool is_angular;
} tree_row_t;

typedef struct tree_axis {
    axis_batch_t batch;
    tree_row_t *rows[AXIS_ROWS]; // null where no lane has one
} tree_axis_t;

// A drive is DIM rows. At its bound the first is constant, along the impulse, and the rest turn that.
typedef struct tree_drive {
    drive_batch_t batch;
    tree_row_t *rows;
    wvec_t basis[DIM];      // of the rows, in the drive's directions
    wvec_t target, earlier; // the velocity at which it gives no impulse, and the impulse before the pass
    lane_t compliance;
} tree_drive_t;

// How far a sweep has loaded a joint past its break force or torque.
typedef struct overload {
    lane_t ratio; // of the sum to what is allowed, or 0 where the joint is not to break
    lane_t share; // the fraction of the pass's impulse that is allowed
    lane_t outcome;
} overload_t;

// The end of a batch that has rows. The arrays follow it.
typedef struct joint_rows {
    tree_row_t *rows;
    tree_axis_t *axes;
    tree_drive_t *drives;
    uint32_t count, lock_count, axis_count,
        drive_count; // the locks are the first rows, and the drives the last
    bool can_break;
    wspatial_t change; // in the relative velocity
    wspatial_t held;   // the change in the impulse of the rows that are not active
    wvec_t to_anchor;  // from the pivot to b's anchor
    wvec_t offsets;
    mask_t is_locked[DOFS], camber, has_distance;
    wmass_t parent_mass;
    lane_t lock_softening;    // of a ground loop: its body's mass over the tree's least; see tree_masses.c
    lane_t cone_stiffness;    // times h^2
    lane_t inverse_mass;      // the greater of the two bodies'
    wvec_t guessed_velocity;  // the relative one, at b's anchor
    lane_t closing_time;      // in which its locks and hard limits could close at their greatest speeds
    lane_t break_impulses[2]; // the greatest sum over a step: linear, and angular
    lane_t outcome;           // such as JOINT_HOLDS
    lane_t is_released;       // 1 where its impulse has been cut short in this pass
    overload_t overload;
} joint_rows_t;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the members are in the order of their use
typedef struct node_batch {
    // The body
    alignas(joint_rows_t) wvec_t mass; // the rows follow the batch, and hold pointers
    winertia_t inertia;
    wtwist_t velocity, change;          // as the pass began, and since
    wtwist_t applied;                   // all that the tree has added to the velocity in this sub-step
    wtwist_t guess;                     // at the velocity with which it will move
    wrot_t guessed_rotation;            // to which that leads
    wtwist_t last_velocity;             // as the last sub-step ended
    lane_t added_mass, added_inertia;   // for the geometric stiffness
    lane_t moving_mass, moving_inertia; // those that it had in the last pass
    wtwist_t absorbed;                  // the momentum that they have taken in this step
    lane_t reach;                       // see body_transform_t
    uint32_t supported;                 // a bit for each lane whose supports are in this pass
    uint32_t frozen;                    // and for each whose active set has not settled
    float unconstrained_energies[LANES], added_energies[LANES]; // of a root's tree: see tree_energy.c
    lane_t time_left;                                           // see slot_impact_t

    // The sweeps
    wmatrix_t articulated; // the inertia of the subtree, about the pivot; factored unless the joint is a
                           // point joint
    lane_t factors[TRIANGLE(ANGULAR_DIM)]; // of its block for a point joint's free rotation
    wtwist_t bias;                         // the impulse on the subtree from outside the joint
    wtwist_t correction;                   // the change in the relative velocity that a point joint demands
    wtwist_t increment;                    // in the joint's impulse on the child
    wvec_t levers[2];                      // from the centres of mass to the pivot
    wangular_t axis;                       // a hinge's
    lane_t tension,
        last_tension;    // the size of the impulse, for the geometric stiffness: now, and a sub-step ago
    lane_t unsteadiness; // of the spin, from 0 to 1
    lane_t stiffness[2][STIFFNESS_PARTS]; // for a unit tension

    // The joint
    wtwist_t error;          // a point joint's C
    wtwist_t relative;       // the velocity as the pass began
    wtwist_t impulse, total; // on b at its anchor: in this sub-step, and in those before
    lane_t sign;             // 1 where the child is b, and -1 where it is a
    wvec_t gap, arms[2];
    wrot_t rotations[2]; // since the step began
    lane_t inverse_moments[2];
    bool has_frames, has_axis_locks, is_factored;
    uint8_t pinned;          // a bit for each lane
    bool has_added_inertia;  // or mass, in some lane
    bool has_stale_factors;  // they may hold the last pass's supports
    bool has_impact_factors; // they leave out the added inertia

    // As the step began
    wvec_t initial_between, initial_arms[2];
    gyroscope_t gyroscope;
    rotating_inertia_t rotating_inertia;
    wrot_t initial_frames[2];
    lane_t initial_angle;
} node_batch_t;

// A batch with its place in the plan.
typedef struct nodes {
    const group_view_t *view;
    const node_run_t *run;
    const plan_entry_t *entries;
    const node_links_t *links;
    node_record_t *records; // its own
    node_batch_t *batch;
    joint_rows_t *rows; // null if it has none
    uint64_t trees;     // the tree_bit of each lane's
    uint32_t strained;  // a bit for each lane whose body has a joint that is far apart: see tree_energy.c
    uint32_t jolted;    // and for each root of a tree that is jolted in this sub-step
    size_t parent[LANES], last_child[LANES], sibling[LANES]; // their records, as offsets in bytes
} nodes_t;

// Trees may share a bit, which only costs a batch a sweep that changes nothing.
FORCE_INLINE uint64_t tree_bit(uint32_t tree) {
    return (uint64_t)1 << tree % 64;
}

FORCE_INLINE bool is_point_kind(uint32_t kind) {
    return kind != NODE_FREE && kind < NODE_GENERAL;
}

FORCE_INLINE bool run_has_own_rows(const node_run_t *run) {
    return run->parts || run->kind >= NODE_GENERAL;
}

#define POINT_AT_LINKED(records, nodes, link)                                                                \
    POINT_AT(records, (char *)(nodes)->view->node_records, (nodes)->link[i])

// Points at the sums of the supports that are in this pass.
static inline void point_at_supports(const nodes_t *nodes, const char **records) {
    POINT_AT(records, nodes->view->support_records,
             nodes->batch->supported >> i & 1U ? nodes->links[i].support : NO_SUPPORT);
}

#define FOR_EACH_ROW(row, joint)                                                                             \
    for (tree_row_t * (row) = (joint)->rows; (row) < (joint)->rows + (joint)->count; ++(row))
#define FOR_EACH_TREE_AXIS(axis, joint)                                                                      \
    for (tree_axis_t * (axis) = (joint)->axes; (axis) < (joint)->axes + (joint)->axis_count; ++(axis))
#define FOR_EACH_TREE_DRIVE(drive, joint)                                                                    \
    for (tree_drive_t * (drive) = (joint)->drives; (drive) < (joint)->drives + (joint)->drive_count;         \
         ++(drive))

// Returns the child's velocity relative to the parent's, at the pivot.
FORCE_INLINE wtwist_t relative_at_pivot(const node_batch_t *batch, wtwist_t parent, wtwist_t child) {
    return wtwist_sub(twist_moved(child, batch->levers[CHILD]), twist_moved(parent, batch->levers[PARENT]));
}

// Returns the impulse that the added inertia gives a body which ends the pass at this velocity. It resists
// the change in the sub-step, or in the relax pass. What is newly added starts from rest, or it would bring
// its kinetic energy with it.
FORCE_INLINE wtwist_t added_resistance(const node_batch_t *batch, wtwist_t velocity, bool relaxes) {
    const wtwist_t *before = relaxes ? &batch->velocity : &batch->last_velocity;
    const lane_t mass = lane_min(batch->moving_mass, batch->added_mass);
    const lane_t inertia = lane_min(batch->moving_inertia, batch->added_inertia);
    return (wtwist_t){
        wvec_sub(wvec_scale(before->linear, mass), wvec_scale(velocity.linear, batch->added_mass)),
        wangular_sub(wangular_scale(before->angular, inertia),
                     wangular_scale(velocity.angular, batch->added_inertia))};
}

// Returns the part of a relative velocity that a point joint locks.
FORCE_INLINE wtwist_t locked_part(const nodes_t *nodes, wtwist_t relative) {
    const wangular_t *axis = &nodes->batch->axis;
    if (nodes->run->kind == NODE_BALL) relative.angular = wangular_zero();
    if (nodes->run->kind == NODE_HINGE)
        relative.angular =
            wangular_sub(relative.angular, wangular_scale(*axis, wangular_dot(*axis, relative.angular)));
    return relative;
}

// Sets a point joint's correction, to take out this much of its relative velocity.
FORCE_INLINE void set_correction(const nodes_t *nodes, wtwist_t excess) {
    nodes->batch->correction = wtwist_sub(wtwist_zero(), locked_part(nodes, excess));
}

// Returns the square of the time in which a point joint's error could close at the greatest speeds.
FORCE_INLINE lane_t closing_time_sq(wtwist_t error) {
    return lane_add(
        lane_times(wvec_dot(error.linear, error.linear), 1 / (MAX_CLOSING_SPEED * MAX_CLOSING_SPEED)),
        lane_times(wangular_dot(error.angular, error.angular),
                   1 / (MAX_ALIGNING_SPEED * MAX_ALIGNING_SPEED)));
}

// Reads one lane of `count` lane_t.
static inline void read_floats(const void *lanes, int count, int lane, float *values) {
    for (int i = 0; i < count; ++i)
        memcpy(&values[i], (const char *)lanes + ((size_t)i * LANES + (size_t)lane) * sizeof(float),
               sizeof(float));
}

static inline float read_float(const lane_t *lanes, int lane) {
    float value;
    read_floats(lanes, 1, lane, &value);
    return value;
}

// Adds `factor` times the values to one lane.
static inline void add_floats(void *lanes, int count, int lane, const float *values, float factor) {
    for (int i = 0; i < count; ++i) {
        char *at = (char *)lanes + ((size_t)i * LANES + (size_t)lane) * sizeof(float);
        float value;
        memcpy(&value, at, sizeof value);
        value += factor * values[i];
        memcpy(at, &value, sizeof value);
    }
}

FORCE_INLINE mask_t lanes_where(const bool *flags) {
    float values[LANES];
    EACH(i, LANES) values[i] = flags[i] ? 1.0F : 0.0F;
    return lane_is_positive(lane_assemble(values));
}

FORCE_INLINE mask_t lanes_of_bits(uint32_t bits) {
    bool flags[LANES];
    EACH(i, LANES) flags[i] = bits >> i & 1U;
    return lanes_where(flags);
}

FORCE_INLINE mask_t lanes_of_roots(const nodes_t *nodes) {
    bool flags[LANES];
    EACH(i, LANES) flags[i] = nodes->links[i].parent == NO_NODE;
    return lanes_where(flags);
}

FORCE_INLINE lane_t least_of(const lane_t *values, int count) {
    lane_t least = values[0];
    EACH(i, count - 1) least = lane_min(least, values[i + 1]);
    return least;
}

FORCE_INLINE lane_t greatest_of(const lane_t *values, int count) {
    lane_t greatest = values[0];
    EACH(i, count - 1) greatest = lane_max(greatest, values[i + 1]);
    return greatest;
}

FORCE_INLINE mask_t no_lanes(void) {
    return lane_is_positive(lane_zero());
}

FORCE_INLINE mask_t mask_not(mask_t mask) {
    return lane_is_positive(lane_select(mask, lane_zero(), lane_splat(1)));
}

FORCE_INLINE mask_t mask_select(mask_t mask, mask_t yes, mask_t no) {
    return mask_or(mask_and(mask, yes), mask_and(mask_not(mask), no));
}

// ---- In tree_transfer.c

#define nodes_batch_size PATH_SYMBOL(nodes_batch_size)
#define nodes_load PATH_SYMBOL(nodes_load)
#define nodes_store PATH_SYMBOL(nodes_store)

size_t nodes_batch_size(const node_run_t *run);

// Fills `nodes` for one of the plan's node runs, and loads its batch.
void nodes_load(nodes_t *nodes, const group_view_t *view, uint32_t index);
void nodes_store(const nodes_t *nodes);

// ---- In tree_masses.c

#define nodes_load_masses PATH_SYMBOL(nodes_load_masses)
#define nodes_mobility PATH_SYMBOL(nodes_mobility)
#define mass_without_locks PATH_SYMBOL(mass_without_locks)

// `seen` has the inverses that constraints see, `record` the body_mass_t, and `own` its inverse inertia.
void nodes_load_masses(const nodes_t *nodes, const wmass_t *seen, const lane_t *record,
                       const winertia_t *own);

// Returns the masses that scale a ground loop's compliance. A row along a locked axis would get none from the
// true ones, so such an axis counts as the most mobile.
wmass_t mass_without_locks(const wmass_t *locked);

// Returns 1 for each way in which a node's body may move, and 0 for each that is locked.
wtwist_t nodes_mobility(const nodes_t *nodes);

// ---- In tree_poses.c

#define nodes_set_pose PATH_SYMBOL(nodes_set_pose)
#define nodes_follow_bodies PATH_SYMBOL(nodes_follow_bodies)
#define nodes_publish_guesses PATH_SYMBOL(nodes_publish_guesses)
#define nodes_aim PATH_SYMBOL(nodes_aim)
#define nodes_joint_pose PATH_SYMBOL(nodes_joint_pose)

// Finds the levers, the errors and the rows, from `rotations` and the vector between the centres of mass.
void nodes_set_pose(const nodes_t *nodes, const wvec_t *between);

// Does so for the bodies' present poses.
void nodes_follow_bodies(const nodes_t *nodes);

// Returns the pose of b's frame against a's.
void nodes_joint_pose(const nodes_t *nodes, joint_pose_t *pose);

// Finds the rotations to which some batches' guesses lead, and writes both to the records of parents.
void nodes_publish_guesses(const nodes_t *first, const nodes_t *end);

// Sets the correction and the rows' curvatures with which the joints end the sub-step closed. The guesses of
// the nodes and their parents must have been published.
void nodes_aim(const nodes_t *nodes);

// ---- In tree_factors.c and tree_sweeps.c

#define nodes_factor PATH_SYMBOL(nodes_factor)
#define nodes_sweep_up PATH_SYMBOL(nodes_sweep_up)
#define nodes_sweep_down PATH_SYMBOL(nodes_sweep_down)

// Finds the articulated inertias, from the children's.
void nodes_factor(const nodes_t *nodes, tree_pass_t pass);

// Finds the impulses on the parents, from the children's.
void nodes_sweep_up(const nodes_t *nodes, tree_pass_t pass);

// Finds the changes of velocity and impulse, from the parents'.
void nodes_sweep_down(const nodes_t *nodes);

// ---- In tree_rows.c

#define rows_measure PATH_SYMBOL(rows_measure)
#define rows_aim PATH_SYMBOL(rows_aim)
#define rows_begin PATH_SYMBOL(rows_begin)
#define rows_prepare_sweep PATH_SYMBOL(rows_prepare_sweep)
#define rows_freeze PATH_SYMBOL(rows_freeze)
#define rows_review PATH_SYMBOL(rows_review)
#define rows_increment PATH_SYMBOL(rows_increment)
#define rows_finish PATH_SYMBOL(rows_finish)

// Finds the rows' positions and Jacobians at a pose.
void rows_measure(const nodes_t *nodes, const joint_pose_t *pose);

// Sets the curvatures, from the pose to which the relative velocity `guess` leads.
void rows_aim(const nodes_t *nodes, const joint_pose_t *pose, const wtwist_t *guess);

// Sets the rows' laws for a pass, and guesses which are active from their last impulses.
void rows_begin(const nodes_t *nodes, tree_pass_t pass);

// Sets the rows' speeds, and sums the impulses of those that are not active.
void rows_prepare_sweep(const nodes_t *nodes);

// Activates or deactivates the rows whose laws a sweep has broken, and returns their lanes.
mask_t rows_review(const nodes_t *nodes);

// In some lanes, makes the rows hold their axes still, except for springs.
void rows_freeze(const nodes_t *nodes, mask_t lanes, bool relaxes);

// Returns what the pass has added to the rows' impulses, on b at its anchor.
wtwist_t rows_increment(const nodes_t *nodes);

// Hands the rows' impulses to their axes and drives.
void rows_finish(const nodes_t *nodes);

// ---- In tree_supports.c

#define supports_review PATH_SYMBOL(supports_review)
#define supports_freeze PATH_SYMBOL(supports_freeze)
#define supports_finish PATH_SYMBOL(supports_finish)

// Takes in the contacts with the ground whose laws a sweep has broken. Returns a bit for each lane that
// changed.
uint32_t supports_review(const nodes_t *nodes, bool relaxes);

// Makes the active rows of some lanes' supports hold their points still.
void supports_freeze(const nodes_t *nodes, uint32_t lanes, bool relaxes);

// Hands the contacts the impulses that the last sweep found for them.
void supports_finish(const nodes_t *nodes, bool relaxes);
