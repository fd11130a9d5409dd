// Loads, measures and stores the drives of joints. joint_drive.h says what a drive does.
#include "solver/kernels/joint_drive.h"

#include "solver/kernels/spatial.h"

#include DIM_HEADER(solver, joint_angles.h)

// These stand for a force with no bound and for the stiffest spring, so that no product overflows.
#define UNBOUNDED_DRIVE_FORCE 1e18F
#define MAX_DRIVE_STIFFNESS 1e24F

// The part of an inverse mass that may be only rounding, as a fraction of what it is with no locks.
#define INVERSE_MASS_ROUNDING 2e-6F

// The same under bodies' axis locks, whose redundant rows magnify the rounding.
#define STUCK_INVERSE_MASS 1e-4F

// One sweep is exact for two rows, and three bring three rows to about rounding.
enum { JACOBI_SWEEPS = ANGULAR_DIM, MAX_BOUND_ITERATIONS = 8 };

// ---- Loading and storing

static const joint_drive_t *find_drive_record(const group_view_t *view, const plan_entry_t *entry,
                                              uint32_t drive) {
    const joint_setup_t *setup = &view->world.joints[entry->index].setup;
    if (!entry_is_used(entry) || !(setup->drives & DRIVE_BIT(drive))) return NULL;
    const joint_drive_t *record = &view->world.joint_drives[setup->first_drive];
    for (; record->drive != drive; record = &view->world.joint_drives[record->next])
        ASSERT(record->next != NO_INDEX);
    return record;
}

void drive_load(const group_view_t *view, drive_batch_t *batch, const plan_entry_t *entries, uint32_t drive) {
    const joint_drive_t idle = idle_drive(drive);
    const char *records[LANES];
    const char *joints[LANES];
    float flags[LANES];
    for (int i = 0; i < LANES; ++i) {
        const joint_drive_t *record = find_drive_record(view, &entries[i], drive);
        batch->records[i] = record ? (uint32_t)(record - view->world.joint_drives) : NO_INDEX;
        records[i] = (const char *)(record ? record : &idle);
        joints[i] = (const char *)&view->world.joints[entries[i].index];
        flags[i] = record ? 1.0F : 0.0F;
    }
    batch->drive = drive;
    batch->is_driven = lane_is_positive(lane_load(flags));
    load_locked_rows(joints, batch->is_locked, &batch->camber);

    lane_t settings[FLOATS(drive_settings_t)];
    lane_gather(records, offsetof(joint_drive_t, settings), settings, FLOATS(drive_settings_t));
    batch->target = wrot_from(&settings[FIELD(drive_settings_t, target)]);
    batch->local_velocity = wvec_from(&settings[FIELD(drive_settings_t, velocity)]);
    batch->frequency = settings[FIELD(drive_settings_t, frequency)];
    batch->damping_ratio = settings[FIELD(drive_settings_t, damping_ratio)];
    batch->stiffness = settings[FIELD(drive_settings_t, stiffness)];
    batch->damping = settings[FIELD(drive_settings_t, damping)];
    const lane_t bound = settings[FIELD(drive_settings_t, max_force)];
    const lane_t unbounded = lane_splat(UNBOUNDED_DRIVE_FORCE);
    batch->max_force = lane_select(lane_is_positive(bound), lane_min(bound, unbounded), unbounded);
    batch->inverse_mass = lane_zero();
    batch->net_impulse = lane_splat(FLT_MAX);
    lane_gather(records, offsetof(joint_drive_t, force), batch->impulse.at, DIM);
    batch->impulse = wvec_scale(batch->impulse, lane_splat(view->step.h));
}

void drive_store(const group_view_t *view, const drive_batch_t *batch, const plan_entry_t *entries) {
    joint_drive_t dummy = {0};
    char *records[LANES];
    EACH(i, LANES) {
        const bool is_kept = batch->records[i] != NO_INDEX && entry_is_used(&entries[i]);
        records[i] = (char *)(is_kept ? &view->world.joint_drives[batch->records[i]] : &dummy);
    }
    wvec_t force = wvec_scale(batch->impulse, lane_splat(view->step.inverse_h));
    blend_forces(view, records, offsetof(joint_drive_t, force), force.at, DIM);
    EACH(i, DIM) force.at[i] = lane_flush_tiny(force.at[i]);
    lane_scatter(records, offsetof(joint_drive_t, force), force.at, DIM);
}

// ---- The mass that a spring moves

