// Takes the mechanisms through the solver's passes.
#include "solver/mechanisms/parts.h"

#define MAX_LEAK 0.01     // of the impulses, in a sub-step: see limit_windup
#define IMPACT_SPEED 1e-4 // m/s or rad/s; a gear that an impact moves less is left exactly as it is

enum { MAX_REVIEWS = 6 };

// ---- Hubs, whose rows are their own degrees of freedom: see plan.c

static void update_hub(const mechanism_job_t *job, part_t *part) {
    for (uint32_t i = 0; i < DOFS; ++i) {
        float unit[DOFS] = {0};
        unit[i] = 1;
        part_begin_row(job, part, i, true);
        part_add_to_row(job, part, i, 0, (twist_t){vec_load(unit), angular_load(unit + DIM)}, 1);
    }
}

static void skip_part(const mechanism_job_t *job, part_t *part) {
    (void)job;
    (void)part;
}

static double no_closing_time(const mechanism_job_t *job, const part_t *part) {
    (void)job;
    (void)part;
    return 0;
}

const part_methods_t hub_part_methods = {skip_part,       update_hub, skip_part, NULL,
                                         no_closing_time, skip_part,  skip_part};

// ---- Bodies

// An inertia rotates with its body, unless an axis lock holds it to the world's axes.
static void update_masses(const mechanism_job_t *job) {
    const group_view_t *view = job->view;
    FOR_EACH_MECHANISM_BODY(body, job) {
        const slot_mass_t *mass = &view->masses[body->slot];
        const bool rotates = job->time > 0 && angular_length(view->world.masses[body->body].locked) == 0;
        body->inverse_mass = mass->inverse_mass;
        body->inverse_inertia = rotates ? inertia_rotate(rot_normalize(view->rotations[body->slot].rotation),
                                                         mass->inverse_inertia)
                                        : mass->inverse_inertia;
    }
}

static void set_velocity(mechanism_body_t *body, vec_t linear, angular_t angular) {
    float parts[DOFS];
    vec_store(parts, linear);
    angular_store(parts + DIM, angular);
    for (int i = 0; i < DOFS; ++i) {
        body->velocity.at[i] = (double)parts[i];
        body->change.at[i] = 0;
    }
}

static void read_velocities(const mechanism_job_t *job) {
    const twist_t *velocities = job->view->velocities;
    FOR_EACH_MECHANISM_BODY(body, job)
    set_velocity(body, velocities[body->slot].linear, velocities[body->slot].angular);
}

static void write_changes(const mechanism_job_t *job) {
    FOR_EACH_MECHANISM_BODY(body, job) {
        for (int i = 0; i < DOFS; ++i)
            body->applied.at[i] += body->change.at[i];
        twist_t *velocity = &job->view->velocities[body->slot];
        *velocity = twist_add_scaled(*velocity, rounded_twist(&body->change), 1);
    }
}

// ---- Passes

static void update_rows(const mechanism_job_t *job) {
    update_masses(job);
    FOR_EACH_PART(part, job) methods_of(part)->update(job, part);
    mechanism_assemble(job);
}

static void measure_sprung_mass(const mechanism_job_t *job, part_t *part) {
    if (part->type == PART_JOINT && part->joint.sprung_row)
        part->joint.inverse_mass =
            mechanism_measure_inverse_mass(job, part->first_row + part->joint.sprung_row);
}

static void prepare_mechanism(const mechanism_job_t *job) {
    for (uint32_t i = job->mechanism->rows.begin; i < job->mechanism->rows.end; ++i) {
        mechanism_row_t *row = &job->all->rows.data[i];
        *row = (mechanism_row_t){.lower = -HUGE_VAL, .upper = HUGE_VAL, .part = row->part};
    }
    FOR_EACH_MECHANISM_BODY(body, job) body->applied = (long_twist_t){0};
    FOR_EACH_PART(part, job) {
        part->reaction = (twist_t){0};
        if (part->type == PART_GEAR || part->type == PART_PULLEY)
            part->coupling = &job->view->world.couplings[part->coupling_index];
        part->given = 0;
        part->break_impulse = HUGE_VAL;
        part->is_broken = part->is_winding = false;
        methods_of(part)->load(job, part);
    }
    update_rows(job);
    FOR_EACH_PART(part, job) measure_sprung_mass(job, part);
    mechanism_prepare_strain(job);
}

