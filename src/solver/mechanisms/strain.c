// Bounds the energy and the impulses of a mechanism that cannot be satisfied, as kernels/tree_energy.c does
// for a tree.
//
// Rows that nearly contradict each other can be met only by vast impulses, and at vast speeds. The parts then
// come apart, and the mechanism is *strained*. While it is, it may gain kinetic energy only up to that of
// MAX_STRAINED_SPEED, and it keeps no great impulse for the next sub-step.
#include "solver/mechanisms/parts.h"

// A part that breaks may go as far as it likes, and only the relax pass finds that it has.
bool mechanism_has_strained_part(const mechanism_job_t *job) {
    FOR_EACH_PART(part, job) {
        if (methods_of(part)->closing_time(job, part) <= (double)STRAINED_CLOSING_TIME) continue;
        if (!part->is_broken && !(job->looks_ahead && part_can_break(job, part))) return true;
    }
    return false;
}

// A pass that moves the bodies is judged by where they would go too.
static bool is_strained(const mechanism_job_t *job) {
    mechanism_job_t later = *job;
    later.looks_ahead = true;
    return mechanism_has_strained_part(job) || (!job->relaxes && mechanism_has_strained_part(&later));
}

// ---- Energy

typedef twist_t velocity_fn(const mechanism_job_t *job, const mechanism_body_t *body);

static twist_t first_velocity(const mechanism_job_t *job, const mechanism_body_t *body) {
    return job->view->world.dynamics[body->body].velocity;
}

static twist_t velocity_after_pass(const mechanism_job_t *job, const mechanism_body_t *body) {
    return twist_add_scaled(job->view->velocities[body->slot], rounded_twist(&body->change), 1);
}

static double inverse_or_zero(float value) {
    return value > 0 ? 1 / (double)value : 0;
}

// The motion of a mechanism, in the frame of its centre of mass if it is free.
typedef struct mechanism_motion {
    vec_t frame_velocity;
    double mass;
    double twice_energy; // with each body's mean moment of inertia
} mechanism_motion_t;

static mechanism_motion_t measure_motion(const mechanism_job_t *job, velocity_fn *velocity_of) {
    mechanism_motion_t motion = {0};
    FOR_EACH_MECHANISM_BODY(body, job) {
        const double mass = inverse_or_zero(vec_largest(body->inverse_mass));
        motion.mass += mass;
        if (mass > 0 && job->mechanism->is_free)
            motion.frame_velocity =
                vec_lerp(motion.frame_velocity, velocity_of(job, body).linear, (float)(mass / motion.mass));
    }
    FOR_EACH_MECHANISM_BODY(body, job) {
        const twist_t velocity = velocity_of(job, body);
        const double speed = (double)vec_length(vec_sub(velocity.linear, motion.frame_velocity));
        const double spin = (double)angular_length(velocity.angular);
        motion.twice_energy += speed * speed * inverse_or_zero(vec_largest(body->inverse_mass)) +
                               spin * spin * body->mean_moment;
    }
    return motion;
}

static double mean_moment_of(const body_mass_t *mass) {
    float inverses[ANGULAR_DIM];
    double sum = 0;
    angular_store(inverses, mass->inverse_moments);
    for (int i = 0; i < ANGULAR_DIM; ++i)
        sum += inverse_or_zero(inverses[i]);
    return sum / ANGULAR_DIM;
}

// A mechanism may keep up with the kinematic bodies that hold it.
static void find_ground(const mechanism_job_t *job) {
    mechanism_t *mechanism = job->mechanism;
    mechanism->is_free = true;
    mechanism->ground_speed = 0;
    FOR_EACH_PART(part, job) {
        for (uint32_t end = 0; end < COUPLING_BODIES && part->type != PART_HUB; ++end) {
            if (part->term_of_end[end] != NO_TERM) continue;
            const vec_t velocity = job->view->world.dynamics[part->bodies[end]].velocity.linear;
            mechanism->is_free = false;
            mechanism->ground_speed = max_float(mechanism->ground_speed, vec_length(velocity));
        }
    }
}

