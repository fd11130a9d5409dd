#include "features/water/submerged_moments.h"

#include DIM_HEADER(features/water, dimension.h)

#include <string.h>

// A measurement's error goes as the square of how far the surface has moved since.
#define REUSE_FRACTION 0.08F // of the body's thickness

// Turns the moments of X into those of X + w (0, by), given the integrals of w X and of w^2. With w = 1, this
// is the parallel axis theorem.
FORCE_INLINE void move_moments(float *moments, vec_t by, const float *weighted, float weight_sq) {
    float move[HOMOGENEOUS_DIM] = {0};
    vec_store(move + 1, by);
    UNROLL for (int i = 1; i < HOMOGENEOUS_DIM; ++i) {
        UNROLL for (int j = 0; j <= i; ++j) {
            moments[triangle_at(i, j)] +=
                move[i] * (weighted[j] + move[j] * weight_sq) + move[j] * weighted[i];
        }
    }
}

// Moves the moments from the wetted surface up its columns of water. A column's centroid is half its depth
// up, and the waterplane is all of its depth up.
static void raise_columns(submerged_moments_t *submerged, const float *sums, vec_t up) {
    move_moments(submerged->waterline, up, &sums[SUM_DEPTH], sums[SUM_DEPTH_SQ]);
    vec_store(submerged->displaced + 1,
              vec_add_scaled(vec_load(&sums[SUM_DEPTH + 1]), up, sums[SUM_DEPTH_SQ] / 2));
}

// Takes the exact values for a body that is wholly under water. The sums over a closed surface cancel only to
// rounding, which grows with depth.
static void submerge(submerged_moments_t *submerged, const buoyancy_mesh_t *mesh) {
    memset(submerged->displaced, 0, sizeof submerged->displaced);
    memset(submerged->waterline, 0, sizeof submerged->waterline);
    memcpy(submerged->wetted_area, mesh->wetted_area, sizeof submerged->wetted_area);
    submerged->displaced[0] = mesh->volume;
}

// Returns how far the plane may move before the body is measured again. The surface must not be able to leave
// the body, above or below, unnoticed.
static float find_reuse_distance(const submerged_moments_t *submerged, const buoyant_body_t *buoyant_body) {
    const float margin =
        min_float(submerged->displaced[0], buoyant_body->mesh->volume - submerged->displaced[0]);
    const float max_distance = REUSE_FRACTION * buoyant_body->thickness / buoyant_body->scale;
    return margin < 2 * max_distance * submerged->waterline[0]
               ? max_float(margin, 0) / max_float(2 * submerged->waterline[0], TINY)
               : max_distance;
}

static void scale_up(submerged_moments_t *submerged, float scale) {
    const float area = area_scale(scale);
    const float factors[] = {area, area * scale, area * scale * scale};
    for (int i = 0; i < HOMOGENEOUS_DIM; ++i) {
        submerged->displaced[i] *= factors[1 + (i > 0)];
        for (int j = 0; j <= i; ++j)
            submerged->waterline[triangle_at(i, j)] *= factors[(i > 0) + (j > 0)];
    }
    for (int i = 0; i < DOFS; ++i) {
        for (int j = 0; j <= i; ++j)
            submerged->wetted_area[triangle_at(i, j)] *= factors[(i >= DIM) + (j >= DIM)];
    }
    submerged->reuse_distance *= scale;
}

// With the origin moved, each Jacobian J = (n, x cross n) gains origin cross n in its angular part.
static void move_row(float *row, vec_t origin) {
    angular_store(row + DIM, angular_add(angular_load(row + DIM), vec_cross(origin, vec_load(row))));
}

static void move_origin(submerged_moments_t *submerged, vec_t origin) {
    float first[HOMOGENEOUS_DIM];
    for (int i = 0; i < HOMOGENEOUS_DIM; ++i)
        first[i] = submerged->waterline[triangle_at(i, 0)];
    move_moments(submerged->waterline, origin, first, first[0]);
    vec_store(submerged->displaced + 1,
              vec_add_scaled(vec_load(submerged->displaced + 1), origin, submerged->displaced[0]));

    float rows[DOFS][DOFS];
    for (int i = 0; i < DOFS; ++i) {
        for (int j = 0; j < DOFS; ++j)
            rows[i][j] = submerged->wetted_area[symmetric_at(i, j)];
        move_row(rows[i], origin);
    }
    for (int i = DIM; i < DOFS; ++i) {
        float column[DOFS];
        for (int j = 0; j < DOFS; ++j)
            column[j] = rows[j][i];
        move_row(column, origin);
        memcpy(&submerged->wetted_area[triangle_at(i, 0)], column, (size_t)(i + 1) * sizeof *column);
    }
}

void submerged_moments_from_totals(submerged_moments_t *submerged, const wet_totals_t *totals,
                                   const buoyant_body_t *buoyant_body, vec_t up) {
    memcpy(submerged->displaced, &totals->sums[SUM_DEPTH], sizeof submerged->displaced);
    memcpy(submerged->waterline, &totals->sums[SUM_PROJECTED], sizeof submerged->waterline);
    memcpy(submerged->wetted_area, &totals->sums[SUM_WETTED_AREA], sizeof submerged->wetted_area);
    submerged->reuse_distance = totals->clearance;
    if (buoyant_body->mesh && totals->any_wet && !totals->any_dry) submerge(submerged, buoyant_body->mesh);
    if (buoyant_body->mesh && totals->any_wet && totals->any_dry) {
        raise_columns(submerged, totals->sums, up);
        submerged->reuse_distance = find_reuse_distance(submerged, buoyant_body);
    }
    if (buoyant_body->scale != 1) scale_up(submerged, buoyant_body->scale);
    if (totals->any_wet && vec_length_sq(buoyant_body->origin) > 0)
        move_origin(submerged, buoyant_body->origin);
}
