// Box against box, by the separating axis test (SAT) on their fifteen axes (Gottschalk, Lin and Manocha,
// "OBBTree", 1996).
#include "collide/3d/boxes.h"

#include "collide/segment.h"

static inline void measure_boxes(const pair_t *pair, boxes_t *boxes) {
    const basis_t basis = rot_to_basis(pair->b_in_a.rotation);
    const basis_t size = {{vec_abs(basis.axis[0]), vec_abs(basis.axis[1]), vec_abs(basis.axis[2])}};
    const vec_t half_a = pair->a->half;
    const vec_t half_b = pair->b->half;
    const vec_t offset = pair->b_in_a.position;
    const vec_t back = vec_neg(basis_unapply(&basis, offset));
    vec_store(boxes->half[0], half_a);
    vec_store(boxes->half[1], half_b);
    vec_store(boxes->other[0], offset);
    vec_store(boxes->other[1], back);
    vec_store(boxes->gaps[0], vec_sub(vec_sub(vec_abs(offset), half_a), basis_apply(&size, half_b)));
    vec_store(boxes->gaps[1], vec_sub(vec_sub(vec_abs(back), half_b), basis_unapply(&size, half_a)));
    UNROLL
    for (int i = 0; i < 3; ++i) {
        vec_store(boxes->rotation[0][i], basis.axis[i]);
        UNROLL
        for (int j = 0; j < 3; ++j)
            boxes->rotation[1][j][i] = vec_at(basis.axis[i], j);
    }
}

// ---- Edges

typedef struct edge_axis {
    uint32_t a, b; // the axes that the edges run along
    float gap;
} edge_axis_t;

// Returns the best of the nine axes a_i x b_j. They are compared by gap * |gap|, which needs only one square
// root.
static edge_axis_t best_edge_axis(const boxes_t *boxes) {
    const float *half_a = boxes->half[0];
    const float *half_b = boxes->half[1];
    const float *offset = boxes->other[0];
    uint32_t best = 0;
    float best_square = -FLT_MAX;
    UNROLL
    for (uint32_t j = 0; j < 3; ++j) {
        const float *edge = boxes->rotation[0][j];
        UNROLL
        for (uint32_t i = 0; i < 3; ++i) {
            const uint32_t u = next_axis[i];
            const uint32_t v = next_axis[i + 1];
            const float reach_a = half_a[u] * fabsf(edge[v]) + half_a[v] * fabsf(edge[u]);
            const float reach_b = half_b[next_axis[j]] * fabsf(boxes->rotation[0][next_axis[j + 1]][i]) +
                                  half_b[next_axis[j + 1]] * fabsf(boxes->rotation[0][next_axis[j]][i]);
            const float gap = fabsf(offset[v] * edge[u] - offset[u] * edge[v]) - reach_a - reach_b;
            const float length_sq = edge[u] * edge[u] + edge[v] * edge[v];
            // Parallel edges have no axis of their own, and rounding would invent one.
            const float square = length_sq > 1e-5F ? gap * fabsf(gap) / length_sq : -FLT_MAX;
            best = square > best_square ? 4 * j + i : best;
            best_square = max_float(square, best_square);
        }
    }
    return (edge_axis_t){best % 4, best / 4, copysignf(sqrtf(fabsf(best_square)), best_square)};
}

static vec_t edge_normal(const boxes_t *boxes, edge_axis_t axis) {
    const vec_t across = vec_cross(vec_axis((int)axis.a), vec_load(boxes->rotation[0][axis.b]));
    return vec_scale(across, copysignf(1 / vec_length(across), vec_dot(across, vec_load(boxes->other[0]))));
}

// Makes an edge-edge contact. Returns false if the edges that are outermost along the normal do not cross.
static bool edge_contact(const pair_t *pair, const boxes_t *boxes, edge_axis_t axis, vec_t normal,
                         manifold_t *manifold) {
    float corner[3];
    vec_store(corner, normal);
    segment_t edge_b = {vec_splat(0), vec_load(boxes->rotation[0][axis.b]), boxes->half[1][axis.b]};
    uint32_t index_a = axis.a;
    uint32_t index_b = axis.b;
    for (uint32_t k = 0; k < 2; ++k) {
        const uint32_t i = next_axis[axis.a + k];
        index_a = 2 * index_a + (corner[i] > 0);
        corner[i] = copysignf(boxes->half[0][i], corner[i]);
        const uint32_t j = next_axis[axis.b + k];
        const vec_t side = vec_load(boxes->rotation[0][j]);
        const float inward = -vec_dot(side, normal);
        index_b = 2 * index_b + (inward > 0);
        edge_b.center = vec_add_scaled(edge_b.center, side, copysignf(boxes->half[1][j], inward));
    }
    corner[axis.a] = 0;
    const segment_t edge_a = {vec_sub(vec_load(corner), pair->b_in_a.position), vec_axis((int)axis.a),
                              boxes->half[0][axis.a]};
    const vec_t on_b = segment_at(&edge_b, segment_nearest_to_segment(&edge_b, &edge_a));
    const vec_t offset = vec_sub(on_b, segment_at(&edge_a, segment_nearest(&edge_a, on_b)));
    const float separation = vec_dot(offset, normal);
    const float slack = pair_slack(pair);
    if (vec_length_sq(vec_add_scaled(offset, normal, -separation)) > slack * slack) return false;
    const uint32_t feature = feature_id(edge_feature(index_a), edge_feature(index_b));
    set_one_point(manifold, normal, point_from_b(on_b, 0, normal, separation, feature), pair->margin);
    return true;
}

