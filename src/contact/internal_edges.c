// Seams between pieces of scenery that lie flush.
//
// A contact is false if, at each of its points, a neighbour goes on from there along its normal. That is
// found by asking what is near a spot a little way out along the normal, so it works for any pair of
// neighbours, needs no preparing, and is right as soon as one is added or taken away.
#include "collide/pair.h"
#include "contact/narrow_context.h"
#include "query/probe.h"
#include "world/materials.h"
#include "world/pairs.h"

#include DIM_HEADER(geometry/primitives, hull_planes.h)

// In margins: how far out the spot is, how unevenly pieces may lie and count as flush, and how deep a shape
// that slides along a face may be in it.
#define SPOT_DISTANCE 0.5F
#define FLUSH_TOLERANCE 0.05F
#define SKIM_DEPTH 0.25F

#define SAME_NORMAL (1 - 1e-6F)

typedef enum cover_kind {
    UNCOVERED,
    GRAZED, // a neighbour's surface runs through the point, and the normal leans over it
    BURIED  // the spot is in a neighbour, or on it
} cover_kind_t;

typedef struct cover {
    const narrow_context_t *meeting;
    pose_t pose; // a's axes, at b's origin
    uint32_t facet;
    const face_t *faces;
    uint32_t face_count;
    vec_t point, normal; // that are asked about

    cover_kind_t kind;
    face_t surface; // that grazes
    uint32_t owner; // of that
    float gap;      // from the spot to that
} cover_t;

// A facet's own contact has allowed for those across its ridges.
static bool shares_ridge(const mesh_t *mesh, uint32_t facet, uint32_t other) {
    int shared = 0;
    for (size_t i = 0; i < (size_t)DIM * DIM; ++i)
        shared +=
            mesh->indices[(size_t)DIM * facet + i / DIM] == mesh->indices[(size_t)DIM * other + i % DIM];
    return shared >= DIM - 1;
}

static bool is_neighbour(const cover_t *cover, const find_t *find) {
    const narrow_context_t *meeting = cover->meeting;
    const world_t *world = meeting->world;
    const uint32_t body = world->shapes.collision.data[find->shape].body;
    if (find->shape == meeting->shapes[0] &&
        (cover->facet == NO_INDEX || shares_ridge(meeting->a->geometry.mesh, cover->facet, find->facet)))
        return false;
    const bool keeps_place = body == meeting->a->body || (body_type(world, body) == ED_STATIC &&
                                                          body_type(world, meeting->a->body) == ED_STATIC);
    if (!keeps_place || !shapes_may_collide(world, find->shape, meeting->shapes[1])) return false;
    // A one-way platform hides only what does not stick out above it. On a facet, either side may be found.
    const ed_material *material = shape_material(world, find->shape, find->facet);
    return !material_is_one_way(material) || (find->gap > -FLUSH_TOLERANCE * meeting->margin &&
                                              (material_stops(material, find->at.normal) ||
                                               material_stops(material, vec_neg(find->at.normal))));
}

static bool is_face_normal(const cover_t *cover, vec_t normal) {
    for (uint32_t i = 0; i < cover->face_count; ++i) {
        if (vec_dot(cover->faces[i].normal, normal) >= SAME_NORMAL) return true;
    }
    return false;
}

static float height_over(const face_t *face, vec_t point) {
    return vec_dot(face->normal, point) - face->offset;
}

// A sheet has no inside. It hides the spot if it carries on one of a's faces, with b on its other side.
// `down` leads from the sheet to the spot.
static bool is_under_sheet(const cover_t *cover, vec_t down, float depth) {
    const float margin = cover->meeting->margin;
    const vec_t spot = vec_add_scaled(cover->point, cover->normal, SPOT_DISTANCE * margin);
    for (const face_t *face = cover->faces; face < cover->faces + cover->face_count; ++face) {
        if (-vec_dot(face->normal, down) >= 0.999F &&
            fabsf(height_over(face, spot) + depth) <= FLUSH_TOLERANCE * margin &&
            height_over(face, meeting_middle(cover->meeting)) > 0)
            return true;
    }
    return false;
}

// A neighbour that grazes carries on one of a's faces, or else touches the point and is nearer to the spot.
static float note_neighbour(void *context, const find_t *find) {
    cover_t *cover = context;
    const float tolerance = FLUSH_TOLERANCE * cover->meeting->margin;
    if (!is_neighbour(cover, find)) return 1;
    if (find->gap <= tolerance) {
        cover->kind = BURIED;
        return -1;
    }
    const transform_t neighbour = pose_relative(cover->pose, shape_pose(cover->meeting->world, find->shape));
    const vec_t normal = rot_apply(neighbour.rotation, find->at.normal);
    if (find->facet != NO_INDEX && is_under_sheet(cover, normal, find->gap)) {
        cover->kind = BURIED;
        return -1;
    }
    const float agreement = vec_dot(normal, cover->normal);
    const float distance = SPOT_DISTANCE * cover->meeting->margin;
    const float height = find->gap - distance * agreement; // of the point
    if (agreement >= SAME_NORMAL || height > tolerance ||
        ((find->gap > distance || height < -tolerance) && !is_face_normal(cover, normal)))
        return 1;
    if (cover->kind == UNCOVERED || find->gap < cover->gap ||
        (find->gap == cover->gap && find->shape < cover->owner)) {
        cover->kind = GRAZED;
        cover->gap = find->gap;
        cover->surface = (face_t){normal, vec_dot(normal, cover->point) - height};
        cover->owner = find->shape;
    }
    return 1;
}

