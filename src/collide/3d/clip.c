// Sutherland-Hodgman clipping of the incident face against the reference face.
//
// The faces are projected along the contact's normal, and not the reference face's. Crossed edges then need
// no case of their own: they cross at a corner of the overlap, and the faces beside them bring the points
// that will touch next.
#include "collide/3d/reduce.h"
#include "collide/3d/support_face.h"
#include "collide/segment.h"

// A polygon that grows past this many corners loses its flattest one.
enum { MAX_CORNERS = 32 };

typedef struct corner {
    vec_t position;
    uint32_t feature;
    uint32_t line; // the line leaving it: an incident edge's feature, or a reference side's index
    bool on_side;  // `line` is a reference side
} corner_t;

typedef struct clip_polygon {
    uint32_t count;
    corner_t corners[MAX_CORNERS + 2];
} clip_polygon_t;

typedef struct clip {
    const support_face_t *reference, *incident;
    bool reference_is_b;
    vec_t normal; // from the reference face to the incident one
    float slack;
} clip_t;

static void drop_flattest(clip_polygon_t *polygon) {
    corner_t *corners = polygon->corners;
    uint32_t flattest = 1;
    float least = FLT_MAX;
    for (uint32_t i = 1; i + 1 < polygon->count; ++i) {
        const vec_t at = corners[i].position;
        const float area = vec_length_sq(
            vec_cross(vec_sub(corners[i - 1].position, at), vec_sub(corners[i + 1].position, at)));
        flattest = area < least ? i : flattest;
        least = min_float(area, least);
    }
    --polygon->count;
    for (uint32_t i = flattest; i < polygon->count; ++i)
        corners[i] = corners[i + 1];
}

// Starts the polygon as the incident face. A face with too many corners gives an evenly spaced subset.
static void start_polygon(const clip_t *clip, clip_polygon_t *polygon) {
    const uint32_t stride =
        clip->incident->count <= MAX_CORNERS ? 1 : divide_up(clip->incident->count, MAX_CORNERS);
    polygon->count = 0;
    for (uint32_t i = 0; i < clip->incident->count; i += stride) {
        const face_corner_t corner = support_face_corner(clip->incident, i);
        const uint32_t feature = clip_feature_id(clip->reference_is_b, FACE_FEATURE, corner.vertex);
        polygon->corners[polygon->count++] = (corner_t){corner.position, feature, corner.edge, false};
    }
}

// Returns the feature id of the point where the line that leaves `from` crosses a reference side, which
// starts at `start`.
static inline uint32_t crossing_feature(const clip_t *clip, const corner_t *from, uint32_t side,
                                        const face_corner_t *start) {
    if (!from->on_side) return clip_feature_id(clip->reference_is_b, start->edge, from->line);
    const uint32_t vertex =
        from->line + 1 == side ? start->vertex : support_face_corner(clip->reference, from->line).vertex;
    return clip_feature_id(clip->reference_is_b, vertex, FACE_FEATURE);
}

