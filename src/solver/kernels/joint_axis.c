// Loads, measures and stores one driven axis of a batch of joints, for any solver.
#include "solver/kernels/joint_axis.h"

// A joint that its limits have locked in every way is a fixed one, whatever its other axes ask.
static uint32_t find_axis_record(const group_view_t *view, const plan_entry_t *entry, uint32_t axis) {
    const joint_setup_t *setup = &view->world.joints[entry->index].setup;
    if (!entry_is_used(entry) || !axis_is_in(setup->driven, axis)) return NO_INDEX;
    if (view->world.joint_edges[entry->index].kind == KIND_FIXED) return NO_INDEX;
    uint32_t record = setup->first_axis;
    while (view->world.joint_axes[record].axis != axis) {
        record = view->world.joint_axes[record].next;
        ASSERT(record != NO_INDEX);
    }
    return record;
}

void axis_load_from_joints(const group_view_t *view, axis_batch_t *batch, const plan_entry_t *entries,
                           uint32_t axis) {
    const joint_axis_t idle = idle_axis();
    const char *records[LANES];
    float flags[LANES];
    for (int i = 0; i < LANES; ++i) {
        const uint32_t record = batch->records[i] = find_axis_record(view, &entries[i], axis);
        records[i] = (const char *)(record == NO_INDEX ? &idle : &view->world.joint_axes[record]);
        flags[i] = record == NO_INDEX ? 0.0F : 1.0F;
    }
    batch->axis = axis;
    batch->is_driven = lane_is_positive(lane_load(flags));
    axis_load(batch, records, view->step.h);
}

void axis_measure(axis_batch_t *batch, const joint_pose_t *pose, const wrot_t *rotation) {
    wtwist_t *along = &batch->measure.along;
    batch->last_position = batch->measure.position;
    if (axis_is_in(ANGULAR_AXES, batch->axis)) {
        measure_angle(pose, *rotation, batch->axis, &batch->measure);
        *along = (wtwist_t){wvec_zero(), wangular_select(batch->is_driven, along->angular, wangular_zero())};
    } else {
        measure_linear_axis(pose, batch->axis, &batch->measure);
        *along = (wtwist_t){wvec_select(batch->is_driven, along->linear, wvec_zero()), wangular_zero()};
    }
}

void axis_store(const group_view_t *view, const axis_batch_t *batch, const plan_entry_t *entries) {
    joint_axis_t dummy;
    dummy.cache = (axis_cache_t){0};
    char *records[LANES];
    lane_t cache[FLOATS(axis_cache_t)];
    EACH(i, LANES) {
        const bool is_kept = batch->records[i] != NO_INDEX && entry_is_used(&entries[i]);
        records[i] = (char *)(is_kept ? &view->world.joint_axes[batch->records[i]] : &dummy);
    }
    EACH(row, AXIS_ROWS) cache[row] = lane_times(batch->impulses[row], view->step.inverse_h);
    blend_forces(view, records, offsetof(joint_axis_t, cache), cache, AXIS_ROWS);
    cache[FIELD(axis_cache_t, position)] = batch->measure.position;
    store_flushed(records, offsetof(joint_axis_t, cache), cache, FLOATS(axis_cache_t));
}
