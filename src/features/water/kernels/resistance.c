// Hydrodynamic resistance: added mass, drag, damping and hydrostatic stiffness, as matrices in the world's
// axes.
//
// Added mass and pressure drag are both the wetted-area matrix times a number, so a body resists each motion
// by how much of its surface that motion drives into the water.
#include "features/water/kernels/buoyancy.h"

#include DIM_HEADER(features/water/kernels, dimension.h)

// With this, a ball has a drag coefficient of 0.67, and a cube or a plate 1. The force is the whole speed
// times the speed into each facet, so a keel that slips sideways lifts as a foil does.
#define PRESSURE_DRAG 0.5F
#define SKIN_DRAG 0.004F

// The damping ratio of a bobbing body, which loses its energy to the waves that it makes.
#define RADIATION_DAMPING_RATIO 0.15F

// Quadratic drag never quite stops anything, so there is a linear drag too. Its rate is this times sqrt(g /
// the body's reach).
#define LINEAR_DRAG 0.04F

// A body carries less water edgewise, or as it rotates, than its wetted area alone would say. These factors
// scale the motions, so their squares scale the added mass. They suit a plate, and a hull's surge and sway.
#define EDGEWISE_FACTOR 0.45F
#define ROTATION_FACTOR 0.65F

FORCE_INLINE lane_t world_component(const lane_t *parts, const waxes_t *axes, int freedom) {
    if (freedom >= DIM) return world_angular_component(parts + DIM, axes->at, freedom - DIM);
    return wvec_dot(axes->at[freedom], wvec_from(parts));
}

void rotate_wetted_area(wmatrix_t *wetted_area, const waxes_t *axes) {
    lane_t half_rotated[DOFS][DOFS];
    EACH(j, DOFS) {
        lane_t column[DOFS];
        EACH(i, DOFS) column[i] = wetted_area->at[symmetric_at(i, j)];
        EACH(i, DOFS) half_rotated[i][j] = world_component(column, axes, i);
    }
    EACH(i, DOFS) {
        EACH(j, i + 1) wetted_area->at[triangle_at(i, j)] = world_component(half_rotated[i], axes, j);
    }
}

FORCE_INLINE lane_t total_wetted_area(const wmatrix_t *wetted_area) {
    lane_t area = lane_zero();
    EACH(i, DIM) area = lane_add(area, wetted_area->at[triangle_at(i, i)]);
    return lane_max(area, lane_zero());
}

// Returns the mass for an inverse mass. A locked axis has an inverse mass of 0, and gets a mass of 0.
FORCE_INLINE wsplit_mass_t invert_mass(const wmass_t *inverse) {
    wsplit_mass_t mass;
    lane_t angular[TRIANGLE(ANGULAR_DIM)];
    EACH(i, DIM) mass.linear.at[i] = lane_inverse_or_zero(inverse->inverse_mass.at[i]);
    EACH(i, ANGULAR_DIM) {
        EACH(j, i + 1) angular[triangle_at(i, j)] = inverse->inverse_inertia.at[inertia_part(i, j)];
    }
    block_invert(angular, mass.angular, ANGULAR_DIM);
    return mass;
}

FORCE_INLINE lane_t mass_at(const wsplit_mass_t *mass, int i, int j) {
    if (j >= DIM) return mass->angular[triangle_at(i - DIM, j - DIM)];
    return i == j ? mass->linear.at[i] : lane_zero();
}

// Factorises a matrix with the rows and columns of locked axes zeroed. A row of zeros is solved as no change.
FORCE_INLINE void factor_unlocked(const buoyancy_batch_t *batch, wmatrix_t *matrix) {
    EACH(i, DOFS) {
        const mask_t is_locked = lane_at_most(mass_at(&batch->mass, i, i), lane_zero());
        if (!mask_bits(is_locked)) continue;
        EACH(j, DOFS) {
            matrix->at[symmetric_at(i, j)] =
                lane_select(is_locked, lane_zero(), matrix->at[symmetric_at(i, j)]);
        }
    }
    block_factor(matrix->at, DOFS);
}