// Keeps the part of a polygon that is inside one reference side. Returns false, and writes nothing, if that
// is all of it. A corner within the slack of the side is left as it is, so that flush faces keep their
// corners.
static bool clip_to_side(const clip_t *clip, uint32_t side, const face_corner_t *start, vec_t end,
                         const clip_polygon_t *whole, clip_polygon_t *cut) {
    ASSERT(whole->count <= MAX_CORNERS);
    const vec_t outward = vec_cross(vec_sub(end, start->position), clip->normal);
    float beyond[MAX_CORNERS];
    float most = -FLT_MAX;
    for (uint32_t i = 0; i < whole->count; ++i) {
        beyond[i] = vec_dot(outward, vec_sub(whole->corners[i].position, start->position));
        most = max_float(beyond[i], most);
    }
    if (most <= 0) return false;
    const float slack = clip->slack * vec_length(outward);
    if (most <= slack) return false;

    cut->count = 0;
    for (uint32_t i = 0; i < whole->count; ++i) {
        const uint32_t next = i + 1 < whole->count ? i + 1 : 0;
        const corner_t *from = &whole->corners[i];
        const bool leaves = beyond[i] <= slack && beyond[next] > slack;
        const bool retraces = whole->count == 2 && i == 1;
        if (beyond[i] <= slack) cut->corners[cut->count++] = *from;
        if (min_float(beyond[i], beyond[next]) < -slack && max_float(beyond[i], beyond[next]) > slack &&
            !retraces) {
            corner_t *crossing = &cut->corners[cut->count++];
            *crossing = *from;
            crossing->position = vec_lerp(from->position, whole->corners[next].position,
                                          beyond[i] / (beyond[i] - beyond[next]));
            crossing->feature = crossing_feature(clip, from, side, start);
        }
        if (leaves && whole->count > 2) {
            cut->corners[cut->count - 1].line = side;
            cut->corners[cut->count - 1].on_side = true;
        }
        while (cut->count > MAX_CORNERS)
            drop_flattest(cut);
    }
    return true;
}

static const clip_polygon_t *clip_to_sides(const clip_t *clip, clip_polygon_t buffers[2]) {
    const support_face_t *reference = clip->reference;
    uint32_t current = 0;
    start_polygon(clip, &buffers[0]);
    if (reference->count == 0) return &buffers[0];
    const face_corner_t first = support_face_corner(reference, 0);
    face_corner_t start = first;
    for (uint32_t side = 0; side < reference->count; ++side) {
        const face_corner_t end =
            side + 1 < reference->count ? support_face_corner(reference, side + 1) : first;
        current ^= (uint32_t)clip_to_side(clip, side, &start, end.position, &buffers[current],
                                          &buffers[1 - current]);
        start = end;
    }
    return &buffers[current];
}

// Writes the corners of the overlap that are within the margin, and returns their number. None is put below
// `deepest`, as a corner in the slack beside a sloping face would be.
static uint32_t face_contact(const pair_t *pair, const clip_t *clip, float deepest,
                             manifold_point_t *points) {
    clip_polygon_t buffers[2];
    const clip_polygon_t *polygon = clip_to_sides(clip, buffers);
    const support_face_t *reference = clip->reference;
    const float stretch = 1 / vec_dot(reference->normal, clip->normal);
    const float radius = clip->incident->convex->geometry->radius;
    uint32_t count = 0;
    for (uint32_t i = 0; i < polygon->count; ++i) {
        const corner_t *corner = &polygon->corners[i];
        const float height = (vec_dot(reference->normal, corner->position) - reference->offset) * stretch;
        const float separation = max_float(height, deepest) - radius;
        points[count] = point_from_b(corner->position, radius, clip->normal, separation, corner->feature);
        count += separation <= pair->margin;
    }
    return count;
}

static float least_separation(const manifold_point_t *points, uint32_t count) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < count; ++i)
        least = min_float(least, points[i].separation);
    return least;
}

void clip_to_face(const pair_t *pair, const support_face_t *a, const support_face_t *b,
                  const manifold_point_t *lowest, manifold_t *manifold) {
    const clip_t clip = {a, b, false, a->normal, pair_slack(pair)};
    manifold_point_t points[MAX_CORNERS + 1];
    uint32_t count = face_contact(pair, &clip, -FLT_MAX, points);
    if (lowest && least_separation(points, count) > lowest->separation + clip.slack)
        points[count++] = *lowest;
    reduce_points(points, count, clip.slack, manifold);
}

static segment_t segment_of(const support_face_t *support) {
    const vec_t half = vec_scale(vec_sub(support->corners[1].position, support->corners[0].position), 0.5F);
    return (segment_t){vec_add(support->corners[0].position, half), vec_normalize_or(half, vec_axis(1)),
                       vec_length(half)};
}

