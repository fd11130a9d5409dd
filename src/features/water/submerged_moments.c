#include "features/water/submerged_moments.h"

#include <string.h>

// A measurement's error goes as the square of how far the surface has moved since.
#define ALLOWANCE_SHARE 0.08F // of the body's thickness

// The moments of X + w (0, by), given those of X, the integral of w X, and that of w^2.
FORCE_INLINE void move_moments(float *moments, vec_t by, const float *weighted, float weight_sq) {
    float move[LIFTED_DIM] = {0};
    vec_store(move + 1, by);
    UNROLL for (int i = 1; i < LIFTED_DIM; ++i) {
        UNROLL for (int j = 0; j <= i; ++j) {
            moments[triangle_at(i, j)] +=
                move[i] * (weighted[j] + move[j] * weight_sq) + move[j] * weighted[i];
        }
    }
}

// A column's water is centred half its depth up, and the waterline is all of it up.
static void raise_columns(submerged_moments_t *wetting, const float *sums, vec_t up) {
    move_moments(wetting->waterline, up, &sums[SUM_DEPTH], sums[SUM_DEPTH_SQ]);
    vec_store(wetting->displaced + 1,
              vec_add_scaled(vec_load(&sums[SUM_DEPTH + 1]), up, sums[SUM_DEPTH_SQ] / 2));
}

// The sums for a closed surface cancel only to rounding, which grows with depth.
static void submerge(submerged_moments_t *wetting, const shell_t *shell) {
    memset(wetting->displaced, 0, sizeof wetting->displaced);
    memset(wetting->waterline, 0, sizeof wetting->waterline);
    memcpy(wetting->exposure, shell->exposure, sizeof wetting->exposure);
    wetting->displaced[0] = shell->volume;
}

// The surface must not be able to leave the body, above or below, unnoticed.
static float find_allowance(const submerged_moments_t *wetting, const buoyant_body_t *buoyant_body) {
    const float margin =
        min_float(wetting->displaced[0], buoyant_body->shell->volume - wetting->displaced[0]);
    const float most = ALLOWANCE_SHARE * buoyant_body->thickness / buoyant_body->scale;
    return margin < 2 * most * wetting->waterline[0]
               ? max_float(margin, 0) / max_float(2 * wetting->waterline[0], TINY)
               : most;
}

static void scale_up(submerged_moments_t *wetting, float scale) {
    const float area = DIM == 3 ? scale * scale : scale;
    const float factors[] = {area, area * scale, area * scale * scale};
    for (int i = 0; i < LIFTED_DIM; ++i) {
        wetting->displaced[i] *= factors[1 + (i > 0)];
        for (int j = 0; j <= i; ++j)
            wetting->waterline[triangle_at(i, j)] *= factors[(i > 0) + (j > 0)];
    }
    for (int i = 0; i < FREEDOMS; ++i) {
        for (int j = 0; j <= i; ++j)
            wetting->exposure[triangle_at(i, j)] *= factors[(i >= DIM) + (j >= DIM)];
    }
    wetting->allowance *= scale;
}

// Each J gains origin cross n in its angular part.
static void move_row(float *row, vec_t origin) {
    angular_store(row + DIM, angular_add(angular_load(row + DIM), vec_cross(origin, vec_load(row))));
}

static void move_origin(submerged_moments_t *wetting, vec_t origin) {
    float first[LIFTED_DIM];
    for (int i = 0; i < LIFTED_DIM; ++i)
        first[i] = wetting->waterline[triangle_at(i, 0)];
    move_moments(wetting->waterline, origin, first, first[0]);
    vec_store(wetting->displaced + 1,
              vec_add_scaled(vec_load(wetting->displaced + 1), origin, wetting->displaced[0]));

    float rows[FREEDOMS][FREEDOMS];
    for (int i = 0; i < FREEDOMS; ++i) {
        for (int j = 0; j < FREEDOMS; ++j)
            rows[i][j] = wetting->exposure[symmetric_at(i, j)];
        move_row(rows[i], origin);
    }
    for (int i = DIM; i < FREEDOMS; ++i) {
        float column[FREEDOMS];
        for (int j = 0; j < FREEDOMS; ++j)
            column[j] = rows[j][i];
        move_row(column, origin);
        memcpy(&wetting->exposure[triangle_at(i, 0)], column, (size_t)(i + 1) * sizeof *column);
    }
}

void wetting_from_totals(submerged_moments_t *wetting, const wet_totals_t *totals,
                         const buoyant_body_t *buoyant_body, vec_t up) {
    memcpy(wetting->displaced, &totals->sums[SUM_DEPTH], sizeof wetting->displaced);
    memcpy(wetting->waterline, &totals->sums[SUM_SHADOW], sizeof wetting->waterline);
    memcpy(wetting->exposure, &totals->sums[SUM_EXPOSURE], sizeof wetting->exposure);
    wetting->allowance = totals->clearance;
    if (buoyant_body->shell && totals->any_wet && !totals->any_dry) submerge(wetting, buoyant_body->shell);
    if (buoyant_body->shell && totals->any_wet && totals->any_dry) {
        raise_columns(wetting, totals->sums, up);
        wetting->allowance = find_allowance(wetting, buoyant_body);
    }
    if (buoyant_body->scale != 1) scale_up(wetting, buoyant_body->scale);
    if (totals->any_wet && vec_length_sq(buoyant_body->origin) > 0)
        move_origin(wetting, buoyant_body->origin);
}