// Gives a matrix that keeps a motion towards the broadest side, and shrinks one towards a narrow side. With E
// the linear block of the wetted-area matrix, trace E^3 / trace E^2 is close to E's largest eigenvalue.
FORCE_INLINE void find_broadside(const wmatrix_t *wetted_area, lane_t area, lane_t *broadside) {
    const lane_t inverse_area = lane_div(lane_splat(1), lane_max(area, lane_splat(TINY)));
    EACH(i, TRIANGLE(DIM)) broadside[i] = lane_mul(wetted_area->at[i], inverse_area);
    lane_t squares = lane_zero();
    lane_t cubes = lane_zero();
    EACH(i, DIM) {
        wvec_t row;
        wvec_t product;
        EACH(j, DIM) row.at[j] = broadside[symmetric_at(i, j)];
        block_multiply(broadside, row.at, product.at, DIM);
        squares = lane_add(squares, product.at[i]);
        cubes = lane_add(cubes, wvec_dot(row, product));
    }
    // As E has a trace of 1 by now, the sum of its cubes is at least 1/9.
    const lane_t scale =
        lane_div(lane_times(squares, 1 - EDGEWISE_FACTOR), lane_max(cubes, lane_splat(0.1F)));
    EACH(i, TRIANGLE(DIM)) broadside[i] = lane_mul(broadside[i], scale);
    EACH(i, DIM)
    broadside[triangle_at(i, i)] = lane_add(broadside[triangle_at(i, i)], lane_splat(EDGEWISE_FACTOR));
}

// Returns S E S, where E is the wetted-area matrix, and S is the broadside matrix for the linear part and
// ROTATION_FACTOR for the angular.
FORCE_INLINE wmatrix_t added_mass_area(const wmatrix_t *wetted_area, lane_t area) {
    lane_t broadside[TRIANGLE(DIM)];
    find_broadside(wetted_area, area, broadside);
    wvec_t rows[DOFS]; // of E S, as far as the linear columns
    EACH(i, DOFS) {
        wvec_t row;
        EACH(j, DIM) row.at[j] = wetted_area->at[symmetric_at(i, j)];
        block_multiply(broadside, row.at, rows[i].at, DIM);
    }
    wmatrix_t carried = wmatrix_scale(*wetted_area, lane_splat(ROTATION_FACTOR * ROTATION_FACTOR));
    EACH(j, DIM) {
        wvec_t column;
        wvec_t product;
        EACH(i, DIM) column.at[i] = rows[i].at[j];
        block_multiply(broadside, column.at, product.at, DIM);
        EACH(i, j + 1) carried.at[triangle_at(j, i)] = product.at[i];
        EACH(i, ANGULAR_DIM)
        carried.at[triangle_at(DIM + i, j)] = lane_times(rows[DIM + i].at[j], ROTATION_FACTOR);
    }
    return carried;
}

// A small wetted patch carries only the water that is as near to it as the patch is wide.
wmatrix_t set_inertia(buoyancy_batch_t *batch, const wmass_t *inverse_mass, const wfloat_state_t *state) {
    batch->mass = batch->constraint_mass = invert_mass(inverse_mass);
    const lane_t area = total_wetted_area(&state->wetted_area);
    const lane_t width = patch_added_mass_length(area);
    const lane_t mass_per_area = lane_mul(lane_mul(batch->sea.density, batch->sea.drag),
                                          lane_min(PARAM(batch, added_mass_length), width));
    const wmatrix_t added = wmatrix_scale(added_mass_area(&state->wetted_area, area), mass_per_area);
    batch->added_mass = lane_mul(area, mass_per_area);
    EACH(i, DOFS) {
        EACH(j, i + 1) {
            batch->inertia.at[triangle_at(i, j)] =
                lane_add(added.at[triangle_at(i, j)], mass_at(&batch->mass, i, j));
        }
    }
    batch->inertial_force = wmatrix_apply(&added, wspatial_make(batch->sea.acceleration, wangular_zero()));
    return added;
}

