// Dampers against the geometric stiffness of a taut rope or joint.
//
// A tension T acts as a spring of stiffness T / l across a span of length l, and as one of stiffness T r on
// the rotation of a body that it pulls by the arm r. Those springs are explicit, so a light hook under a
// heavy load would ring, and would whip round as a slack rope snaps taut. It gets just the damping that makes
// it stable, after Andrews, Teichmann and Kry, "Geometric Stiffness for Real-time Constrained Multibody
// Dynamics" (2017).
//
// Semi-implicit Euler is stable while h^2 k < 4 m + 2 h c. So the damping h c = h^2 k - m leaves a margin,
// and is none at all for a body of ordinary mass.
#include "solver/mechanisms/parts.h"

#define MAX_TENSION_GROWTH 1.5 // in a pass, before its dampers are found again

// h c / m. A rope that is too short pulls against its own dampers, and each would raise the other for ever.
#define MAX_DAMPING 1e5

enum { DAMPER_SWING, DAMPER_FIRST_ARM, DAMPERS_PER_SPAN = SPAN_ROWS / DIM };

void span_add_to_row(const mechanism_job_t *job, const part_t *part, uint32_t row, const span_t *span,
                     vec_t along, double weight) {
    for (int i = 0; i < 2; ++i)
        part_add_to_row(job, part, row, span->ends[i], (twist_t){along, vec_cross(span->arms[i], along)},
                        i ? -weight : weight);
}

static void add_damper_row(const mechanism_job_t *job, const part_t *part, uint32_t row, const span_t *span,
                           uint32_t damper, vec_t axis) {
    if (damper == DAMPER_SWING) {
        span_add_to_row(job, part, row, span,
                        vec_add_scaled(axis, span->direction, -vec_dot(axis, span->direction)), 1);
        return;
    }
    const uint32_t end = damper - DAMPER_FIRST_ARM;
    const vec_t arm = vec_normalize_or(span->arms[end], vec_splat(0));
    part_add_to_row(job, part, row, span->ends[end], (twist_t){.angular = vec_cross(arm, axis)}, 1);
}

// Builds a damper's DIM rows, given h^2 k, and returns whether it needs them.
static bool build_damper(const mechanism_job_t *job, const part_t *part, const span_t *span, uint32_t damper,
                         double stiffness) {
    const uint32_t first = span->first_row + damper * DIM;
    double inverse_mass = 0;
    for (uint32_t i = 0; i < DIM; ++i) {
        if (!part_begin_row(job, part, first + i, stiffness > 0)) continue;
        add_damper_row(job, part, first + i, span, damper, vec_axis((int)i));
        inverse_mass += part_row(job, part, first + i)->scale;
    }
    const double excess = clamp_double(stiffness * inverse_mass - 1, 0, MAX_DAMPING);
    for (uint32_t i = 0; i < DIM; ++i) {
        mechanism_row_t *row = part_row(job, part, first + i);
        row->role = ROLE_DRIVE;
        row->is_own = true;
        if (excess > 0) {
            row->compliance = inverse_mass / excess;
        } else {
            part_begin_row(job, part, first + i, false);
        }
    }
    return excess > 0;
}

bool span_build_dampers(const mechanism_job_t *job, const part_t *part, span_t *span, double tension) {
    span->tension = tension > 0 ? tension : 0;
    bool has_damper = false;
    for (uint32_t damper = 0; damper < DAMPERS_PER_SPAN; ++damper) {
        const float leverage =
            damper == DAMPER_SWING ? span->inverse_length : vec_length(span->arms[damper - DAMPER_FIRST_ARM]);
        has_damper |= build_damper(job, part, span, damper, job->h * span->tension * (double)leverage);
    }
    return has_damper;
}

bool span_raise_dampers(const mechanism_job_t *job, const part_t *part, span_t *span, double tension) {
    return tension > MAX_TENSION_GROWTH * span->tension && span_build_dampers(job, part, span, tension);
}
