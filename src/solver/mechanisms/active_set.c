// Solves a mechanism's rows within their bounds, by a primal active set method (Nocedal and Wright,
// "Numerical Optimization", 16.5).
//
// A row is free, or it is held with the impulse that it has. Each round solves the free rows exactly, and
// moves the impulses that way until one meets a bound and is held. If none does, the held rows that would
// leave their bounds are released. Every move lowers the energy of the velocity errors, so stopping early
// adds none.
//
// A free row with no pivot is a combination of others. If their targets agree it is redundant, and is left as
// it is. If not, they are in a jam, and push on each other until one meets a bound or gives way.
#include "solver/mechanisms/parts.h"

enum { CAREFUL_ROUNDS = 16, MAX_ROUNDS = 24 };

// In m/s or rad/s, and as a fraction of a row's speeds. Smaller disagreements are rounding.
#define JAM_SPEED 1e-4
#define JAM_FRACTION 1e-5
#define RELEASE_SPEED 1e-7

// A row takes no part in a jam if its share of the energy is less than this.
#define LEAST_JAM_SHARE 1e-10

#define FOR_EACH_ROW(i, job)                                                                                 \
    for (uint32_t i = (job)->mechanism->rows.begin; (i) < (job)->mechanism->rows.end; ++(i))

static sparse_row_t *matrix_row(const mechanism_job_t *job, uint32_t i) {
    return &job->all->matrix.rows.data[i];
}

static void set_free(const mechanism_job_t *job, uint32_t i, bool is_free) {
    const mechanism_row_t *row = &job->all->rows.data[i];
    sparse_row_t *entry = matrix_row(job, i);
    const double diagonal = row->inverse_mass + row->compliance;
    if (entry->is_skipped == is_free || (is_free && entry->diagonal != diagonal))
        job->mechanism->is_factored = false;
    entry->is_skipped = !is_free;
    entry->diagonal = diagonal;
}

// Returns the speed that a row lacks.
static double shortfall(const mechanism_job_t *job, uint32_t i) {
    const mechanism_row_t *row = &job->all->rows.data[i];
    if (row->role == ROLE_HUB) return 0;
    return row->target - row->outside_speed - row->compliance * row->impulse - mechanism_row_speed(job, i);
}

static void factor(const mechanism_job_t *job) {
    if (!job->mechanism->is_factored) sparse_factor(&job->all->matrix, job->mechanism->rows);
    job->mechanism->is_factored = true;
}

// Finishes a solve that sparse_solve_lower has begun.
static void finish_solve(const mechanism_job_t *job) {
    FOR_EACH_ROW(i, job) matrix_row(job, i)->x *= matrix_row(job, i)->inverse_pivot;
    sparse_solve_upper(&job->all->matrix, job->mechanism->rows);
}

// ---- Moving the impulses along x

// Returns how far a row can go along x.
static double room_along(const mechanism_job_t *job, uint32_t i) {
    const mechanism_row_t *row = &job->all->rows.data[i];
    const double x = matrix_row(job, i)->x;
    return x == 0 ? HUGE_VAL : ((x > 0 ? row->upper : row->lower) - row->impulse) / x;
}

static double least_room(const mechanism_job_t *job) {
    double least = HUGE_VAL;
    FOR_EACH_ROW(i, job) {
        const double room = room_along(job, i);
        if (room < least) least = room;
    }
    return least;
}

// Goes a distance along x, and holds the rows that have no more room than `reach`.
static void move_along(const mechanism_job_t *job, double distance, double reach) {
    FOR_EACH_ROW(i, job) {
        mechanism_row_t *row = &job->all->rows.data[i];
        const double room = room_along(job, i);
        const double x = matrix_row(job, i)->x;
        mechanism_apply(job, i, distance * x);
        if (room <= distance) row->impulse = x > 0 ? row->upper : row->lower;
        if (room <= reach) set_free(job, i, false);
    }
}

// ---- Jams

// Returns a row with no pivot whose target disagrees with the others', or NO_INDEX.
static uint32_t find_jam(const mechanism_job_t *job) {
    FOR_EACH_ROW(i, job) {
        const sparse_row_t *entry = matrix_row(job, i);
        if (!entry->is_skipped && entry->inverse_pivot == 0 && fabs(entry->x) > JAM_SPEED &&
            !job->all->rows.data[i].is_settled)
            return i;
    }
    return NO_INDEX;
}

static double jam_share(const mechanism_job_t *job, uint32_t i) {
    return matrix_row(job, i)->x * matrix_row(job, i)->x * job->all->rows.data[i].scale;
}

// Sets x to impulses that cancel each other, with a unit one on the jammed row. Returns the disagreement that
// rounding could cause among those rows.
static double find_jam_impulses(const mechanism_job_t *job, uint32_t jammed) {
    const double sign = matrix_row(job, jammed)->x > 0 ? 1 : -1;
    FOR_EACH_ROW(i, job) matrix_row(job, i)->x = i == jammed ? sign : 0;
    sparse_solve_upper(&job->all->matrix, job->mechanism->rows);
    double rounding = 0;
    FOR_EACH_ROW(i, job) {
        const mechanism_row_t *row = &job->all->rows.data[i];
        if (row->role == ROLE_HUB || jam_share(job, i) < LEAST_JAM_SHARE * jam_share(job, jammed))
            matrix_row(job, i)->x = 0;
        if (matrix_row(job, i)->x != 0)
            rounding += fabs(matrix_row(job, i)->x) *
                        (JAM_SPEED + JAM_FRACTION * (fabs(row->target) + fabs(row->outside_speed)));
    }
    return rounding;
}

