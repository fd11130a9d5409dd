// Cuts the incident patch down to the reference patch, looking along the contact's normal and not the
// reference face's. Crossed edges then need no case of their own: they meet at a corner of the overlap, and
// the faces beside them bring the points that will touch next.
#include "collide/3d/patch.h"
#include "collide/3d/reduce.h"
#include "collide/segment.h"

// An outline that grows past this loses its flattest corner.
enum { MAX_CORNERS = 32 };

typedef struct corner {
    vec_t position;
    uint32_t feature;
    uint32_t line; // that leaves it: the part of an incident edge, or the index of a reference side
    bool on_side;  // which of those
} corner_t;

typedef struct outline {
    uint32_t count;
    corner_t corners[MAX_CORNERS + 2];
} outline_t;

typedef struct clip {
    const patch_t *reference, *incident;
    bool reference_is_b;
    vec_t normal; // from the reference patch to the incident one
    float slack;
} clip_t;

static void drop_flattest(outline_t *outline) {
    corner_t *corners = outline->corners;
    uint32_t flattest = 1;
    float least = FLT_MAX;
    for (uint32_t i = 1; i + 1 < outline->count; ++i) {
        const vec_t at = corners[i].position;
        const float area = vec_length_sq(
            vec_cross(vec_sub(corners[i - 1].position, at), vec_sub(corners[i + 1].position, at)));
        flattest = area < least ? i : flattest;
        least = min_float(area, least);
    }
    --outline->count;
    for (uint32_t i = flattest; i < outline->count; ++i)
        corners[i] = corners[i + 1];
}

// A face with too many corners gives some, evenly spaced.
static void start_outline(const clip_t *clip, outline_t *outline) {
    const uint32_t stride =
        clip->incident->count <= MAX_CORNERS ? 1 : divide_up(clip->incident->count, MAX_CORNERS);
    outline->count = 0;
    for (uint32_t i = 0; i < clip->incident->count; i += stride) {
        const patch_corner_t corner = patch_corner(clip->incident, i);
        const uint32_t feature = feature_from(clip->reference_is_b, FACE_PART, corner.vertex);
        outline->corners[outline->count++] = (corner_t){corner.position, feature, corner.edge, false};
    }
}

// Where the line that leaves `from` meets a reference side, which starts at `start`.
static inline uint32_t crossing_feature(const clip_t *clip, const corner_t *from, uint32_t side,
                                        const patch_corner_t *start) {
    if (!from->on_side) return feature_from(clip->reference_is_b, start->edge, from->line);
    const uint32_t vertex =
        from->line + 1 == side ? start->vertex : patch_corner(clip->reference, from->line).vertex;
    return feature_from(clip->reference_is_b, vertex, FACE_PART);
}

