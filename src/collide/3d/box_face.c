// The face contact of two boxes: Sutherland-Hodgman clipping of the incident face against the reference face.
#include "collide/3d/boxes.h"
#include "collide/3d/reduce.h"

// A corner of the incident face, along the reference face's two axes and its normal.
typedef struct box_corner {
    float at[3];
    uint32_t lines; // arriving << 3 | leaving: 0 to 3 are incident edges, and 4 to 7 reference sides
} box_corner_t;

// Each of the four side planes can add a corner. Rounding could add more, and those are dropped.
enum { MAX_BOX_CORNERS = 8 };

typedef struct box_polygon {
    box_corner_t corners[MAX_BOX_CORNERS + 2];
    uint32_t count;
} box_polygon_t;

static inline box_corner_t crossing(const box_corner_t *from, const box_corner_t *to, float fraction,
                                    uint32_t lines) {
    box_corner_t corner = {.lines = lines};
    vec_store(corner.at, vec_lerp(vec_load(from->at), vec_load(to->at), fraction));
    return corner;
}

// Keeps the part of a polygon with sign * at[axis] <= limit. A corner within the slack of the side is left as
// it is, so that flush boxes keep their four corners.
FORCE_INLINE void clip_to_box_side(const box_polygon_t *whole, uint32_t side, float limit, float slack,
                                   box_polygon_t *cut) {
    const uint32_t axis = side / 2;
    const float sign = side % 2 ? -1.0F : 1.0F;
    const box_corner_t *from = &whole->corners[whole->count - 1];
    float from_beyond = sign * from->at[axis] - limit;
    uint32_t count = 0;
    for (uint32_t i = 0; i < whole->count && count < MAX_BOX_CORNERS; ++i) {
        const box_corner_t *to = &whole->corners[i];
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

// Returns the part of the incident face that is over the reference face.
static inline const box_polygon_t *clip_face(const box_faces_t *face, float slack, box_polygon_t buffers[2]) {
    box_polygon_t *polygon = &buffers[0];
    box_polygon_t *spare = &buffers[1];
    polygon->count = 4;
    UNROLL
    for (uint32_t i = 0; i < 4; ++i) {
        const vec_t middle =
            i < 2 ? vec_add(face->center, face->across) : vec_sub(face->center, face->across);
        vec_store(polygon->corners[i].at,
                  i % 3 ? vec_add(middle, face->along) : vec_sub(middle, face->along));
        polygon->corners[i].lines = (i + 3) % 4 << 3U | i;
    }
    const vec_t reach = vec_add(vec_abs(face->across), vec_abs(face->along));
    UNROLL
    for (uint32_t side = 0; side < 4; ++side) {
        const int axis = (int)side / 2;
        const float sign = side % 2 ? -1.0F : 1.0F;
        const float limit = vec_at(face->half, axis) - sign * vec_at(face->offset, axis);
        if (sign * vec_at(face->center, axis) + vec_at(reach, axis) <= limit + slack || !polygon->count)
            continue;
        clip_to_box_side(polygon, side, limit, slack, spare);
        box_polygon_t *const whole = polygon;
        polygon = spare;
        spare = whole;
    }
    return polygon;
}

static inline basis_t face_axes_in_a(const boxes_t *boxes, const box_faces_t *faces) {
    static const float identity[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const float(*axes)[3] = faces->owner ? boxes->rotation[0] : identity;
    const uint32_t axis = faces->axis;
    return (basis_t){{vec_load(axes[next_axis[axis]]), vec_load(axes[next_axis[axis + 1]]),
                      vec_scale(vec_load(axes[axis]), faces->sign)}};
}

float clip_box_faces(const pair_t *pair, const boxes_t *boxes, const box_faces_t *faces,
                     manifold_t *manifold) {
    box_polygon_t buffers[2];
    const box_polygon_t *polygon = clip_face(faces, pair_slack(pair), buffers);
    const basis_t to_a = face_axes_in_a(boxes, faces);
    const vec_t origin = vec_scale(faces->offset, (float)faces->owner);
    const float plane_offset = faces->offset.z - faces->half.z;
    const float margin = pair->margin;
    manifold->normal = vec_scale(to_a.axis[2], faces->owner ? -1.0F : 1.0F);

    manifold_point_t points[MAX_BOX_CORNERS + 2];
    manifold_point_t *kept = polygon->count <= MAX_POINTS ? manifold->points : points;
    uint32_t count = 0;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < polygon->count; ++i) {
        const box_corner_t *corner = &polygon->corners[i];
        const float separation = corner->at[2] + plane_offset;
        least = min_float(least, separation);
        if (separation > margin) continue;
        const vec_t midway = {corner->at[0], corner->at[1], corner->at[2] - 0.5F * separation};
        kept[count++] = (manifold_point_t){basis_apply(&to_a, vec_add(midway, origin)), separation,
                                           faces->features | corner->lines};
    }
    manifold->point_count = count;
    if (kept == points) reduce_points(points, count, pair_slack(pair), manifold);
    return least;
}
