// Loads the bodies and the joints of trees into their batches, and stores the joints' forces.
#include "solver/kernels/tree_batch.h"

static uint32_t count_bits(uint32_t bits) {
    uint32_t count = 0;
    for (; bits; bits &= bits - 1)
        ++count;
    return count;
}

static uint32_t most_rows(const node_run_t *run) {
    return (run->kind >= NODE_GENERAL ? DOFS : 0) + AXIS_ROWS * count_bits(axes_in_parts(run->parts)) +
           DIM * count_bits(drives_in_parts(run->parts));
}

size_t nodes_batch_size(const node_run_t *run) {
    if (!run_has_own_rows(run)) return sizeof(node_batch_t);
    return sizeof(node_batch_t) + sizeof(joint_rows_t) + most_rows(run) * sizeof(tree_row_t) +
           count_bits(axes_in_parts(run->parts)) * sizeof(tree_axis_t) +
           count_bits(drives_in_parts(run->parts)) * sizeof(tree_drive_t);
}

// Gives the entries with their slots as a and b, for the code that other joints share.
static void find_joint_entries(const nodes_t *nodes, plan_entry_t *entries) {
    for (int i = 0; i < LANES; ++i) {
        const plan_entry_t *entry = &nodes->entries[i];
        const uint32_t side = nodes->links[i].side;
        entries[i] = (plan_entry_t){entry->index, {entry->slot[!side], entry->slot[side]}};
    }
}

// ---- Loading the bodies

static void load_node_bodies(const nodes_t *nodes, const wmass_t *seen) {
    const group_view_t *view = nodes->view;
    node_batch_t *batch = nodes->batch;
    const char *masses[LANES];
    const char *transforms[LANES];
    EACH(i, LANES) {
        const uint32_t slot = nodes->entries[i].slot[CHILD];
        const uint32_t body = slot == STILL_SLOT ? WORLD_BODY : view->bodies[slot - FIRST_SLOT];
        masses[i] = (const char *)&view->world.masses[body];
        transforms[i] = (const char *)&view->world.transforms[body];
    }
    lane_t record[FLOATS(body_mass_t)];
    lane_gather(masses, 0, record, FLOATS(body_mass_t));
    const winertia_t own = load_inertia(&batch->gyroscope, record,
                                        wrot_gather(transforms, offsetof(body_transform_t, rotation)));
    choose_spin_integrator(&batch->gyroscope, lane_splat(1));
    nodes_load_masses(nodes, seen, record, &own);
    batch->guess = batch->last_velocity = side_gather(view->velocities, nodes->entries, CHILD);
    batch->applied = batch->absorbed = wtwist_zero();
    EACH(end, 2) batch->rotations[end] = wrot_identity();
    batch->unsteadiness = lane_zero();
    batch->is_factored = batch->has_impact_factors = false;
    batch->has_stale_factors = true;
    batch->reach = lane_gather_one(transforms, offsetof(body_transform_t, reach));
}

// ---- Loading the rows

static tree_row_t *add_row(joint_rows_t *joint, mask_t is_present, bool is_angular) {
    tree_row_t *row = &joint->rows[joint->count++];
    row->is_present = is_present;
    row->is_active = no_lanes();
    row->is_angular = is_angular;
    row->along = wspatial_zero();
    row->yield = row->borne = row->given_speed = row->impulse = row->compliance = row->low = row->high =
        lane_zero();
    return row;
}

