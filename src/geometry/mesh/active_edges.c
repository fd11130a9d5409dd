// How a mesh folds at each ridge, which tells contacts its real edges from its inner ones.
#include "geometry/mesh/builder.h"

// A facet that has been turned round has had its last two corners swapped.
static uint32_t side_now(const draft_t *draft, uint32_t side) {
    const uint32_t corner = side % DIM;
    const bool is_swapped = draft->has_turned && draft->is_rotated.data[side / DIM] && corner + 2 >= DIM;
    return is_swapped ? side - corner + (2 * DIM - 3 - corner) : side;
}

static int16_t fold_towards(const draft_t *draft, uint32_t side, uint32_t other) {
    const uint32_t corner = side % DIM;
    const dvec_t origin = dvec_from(draft_corner(draft, side / DIM, (corner + 1) % DIM));
    dvec_t corners[DIM];
    draft_facet(draft, side / DIM, origin, corners);
    const dvec_t along = dvec_normalize_or(corners[(corner + DIM - 1) % DIM], dvec_zero());
    const dvec_t out = dvec_normalize_or(dvec_reject(dvec_neg(corners[corner]), along), dvec_zero());
    const dvec_t beyond = dvec_sub(dvec_from(draft_corner(draft, other / DIM, other % DIM)), origin);
    const double x = dvec_dot(beyond, out);
    const double y = dvec_dot(beyond, dvec_normalize_or(facet_normal(corners), dvec_zero()));
    const double rise = y / max_double(fabs(x) + fabs(y), DBL_MIN);
    return (int16_t)(EDGE_ANGLE_RIGHT * (x >= 0 ? rise : copysign(2, y) - rise));
}

void draft_find_folds(const draft_t *draft, int16_t *edge_angles) {
    for (uint32_t r = 0; r < draft->ridge_count; ++r) {
        const ridge_t ridge = draft_ridge(draft, r);
        for (uint32_t i = 0; i < ridge.count; ++i) {
            const uint32_t side = side_now(draft, ridge.sides[i]);
            edge_angles[side] = EDGE_ANGLE_OPEN;
            if (ridge.count == 2)
                edge_angles[side] = fold_towards(draft, side, side_now(draft, ridge.sides[1 - i]));
        }
    }
}