// Returns axes about which the angular locks act. With no such lock they are the world's, so that a body's
// own axis lock leaves a row of exact zeros.
static void find_rotation_axes(const mask_t *is_locked, mask_t camber, const joint_pose_t *pose,
                               wangular_t *axes) {
    mask_t has_lock = is_locked[DIM];
    EACH(i, ANGULAR_DIM) has_lock = mask_or(has_lock, is_locked[DIM + i]);
    if (mask_bits(has_lock)) angular_lock_basis(pose, camber, axes);
    EACH(i, ANGULAR_DIM) {
        const wangular_t of_world = wangular_from(wvec_splat(vec_axis(i)).at);
        axes[i] = mask_bits(has_lock) ? wangular_select(has_lock, axes[i], of_world) : of_world;
    }
}

// Fills the lower triangle of J M^-1 J^T for all of a joint's degrees of freedom, locked or not.
static void couple_all_rows(const wangular_t *axes, const joint_pose_t *pose, const drive_bodies_t *bodies,
                            lane_t *k) {
    const inverse_masses_t masses = {bodies->masses[0].inverse_mass, bodies->masses[1].inverse_mass};
    wvec_t directions[DIM];
    angular_jacobian_t rows[DOFS];
    EACH(i, DIM) directions[i] = wrot_axis(pose->frames[0], i);
    for (int i = 0; i < DOFS; ++i) {
        const wangular_t a = i < DIM ? wvec_cross(bodies->arms[0], directions[i]) : axes[i - DIM];
        const wangular_t b = i < DIM ? wvec_cross(bodies->arms[1], directions[i]) : axes[i - DIM];
        rows[i] = angular_jacobian_make(a, b, &bodies->masses[0], &bodies->masses[1]);
        for (int j = 0; j <= i; ++j) {
            const lane_t angular = angular_coupling(&rows[i], &rows[j]);
            k[triangle_at(i, j)] =
                i < DIM ? lane_add(angular, linear_coupling(&masses, directions[i], directions[j])) : angular;
        }
    }
}

// Takes the Schur complement of the locked rows, by Gaussian elimination. A row that the others have left
// with only rounding is redundant, and is skipped.
static void eliminate_locked_rows(const mask_t *is_locked, lane_t *k) {
    lane_t least[DOFS];
    EACH(i, DOFS) least[i] = lane_times(k[triangle_at(i, i)], INVERSE_MASS_ROUNDING);
    EACH(row, DOFS) {
        const lane_t pivot = k[triangle_at(row, row)];
        const mask_t is_used = mask_and(is_locked[row], lane_less(least[row], pivot));
        if (!mask_bits(is_used)) continue;
        const lane_t inverse = lane_inverse_or_zero(pivot);
        lane_t column[DOFS];
        EACH(i, DOFS) column[i] = k[symmetric_at(i, row)];
        EACH(i, DOFS) {
            const lane_t factor = lane_mul(column[i], inverse);
            EACH(j, i + 1) {
                lane_t *entry = &k[triangle_at(i, j)];
                *entry = lane_select(is_used, lane_sub_product(*entry, factor, column[j]), *entry);
            }
        }
    }
}

lane_t inverse_mass_along(const mask_t *is_locked, mask_t camber, const joint_pose_t *pose,
                          const drive_bodies_t *bodies, const wtwist_t *along) {
    wangular_t axes[ANGULAR_DIM];
    lane_t k[TRIANGLE(DOFS)];
    wspatial_t row;
    wspatial_t product;
    find_rotation_axes(is_locked, camber, pose, axes);
    couple_all_rows(axes, pose, bodies, k);
    EACH(i, DIM) row.at[i] = wvec_dot(wrot_axis(pose->frames[0], i), along->linear);
    EACH(i, ANGULAR_DIM) row.at[DIM + i] = wangular_dot(axes[i], along->angular);
    block_multiply(k, row.at, product.at, DOFS);
    const lane_t least = lane_times(wspatial_dot(row, product), INVERSE_MASS_ROUNDING);
    eliminate_locked_rows(is_locked, k);
    block_multiply(k, row.at, product.at, DOFS);
    return lane_max(wspatial_dot(row, product), least);
}

// Clears the entry (p, q) of a symmetric matrix by a Jacobi rotation, whose tangent is t.
FORCE_INLINE void jacobi_rotate(lane_t *m, int p, int q) {
    const lane_t entry = m[symmetric_at(p, q)];
    const lane_t half = lane_times(lane_sub(m[triangle_at(q, q)], m[triangle_at(p, p)]), 0.5F);
    const lane_t radius = lane_sqrt(lane_add_product(lane_mul(half, half), entry, entry));
    const lane_t t = lane_div(lane_select(lane_less(half, lane_zero()), lane_neg(entry), entry),
                              lane_max(lane_add(lane_abs(half), radius), lane_splat(1e-12F)));
    m[triangle_at(p, p)] = lane_sub_product(m[triangle_at(p, p)], t, entry);
    m[triangle_at(q, q)] = lane_add_product(m[triangle_at(q, q)], t, entry);
    m[symmetric_at(p, q)] = lane_zero();
    const lane_t cosine = lane_div(lane_splat(1), lane_sqrt(lane_add_product(lane_splat(1), t, t)));
    EACH(r, DIM) {
        if (r == p || r == q) continue;
        const lane_t with_p = m[symmetric_at(r, p)];
        const lane_t with_q = m[symmetric_at(r, q)];
        m[symmetric_at(r, p)] = lane_mul(cosine, lane_sub_product(with_p, t, with_q));
        m[symmetric_at(r, q)] = lane_mul(cosine, lane_add_product(with_q, t, with_p));
    }
}