// `parts` has the axes and the drives, but a row is made only where some lane has it.
static void load_joint_rows(const nodes_t *nodes, const plan_entry_t *entries, const char *const *joints) {
    joint_rows_t *joint = nodes->rows;
    joint->axis_count = count_bits(axes_in_parts(nodes->run->parts));
    joint->axes = (tree_axis_t *)(joint + 1);
    joint->drives = (tree_drive_t *)(joint->axes + joint->axis_count);
    joint->rows = (tree_row_t *)(joint->drives + count_bits(drives_in_parts(nodes->run->parts)));
    joint->count = joint->drive_count = 0;
    joint->has_distance = no_lanes();
    joint->to_anchor = wvec_zero();
    load_locked_rows(joints, joint->is_locked, &joint->camber);
    lane_gather(joints, offsetof(joint_t, setup.offsets), joint->offsets.at, DIM);
    for (int dof = 0; nodes->run->kind >= NODE_GENERAL && dof < DOFS; ++dof) {
        if (mask_bits(joint->is_locked[dof])) add_row(joint, joint->is_locked[dof], dof >= DIM);
    }
    joint->lock_count = joint->count;
    uint32_t axes = axes_in_parts(nodes->run->parts);
    FOR_EACH_TREE_AXIS(axis, joint) {
        axis_batch_t *batch = &axis->batch;
        axis_load_from_joints(nodes->view, batch, entries, lowest_bit(axes));
        axes &= axes - 1;
        for (int i = 0; i < AXIS_ROWS; ++i)
            axis->rows[i] = mask_bits(batch->has_row[i])
                                ? add_row(joint, batch->has_row[i], axis_is_in(ANGULAR_AXES, batch->axis))
                                : NULL;
        if (batch->axis == ED_AXIS_DISTANCE) joint->has_distance = batch->is_driven;
    }
    for (uint32_t drives = drives_in_parts(nodes->run->parts); drives; drives &= drives - 1) {
        tree_drive_t *drive = &joint->drives[joint->drive_count++];
        drive_load(nodes->view, &drive->batch, entries, lowest_bit(drives));
        drive->rows = &joint->rows[joint->count];
        for (int i = 0; i < DIM; ++i) {
            add_row(joint, no_lanes(), drive_is_angular(drive->batch.drive));
            drive->basis[i] = wvec_zero();
        }
    }
    ASSERT(joint->count <= most_rows(nodes->run));
}

static void load_break_impulses(const nodes_t *nodes, const char *const *joints) {
    joint_rows_t *joint = nodes->rows;
    lane_gather(joints, offsetof(joint_t, breaking), joint->break_impulses, 2);
    joint->can_break = mask_bits(
        lane_less(lane_min(joint->break_impulses[0], joint->break_impulses[1]), lane_splat(INFINITY)));
    EACH(i, 2) joint->break_impulses[i] = lane_times(joint->break_impulses[i], nodes->view->step.time_step);
    joint->outcome = joint->is_released = lane_zero();
}

static bool has_springs(const joint_rows_t *joint) {
    bool has_any = joint->drive_count;
    FOR_EACH_TREE_AXIS(axis, joint) has_any |= axis->batch.has_spring | axis->batch.has_soft_limit;
    return has_any;
}

static lane_t last_torque_impulse(const nodes_t *nodes) {
    const char *joints[LANES];
    POINT_AT(joints, nodes->view->world.joints, nodes->entries[i].index);
    const wangular_t torque = wtwist_gather(joints, offsetof(joint_t, reaction)).angular;
    return lane_times(wvec_length(vector_of_angular(torque)), nodes->view->step.h);
}

// Finds the masses that the springs move, which are those of their two bodies alone.
static void weigh_springs(const nodes_t *nodes, const plan_entry_t *entries) {
    const node_batch_t *batch = nodes->batch;
    joint_rows_t *joint = nodes->rows;
    const mask_t child_is_b = lane_is_positive(batch->sign);
    joint_pose_t pose;
    nodes_joint_pose(nodes, &pose);
    const drive_bodies_t bodies = {
        {side_mass(nodes->view, entries, 0, NULL), side_mass(nodes->view, entries, 1, NULL)},
        {wvec_add(wvec_select(child_is_b, batch->arms[PARENT], batch->arms[CHILD]), pose.gap),
         wvec_select(child_is_b, batch->arms[CHILD], batch->arms[PARENT])}};
    FOR_EACH_TREE_AXIS(axis, joint) {
        if (!axis->batch.has_spring && !axis->batch.has_soft_limit) continue;
        axis->batch.inverse_mass =
            inverse_mass_along(joint->is_locked, joint->camber, &pose, &bodies, &axis->batch.measure.along);
        axis->batch.mass = lane_inverse_or_zero(axis->batch.inverse_mass);
    }
    FOR_EACH_TREE_DRIVE(drive, joint) {
        drive_weigh(&drive->batch, &pose, &bodies);
        drive->batch.net_impulse = last_torque_impulse(nodes);
        drive_measure(&drive->batch, &pose, nodes->view->step.h);
    }
}