// Warm starting by body has repeated what the last sub-step applied. This replaces that with the present
// impulses along the present Jacobians. The first has only the own rows' impulses, and finds the locks'
// reactions to them.
static void warm_start_mechanism(const mechanism_job_t *job, bool is_first) {
    FOR_EACH_MECHANISM_BODY(body, job) {
        body->velocity = (long_twist_t){0};
        for (int i = 0; i < DOFS; ++i)
            body->change.at[i] = -body->applied.at[i];
    }
    for (uint32_t i = job->mechanism->rows.begin; i < job->mechanism->rows.end; ++i) {
        mechanism_row_t *row = &job->all->rows.data[i];
        if (row->is_left_to_tree) continue;
        const double impulse = row->impulse - row->tree_impulse;
        row->impulse = row->tree_impulse;
        if (!job->all->parts.data[row->part].is_broken) mechanism_apply(job, i, impulse);
    }
    if (is_first) mechanism_solve_locks(job);
    mechanism_limit_warm_start(job);
    write_changes(job);
}

// Something may keep a row from closing its error, and its impulse would then grow for ever. So the impulses
// leak, in proportion to the correction, or to how far a rope has yielded. With no error there is no leak.
static double leak_for(const mechanism_row_t *row) {
    const bool yields = row->role == ROLE_ROPE && row->compliance > 0 && row->impulse > row->first_impulse;
    const double growth = yields ? (row->impulse - row->first_impulse) * row->scale : 0;
    return (fabs(row->correction) + MAX_LEAK * growth) / MAX_JERK_SPEED;
}

static void limit_windup(const mechanism_job_t *job) {
    const mechanism_row_t *rows = job->all->rows.data;
    const sparse_row_t *entries = job->all->matrix.rows.data;
    const sparse_block_t block = job->mechanism->rows;
    double leak = 0;
    for (uint32_t i = block.begin; i < block.end; ++i) {
        if (rows[i].is_own && !entries[i].is_skipped) leak = clamp_double(leak_for(&rows[i]), leak, MAX_LEAK);
    }
    for (uint32_t i = block.begin; i < block.end && leak > 0; ++i) {
        if (!entries[i].is_skipped || rows[i].is_settled)
            mechanism_apply(job, i, -leak * (rows[i].impulse - rows[i].tree_impulse));
    }
}

static bool review_parts(const mechanism_job_t *job) {
    bool has_changed = false;
    FOR_EACH_PART(part, job) has_changed |= methods_of(part)->review && methods_of(part)->review(job, part);
    return has_changed;
}

static void begin_pass(const mechanism_job_t *job) {
    read_velocities(job);
    for (uint32_t i = job->mechanism->rows.begin; i < job->mechanism->rows.end; ++i)
        job->all->rows.data[i].first_impulse = job->all->rows.data[i].impulse;
}

static void solve_rows(const mechanism_job_t *job) {
    FOR_EACH_PART(part, job) methods_of(part)->aim(job, part);
    begin_pass(job);
    mechanism_solve(job);
    if (!job->relaxes) {
        FOR_EACH_PART(part, job) {
            if (part->type == PART_JOINT) joint_part_look_ahead(job, part);
            if (part->type == PART_PULLEY) pulley_part_look_ahead(job, part);
        }
        mechanism_solve(job);
    }
    for (int round = 0; round < MAX_REVIEWS && review_parts(job); ++round) {
        mechanism_assemble(job);
        mechanism_solve(job);
    }
}