void mechanism_prepare_strain(const mechanism_job_t *job) {
    FOR_EACH_MECHANISM_BODY(body, job)
    body->mean_moment = mean_moment_of(&job->view->world.masses[body->body]);
    find_ground(job);
    job->mechanism->began_strained = mechanism_has_strained_part(job);
    job->mechanism->twice_energy = measure_motion(job, first_velocity).twice_energy;
}

static void slow_body(const mechanism_job_t *job, mechanism_body_t *body, vec_t frame_velocity,
                      double share) {
    float parts[DOFS];
    const twist_t velocity = velocity_after_pass(job, body);
    vec_store(parts, vec_sub(velocity.linear, frame_velocity));
    angular_store(parts + DIM, velocity.angular);
    for (int i = 0; i < DOFS; ++i) {
        if (i < DIM && vec_at(body->inverse_mass, i) == 0) continue;
        body->change.at[i] += (share - 1) * (double)parts[i];
        body->velocity.at[i] += (share - 1) * (double)parts[i];
    }
}

// The solve pass may add the allowance to what the mechanism had, since the relax pass takes back what closes
// an error.
void mechanism_limit_energy(const mechanism_job_t *job) {
    const mechanism_motion_t motion = measure_motion(job, velocity_after_pass);
    const double speed = (double)(MAX_STRAINED_SPEED + job->mechanism->ground_speed);
    const double allowance = motion.mass * speed * speed;
    const double before = job->mechanism->twice_energy;
    const double most = job->relaxes ? clamp_double(before, allowance, HUGE_VAL) : before + allowance;
    const bool is_too_fast = motion.twice_energy > most && is_strained(job);
    if (job->relaxes) job->mechanism->twice_energy = is_too_fast ? most : motion.twice_energy;
    if (!is_too_fast) return;
    const double share = (double)sqrtf((float)(most / motion.twice_energy));
    FOR_EACH_MECHANISM_BODY(body, job) slow_body(job, body, motion.frame_velocity, share);
}

// ---- Impulses

static twist_t added_velocity(const mechanism_job_t *job, const mechanism_body_t *body) {
    (void)job;
    return rounded_twist(&body->velocity);
}

// The impulses of a jam cancel only until a Jacobian turns, or a part breaks. That may be before any strain
// shows.
void mechanism_limit_warm_start(const mechanism_job_t *job) {
    const mechanism_motion_t motion = measure_motion(job, added_velocity);
    if (motion.twice_energy <= motion.mass * MAX_JERK_SPEED * MAX_JERK_SPEED) return;
    for (uint32_t i = job->mechanism->rows.begin; i < job->mechanism->rows.end; ++i)
        job->all->rows.data[i].impulse = job->all->rows.data[i].tree_impulse;
    FOR_EACH_MECHANISM_BODY(body, job) {
        for (int i = 0; i < DOFS; ++i)
            body->change.at[i] = -body->applied.at[i];
    }
}

// The impulses shrink together, so those that cancel still do. The next solve finds again what a load needs.
void mechanism_limit_impulses(const mechanism_job_t *job) {
    mechanism_row_t *rows = job->all->rows.data;
    const sparse_block_t block = job->mechanism->rows;
    double speed = 0;
    for (uint32_t i = block.begin; i < block.end; ++i)
        speed = clamp_double(fabs(rows[i].impulse - rows[i].tree_impulse) * rows[i].scale, speed, HUGE_VAL);
    if (speed <= MAX_JERK_SPEED || !is_strained(job)) return;
    for (uint32_t i = block.begin; i < block.end; ++i)
        rows[i].impulse =
            rows[i].tree_impulse + (rows[i].impulse - rows[i].tree_impulse) * (MAX_JERK_SPEED / speed);
}