static cover_kind_t find_cover(cover_t *cover, vec_t point, vec_t normal) {
    const narrow_context_t *meeting = cover->meeting;
    const float distance = SPOT_DISTANCE * meeting->margin;
    const probe_t probe = {
        .type = ED_PROBE_DISTANCE,
        .pose = {pose_apply(cover->pose, vec_add_scaled(point, normal, distance)), rot_identity()},
        .range = distance + FLUSH_TOLERANCE * meeting->margin};
    const query_filter_t filter = {.layers = ED_ALL_LAYERS,
                                   .ignored_bodies = {NO_INDEX, NO_INDEX},
                                   .body_types = 1U << body_type(meeting->world, meeting->a->body),
                                   .responses = SOLID_RESPONSES};
    cover->point = point;
    cover->normal = normal;
    cover->kind = UNCOVERED;
    world_probe(meeting->world, &probe, &filter, 1, note_neighbour, cover);
    return cover->kind;
}

static vec_t point_on_a(const manifold_t *manifold, uint32_t i) {
    return vec_add_scaled(manifold->points[i].position, manifold->normal,
                          -manifold->points[i].separation / 2);
}

// Whether the face with this normal is under a neighbour, just inside its edge. It may be where a slope of
// two pieces has its joint, and is not where a floor ends at a ramp.
static bool is_face_hidden(cover_t cover, vec_t point, vec_t normal) {
    const float margin = cover.meeting->margin;
    vec_t inward = vec_splat(0);
    for (uint32_t i = 0; i < cover.face_count; ++i) {
        const face_t *face = &cover.faces[i];
        if (height_over(face, point) < -SPOT_DISTANCE * margin) continue;
        const vec_t across = vec_add_scaled(face->normal, normal, -vec_dot(face->normal, normal));
        if (vec_length_sq(across) > 1e-4F) inward = vec_sub(inward, vec_normalize_or(across, across));
    }
    const vec_t within = vec_add_scaled(point, inward, margin);
    return find_cover(&cover, vec_add_scaled(within, normal, (2 * FLUSH_TOLERANCE - SPOT_DISTANCE) * margin),
                      normal) == BURIED;
}

// Of b's lowest point.
static float clearance_over(const narrow_context_t *meeting, const face_t *face) {
    return height_over(face, meeting_lowest_point(meeting, face->normal)) - meeting->b->geometry.radius;
}

// Of the faces at the contact that have b's middle before them and are open to the air, the one that b is
// least deep in, or null. `skims` says whether b only skims any, open or not.
static const face_t *find_open_face(cover_t *cover, const manifold_t *manifold, bool *skims) {
    const narrow_context_t *meeting = cover->meeting;
    const face_t *best = NULL;
    float best_clearance = -FLT_MAX;
    for (const face_t *face = cover->faces; face < cover->faces + cover->face_count; ++face) {
        vec_t mean = vec_splat(0);
        float top = -FLT_MAX;
        for (uint32_t i = 0; i < manifold->point_count; ++i) {
            mean = vec_add_scaled(mean, point_on_a(manifold, i), 1 / (float)manifold->point_count);
            top = max_float(top, height_over(face, point_on_a(manifold, i)));
        }
        const float clearance = clearance_over(meeting, face);
        if (vec_dot(face->normal, manifold->normal) >= SAME_NORMAL || top < -seam_reach(meeting, manifold) ||
            height_over(face, meeting_middle(meeting)) <= 0 || clearance <= best_clearance)
            continue;
        *skims |= clearance > -SKIM_DEPTH * meeting->margin;
        if (find_cover(cover, vec_add_scaled(mean, face->normal, -height_over(face, mean)), face->normal) !=
            BURIED) {
            best = face;
            best_clearance = clearance;
        }
    }
    return best;
}

// The same points of b, against another plane.
static void turn_to_face(const narrow_context_t *meeting, const face_t *face, manifold_t *manifold) {
    const manifold_t old = *manifold;
    const float radius = meeting->b->geometry.radius;
    manifold->normal = face->normal;
    manifold->point_count = 0;
    for (uint32_t i = 0; i < old.point_count; ++i) {
        const vec_t core =
            vec_add_scaled(old.points[i].position, old.normal, radius + old.points[i].separation / 2);
        add_if_near(
            manifold,
            point_from_b(core, radius, face->normal, height_over(face, core) - radius, old.points[i].feature),
            meeting->margin);
    }
}

