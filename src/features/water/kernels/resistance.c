// How water resists a body: added mass, drag, damping and stiffness, as matrices in the world's axes.
//
// Added mass and drag are both the wet surface's exposure times a number, so a body resists each motion by
// how much of its surface that drives into the water.
#include "features/water/kernels/buoyancy.h"

// With this, a ball has a drag coefficient of 0.67, and a cube or a plate 1. The force is the whole speed
// times the speed into each facet, so a keel that slips sideways lifts as a foil does.
#define PRESSURE_DRAG 0.5F
#define SKIN_DRAG 0.004F

// Of a bobbing float, which loses its energy to the waves that it makes.
#define BOBBING_DAMPING_RATIO 0.15F

// Quadratic drag never quite stops anything. This is a rate, times the root of g over the body's size.
#define LINEAR_DRAG 0.04F

// A body carries less water edgewise, or as it turns, than its exposure alone would say. These scale the
// motions, so their squares scale the added mass. They suit a plate, and a hull's surge and sway.
#define EDGEWISE_SHARE 0.45F
#define TURNING_SHARE 0.65F

FORCE_INLINE lane_t turned_part(const lane_t *parts, const waxes_t *axes, int freedom) {
    if (freedom >= DIM && ANGULAR_DIM == 1) return parts[freedom];
    return wvec_dot(axes->at[freedom % DIM], wvec_from(parts + (size_t)(freedom / DIM) * DIM));
}

void turn_exposure(wmatrix_t *exposure, const waxes_t *axes) {
    lane_t half_turned[FREEDOMS][FREEDOMS];
    EACH(j, FREEDOMS) {
        lane_t column[FREEDOMS];
        EACH(i, FREEDOMS) column[i] = exposure->at[symmetric_at(i, j)];
        EACH(i, FREEDOMS) half_turned[i][j] = turned_part(column, axes, i);
    }
    EACH(i, FREEDOMS) {
        EACH(j, i + 1) exposure->at[triangle_at(i, j)] = turned_part(half_turned[i], axes, j);
    }
}

FORCE_INLINE lane_t wet_area(const wmatrix_t *exposure) {
    lane_t area = lane_zero();
    EACH(i, DIM) area = lane_add(area, exposure->at[triangle_at(i, i)]);
    return lane_max(area, lane_zero());
}

// A lock has an inverse mass of 0, and gets a mass of 0.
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

// A row of zeros is solved as no change.
FORCE_INLINE void factor_unlocked(const float_batch_t *batch, wmatrix_t *matrix) {
    EACH(i, FREEDOMS) {
        const mask_t is_locked = lane_at_most(mass_at(&batch->mass, i, i), lane_zero());
        if (!mask_bits(is_locked)) continue;
        EACH(j, FREEDOMS) {
            matrix->at[symmetric_at(i, j)] =
                lane_select(is_locked, lane_zero(), matrix->at[symmetric_at(i, j)]);
        }
    }
    block_factor(matrix->at, FREEDOMS);
}

// A matrix that keeps a motion towards the broadest side, and shrinks one towards a narrow side. With E the
// linear block of the exposure, trace E^3 / trace E^2 is close to its largest eigenvalue.
FORCE_INLINE void find_broadside(const wmatrix_t *exposure, lane_t area, lane_t *broadside) {
    const lane_t inverse_area = lane_div(lane_splat(1), lane_max(area, lane_splat(TINY)));
    EACH(i, TRIANGLE(DIM)) broadside[i] = lane_mul(exposure->at[i], inverse_area);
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
    const lane_t scale = lane_div(lane_times(squares, 1 - EDGEWISE_SHARE), lane_max(cubes, lane_splat(0.1F)));
    EACH(i, TRIANGLE(DIM)) broadside[i] = lane_mul(broadside[i], scale);
    EACH(i, DIM)
    broadside[triangle_at(i, i)] = lane_add(broadside[triangle_at(i, i)], lane_splat(EDGEWISE_SHARE));
}

