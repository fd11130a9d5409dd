// Bounds the kinetic energy that joints give to a tree, in the two cases where RATTLE does not. Scaling all
// of a tree's velocities by one factor keeps J v = 0.
//
// Closing a joint does work, and one that contradicts another does so for ever. Near a singular pose, or at
// the end of a long slider, even a slow closing takes a great speed. So a tree is *strained* for a step once
// any joint of its bodies is far apart, and constraints may then raise its energy only to that of
// MAX_STRAINED_SPEED. That is taken in the frame of the ground that holds the tree, or else of its centre of
// mass, so a vehicle still drives.
//
// A rope of light links that snaps straight under a heavy load turns them too fast for the sub-step, and
// could throw the load back faster than it came. So could a short rod as it swings round. Such a tree is
// *jolted*: it has needed many sweeps. If nothing in it can do work, it ends that sub-step with no more
// energy than it would have had without its joints.
#include "solver/kernels/tree_members.h"

// ---- Finding the strained trees

// A joint that has broken in this step may go as far as it likes.
static mask_t is_far_apart(const nodes_t *nodes) {
    lane_t time_sq = is_point_kind(nodes->run->kind) ? closing_time_sq(nodes->batch->error) : lane_zero();
    if (nodes->run->kind >= NODE_GENERAL)
        time_sq = lane_select(lane_is_positive(nodes->rows->outcome), lane_zero(),
                              lane_mul(nodes->rows->closing_time, nodes->rows->closing_time));
    return lane_less(lane_splat(STRAINED_CLOSING_TIME * STRAINED_CLOSING_TIME), time_sq);
}

void nodes_find_strain(nodes_t *nodes) {
    uint32_t lanes = mask_bits(is_far_apart(nodes));
    for (int i = 0; nodes->view->strained && i < nodes->run->count; ++i)
        lanes |= (uint32_t)nodes->view->strained[nodes->entries[i].slot[CHILD]] << i;
    nodes->strained |= lanes & ((1U << nodes->run->count) - 1);
}

void forest_mark_strained(const forest_pass_t *job) {
    forest_clear_marks(job);
    FOR_EACH_BATCH(nodes, job) {
        for (uint32_t bits = nodes->strained; bits; bits &= bits - 1)
            state_of_lane(nodes, (int)lowest_bit(bits))->is_marked = true;
    }
}

// ---- A tree's kinetic energy

// The motion of the frame in which the energy is taken.
typedef struct tree_frame {
    twist_t velocity;
    point_t origin;
} tree_frame_t;

static twist_t velocity_after_sweep(tree_member_t member) {
    const wtwist_t velocity = wtwist_add(member.nodes->batch->velocity, member.nodes->batch->change);
    return read_twist(&velocity, member.lane);
}

static float mass_of_tree(const group_view_t *view, uint32_t root) {
    float mass = 0;
    FOR_EACH_IN_TREE(node, view, root) {
        if (is_a_body(member_at(view, node)))
            mass += moving_mass_of_slot(view, slot_of_member(member_at(view, node)));
    }
    return mass;
}

// Along an axis on which any of its bodies is locked, a tree is as good as joined to the ground.
static vec_t velocity_of_center(const group_view_t *view, uint32_t root, float mass) {
    vec_t velocity = vec_splat(0);
    vec_t mobility = vec_splat(1);
    FOR_EACH_IN_TREE(node, view, root) {
        const tree_member_t member = member_at(view, node);
        const wtwist_t mobilities = nodes_mobility(member.nodes);
        velocity = vec_add_scaled(velocity, velocity_after_sweep(member).linear, mass_of(member) / mass);
        mobility = vec_mul(mobility, read_twist(&mobilities, member.lane).linear);
    }
    return vec_mul(velocity, mobility);
}

static tree_frame_t frame_of_tree(const group_view_t *view, uint32_t root, float mass) {
    const tree_member_t first = member_at(view, root);
    const uint32_t ground = first.nodes->entries[first.lane].slot[PARENT];
    if (ground != STILL_SLOT) return (tree_frame_t){view->velocities[ground], center_of_slot(view, ground)};
    tree_frame_t frame = {.origin = center_of_member(first)};
    if (first.nodes->run->kind == NODE_FREE) frame.velocity.linear = velocity_of_center(view, root, mass);
    return frame;
}

static twist_t velocity_in_frame(const tree_frame_t *frame, tree_member_t member, twist_t velocity) {
    const vec_t offset = point_sub(center_of_member(member), frame->origin);
    const twist_t carried = {vec_add(frame->velocity.linear, angular_cross(frame->velocity.angular, offset)),
                             frame->velocity.angular};
    return twist_add_scaled(velocity, carried, -1);
}

static float twice_energy_of_tree(const group_view_t *view, uint32_t root, const tree_frame_t *frame,
                                  twist_t (*velocity_of)(tree_member_t)) {
    float sum = 0;
    FOR_EACH_IN_TREE(node, view, root) {
        const tree_member_t member = member_at(view, node);
        if (is_a_body(member))
            sum += twice_energy(member, velocity_in_frame(frame, member, velocity_of(member)));
    }
    return sum;
}

// ---- Strained trees