// ---- Loading the joints

static void load_node_frames(const nodes_t *nodes, const char *const *joints) {
    const solver_arrays_t *world = &nodes->view->world;
    node_batch_t *batch = nodes->batch;
    const char *transforms[2][LANES];
    lane_t frames[FLOATS(joint_frames_t)];
    lane_gather(joints, offsetof(joint_t, frames), frames, FLOATS(joint_frames_t));
    batch->has_frames = nodes->rows || nodes->run->kind != NODE_BALL;
    EACH(end, 2) {
        EACH(i, LANES) {
            const uint32_t body =
                world->joint_edges[nodes->entries[i].index].body[nodes->links[i].side ^ (end == PARENT)];
            transforms[end][i] = body == WORLD_BODY ? joints[i] + offsetof(joint_t, world_transform)
                                                    : (const char *)&world->transforms[body];
        }
        const mask_t is_b = lane_is_positive(end == CHILD ? batch->sign : lane_neg(batch->sign));
        const wrot_t rotation = wrot_gather(transforms[end], offsetof(body_transform_t, rotation));
        const lane_t *rotations = &frames[FIELD(joint_frames_t, rotations)];
        batch->initial_arms[end] =
            wrot_apply(rotation, wvec_select(is_b, wvec_from(frames + DIM), wvec_from(frames)));
        batch->initial_frames[end] =
            wrot_mul_rot(rotation, wrot_select(is_b, wrot_from(rotations + ROT_SIZE), wrot_from(rotations)));
    }
    batch->initial_between =
        wvec_gather_difference(transforms[PARENT], transforms[CHILD], offsetof(body_transform_t, center));
}

// A hinge with no driven axis counts its revolutions here: see joints.c.
FORCE_INLINE bool may_count_revolutions(const node_run_t *run) {
    return run->kind != NODE_FIXED && (!HAS_HINGE_NODES || run->kind != NODE_BALL);
}

FORCE_INLINE joint_pose_t initial_frames_as_a_and_b(const node_batch_t *batch) {
    const mask_t child_is_b = lane_is_positive(batch->sign);
    const wrot_t *frames = batch->initial_frames;
    return (joint_pose_t){wvec_zero(),
                          {wrot_select(child_is_b, frames[PARENT], frames[CHILD]),
                           wrot_select(child_is_b, frames[CHILD], frames[PARENT])}};
}

static void load_node_cache(const nodes_t *nodes, const char *const *joints) {
    node_batch_t *batch = nodes->batch;
    lane_t cache[DOFS + 1];
    lane_gather(joints, offsetof(joint_t, cache), cache, DOFS + 1);
    batch->tension = batch->last_tension = lane_times(wvec_length(wvec_from(cache)), nodes->view->step.h);
    batch->impulse = batch->total = wtwist_zero();
    if (!may_count_revolutions(nodes->run)) return;
    const joint_pose_t pose = initial_frames_as_a_and_b(batch);
    batch->initial_angle = lane_unwrap(rough_hinge_angle(&pose), cache[DOFS]);
}

// A body that is pinned to the ground turns about the pin, with the moment I + m r^2.
static void pin_to_ground(const nodes_t *nodes) {
    node_batch_t *batch = nodes->batch;
    const lane_t inverse = batch->inverse_moments[CHILD];
    const wvec_t arm = batch->initial_arms[CHILD];
    const lane_t added = lane_mul(least_of(batch->mass.at, DIM), wvec_dot(arm, arm));
    batch->inverse_moments[CHILD] = lane_select(
        lanes_of_roots(nodes), lane_div(inverse, lane_add_product(lane_splat(1), inverse, added)), inverse);
}