// Keeps what is inside one side (Sutherland and Hodgman), or does nothing and says so if that is all of it.
// A corner within the slack of the side is left as it is, so that flush faces keep their corners.
static bool cut_outline(const clip_t *clip, uint32_t side, const patch_corner_t *start, vec_t end,
                        const outline_t *whole, outline_t *cut) {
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

static const outline_t *clip_outline(const clip_t *clip, outline_t buffers[2]) {
    const patch_t *reference = clip->reference;
    uint32_t current = 0;
    start_outline(clip, &buffers[0]);
    if (reference->count == 0) return &buffers[0];
    const patch_corner_t first = patch_corner(reference, 0);
    patch_corner_t start = first;
    for (uint32_t side = 0; side < reference->count; ++side) {
        const patch_corner_t end = side + 1 < reference->count ? patch_corner(reference, side + 1) : first;
        current ^=
            (uint32_t)cut_outline(clip, side, &start, end.position, &buffers[current], &buffers[1 - current]);
        start = end;
    }
    return &buffers[current];
}

// The corners of the overlap that are within the margin. None is put below `deepest`, as one in the slack
// beside a sloping face would be.
static uint32_t touch_face(const pair_t *pair, const clip_t *clip, float deepest, manifold_point_t *points) {
    outline_t buffers[2];
    const outline_t *outline = clip_outline(clip, buffers);
    const patch_t *reference = clip->reference;
    const float stretch = 1 / vec_dot(reference->normal, clip->normal);
    const float radius = clip->incident->form->geometry->radius;
    uint32_t count = 0;
    for (uint32_t i = 0; i < outline->count; ++i) {
        const corner_t *corner = &outline->corners[i];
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

void clip_to_face(const pair_t *pair, const patch_t *a, const patch_t *b, const manifold_point_t *lowest,
                  manifold_t *manifold) {
    const clip_t clip = {a, b, false, a->normal, pair_slack(pair)};
    manifold_point_t points[MAX_CORNERS + 1];
    uint32_t count = touch_face(pair, &clip, -FLT_MAX, points);
    if (lowest && least_separation(points, count) > lowest->separation + clip.slack)
        points[count++] = *lowest;
    reduce_points(points, count, clip.slack, manifold);
}

static segment_t segment_of(const patch_t *patch) {
    const vec_t half = vec_scale(vec_sub(patch->corners[1].position, patch->corners[0].position), 0.5F);
    return (segment_t){vec_add(patch->corners[0].position, half), vec_normalize_or(half, vec_axis(1)),
                       vec_length(half)};
}

// The two ends of the stretch along which two segments run side by side, or nothing if they do not.
static uint32_t touch_segments(const pair_t *pair, const patch_t *patch_a, const patch_t *patch_b,
                               vec_t normal, manifold_point_t *points) {
    const segment_t a = segment_of(patch_a);
    const segment_t b = segment_of(patch_b);
    const float slack = pair_slack(pair);
    uint32_t count = 0;
    vec_t ends[2];
    for (uint32_t i = 0; i < 2; ++i) {
        const vec_t on_a = segment_at(&a, segment_nearest(&a, patch_b->corners[i].position));
        ends[i] = segment_at(&b, segment_nearest(&b, on_a));
        const vec_t offset = vec_sub(ends[i], on_a);
        const float height = vec_dot(offset, normal);
        if (vec_length(vec_add_scaled(offset, normal, -height)) > 10 * slack) return 0;
        const float separation = height - pair->a->radius - pair->b->radius;
        points[count] = point_from_b(ends[i], pair->b->radius, normal, separation, vertex_part(i));
        count += separation <= pair->margin;
    }
    return vec_length_sq(vec_sub(ends[1], ends[0])) > slack * slack ? count : 0;
}

static float patch_width_sq(const patch_t *patch) {
    return vec_length_sq(
        vec_sub(patch_corner(patch, 0).position, patch_corner(patch, patch->count / 2).position));
}

// a keeps the reference face unless b's is clearly squarer to the normal. If the outline may have to be
// thinned, it should be of the smaller face, which then still spans the contact. So too with a sole, whose
// plane is true only near its face, and whose outline only at its corners.
static bool prefers_b(const patch_t *a, const patch_t *b, float alignment_a, float alignment_b) {
    if (a->count == 0) return false;
    if (min_float(alignment_a, alignment_b) < LEAST_ALIGNMENT) return alignment_b > alignment_a;
    const bool has_sole = (a->is_sole || b->is_sole) && min_float(alignment_a, alignment_b) > 0.99F;
    if (has_sole || max_u32(a->count, b->count) > MAX_CORNERS)
        return patch_width_sq(b) > 1.1F * patch_width_sq(a);
    return alignment_b > alignment_a + 0.01F;
}

void clip_patches(const pair_t *pair, const witness_t *witness, const patch_t *a, const patch_t *b,
                  manifold_t *manifold) {
    const float slack = pair_slack(pair);
    const float alignment_a = vec_dot(a->normal, witness->normal);
    const float alignment_b = -vec_dot(b->normal, witness->normal);
    const bool flip = prefers_b(a, b, alignment_a, alignment_b);
    const float alignment = flip ? alignment_b : alignment_a;
    manifold_point_t points[MAX_CORNERS + 1];
    uint32_t count = 0;
    manifold->normal = witness->normal;
    if (alignment >= LEAST_ALIGNMENT) {
        clip_t clip = {flip ? b : a, flip ? a : b, flip, flip ? vec_neg(witness->normal) : witness->normal,
                       slack};
        if (alignment > 0.99999F) clip.normal = clip.reference->normal; // which has no noise from a search
        manifold->normal = flip ? vec_neg(clip.normal) : clip.normal;
        count = touch_face(pair, &clip, witness->distance - 0.25F * slack, points);
    } else if (a->count == 2 && b->count == 2) {
        count = touch_segments(pair, a, b, witness->normal, points);
    }

    // The overlap may have missed the closest point, if it is a sliver or its outline was thinned.
    const float separation = witness->distance - pair->a->radius - pair->b->radius;
    if (least_separation(points, count) > separation + slack)
        points[count++] = point_from_b(witness->on_b, pair->b->radius, manifold->normal, separation, 0);
    reduce_points(points, count, slack, manifold);
}