// Aims either the own rows or the foreseen ones at the speeds that they have. A row at a bound keeps its
// target.
static void keep_speeds(const mechanism_job_t *job, bool of_own_rows) {
    for (uint32_t i = job->mechanism->rows.begin; i < job->mechanism->rows.end; ++i) {
        mechanism_row_t *row = &job->all->rows.data[i];
        if (row->is_used && row->is_own == of_own_rows && row->role != ROLE_HUB &&
            row->lower < row->impulse && row->impulse < row->upper)
            row->target = mechanism_row_speed(job, i) + row->outside_speed + row->compliance * row->impulse;
    }
}

static void solve_mechanism(const mechanism_job_t *job) {
    solve_rows(job);
    limit_windup(job);
    mechanism_limit_energy(job);
    keep_speeds(job, true);
    write_changes(job);
}

// The trees have since solved their joints in their own way, as if the geared ones were free. This gives the
// own rows back their speeds, and leaves those of the joints as they are.
static void restore_mechanism(const mechanism_job_t *job) {
    begin_pass(job);
    keep_speeds(job, false);
    for (uint32_t i = job->mechanism->rows.begin; i < job->mechanism->rows.end; ++i) {
        mechanism_row_t *row = &job->all->rows.data[i];
        if (row->is_left_to_tree) row->lower = row->upper = row->impulse;
    }
    mechanism_solve(job);
    mechanism_limit_energy(job);
    write_changes(job);
}

static void relax_mechanism(const mechanism_job_t *job) {
    update_rows(job);
    solve_rows(job);
    FOR_EACH_PART(part, job) methods_of(part)->sum(job, part);
    mechanism_limit_energy(job);
    mechanism_limit_impulses(job);
    write_changes(job);
}

static bool is_struck(const mechanism_job_t *job) {
    FOR_EACH_PART(part, job) {
        if (part->type == PART_GEAR && !part_can_break(job, part) &&
            fabs(mechanism_row_speed(job, part->first_row)) > IMPACT_SPEED)
            return true;
    }
    return false;
}

// Solves J dv = 0 for a round of impacts, so that a ball bounces off a wheel as off its whole train. A rope,
// or a gear that can break, takes the impact in the sub-step instead, where its impulse is bounded.
static void pass_impacts_on(const mechanism_job_t *job) {
    slot_impact_t *impacts = job->view->impacts;
    float time_left = 0;
    FOR_EACH_MECHANISM_BODY(body, job) {
        set_velocity(body, impacts[body->slot].linear, impacts[body->slot].angular);
        time_left = max_float(time_left, impacts[body->slot].time_left);
    }
    if (!is_struck(job)) return;
    mechanism_solve_rigid(job);
    FOR_EACH_PART(part, job) {
        if (part->type == PART_GEAR) gear_part_give(part, job->all->matrix.rows.data[part->first_row].x);
    }
    FOR_EACH_MECHANISM_BODY(body, job) {
        const twist_t change = rounded_twist(&body->change);
        slot_impact_t *impact = &impacts[body->slot];
        *impact = (slot_impact_t){vec_add(impact->linear, change.linear),
                                  angular_add(impact->angular, change.angular), time_left};
    }
    group_set(job->view, GROUP_HAS_WORK_LEFT);
}

static uint32_t first_mechanism(const mechanisms_t *mechanisms, const plan_group_t *group) {
    return group->kinds & 1U << KIND_COUPLING ? mechanisms->first_of_group.data[group - mechanisms->groups]
                                              : NO_INDEX;
}

static mechanism_job_t job_for(const mechanisms_t *mechanisms, uint32_t index, const group_view_t *view) {
    return (mechanism_job_t){.all = mechanisms,
                             .mechanism = &mechanisms->list.data[index],
                             .view = view,
                             .h = (double)view->step.h};
}