// S E S, where S is that matrix for the linear part and TURNING_SHARE for the angular.
FORCE_INLINE wmatrix_t carried_exposure(const wmatrix_t *exposure, lane_t area) {
    lane_t broadside[TRIANGLE(DIM)];
    find_broadside(exposure, area, broadside);
    wvec_t rows[FREEDOMS]; // of E S, as far as the linear columns
    EACH(i, FREEDOMS) {
        wvec_t row;
        EACH(j, DIM) row.at[j] = exposure->at[symmetric_at(i, j)];
        block_multiply(broadside, row.at, rows[i].at, DIM);
    }
    wmatrix_t carried = wmatrix_scale(*exposure, lane_splat(TURNING_SHARE * TURNING_SHARE));
    EACH(j, DIM) {
        wvec_t column;
        wvec_t product;
        EACH(i, DIM) column.at[i] = rows[i].at[j];
        block_multiply(broadside, column.at, product.at, DIM);
        EACH(i, j + 1) carried.at[triangle_at(j, i)] = product.at[i];
        EACH(i, ANGULAR_DIM)
        carried.at[triangle_at(DIM + i, j)] = lane_times(rows[DIM + i].at[j], TURNING_SHARE);
    }
    return carried;
}

// A small wet patch carries only the water that is as near as it is wide.
wmatrix_t set_inertia(float_batch_t *batch, const wmass_t *own, const wlie_t *lie) {
    batch->mass = batch->felt_mass = invert_mass(own);
    const lane_t area = wet_area(&lie->exposure);
    const lane_t width = DIM == 3 ? lane_times(lane_sqrt(area), 0.25F) : lane_times(area, 0.45F);
    const lane_t share =
        lane_mul(lane_mul(batch->sea.density, batch->sea.drag), lane_min(FORM(batch, sway_length), width));
    const wmatrix_t added = wmatrix_scale(carried_exposure(&lie->exposure, area), share);
    batch->added_mass = lane_mul(area, share);
    EACH(i, FREEDOMS) {
        EACH(j, i + 1) {
            batch->inertia.at[triangle_at(i, j)] =
                lane_add(added.at[triangle_at(i, j)], mass_at(&batch->mass, i, j));
        }
    }
    batch->carry = wmatrix_apply(&added, wsix_make(batch->sea.acceleration, wangular_zero()));
    return added;
}

