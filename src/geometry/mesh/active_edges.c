// The dihedral angle at each edge of a mesh. Contacts use it to tell active edges from internal edges, which
// would cause ghost collisions.
#include "geometry/mesh/builder.h"

// A side's index after flipping, which swaps a facet's last two corners.
static uint32_t side_after_flip(const mesh_builder_t *builder, uint32_t side) {
    const uint32_t corner = side % DIM;
    if (!builder->has_flipped || !builder->is_flipped.data[side / DIM]) return side;
    const uint32_t last = DIM - 1;
    if (corner == last) return side - 1;
    return corner + 1 == last ? side + 1 : side;
}

// The edge angle from a side to the other side at its edge, encoded as in mesh.h.
static int16_t edge_angle_towards(const mesh_builder_t *builder, uint32_t side, uint32_t other) {
    const uint32_t corner = side % DIM;
    const dvec_t origin = dvec_from(builder_corner(builder, side / DIM, (corner + 1) % DIM));
    dvec_t corners[DIM];
    builder_facet(builder, side / DIM, origin, corners);
    const dvec_t along = dvec_normalize_or(corners[(corner + DIM - 1) % DIM], dvec_zero());
    const dvec_t out = dvec_normalize_or(dvec_reject(dvec_neg(corners[corner]), along), dvec_zero());
    const dvec_t beyond = dvec_sub(dvec_from(builder_corner(builder, other / DIM, other % DIM)), origin);
    const double x = dvec_dot(beyond, out);
    const double y = dvec_dot(beyond, dvec_normalize_or(facet_normal(corners), dvec_zero()));
    const double rise = y / max_double(fabs(x) + fabs(y), DBL_MIN);
    return (int16_t)(EDGE_ANGLE_RIGHT * (x >= 0 ? rise : copysign(2, y) - rise));
}

void builder_find_edge_angles(const mesh_builder_t *builder, int16_t *edge_angles) {
    for (uint32_t e = 0; e < builder->edge_count; ++e) {
        const edge_t edge = builder_edge(builder, e);
        for (uint32_t i = 0; i < edge.count; ++i) {
            const uint32_t side = side_after_flip(builder, edge.sides[i]);
            edge_angles[side] = EDGE_ANGLE_OPEN;
            if (edge.count == 2)
                edge_angles[side] =
                    edge_angle_towards(builder, side, side_after_flip(builder, edge.sides[1 - i]));
        }
    }
}