// ---- Faces

static inline vec_t in_face_axes(const float *v, uint32_t axis, float sign) {
    return (vec_t){v[next_axis[axis]], v[next_axis[axis + 1]], sign * v[axis]};
}

static inline box_faces_t facing_faces(const boxes_t *boxes, uint32_t owner) {
    const uint32_t axis = largest_of(boxes->gaps[owner][0], boxes->gaps[owner][1], boxes->gaps[owner][2]);
    const float sign = copysignf(1, boxes->other[owner][axis]);
    const float *normal = boxes->rotation[1 - owner][axis];
    const float *half = boxes->half[1 - owner];
    const uint32_t k = largest_of(fabsf(normal[0]), fabsf(normal[1]), fabsf(normal[2]));
    const float side = -sign * normal[k];
    const uint32_t u = next_axis[k];
    const uint32_t v = next_axis[k + 1];
    const uint32_t reference = 2 * (3 * owner + axis) + (sign > 0);
    const uint32_t incident = 2 * k + (side > 0);
    return (box_faces_t){
        .owner = owner,
        .axis = axis,
        .sign = sign,
        .features = (6 * reference + incident + 1) << 6U,
        .half = in_face_axes(boxes->half[owner], axis, 1),
        .offset = in_face_axes(boxes->other[owner], axis, sign),
        .center = vec_scale(in_face_axes(boxes->rotation[owner][k], axis, sign), copysignf(half[k], side)),
        .across = vec_scale(in_face_axes(boxes->rotation[owner][u], axis, sign), half[u]),
        .along = vec_scale(in_face_axes(boxes->rotation[owner][v], axis, sign), half[v]),
    };
}

// Whether the edge axes can be skipped. No edge axis can win if the faces are parallel, where each repeats a
// face axis, or if the lowest corner is over the reference face and nearer to it than to any other.
static inline bool faces_decide(const boxes_t *boxes, const box_faces_t *faces) {
    if (vec_largest(vec_abs(vec_load(boxes->rotation[1 - faces->owner][faces->axis]))) > 0.99999F)
        return true;
    vec_t lowest = vec_add(faces->offset, faces->center);
    lowest = vec_add_scaled(lowest, faces->across, -copysignf(1, faces->across.z));
    lowest = vec_add_scaled(lowest, faces->along, -copysignf(1, faces->along.z));
    const vec_t beyond = vec_sub(vec_abs(lowest), faces->half);
    return lowest.z >= 0 && max_float(beyond.x, beyond.y) <= min_float(lowest.z - faces->half.z, 0);
}

void collide_boxes(const pair_t *pair, manifold_t *manifold) {
    ASSERT(pair->a->type == ED_GEOMETRY_BOX && pair->b->type == ED_GEOMETRY_BOX);
    boxes_t boxes;
    measure_boxes(pair, &boxes);
    const float gap_a = vec_largest(vec_load(boxes.gaps[0]));
    const float gap_b = vec_largest(vec_load(boxes.gaps[1]));
    manifold->gap = max_float(gap_a, gap_b);
    if (manifold->gap > pair->margin) return;

    const float slack = pair_slack(pair);
    const box_faces_t faces = facing_faces(&boxes, gap_b > gap_a + slack);
    const edge_axis_t edges =
        faces_decide(&boxes, &faces) ? (edge_axis_t){0, 0, -FLT_MAX} : best_edge_axis(&boxes);
    const bool edges_win = edges.gap > manifold->gap + slack;
    manifold->gap = max_float(manifold->gap, edges.gap);
    if (manifold->gap > pair->margin) return;

    // A box that overhangs with a slight tilt touches edge to edge, but needs the points of the face.
    if (edges_win) {
        const vec_t normal = edge_normal(&boxes, edges);
        const vec_t face_normal =
            faces.owner ? vec_neg(vec_load(boxes.rotation[0][faces.axis])) : vec_axis((int)faces.axis);
        if (faces.sign * vec_dot(normal, face_normal) < SAME_DIRECTION) {
            if (!edge_contact(pair, &boxes, edges, normal, manifold)) collide_convex(pair, manifold);
            return;
        }
    }

    // Boxes that are apart may be closest between a corner and an edge, along none of the fifteen axes.
    if (clip_box_faces(pair, &boxes, &faces, manifold) > manifold->gap + 2 * slack) {
        manifold->point_count = 0;
        collide_convex(pair, manifold);
    }
}