static void load_node_joints(const nodes_t *nodes, const wmass_t *mass) {
    node_batch_t *batch = nodes->batch;
    const char *joints[LANES];
    float signs[LANES];
    POINT_AT(joints, nodes->view->world.joints, nodes->entries[i].index);
    EACH(i, LANES) signs[i] = nodes->links[i].side ? 1.0F : -1.0F;
    batch->sign = lane_assemble(signs);
    load_node_frames(nodes, joints);
    load_node_cache(nodes, joints);
    const wmass_t parent_mass = side_mass(nodes->view, nodes->entries, PARENT, NULL);
    batch->inverse_moments[PARENT] =
        inverse_moment_across(parent_mass.inverse_inertia, batch->initial_arms[PARENT]);
    batch->inverse_moments[CHILD] = inverse_moment_across(mass->inverse_inertia, batch->initial_arms[CHILD]);
    if (nodes->run->has_ground && is_point_kind(nodes->run->kind)) pin_to_ground(nodes);
    plan_entry_t entries[LANES];
    if (nodes->rows) {
        find_joint_entries(nodes, entries);
        load_joint_rows(nodes, entries, joints);
        load_break_impulses(nodes, joints);
        if (nodes->run->kind == NODE_GROUND_LOOP) nodes->rows->parent_mass = mass_without_locks(&parent_mass);
        nodes->rows->inverse_mass =
            lane_max(greatest_of(parent_mass.inverse_mass.at, DIM), greatest_of(mass->inverse_mass.at, DIM));
    }
    nodes_set_pose(nodes, &batch->initial_between);
    if (nodes->rows && has_springs(nodes->rows)) weigh_springs(nodes, entries);
}

static void open_nodes(nodes_t *nodes, const group_view_t *view, uint32_t index) {
    const tree_plan_t *plan = view->trees;
    nodes->view = view;
    nodes->run = &plan->runs.data[index];
    nodes->entries = &view->entries[plan->first_entry + index * LANES];
    nodes->links = &plan->links.data[(size_t)index * LANES];
    nodes->records = &view->node_records[FIRST_NODE + (index - view->first_node_run) * LANES];
    nodes->batch = (node_batch_t *)(view->batches + nodes->run->offset);
    nodes->rows = run_has_own_rows(nodes->run) ? (joint_rows_t *)(nodes->batch + 1) : NULL;
    nodes->trees = nodes->strained = nodes->jolted = 0;
    for (int i = 0; i < LANES; ++i) {
        const node_links_t *links = &nodes->links[i];
        nodes->trees |= tree_bit(links->tree);
        nodes->parent[i] = links->parent * sizeof(node_record_t);
        nodes->last_child[i] = links->last_child * sizeof(node_record_t);
        nodes->sibling[i] = links->sibling * sizeof(node_record_t);
    }
}

static void mark_free_trees(const nodes_t *nodes) {
    for (int i = 0; i < nodes->run->count; ++i) {
        if (!(nodes->run->grounded >> i & 1U))
            nodes->view->stresses[nodes->entries[i].slot[CHILD]].free_tree = nodes->links[i].tree;
    }
}

// The entries of the next batch follow, and the plan pads the last.
FORCE_INLINE void prefetch_next_joints(const nodes_t *nodes) {
    const solver_arrays_t *world = &nodes->view->world;
    EACH(i, LANES) {
        const uint32_t joint = nodes->entries[LANES + i].index;
        PREFETCH(&world->joints[joint].frames);
        PREFETCH(&world->joints[joint].cache.angle);
        PREFETCH(&world->joint_edges[joint]);
    }
}