void mechanisms_run(const mechanisms_t *mechanisms, const group_view_t *view, const plan_group_t *group,
                    constraint_pass_t pass) {
    const bool relaxes = pass == PASS_RELAX;
    for (uint32_t i = first_mechanism(mechanisms, group); i != NO_INDEX; i = mechanisms->list.data[i].next) {
        mechanism_job_t job = job_for(mechanisms, i, view);
        job.time = view->time + (relaxes ? view->step.h : 0);
        job.relaxes = relaxes;
        if (pass == PASS_PREPARE) prepare_mechanism(&job);
        if (pass == PASS_SOLVE_IMPACTS) pass_impacts_on(&job);
        if (pass == PASS_WARM_START || pass == PASS_CORRECT_WARM_START)
            warm_start_mechanism(&job, pass == PASS_WARM_START);
        if (pass == PASS_SOLVE) solve_mechanism(&job);
        if (pass == PASS_RELAX) relax_mechanism(&job);
    }
}

void mechanisms_follow_trees(const mechanisms_t *mechanisms, const group_view_t *view,
                             const plan_group_t *group) {
    for (uint32_t i = first_mechanism(mechanisms, group); i != NO_INDEX; i = mechanisms->list.data[i].next) {
        const mechanism_job_t job = job_for(mechanisms, i, view);
        restore_mechanism(&job);
    }
}

static uint32_t first_slot(const mechanism_job_t *job) {
    return job->all->bodies.data[job->mechanism->first_body].slot;
}

void mechanisms_review(const mechanisms_t *mechanisms, const group_view_t *view, const plan_group_t *group,
                       mechanism_reviewer_fn *reviewer, const void *context) {
    for (uint32_t i = first_mechanism(mechanisms, group); i != NO_INDEX; i = mechanisms->list.data[i].next) {
        mechanism_job_t job = job_for(mechanisms, i, view);
        job.time = view->step.time_step;
        const mechanism_review_t review = {first_slot(&job), job.mechanism->ground_speed,
                                           job.mechanism->began_strained, mechanism_has_strained_part(&job)};
        reviewer(context, &review);
    }
}

// ---- Storing

#define MAX_STORED_FORCE 1e30 // so that a ratio times it is still a float

// A body needs shorter sub-steps only if it passes the mechanism's force on to a soft constraint.
static void add_mechanism_stresses(const mechanism_job_t *job) {
    FOR_EACH_MECHANISM_BODY(body, job) {
        slot_stress_t *stress = &job->view->stresses[body->slot];
        const float inverse_mass = vec_largest(body->inverse_mass);
        if (stress->impulse > 0 && inverse_mass > 0)
            stress->impulse +=
                min_float(vec_length(rounded_twist(&body->applied).linear) / inverse_mass, stress->impulse);
    }
}

static bool has_stayed_finite(const mechanism_job_t *job) {
    for (uint32_t i = job->mechanism->rows.begin; i < job->mechanism->rows.end; ++i) {
        const mechanism_row_t *row = &job->all->rows.data[i];
        if (row->is_own && !(fabs(row->impulse) < MAX_STORED_FORCE * job->h)) return false;
    }
    FOR_EACH_PART(part, job) {
        if (!isfinite(twist_size_sq(mean_force(job, part->reaction)))) return false;
    }
    return true;
}

static void store_part(const mechanism_job_t *job, part_t *part) {
    methods_of(part)->store(job, part);
    if (part->is_broken)
        job->view->world.joints[part->index].breaking.outcome =
            part->breaks_by_torque ? JOINT_BROKEN_BY_TORQUE : JOINT_BROKEN_BY_FORCE;
}

void mechanisms_store(const mechanisms_t *mechanisms, const group_view_t *view, const plan_group_t *group) {
    for (uint32_t i = first_mechanism(mechanisms, group); i != NO_INDEX; i = mechanisms->list.data[i].next) {
        const mechanism_job_t job = job_for(mechanisms, i, view);
        const uint8_t outcome = view->outcomes[first_slot(&job)];
        FOR_EACH_PART(part, &job) {
            if (outcome == JAMMED && part->coupling) part->coupling->force = 0;
        }
        if (outcome != SOLVED || !has_stayed_finite(&job)) continue;
        FOR_EACH_PART(part, &job) store_part(&job, part);
        if (view->step.measures_stress) add_mechanism_stresses(&job);
    }
}