// Constraints take a diagonal for the linear part. An impulse is first applied with this mass, and corrected
// to the true one in the next sub-step, which is stable if this one is the lighter. Gershgorin's bound makes
// it so.
void share_inertia(float_batch_t *batch, wmass_t *mass) {
    wmatrix_t factors = batch->inertia;
    factor_unlocked(batch, &factors);
    const mask_t has_added = mask_and(batch->is_pushed, lane_is_positive(batch->added_mass));
    for (int i = 0; i < FREEDOMS; ++i) {
        wsix_t response = wsix_zero();
        response.at[i] = lane_splat(1);
        block_solve(factors.at, response.at, FREEDOMS);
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
    batch->felt_mass = invert_mass(mass);
}

// Heave and the tilts change the depth of the waterline's points. Tilt i lifts level axis i.
enum { BOBBING_SIZE = DIM };

FORCE_INLINE int bobbing_freedom(int i) {
    return i ? FREEDOMS + 1 - 2 * i : UP;
}

FORCE_INLINE void find_stiffness(const float_batch_t *batch, const waxes_t *axes, lane_t *stiffness) {
    wlifted_t rows[BOBBING_SIZE] = {wlifted_make(lane_splat(1), wvec_zero())};
    EACH(i, LEVEL_DIM)
    rows[i + 1] = wlifted_make(lane_zero(), i ? wvec_sub(wvec_zero(), axes->at[DIM - 1]) : axes->at[0]);
    EACH(i, BOBBING_SIZE) {
        wlifted_t column;
        block_multiply(batch->wetting.waterline, rows[i].at, column.at, LIFTED_DIM);
        EACH(j, i + 1)
        stiffness[triangle_at(i, j)] = lane_mul(wlifted_dot(column, rows[j]), batch->stiffness);
    }
    // Rounding can leave a body that is all but under, or all but out, with less than none.
    const mask_t is_real = lane_is_positive(stiffness[0]);
    EACH(i, TRIANGLE(BOBBING_SIZE)) stiffness[i] = lane_select(is_real, stiffness[i], lane_zero());
}

FORCE_INLINE void add_bobbing(wmatrix_t *matrix, const lane_t *stiffness, lane_t factor) {
    EACH(i, BOBBING_SIZE) {
        EACH(j, i + 1) {
            lane_t *part = &matrix->at[symmetric_at(bobbing_freedom(i), bobbing_freedom(j))];
            *part = lane_add_product(*part, stiffness[triangle_at(i, j)], factor);
        }
    }
}

FORCE_INLINE wmatrix_t volume_damping(const float_batch_t *batch, const wlie_t *lie, lane_t speed,
                                      const lane_t *stiffness) {
    const lane_t density = lane_mul(batch->sea.density, batch->sea.drag);
    const lane_t pressure = lane_times(lane_mul(density, speed), 0.5F);
    wmatrix_t damping = wmatrix_scale(lie->exposure, lane_times(pressure, PRESSURE_DRAG));

    const lane_t rate = lane_times(
        lane_sqrt(lane_mul(batch->gravity, lane_inverse_or_zero(FORM(batch, reach)))), LINEAR_DRAG);
    const lane_t even = lane_add_product(lane_mul(lane_mul(density, lie->displaced.at[0]), rate),
                                         lane_times(pressure, SKIN_DRAG), wet_area(&lie->exposure));
    const lane_t turning = lane_mul(even, gyration_sq(batch));
    EACH(i, FREEDOMS)
    damping.at[triangle_at(i, i)] = lane_add(damping.at[triangle_at(i, i)], i < DIM ? even : turning);

    // For a damping ratio z, D = 2 z K / w.
    const lane_t period =
        lane_sqrt(lane_mul(batch->inertia.at[triangle_at(UP, UP)], lane_inverse_or_zero(stiffness[0])));
    add_bobbing(&damping, stiffness,
                lane_times(lane_mul(period, batch->sea.drag), 2 * BOBBING_DAMPING_RATIO));
    return damping;
}

static wmatrix_t points_damping(const float_batch_t *batch) {
    wmatrix_t damping;
    EACH(i, FREEDOMS) {
        const lane_t rate =
            lane_mul(i < DIM ? FORM(batch, water_drag) : FORM(batch, water_angular_drag), batch->sea.drag);
        EACH(j, i + 1) damping.at[triangle_at(i, j)] = lane_mul(mass_at(&batch->mass, i, j), rate);
    }
    return damping;
}

void set_resistance(float_batch_t *batch, mask_t lanes, const wlie_t *lie, lane_t h) {
    const lane_t speed = slip_speed(batch, lie->slip);
    lane_t stiffness[TRIANGLE(BOBBING_SIZE)];
    find_stiffness(batch, &lie->axes, stiffness);
    wmatrix_t damping = volume_damping(batch, lie, speed, stiffness);
    if (batch->has_points) {
        const lane_t is_under =
            lane_select(lane_is_positive(lie->displaced.at[0]), lane_splat(1), lane_zero());
        damping = wmatrix_select(lane_is_positive(FORM(batch, stiffness)),
                                 wmatrix_scale(points_damping(batch), is_under), damping);
    }

    // A centre of buoyancy above that of mass is a pendulum.
    const lane_t height = wvec_dot(lie->axes.at[UP], wvec_from(lie->displaced.at + 1));
    const lane_t righting = lane_mul(lane_max(height, lane_zero()), batch->stiffness);
    EACH(i, LEVEL_DIM)
    stiffness[triangle_at(i + 1, i + 1)] = lane_add(stiffness[triangle_at(i + 1, i + 1)], righting);
    wmatrix_t matrix = wmatrix_add_scaled(batch->inertia, damping, h);
    add_bobbing(&matrix, stiffness, lane_mul(h, h));
    factor_unlocked(batch, &matrix);

    // The speed may change until that alters a sub-step's drag by a hundredth of the body's momentum.
    const lane_t drag =
        lane_mul(lane_mul(batch->sea.density, batch->sea.drag), lane_mul(wet_area(&lie->exposure), h));
    const lane_t slack =
        lane_div(lane_times(batch->inertia.at[triangle_at(UP, UP)], 0.02F), lane_max(drag, lane_splat(TINY)));
    batch->speed = lane_select(lanes, speed, batch->speed);
    batch->speed_allowance =
        lane_select(lanes, lane_add(slack, lane_times(speed, 0.1F)), batch->speed_allowance);
    batch->damping = wmatrix_select(lanes, damping, batch->damping);
    batch->factors = wmatrix_select(lanes, matrix, batch->factors);
}
