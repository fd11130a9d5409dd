// A mechanism's matrix J M^-1 J^T, and the products of its Jacobians with impulses and velocities.
#include "solver/mechanisms/parts.h"

// Of a row's scale. Jacobians are made from floats, so a redundant row's pivot is near the square of their
// rounding, 1e-14. A true pivot is about the ratio of the least mass to the greatest, through the gears.
#define LEAST_PIVOT 1e-12

static double long_dot(const long_twist_t *a, const long_twist_t *b) {
    double sum = 0;
    for (int i = 0; i < DOFS; ++i)
        sum += a->at[i] * b->at[i];
    return sum;
}

static long_twist_t response_of(const mechanism_body_t *body, const long_twist_t *along) {
    long_twist_t response = {0};
    for (int i = 0; i < DIM; ++i)
        response.at[i] = (double)vec_at(body->inverse_mass, i) * along->at[i];
    for (int i = 0; i < ANGULAR_DIM; ++i) {
        float column[ANGULAR_DIM] = {0};
        column[i] = 1;
        angular_store(column, inertia_apply(body->inverse_inertia, angular_load(column)));
        for (int j = 0; j < ANGULAR_DIM; ++j)
            response.at[DIM + j] += (double)column[j] * along->at[DIM + i];
    }
    return response;
}

// Adds to each earlier row's `work` its entry with this row, through one body.
static void add_entries(const mechanisms_t *all, uint32_t row, uint32_t body, const long_twist_t *response) {
    const part_t *part = &all->parts.data[all->rows.data[row].part];
    FOR_EACH_TERM_MET(term, all, part, body) {
        const part_t *other = &all->parts.data[term / COUPLING_BODIES];
        if (other > part) return;
        const double sign = other == part && part->type == PART_HUB ? -1 : 1;
        const uint32_t count = min_u32(part_row_count(other), row - other->first_row);
        for (uint32_t i = 0; i < count; ++i) {
            if (!all->rows.data[other->first_row + i].is_used) continue;
            const jacobian_t *jacobian = &part_jacobians(all, other, i)[term % COUPLING_BODIES];
            all->matrix.rows.data[other->first_row + i].work += sign * long_dot(&jacobian->along, response);
        }
    }
}

static void assemble_row(const mechanisms_t *all, uint32_t index) {
    mechanism_row_t *row = &all->rows.data[index];
    const part_t *part = &all->parts.data[row->part];
    jacobian_t *jacobians = part_jacobians(all, part, index - part->first_row);
    row->inverse_mass = 0;
    for (uint32_t term = 0; term < part->term_count; ++term) {
        const uint32_t body = part->terms[term].body;
        jacobians[term].response = response_of(&all->bodies.data[body], &jacobians[term].along);
        if (!meets_only_hub(all, part, body))
            row->inverse_mass += long_dot(&jacobians[term].along, &jacobians[term].response);
        add_entries(all, index, body, &jacobians[term].response);
    }
    if (part->type == PART_HUB) row->inverse_mass = -row->inverse_mass;
    all->matrix.rows.data[index].least_pivot = LEAST_PIVOT * row->scale;
    sparse_take_row(&all->matrix, index);
}

void mechanism_assemble(const mechanism_job_t *job) {
    for (uint32_t row = job->mechanism->rows.begin; row < job->mechanism->rows.end; ++row) {
        if (job->all->rows.data[row].is_used) assemble_row(job->all, row);
    }
    job->mechanism->is_factored = false;
}

void mechanism_apply(const mechanism_job_t *job, uint32_t row, double impulse) {
    mechanism_row_t *record = &job->all->rows.data[row];
    if (impulse == 0 || record->role == ROLE_HUB) return;
    const part_t *part = &job->all->parts.data[record->part];
    const jacobian_t *jacobians = part_jacobians(job->all, part, row - part->first_row);
    record->impulse += impulse;
    for (uint32_t term = 0; term < part->term_count; ++term) {
        mechanism_body_t *body = &job->all->bodies.data[part->terms[term].body];
        for (int i = 0; i < DOFS; ++i) {
            const double change = jacobians[term].response.at[i] * impulse;
            body->velocity.at[i] += change;
            if (!record->is_left_to_tree) body->change.at[i] += change;
        }
    }
}

double mechanism_row_speed(const mechanism_job_t *job, uint32_t row) {
    const part_t *part = &job->all->parts.data[job->all->rows.data[row].part];
    const jacobian_t *jacobians = part_jacobians(job->all, part, row - part->first_row);
    double speed = 0;
    for (uint32_t term = 0; term < part->term_count; ++term)
        speed += long_dot(&jacobians[term].along, &job->all->bodies.data[part->terms[term].body].velocity);
    return speed;
}
