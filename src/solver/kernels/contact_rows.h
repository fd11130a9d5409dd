// From a contact's record to the rows of its batch.
#pragma once

#include "solver/kernels/contact_batch.h"

// A contact in the world's axes. Its points are midway between the surfaces.
typedef struct patch {
    wvec_t normal, surface_velocity;
    wvec_t arms_a[MAX_POINTS], arms_b[MAX_POINTS];
    lane_t separations[MAX_POINTS];
    wvec_t friction_offset; // of friction's arm on a
    lane_t rolling, recycle_distance, reach_a;
} patch_t;

#define load_patch PATH_SYMBOL(load_patch)
#define build_contact_rows PATH_SYMBOL(build_contact_rows)
#define warm_start_change PATH_SYMBOL(warm_start_change)
#define update_separations PATH_SYMBOL(update_separations)

void load_patch(const group_view_t *view, const plan_entry_t *entries, const char *const *contacts,
                const wvec_t *normal, const wmass_t *mass_a, patch_t *restrict patch, int points);

void build_contact_rows(const group_view_t *view, contact_batch_t *batch, const patch_t *patch,
                        friction_setup_t *setup, int points);

void warm_start_change(const contact_batch_t *batch, wtwists_t *change, int points);

void update_separations(const group_view_t *view, contact_batch_t *batch, const plan_entry_t *entries,
                        int points);
