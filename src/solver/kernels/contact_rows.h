// Builds a batch's contact constraints from the contacts' records. The passes that use these functions share
// one compiled copy, for any number of points.
#pragma once

#include "solver/kernels/contact_batch.h"

// A manifold in the world's axes. Its points are midway between the surfaces.
typedef struct patch {
    wvec_t normal, surface_velocity;
    wvec_t arms_a[MAX_POINTS], arms_b[MAX_POINTS];
    lane_t separations[MAX_POINTS];
    wvec_t friction_offset; // added to friction's r_a
    lane_t rolling, recycle_distance, reach_a;
} patch_t;

#define load_patch PATH_SYMBOL(load_patch)
#define build_contact_rows PATH_SYMBOL(build_contact_rows)
#define warm_start_change PATH_SYMBOL(warm_start_change)
#define update_separations PATH_SYMBOL(update_separations)

// Fills `patch` for the poses at the start of the step. `normal` is in a's axes.
void load_patch(const group_view_t *view, const plan_entry_t *entries, const char *const *contacts,
                const wvec_t *normal, const wmass_t *mass_a, patch_t *restrict patch, int points);

// Computes the Jacobians and effective masses of the normal and friction rows. The batch must have its margin
// and its separations, and `setup` its masses and impulses.
void build_contact_rows(const group_view_t *view, contact_batch_t *batch, const patch_t *patch,
                        friction_setup_t *setup, int points);

// Sets `change` to the velocities that the batch's impulses give.
void warm_start_change(const contact_batch_t *batch, wtwists_t *change, int points);

// Measures the separations from the bodies' motion so far.
void update_separations(const group_view_t *view, contact_batch_t *batch, const plan_entry_t *entries,
                        int points);