// The solve pass may add the allowance to what the tree has, since the relax pass takes back what closes an
// error.
static float allowed_share(const forest_pass_t *job, uint32_t root, const tree_frame_t *frame, float mass) {
    const tree_member_t first = member_at(job->view, root);
    float *before = &first.nodes->batch->unconstrained_energies[first.lane];
    if (job->pass != TREES_RELAX)
        *before = twice_energy_of_tree(job->view, root, frame, unconstrained_velocity);
    const float after = twice_energy_of_tree(job->view, root, frame, velocity_after_sweep);
    const float allowance = mass * MAX_STRAINED_SPEED * MAX_STRAINED_SPEED;
    const float most = job->pass == TREES_RELAX ? max_float(*before, allowance) : *before + allowance;
    return after > most ? sqrtf(most / after) : 1;
}

static void scale_velocities(const group_view_t *view, uint32_t root, const tree_frame_t *frame,
                             float share) {
    if (share == 1) return;
    FOR_EACH_IN_TREE(node, view, root) {
        const tree_member_t member = member_at(view, node);
        if (!is_a_body(member)) continue;
        float parts[DOFS];
        const twist_t relative = velocity_in_frame(frame, member, velocity_after_sweep(member));
        memcpy(parts, &relative, sizeof parts);
        add_floats(&member.nodes->batch->change, DOFS, member.lane, parts, share - 1);
    }
}

static void limit_strained_tree(const forest_pass_t *job, uint32_t root) {
    const float mass = mass_of_tree(job->view, root);
    const tree_frame_t frame = frame_of_tree(job->view, root, mass);
    scale_velocities(job->view, root, &frame, allowed_share(job, root, &frame, mass));
}

void forest_limit_strained(const forest_pass_t *job) {
    forest_mark_strained(job);
    FOR_EACH_BATCH(nodes, job) {
        for (int lane = 0; nodes->run->has_ground && lane < nodes->run->count; ++lane) {
            if (nodes->links[lane].parent == NO_NODE && state_of_lane(nodes, lane)->is_marked)
                limit_strained_tree(job, node_in_lane(nodes, lane));
        }
    }
}

// ---- Jolted trees

// A moving ground can do work. So can a row that is compliant, or whose law does not allow rest.
static bool can_do_work(tree_member_t member) {
    const nodes_t *nodes = member.nodes;
    const uint32_t *slots = nodes->entries[member.lane].slot;
    if (!is_a_body(member) && slots[CHILD] != STILL_SLOT) return true;
    if (nodes->links[member.lane].parent == NO_NODE && slots[PARENT] != STILL_SLOT) return true;
    if (!nodes->rows) return false;
    uint32_t lanes = 0;
    FOR_EACH_ROW(row, nodes->rows) {
        const lane_t most = lane_max(row->compliance, lane_max(row->low, lane_neg(row->high)));
        lanes |= mask_bits(mask_and(row->is_present, lane_is_positive(most)));
    }
    return lanes >> member.lane & 1U;
}

static twist_t velocity_without_joints(tree_member_t member) {
    const wtwist_t velocity = wtwist_sub(member.nodes->batch->velocity, member.nodes->batch->applied);
    return read_twist(&velocity, member.lane);
}

// Returns twice the energy that added inertia holds, as the sub-step began or after the sweep. The bodies get
// it back as the tension falls.
static float twice_added_energy(const group_view_t *view, uint32_t root, const tree_frame_t *frame,
                                bool is_after) {
    float sum = 0;
    FOR_EACH_IN_TREE(node, view, root) {
        const tree_member_t member = member_at(view, node);
        const node_batch_t *batch = member.nodes->batch;
        wtwist_t v = is_after ? wtwist_add(batch->velocity, batch->change) : batch->last_velocity;
        v.linear = wvec_sub(v.linear, wvec_splat(frame->velocity.linear));
        const lane_t part = lane_add_product(
            lane_mul(is_after ? batch->added_mass : batch->moving_mass, wvec_dot(v.linear, v.linear)),
            is_after ? batch->added_inertia : batch->moving_inertia, wangular_dot(v.angular, v.angular));
        if (is_a_body(member)) sum += read_float(&part, member.lane);
    }
    return sum;
}

static void limit_jolted_tree(const forest_pass_t *job, uint32_t root) {
    const group_view_t *view = job->view;
    const tree_member_t first = member_at(view, root);
    float *added = &first.nodes->batch->added_energies[first.lane];
    const tree_frame_t frame = frame_of_tree(view, root, mass_of_tree(view, root));
    if (job->pass == TREES_SOLVE) {
        *added = twice_added_energy(view, root, &frame, false);
        return;
    }
    FOR_EACH_IN_TREE(node, view, root) {
        if (can_do_work(member_at(view, node))) return;
    }
    const float most = twice_energy_of_tree(view, root, &frame, velocity_without_joints) + *added;
    const float after = twice_energy_of_tree(view, root, &frame, velocity_after_sweep) +
                        twice_added_energy(view, root, &frame, true);
    if (after > most) scale_velocities(view, root, &frame, sqrtf(most / after));
}

void forest_limit_jolted(const forest_pass_t *job) {
    FOR_EACH_BATCH(nodes, job) {
        for (uint32_t bits = nodes->jolted; bits; bits &= bits - 1)
            limit_jolted_tree(job, node_in_lane(nodes, (int)lowest_bit(bits)));
    }
}