// A corner of b that is just inside an edge of a solid may get the normal of its own face. That normal
// belongs to the edge that it leans over.
static vec_t move_to_edge(const cover_t *cover, vec_t point, vec_t normal) {
    for (const face_t *face = cover->faces; face < cover->faces + cover->face_count; ++face) {
        const float height = height_over(face, point);
        if (height < 0 && height > -2 * cover->meeting->margin && vec_dot(face->normal, normal) > 0)
            point = vec_add_scaled(point, face->normal, -height);
    }
    return point;
}

// A contact with no open face to turn to is dropped only if b is sliding past, as it does a block that is
// behind both a floor and a wall. Otherwise it is in the very corner of a room, and both are needed.
void seam_mend(narrow_context_t *meeting, const face_t *faces, uint32_t face_count, uint32_t facet,
               manifold_t *manifold) {
    cover_t cover = {.meeting = meeting, .facet = facet, .faces = faces, .face_count = face_count};
    const bool is_on_face = is_face_normal(&cover, manifold->normal);
    if (is_on_face && face_count == 1 && !meeting->is_ahead) return;
    cover.pose = shape_pose(meeting->world, meeting->shapes[0]);
    cover.pose.position = pose_apply(cover.pose, meeting->b_in_a.position);
    const float gap = manifold_least_separation(manifold);
    for (uint32_t i = 0; i < manifold->point_count; ++i) {
        // A normal that is no face's comes from the nearest points. The others lie on a face, away from the
        // seam.
        if (!is_on_face && manifold->points[i].separation > gap + touch_gap(meeting->margin)) continue;
        vec_t point = point_on_a(manifold, i);
        if (!is_on_face && facet == NO_INDEX) point = move_to_edge(&cover, point, manifold->normal);
        const cover_kind_t kind = find_cover(&cover, point, manifold->normal);
        if (kind == UNCOVERED ||
            (kind == GRAZED && is_on_face && !is_face_hidden(cover, point, manifold->normal)))
            return;
    }
    bool skims = false;
    // What has sunk right through a thin wall finds the seams of its far side, which would let it out.
    const bool has_surface =
        cover.kind == GRAZED && (gap > 0 || height_over(&cover.surface, meeting_middle(meeting)) > 0);
    const face_t *face = has_surface ? &cover.surface : find_open_face(&cover, manifold, &skims);
    if (!face && !skims && !meeting->is_ahead) return;
    manifold->gap = gap;
    if (face && manifold->gap <= 0) {
        turn_to_face(meeting, face, manifold);
    } else {
        manifold->point_count = 0;
    }
    meeting->is_mended = true;
}

// ---- Boxes and hulls

static uint32_t face_count_of(const geometry_t *solid) {
    return solid->type == ED_GEOMETRY_BOX ? 2 * DIM : hull_plane_count(solid->hull);
}

static face_t face_of(const narrow_context_t *meeting, uint32_t index) {
    const geometry_t *solid = &meeting->a->geometry;
    const vec_t origin = meeting->b_in_a.position;
    if (solid->type == ED_GEOMETRY_HULL) {
        return (face_t){dvec_round(hull_plane_normal(solid->hull, index)),
                        (float)-hull_plane_height(solid->hull, index, dvec_from(origin))};
    }
    const vec_t normal = vec_scale(vec_axis((int)index / 2), index % 2 ? -1.0F : 1.0F);
    return (face_t){normal, vec_at(solid->half, (int)index / 2) - vec_dot(normal, origin)};
}

// Nearly every contact with a floor ends here.
static bool is_clear_of_edges(vec_t half, vec_t point, float reach) {
    int near_faces = 0;
    FOR_EACH_AXIS near_faces += fabsf(vec_at(point, axis)) > vec_at(half, axis) - reach;
    return near_faces < 2;
}

void seam_mend_solid(narrow_context_t *meeting, manifold_t *manifold) {
    const geometry_t *solid = &meeting->a->geometry;
    if (solid->type != ED_GEOMETRY_BOX && solid->type != ED_GEOMETRY_HULL) return;
    const float reach = seam_reach(meeting, manifold);
    vec_t points[MAX_POINTS];
    bool meets_edge = solid->type == ED_GEOMETRY_HULL || meeting->is_ahead;
    for (uint32_t i = 0; i < manifold->point_count; ++i) {
        points[i] = point_on_a(manifold, i);
        meets_edge = meets_edge ||
                     !is_clear_of_edges(solid->half, vec_add(points[i], meeting->b_in_a.position), reach);
    }
    face_t faces[MAX_FACES];
    uint32_t count = 0;
    for (uint32_t f = 0; meets_edge && f < face_count_of(solid) && count < MAX_FACES; ++f) {
        faces[count] = face_of(meeting, f);
        bool is_near = false;
        for (uint32_t i = 0; i < manifold->point_count; ++i)
            is_near |= height_over(&faces[count], points[i]) > -reach;
        count += is_near;
    }
    if (count) seam_mend(meeting, faces, count, NO_INDEX, manifold);
}