void nodes_load(nodes_t *nodes, const group_view_t *view, uint32_t index) {
    open_nodes(nodes, view, index);
    prefetch_next_joints(nodes);
    if (view->step.measures_stress) mark_free_trees(nodes);
    const wmass_t mass = side_mass(view, nodes->entries, CHILD, NULL);
    load_node_bodies(nodes, &mass);
    if (nodes->run->kind != NODE_FREE) {
        load_node_joints(nodes, &mass);
    } else {
        nodes->batch->tension = lane_zero();
        EACH(i, STIFFNESS_PARTS) nodes->batch->stiffness[CHILD][i] = lane_zero();
    }
}

// ---- Storing

// Gives the entries of the joints to store. One whose force has overflowed becomes a padding lane, and so
// stays as it was.
static void find_stored_entries(const nodes_t *nodes, plan_entry_t *entries) {
    const lane_t inverse_h = lane_splat(nodes->view->step.inverse_h);
    const lane_t size_sq = lane_add(wtwist_size_sq(wtwist_scale(nodes->batch->total, inverse_h)),
                                    wtwist_size_sq(wtwist_scale(nodes->batch->impulse, inverse_h)));
    const uint32_t finite = mask_bits(lane_less(size_sq, lane_splat(INFINITY)));
    find_joint_entries(nodes, entries);
    for (int i = 0; i < LANES; ++i) {
        if (!(finite >> i & 1U)) entries[i].slot[0] = entries[i].slot[1] = STILL_SLOT;
    }
}

static void store_joint_rows(const nodes_t *nodes, const plan_entry_t *entries) {
    float outcomes[LANES];
    FOR_EACH_TREE_AXIS(axis, nodes->rows) axis_store(nodes->view, &axis->batch, entries);
    FOR_EACH_TREE_DRIVE(drive, nodes->rows) drive_store(nodes->view, &drive->batch, entries);
    lane_store(outcomes, nodes->rows->outcome);
    for (int i = 0; i < LANES; ++i) {
        if (entry_is_used(&entries[i]) && outcomes[i] > 0)
            nodes->view->world.joints[entries[i].index].breaking.outcome = (uint32_t)outcomes[i];
    }
}

FORCE_INLINE lane_t final_angle(const nodes_t *nodes) {
    const node_batch_t *batch = nodes->batch;
    const wtwists_t turns = sides_gather(nodes->view->translations, nodes->entries);
    const lane_t turn = about_hinge(initial_frames_as_a_and_b(batch).frames[0],
                                    wangular_sub(turns.b.angular, turns.a.angular));
    return lane_add_product(batch->initial_angle, batch->sign, turn);
}

// A tree needs no warm start, so the cache holds only the force, from which the next step has its tension.
void nodes_store(const nodes_t *nodes) {
    if (nodes->run->kind == NODE_FREE) return;
    const group_view_t *view = nodes->view;
    const node_batch_t *batch = nodes->batch;
    joint_t dummy;
    dummy.cache = (joint_cache_t){0};
    plan_entry_t entries[LANES];
    char *joints[LANES];
    find_stored_entries(nodes, entries);
    EACH(i, LANES)
    joints[i] = (char *)(entry_is_used(&entries[i]) ? &view->world.joints[entries[i].index] : &dummy);
    lane_t cache[DOFS + 1];
    EACH(i, DOFS)
    cache[i] = i < DIM ? lane_times(batch->impulse.linear.at[i], view->step.inverse_h) : lane_zero();
    cache[DOFS] = may_count_revolutions(nodes->run) ? final_angle(nodes) : lane_zero();
    blend_forces(view, joints, offsetof(joint_t, cache), cache, DIM);
    store_flushed(joints, offsetof(joint_t, cache), cache, DOFS + 1);
    wspatial_t reaction =
        wspatial_from_twist(wtwist_scale(batch->total, lane_splat(1 / view->step.time_step)));
    store_flushed(joints, offsetof(joint_t, reaction), reaction.at, DOFS);
    if (nodes->rows) store_joint_rows(nodes, entries);
}