// Constraints take a diagonal for the linear part. An impulse is first applied with this mass, and corrected
// to the true one in the next sub-step, which is stable if this one is the lighter. Gershgorin's bound makes
// it so.
void add_to_constraint_mass(buoyancy_batch_t *batch, wmass_t *mass) {
    wmatrix_t factors = batch->inertia;
    factor_unlocked(batch, &factors);
    const mask_t has_added = mask_and(batch->is_pushed, lane_is_positive(batch->added_mass));
    for (int i = 0; i < DOFS; ++i) {
        wspatial_t response = wspatial_zero();
        response.at[i] = lane_splat(1);
        block_solve(factors.at, response.at, DOFS);
        if (i < DIM) {
            lane_t bound = lane_zero();
            EACH(j, DIM) bound = lane_add(bound, lane_abs(response.at[j]));
            mass->inverse_mass.at[i] = lane_select(has_added, bound, mass->inverse_mass.at[i]);
        }
        for (int j = DIM; j <= i; ++j) {
            lane_t *part = &mass->inverse_inertia.at[inertia_part(i - DIM, j - DIM)];
            *part = lane_select(has_added, response.at[j], *part);
        }
    }
    batch->constraint_mass = invert_mass(mass);
}

// Only heave and the tilts (roll and pitch) change the depth of the waterplane's points. Tilt i lifts
// horizontal axis i.
enum { HYDROSTATIC_SIZE = DIM };

FORCE_INLINE int hydrostatic_freedom(int i) {
    return i ? DOFS + 1 - 2 * i : UP;
}

// Gives the hydrostatic stiffness in heave and the tilts: the waterplane's moments times the water's weight
// density.
FORCE_INLINE void find_stiffness(const buoyancy_batch_t *batch, const waxes_t *axes, lane_t *stiffness) {
    whomogeneous_t rows[HYDROSTATIC_SIZE] = {whomogeneous_make(lane_splat(1), wvec_zero())};
    EACH(i, HORIZONTAL_DIM)
    rows[i + 1] = whomogeneous_make(lane_zero(), i ? wvec_sub(wvec_zero(), axes->at[DIM - 1]) : axes->at[0]);
    EACH(i, HYDROSTATIC_SIZE) {
        whomogeneous_t column;
        block_multiply(batch->submerged.waterline, rows[i].at, column.at, HOMOGENEOUS_DIM);
        EACH(j, i + 1)
        stiffness[triangle_at(i, j)] = lane_mul(whomogeneous_dot(column, rows[j]), batch->stiffness);
    }
    // Rounding can leave a body that is all but under, or all but out, with a negative stiffness.
    const mask_t is_real = lane_is_positive(stiffness[0]);
    EACH(i, TRIANGLE(HYDROSTATIC_SIZE)) stiffness[i] = lane_select(is_real, stiffness[i], lane_zero());
}

FORCE_INLINE void add_hydrostatic(wmatrix_t *matrix, const lane_t *stiffness, lane_t factor) {
    EACH(i, HYDROSTATIC_SIZE) {
        EACH(j, i + 1) {
            lane_t *part = &matrix->at[symmetric_at(hydrostatic_freedom(i), hydrostatic_freedom(j))];
            *part = lane_add_product(*part, stiffness[triangle_at(i, j)], factor);
        }
    }
}