// Returns the least eigenvalue of a matrix whose eigenvalues are from 0 to 1. One that is only rounding is
// left out in the lanes of `may_be_stuck`, and raised in the others.
static lane_t least_eigenvalue(lane_t *m, mask_t may_be_stuck) {
    for (int sweep = 0; sweep < JACOBI_SWEEPS; ++sweep) {
        EACH(q, DIM) {
            EACH(p, q) jacobi_rotate(m, p, q);
        }
    }
    const lane_t rounding =
        lane_select(may_be_stuck, lane_splat(STUCK_INVERSE_MASS), lane_splat(INVERSE_MASS_ROUNDING));
    const lane_t stand_in = lane_select(may_be_stuck, lane_splat(1), rounding);
    lane_t least = lane_splat(1);
    EACH(i, DIM) {
        const lane_t value = m[triangle_at(i, i)];
        least = lane_min(least, lane_select(lane_less(rounding, value), value, stand_in));
    }
    return least;
}

// Returns the lanes in which the bodies' axis locks leave some way in which neither can move.
static mask_t has_immobile_direction(const drive_bodies_t *bodies) {
    const wvec_t masses = wvec_add(bodies->masses[0].inverse_mass, bodies->masses[1].inverse_mass);
    const winertia_t inertias =
        winertia_add(bodies->masses[0].inverse_inertia, bodies->masses[1].inverse_inertia);
    lane_t least = masses.at[0];
    EACH(i, DIM) least = lane_min(least, masses.at[i]);
    EACH(i, ANGULAR_DIM) least = lane_min(least, inertias.at[i]);
    return lane_at_most(least, lane_zero());
}

// Returns the inverse of the greatest mass that a drive moves: the least eigenvalue of its K, with the locks
// in force.
static lane_t least_inverse_mass(const drive_batch_t *batch, const joint_pose_t *pose,
                                 const drive_bodies_t *bodies) {
    const int first = drive_is_angular(batch->drive) ? DIM : 0;
    const int count = drive_is_angular(batch->drive) ? ANGULAR_DIM : DIM;
    lane_t k[TRIANGLE(DOFS)];
    wangular_t axes[ANGULAR_DIM];
    find_rotation_axes(batch->is_locked, batch->camber, pose, axes);
    couple_all_rows(axes, pose, bodies, k);
    lane_t trace = lane_zero();
    for (int i = first; i < first + count; ++i)
        trace = lane_add(trace, lane_select(batch->is_locked[i], lane_zero(), k[triangle_at(i, i)]));
    eliminate_locked_rows(batch->is_locked, k);
    const lane_t scale = lane_inverse_or_zero(trace);
    lane_t block[TRIANGLE(DIM)];
    EACH(i, DIM) {
        EACH(j, i + 1) {
            lane_t *entry = &block[triangle_at(i, j)];
            *entry = lane_splat(i == j ? 1.0F : 0.0F);
            if (i < count)
                *entry = lane_select(mask_or(batch->is_locked[first + i], batch->is_locked[first + j]),
                                     *entry, lane_mul(k[triangle_at(first + i, first + j)], scale));
        }
    }
    return lane_mul(trace, least_eigenvalue(block, has_immobile_direction(bodies)));
}

// For the frequency f, the damping ratio z and the mass m, k = m (2 pi f)^2 and c = 2 m z (2 pi f).
void drive_weigh(drive_batch_t *batch, const joint_pose_t *pose, const drive_bodies_t *bodies) {
    if (drive_is_friction(batch->drive)) return;
    batch->inverse_mass = least_inverse_mass(batch, pose, bodies);
    const lane_t most = lane_splat(MAX_DRIVE_STIFFNESS);
    const lane_t rate = lane_times(batch->frequency, 2 * PI);
    const lane_t mass_rate = lane_mul(rate, lane_inverse_or_zero(batch->inverse_mass));
    const mask_t has_frequency = lane_is_positive(rate);
    batch->stiffness =
        lane_select(has_frequency, lane_min(lane_mul(mass_rate, rate), most), batch->stiffness);
    batch->damping =
        lane_select(has_frequency, lane_min(lane_mul(mass_rate, lane_times(batch->damping_ratio, 2)), most),
                    batch->damping);
}