// Writes the two ends of the range over which two segments run side by side, and returns the number of
// points, which is 0 if there is no such range.
static uint32_t segment_contact(const pair_t *pair, const support_face_t *face_a,
                                const support_face_t *face_b, vec_t normal, manifold_point_t *points) {
    const segment_t a = segment_of(face_a);
    const segment_t b = segment_of(face_b);
    const float slack = pair_slack(pair);
    uint32_t count = 0;
    vec_t ends[2];
    for (uint32_t i = 0; i < 2; ++i) {
        const vec_t on_a = segment_at(&a, segment_nearest(&a, face_b->corners[i].position));
        ends[i] = segment_at(&b, segment_nearest(&b, on_a));
        const vec_t offset = vec_sub(ends[i], on_a);
        const float height = vec_dot(offset, normal);
        if (vec_length(vec_add_scaled(offset, normal, -height)) > 10 * slack) return 0;
        const float separation = height - pair->a->radius - pair->b->radius;
        points[count] = point_from_b(ends[i], pair->b->radius, normal, separation, vertex_feature(i));
        count += separation <= pair->margin;
    }
    return vec_length_sq(vec_sub(ends[1], ends[0])) > slack * slack ? count : 0;
}

static float face_width_sq(const support_face_t *support) {
    return vec_length_sq(vec_sub(support_face_corner(support, 0).position,
                                 support_face_corner(support, support->count / 2).position));
}

// Whether b should hold the reference face. Shape a keeps it unless b's face is clearly better aligned with
// the normal. If the polygon may have to be thinned, the smaller face is made incident, so that it still
// spans the contact. The same goes for a face cluster, whose plane is accurate only near its own face, and
// whose boundary only at its corners.
static bool prefers_b(const support_face_t *a, const support_face_t *b, float alignment_a,
                      float alignment_b) {
    if (a->count == 0) return false;
    if (min_float(alignment_a, alignment_b) < MIN_ALIGNMENT) return alignment_b > alignment_a;
    const bool has_cluster = (a->is_cluster || b->is_cluster) && min_float(alignment_a, alignment_b) > 0.99F;
    if (has_cluster || max_u32(a->count, b->count) > MAX_CORNERS)
        return face_width_sq(b) > 1.1F * face_width_sq(a);
    return alignment_b > alignment_a + 0.01F;
}

void clip_support_faces(const pair_t *pair, const witness_t *witness, const support_face_t *a,
                        const support_face_t *b, manifold_t *manifold) {
    const float slack = pair_slack(pair);
    const float alignment_a = vec_dot(a->normal, witness->normal);
    const float alignment_b = -vec_dot(b->normal, witness->normal);
    const bool flip = prefers_b(a, b, alignment_a, alignment_b);
    const float alignment = flip ? alignment_b : alignment_a;
    manifold_point_t points[MAX_CORNERS + 1];
    uint32_t count = 0;
    manifold->normal = witness->normal;
    if (alignment >= MIN_ALIGNMENT) {
        clip_t clip = {flip ? b : a, flip ? a : b, flip, flip ? vec_neg(witness->normal) : witness->normal,
                       slack};
        if (alignment > 0.99999F) clip.normal = clip.reference->normal; // free of GJK's noise
        manifold->normal = flip ? vec_neg(clip.normal) : clip.normal;
        count = face_contact(pair, &clip, witness->distance - 0.25F * slack, points);
    } else if (a->count == 2 && b->count == 2) {
        count = segment_contact(pair, a, b, witness->normal, points);
    }

    // The overlap may have missed the closest point, if it is a sliver or its polygon was thinned.
    const float separation = witness->distance - pair->a->radius - pair->b->radius;
    if (least_separation(points, count) > separation + slack)
        points[count++] = point_from_b(witness->on_b, pair->b->radius, manifold->normal, separation, 0);
    reduce_points(points, count, slack, manifold);
}