FORCE_INLINE wmatrix_t volume_damping(const buoyancy_batch_t *batch, const wfloat_state_t *state,
                                      lane_t speed, const lane_t *stiffness) {
    const lane_t density = lane_mul(batch->sea.density, batch->sea.drag);
    const lane_t pressure = lane_times(lane_mul(density, speed), 0.5F);
    wmatrix_t damping = wmatrix_scale(state->wetted_area, lane_times(pressure, PRESSURE_DRAG));

    const lane_t rate = lane_times(
        lane_sqrt(lane_mul(batch->gravity, lane_inverse_or_zero(PARAM(batch, reach)))), LINEAR_DRAG);
    const lane_t linear =
        lane_add_product(lane_mul(lane_mul(density, state->displaced.at[0]), rate),
                         lane_times(pressure, SKIN_DRAG), total_wetted_area(&state->wetted_area));
    const lane_t angular = lane_mul(linear, gyration_sq(batch));
    EACH(i, DOFS)
    damping.at[triangle_at(i, i)] = lane_add(damping.at[triangle_at(i, i)], i < DIM ? linear : angular);

    // For a damping ratio z, D = 2 z K / w.
    const lane_t period =
        lane_sqrt(lane_mul(batch->inertia.at[triangle_at(UP, UP)], lane_inverse_or_zero(stiffness[0])));
    add_hydrostatic(&damping, stiffness,
                    lane_times(lane_mul(period, batch->sea.drag), 2 * RADIATION_DAMPING_RATIO));
    return damping;
}

static wmatrix_t points_damping(const buoyancy_batch_t *batch) {
    wmatrix_t damping;
    EACH(i, DOFS) {
        const lane_t rate =
            lane_mul(i < DIM ? PARAM(batch, water_drag) : PARAM(batch, water_angular_drag), batch->sea.drag);
        EACH(j, i + 1) damping.at[triangle_at(i, j)] = lane_mul(mass_at(&batch->mass, i, j), rate);
    }
    return damping;
}

void set_resistance(buoyancy_batch_t *batch, mask_t lanes, const wfloat_state_t *state, lane_t h) {
    const lane_t speed = relative_speed(batch, state->relative_velocity);
    lane_t stiffness[TRIANGLE(HYDROSTATIC_SIZE)];
    find_stiffness(batch, &state->axes, stiffness);
    wmatrix_t damping = volume_damping(batch, state, speed, stiffness);
    if (batch->has_points) {
        const lane_t is_under =
            lane_select(lane_is_positive(state->displaced.at[0]), lane_splat(1), lane_zero());
        damping = wmatrix_select(lane_is_positive(PARAM(batch, stiffness)),
                                 wmatrix_scale(points_damping(batch), is_under), damping);
    }

    // A centre of buoyancy above the centre of mass adds a pendulum's righting stiffness.
    const lane_t height = wvec_dot(state->axes.at[UP], wvec_from(state->displaced.at + 1));
    const lane_t righting = lane_mul(lane_max(height, lane_zero()), batch->stiffness);
    EACH(i, HORIZONTAL_DIM)
    stiffness[triangle_at(i + 1, i + 1)] = lane_add(stiffness[triangle_at(i + 1, i + 1)], righting);
    wmatrix_t matrix = wmatrix_add_scaled(batch->inertia, damping, h);
    add_hydrostatic(&matrix, stiffness, lane_mul(h, h));
    factor_unlocked(batch, &matrix);

    // The speed may change until that alters a sub-step's drag by a hundredth of the body's momentum.
    const lane_t drag = lane_mul(lane_mul(batch->sea.density, batch->sea.drag),
                                 lane_mul(total_wetted_area(&state->wetted_area), h));
    const lane_t tolerance =
        lane_div(lane_times(batch->inertia.at[triangle_at(UP, UP)], 0.02F), lane_max(drag, lane_splat(TINY)));
    batch->speed = lane_select(lanes, speed, batch->speed);
    batch->speed_tolerance =
        lane_select(lanes, lane_add(tolerance, lane_times(speed, 0.1F)), batch->speed_tolerance);
    batch->damping = wmatrix_select(lanes, damping, batch->damping);
    batch->factors = wmatrix_select(lanes, matrix, batch->factors);
}