static void give_way(const mechanism_job_t *job, uint32_t jammed) {
    mechanism_row_t *rows = job->all->rows.data;
    uint32_t weakest = jammed;
    FOR_EACH_ROW(i, job) {
        if (matrix_row(job, i)->x != 0 && rows[i].role > rows[weakest].role) weakest = i;
    }
    rows[weakest].is_settled = true;
    set_free(job, weakest, false);
}

static void resolve_jam(const mechanism_job_t *job, uint32_t jammed) {
    const double disagreement = fabs(matrix_row(job, jammed)->x);
    if (disagreement <= find_jam_impulses(job, jammed)) {
        job->all->rows.data[jammed].is_settled = true;
        return;
    }
    const double room = least_room(job);
    if (room < HUGE_VAL) {
        move_along(job, room, room);
    } else {
        give_way(job, jammed);
    }
}

// ---- Rounds

// Returns whether any row was released.
static bool release_rows(const mechanism_job_t *job) {
    bool has_released = false;
    FOR_EACH_ROW(i, job) {
        const mechanism_row_t *row = &job->all->rows.data[i];
        if (!row->is_used || !matrix_row(job, i)->is_skipped || row->is_settled) continue;
        const double lack = shortfall(job, i);
        if ((lack > RELEASE_SPEED && row->impulse < row->upper) ||
            (lack < -RELEASE_SPEED && row->impulse > row->lower)) {
            set_free(job, i, true);
            has_released = true;
        }
    }
    return has_released;
}

// Returns whether the rows are solved. A round that is not careful holds every row that is heading past a
// bound, and releases none. So the gears hold even when hundreds of brakes slip at once.
static bool run_round(const mechanism_job_t *job, bool is_careful) {
    factor(job);
    FOR_EACH_ROW(i, job) matrix_row(job, i)->x = matrix_row(job, i)->is_skipped ? 0 : shortfall(job, i);
    sparse_solve_lower(&job->all->matrix, job->mechanism->rows);
    const uint32_t jammed = is_careful ? find_jam(job) : NO_INDEX;
    if (jammed != NO_INDEX) {
        resolve_jam(job, jammed);
        return false;
    }
    finish_solve(job);
    const double room = least_room(job);
    if (room < 1) {
        move_along(job, room, is_careful ? room : 1);
        return false;
    }
    move_along(job, 1, 0);
    return !is_careful || !release_rows(job);
}

void mechanism_solve(const mechanism_job_t *job) {
    FOR_EACH_ROW(i, job) {
        mechanism_row_t *row = &job->all->rows.data[i];
        const double bounded = row->is_used ? clamp_double(row->impulse, row->lower, row->upper) : 0;
        mechanism_apply(job, i, bounded - row->impulse);
        row->impulse = bounded;
        row->is_settled = false;
        set_free(job, i, row->is_used && row->lower < bounded && bounded < row->upper);
    }
    for (int round = 0; round < MAX_ROUNDS && !run_round(job, round < CAREFUL_ROUNDS); ++round) {
    }
}

// ---- The locks and the gears alone

// Factors the locks, and perhaps the gears, and sets x to L^-1 times the speeds that they lack. It may leave
// out what can break.
static void begin_rigid_solve(const mechanism_job_t *job, bool takes_gears, bool takes_breakable) {
    FOR_EACH_ROW(i, job) {
        const mechanism_row_t *row = &job->all->rows.data[i];
        const bool is_rigid = row->is_used &&
                              (row->role == ROLE_LOCK || (takes_gears && row->role == ROLE_GEAR)) &&
                              (takes_breakable || !part_can_break(job, &job->all->parts.data[row->part]));
        set_free(job, i, is_rigid || row->role == ROLE_HUB);
        matrix_row(job, i)->x = is_rigid ? -mechanism_row_speed(job, i) : 0;
    }
    factor(job);
    sparse_solve_lower(&job->all->matrix, job->mechanism->rows);
}

static void apply_unrecorded(const mechanism_job_t *job, uint32_t i, double impulse) {
    const double kept = job->all->rows.data[i].impulse;
    mechanism_apply(job, i, impulse);
    job->all->rows.data[i].impulse = kept;
}

void mechanism_solve_locks(const mechanism_job_t *job) {
    begin_rigid_solve(job, false, true);
    finish_solve(job);
    FOR_EACH_ROW(i, job) mechanism_apply(job, i, matrix_row(job, i)->x);
}

void mechanism_solve_rigid(const mechanism_job_t *job) {
    begin_rigid_solve(job, true, false);
    finish_solve(job);
    FOR_EACH_ROW(i, job) apply_unrecorded(job, i, matrix_row(job, i)->x);
}

// This uses the bodies' velocities.
double mechanism_measure_inverse_mass(const mechanism_job_t *job, uint32_t row) {
    for (uint32_t i = 0; i < job->mechanism->body_count; ++i)
        job->all->bodies.data[job->mechanism->first_body + i].velocity = (long_twist_t){0};
    apply_unrecorded(job, row, 1);
    begin_rigid_solve(job, true, true);
    double inverse_mass = mechanism_row_speed(job, row);
    FOR_EACH_ROW(i, job) {
        const sparse_row_t *entry = matrix_row(job, i);
        inverse_mass -= entry->x * entry->x * entry->inverse_pivot;
    }
    return clamp_double(inverse_mass, matrix_row(job, row)->least_pivot, HUGE_VAL);
}