// ---- Measuring

static void find_drive_directions(drive_batch_t *batch, const joint_pose_t *pose) {
    const bool is_angular = drive_is_angular(batch->drive);
    wangular_t axes[ANGULAR_DIM];
    if (is_angular) find_rotation_axes(batch->is_locked, batch->camber, pose, axes);
    EACH(i, DIM) {
        wvec_t direction = wvec_zero();
        if (!is_angular) {
            direction = wvec_select(batch->is_locked[i], direction, wrot_axis(pose->frames[0], i));
        } else if (i < ANGULAR_DIM) {
            direction = wvec_select(batch->is_locked[DIM + i], direction, vector_of_angular(axes[i]));
        }
        batch->directions[i] = wvec_select(batch->is_driven, direction, wvec_zero());
    }
}

// A rotation drive's error is the rotation vector from the target to b's frame. That is the gradient of half
// the squared angle, so the spring has an energy, and its one stable rest is the target.
void drive_measure(drive_batch_t *batch, const joint_pose_t *pose, float h) {
    find_drive_directions(batch, pose);
    batch->impulse = drive_vector(batch, drive_parts(batch, batch->impulse));
    batch->error = batch->target_velocity = wvec_zero();
    if (drive_is_friction(batch->drive)) return;
    wvec_t error;
    wvec_t velocity;
    if (drive_is_angular(batch->drive)) {
        const wrot_t target = wrot_mul_rot(pose->frames[0], batch->target);
        error = vector_of_angular(rotation_vector(wrot_mul_rot(pose->frames[1], wrot_inverse(target))));
        velocity =
            vector_of_angular(rotate_angular(pose->frames[0], wangular_from(batch->local_velocity.at)));
    } else {
        error = wvec_sub(pose->gap, wrot_apply(pose->frames[0], wvec_from(batch->target.at)));
        velocity = wrot_apply(pose->frames[0], batch->local_velocity);
    }
    batch->error = drive_vector(batch, drive_parts(batch, error));
    batch->target_velocity = drive_vector(batch, drive_parts(batch, velocity));
    if (!drive_is_angular(batch->drive)) return;
    batch->error = wvec_scale(
        batch->error, followable_share(batch->stiffness, batch->damping,
                                       lane_inverse_or_zero(batch->inverse_mass), wvec_length(batch->error),
                                       lane_min(wvec_length(batch->impulse), batch->net_impulse), h));
}

// ---- A bound on a vector's length

FORCE_INLINE void factor_shifted(const lane_t *a, lane_t shift, lane_t *factors) {
    EACH(i, TRIANGLE(DIM)) factors[i] = a[i];
    EACH(i, DIM) factors[triangle_at(i, i)] = lane_add(factors[triangle_at(i, i)], shift);
    block_factor(factors, DIM);
}

FORCE_INLINE wvec_t solve_factored(const lane_t *factors, wvec_t b) {
    block_solve(factors, b.at, DIM);
    return b;
}

// On the bound, x = (A + s I)^-1 b for the s > 0 that gives |x| = most. Friction's impulse is then against
// the slip that remains, which scaling A^-1 b would not give. Newton's method on 1 / |x| rises to that s from
// below, as in More and Sorensen's "Computing a Trust Region Step" (1983). A lane stops once it is there.
wvec_t solve_within_bound(const lane_t *a, wvec_t b, lane_t most) {
    const lane_t one = lane_splat(1);
    const lane_t pull = wvec_length(b);
    const lane_t reach = lane_max(most, lane_times(pull, 1e-7F)); // keeps s finite
    const lane_t inverse_reach = lane_inverse_or_zero(reach);
    lane_t shift = lane_max(lane_sub(lane_mul(pull, inverse_reach), one), lane_zero());
    for (int iteration = 1;; ++iteration) {
        lane_t factors[TRIANGLE(DIM)];
        factor_shifted(a, shift, factors);
        const wvec_t x = solve_factored(factors, b);
        const lane_t length = wvec_length(x);
        const wvec_t direction = wvec_scale(x, lane_inverse_or_zero(length));
        const lane_t excess = lane_sub(lane_mul(length, inverse_reach), one);
        const mask_t is_long = lane_less(lane_splat(1e-3F), excess);
        if (!mask_bits(is_long) || iteration == MAX_BOUND_ITERATIONS)
            return wvec_select(lane_less(most, length), wvec_scale(direction, most), x);
        const lane_t slope = wvec_dot(direction, solve_factored(factors, direction));
        shift = lane_select(is_long, lane_add_product(shift, excess, lane_inverse_or_zero(slope)), shift);
    }
}
