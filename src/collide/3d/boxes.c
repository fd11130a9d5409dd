// Two boxes, by their fifteen separating axes (Gottschalk, Lin and Manocha's test).
#include "collide/3d/reduce.h"
#include "collide/segment.h"

// Index 0 is box a, and 1 is box b.
typedef struct boxes {
    float half[2][3];
    float other[2][3];   // the other's centre, in this one's frame
    float turn[2][3][3]; // the other's axes, in this one's
    float gaps[2][3];    // along this one's axes
} boxes_t;

static const uint8_t after[4] = {1, 2, 0, 1};

static inline uint32_t largest_of(float x, float y, float z) {
    return z > max_float(x, y) ? 2 : (uint32_t)(y > x);
}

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
        vec_store(boxes->turn[0][i], basis.axis[i]);
        UNROLL
        for (int j = 0; j < 3; ++j)
            boxes->turn[1][j][i] = vec_at(basis.axis[i], j);
    }
}

// ---- Edges

typedef struct edge_axis {
    uint32_t a, b; // the axes that the edges run along
    float gap;
} edge_axis_t;

// The best of the nine axes a_i x b_j. They are compared by gap * |gap|, to take only one root.
static edge_axis_t best_edge_axis(const boxes_t *boxes) {
    const float *half_a = boxes->half[0];
    const float *half_b = boxes->half[1];
    const float *offset = boxes->other[0];
    uint32_t best = 0;
    float best_square = -FLT_MAX;
    UNROLL
    for (uint32_t j = 0; j < 3; ++j) {
        const float *edge = boxes->turn[0][j];
        UNROLL
        for (uint32_t i = 0; i < 3; ++i) {
            const uint32_t u = after[i];
            const uint32_t v = after[i + 1];
            const float reach_a = half_a[u] * fabsf(edge[v]) + half_a[v] * fabsf(edge[u]);
            const float reach_b = half_b[after[j]] * fabsf(boxes->turn[0][after[j + 1]][i]) +
                                  half_b[after[j + 1]] * fabsf(boxes->turn[0][after[j]][i]);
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
    const vec_t across = vec_cross(vec_axis((int)axis.a), vec_load(boxes->turn[0][axis.b]));
    return vec_scale(across, copysignf(1 / vec_length(across), vec_dot(across, vec_load(boxes->other[0]))));
}

// Fails if the edges that are outermost along the normal do not cross.
static bool touch_edges(const pair_t *pair, const boxes_t *boxes, edge_axis_t axis, vec_t normal,
                        manifold_t *manifold) {
    float corner[3];
    vec_store(corner, normal);
    segment_t edge_b = {vec_splat(0), vec_load(boxes->turn[0][axis.b]), boxes->half[1][axis.b]};
    uint32_t index_a = axis.a;
    uint32_t index_b = axis.b;
    for (uint32_t k = 0; k < 2; ++k) {
        const uint32_t i = after[axis.a + k];
        index_a = 2 * index_a + (corner[i] > 0);
        corner[i] = copysignf(boxes->half[0][i], corner[i]);
        const uint32_t j = after[axis.b + k];
        const vec_t side = vec_load(boxes->turn[0][j]);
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
    const uint32_t feature = feature_of(edge_part(index_a), edge_part(index_b));
    set_one_point(manifold, normal, point_from_b(on_b, 0, normal, separation, feature), pair->margin);
    return true;
}

// ---- Faces

// A corner of the incident face, along the reference face's two axes and its normal.
typedef struct corner {
    float at[3];
    uint32_t lines; // that meet here, arriving << 3 | leaving: 0 to 3 are edges, and 4 to 7 reference sides
} corner_t;

// Four cuts add a corner each. Rounding could add more, and those are dropped.
enum { MAX_CORNERS = 8 };

typedef struct outline {
    corner_t corners[MAX_CORNERS + 2];
    uint32_t count;
} outline_t;

static inline corner_t crossing(const corner_t *from, const corner_t *to, float fraction, uint32_t lines) {
    corner_t corner = {.lines = lines};
    vec_store(corner.at, vec_lerp(vec_load(from->at), vec_load(to->at), fraction));
    return corner;
}

// Keeps what has sign * at[axis] <= limit (Sutherland and Hodgman). A corner within the slack of the side is
// left as it is, so that flush boxes keep their four.
FORCE_INLINE void cut_outline(const outline_t *whole, uint32_t side, float limit, float slack,
                              outline_t *cut) {
    const uint32_t axis = side / 2;
    const float sign = side % 2 ? -1.0F : 1.0F;
    const corner_t *from = &whole->corners[whole->count - 1];
    float from_beyond = sign * from->at[axis] - limit;
    uint32_t count = 0;
    for (uint32_t i = 0; i < whole->count && count < MAX_CORNERS; ++i) {
        const corner_t *to = &whole->corners[i];
        const float to_beyond = sign * to->at[axis] - limit;
        if (min_float(from_beyond, to_beyond) < -slack && max_float(from_beyond, to_beyond) > slack) {
            const uint32_t lines =
                to_beyond > 0 ? (from->lines & 7U) << 3U | (4 + side) : (4 + side) << 3U | to->lines >> 3U;
            cut->corners[count++] = crossing(from, to, from_beyond / (from_beyond - to_beyond), lines);
        }
        cut->corners[count] = *to;
        count += to_beyond <= slack;
        from = to;
        from_beyond = to_beyond;
    }
    cut->count = count;
}

static inline vec_t in_face_axes(const float *v, uint32_t axis, float sign) {
    return (vec_t){v[after[axis]], v[after[axis + 1]], sign * v[axis]};
}

// The face of the other box that is turned most towards the reference face, about that box's centre.
typedef struct incident_face {
    vec_t center, across, along;
    uint32_t index;
} incident_face_t;

static inline incident_face_t incident_face(const boxes_t *boxes, uint32_t owner, uint32_t axis, float sign) {
    const float *normal = boxes->turn[1 - owner][axis];
    const float *half = boxes->half[1 - owner];
    const uint32_t k = largest_of(fabsf(normal[0]), fabsf(normal[1]), fabsf(normal[2]));
    const float side = -sign * normal[k];
    const uint32_t u = after[k];
    const uint32_t v = after[k + 1];
    return (incident_face_t){
        vec_scale(in_face_axes(boxes->turn[owner][k], axis, sign), copysignf(half[k], side)),
        vec_scale(in_face_axes(boxes->turn[owner][u], axis, sign), half[u]),
        vec_scale(in_face_axes(boxes->turn[owner][v], axis, sign), half[v]), 2 * k + (side > 0)};
}

// The part of the incident face that is over the reference face, whose centre is at `-offset`.
static inline const outline_t *clip_face(const incident_face_t *face, vec_t offset, vec_t half, float slack,
                                         outline_t buffers[2]) {
    outline_t *outline = &buffers[0];
    outline_t *spare = &buffers[1];
    outline->count = 4;
    UNROLL
    for (uint32_t i = 0; i < 4; ++i) {
        const vec_t middle =
            i < 2 ? vec_add(face->center, face->across) : vec_sub(face->center, face->across);
        vec_store(outline->corners[i].at,
                  i % 3 ? vec_add(middle, face->along) : vec_sub(middle, face->along));
        outline->corners[i].lines = (i + 3) % 4 << 3U | i;
    }
    const vec_t reach = vec_add(vec_abs(face->across), vec_abs(face->along));
    UNROLL
    for (uint32_t side = 0; side < 4; ++side) {
        const int axis = (int)side / 2;
        const float sign = side % 2 ? -1.0F : 1.0F;
        const float limit = vec_at(half, axis) - sign * vec_at(offset, axis);
        if (sign * vec_at(face->center, axis) + vec_at(reach, axis) <= limit + slack || !outline->count)
            continue;
        cut_outline(outline, side, limit, slack, spare);
        outline_t *const whole = outline;
        outline = spare;
        spare = whole;
    }
    return outline;
}

// Gives the least separation of any point over the face.
static float touch_face(const pair_t *pair, const boxes_t *boxes, uint32_t owner, uint32_t axis,
                        manifold_t *manifold) {
    const float sign = copysignf(1, boxes->other[owner][axis]);
    const vec_t offset = in_face_axes(boxes->other[owner], axis, sign);
    const vec_t half = in_face_axes(boxes->half[owner], axis, 1);
    const incident_face_t face = incident_face(boxes, owner, axis, sign);
    outline_t buffers[2];
    const outline_t *outline = clip_face(&face, offset, half, pair_slack(pair), buffers);

    static const float identity[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const float(*axes)[3] = owner ? boxes->turn[0] : identity;
    const basis_t to_a = {{vec_load(axes[after[axis]]), vec_load(axes[after[axis + 1]]),
                           vec_scale(vec_load(axes[axis]), sign)}};
    const vec_t origin = vec_scale(offset, (float)owner);
    const uint32_t faces = (((owner * 3 + axis) * 2 + (sign > 0)) * 6 + face.index + 1) << 6U;
    manifold->normal = vec_scale(to_a.axis[2], owner ? -1.0F : 1.0F);

    manifold_point_t points[MAX_CORNERS + 2];
    manifold_point_t *kept = outline->count <= MAX_POINTS ? manifold->points : points;
    uint32_t count = 0;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < outline->count; ++i) {
        const corner_t *corner = &outline->corners[i];
        const float separation = corner->at[2] + (offset.z - half.z);
        const vec_t midway = {corner->at[0], corner->at[1], corner->at[2] - 0.5F * separation};
        kept[count] = (manifold_point_t){basis_apply(&to_a, vec_add(midway, origin)), separation,
                                         faces | corner->lines};
        count += separation <= pair->margin;
        least = min_float(least, separation);
    }
    manifold->point_count = count;
    if (kept == points) reduce_points(points, count, pair_slack(pair), manifold);
    return least;
}

void collide_boxes(const pair_t *pair, manifold_t *manifold) {
    boxes_t boxes;
    measure_boxes(pair, &boxes);
    const float gap_a = vec_largest(vec_load(boxes.gaps[0]));
    const float gap_b = vec_largest(vec_load(boxes.gaps[1]));
    manifold->gap = max_float(gap_a, gap_b);
    if (manifold->gap > pair->margin) return;

    const float slack = pair_slack(pair);
    const uint32_t owner = gap_b > gap_a + slack;
    const uint32_t axis = largest_of(boxes.gaps[owner][0], boxes.gaps[owner][1], boxes.gaps[owner][2]);

    // Between parallel faces, each edge axis repeats a face axis.
    const bool parallel = vec_largest(vec_abs(vec_load(boxes.turn[1 - owner][axis]))) > 0.99999F;
    const edge_axis_t edges = parallel ? (edge_axis_t){0, 0, -FLT_MAX} : best_edge_axis(&boxes);
    const bool edges_win = edges.gap > manifold->gap + slack;
    manifold->gap = max_float(manifold->gap, edges.gap);
    if (manifold->gap > pair->margin) return;

    // A box that overhangs with a slight tilt touches edge to edge, but needs the points of the face.
    if (edges_win) {
        const vec_t normal = edge_normal(&boxes, edges);
        const float agreement =
            owner ? vec_dot(normal, vec_load(boxes.turn[0][axis])) : vec_at(normal, (int)axis);
        if (fabsf(agreement) < SAME_DIRECTION) {
            if (!touch_edges(pair, &boxes, edges, normal, manifold)) collide_convex(pair, manifold);
            return;
        }
    }

    // Boxes that are apart may be closest between a corner and an edge, along none of the fifteen axes.
    if (touch_face(pair, &boxes, owner, axis, manifold) > manifold->gap + 2 * slack) {
        manifold->point_count = 0;
        collide_convex(pair, manifold);
    }
}
