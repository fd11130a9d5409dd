// Finds and corrects ghost collisions at the internal edges between shapes.
//
// A contact is a ghost if, at each of its points, a neighbouring shape continues from there along its normal.
// That is found by a distance query at a sample point a little way out along the normal. So the test works
// for any pair of neighbours, needs no preprocessing, and is right as soon as a neighbour is added or
// removed.
#include "contact/internal_edges.h"

#include "collide/speculative.h"
#include "query/probe.h"
#include "world/materials.h"
#include "world/pairs.h"

#include DIM_HEADER(geometry/primitives, hull_planes.h)

// In margins: how far out the sample point is, how unevenly shapes may lie and count as flush, and how deep a
// shape that slides along a face may be in it.
#define SAMPLE_DISTANCE 0.5F
#define FLUSH_TOLERANCE 0.05F
#define SKIM_DEPTH 0.25F

#define EQUAL_NORMAL (1 - 1e-6F)

typedef enum cover_kind {
    UNCOVERED,
    GRAZED, // a neighbour's surface runs through the point, and the normal leans over it
    COVERED // the sample point is in a neighbour, or on it
} cover_kind_t;

// A query for whether a neighbour covers a point of shape a, and its result.
typedef struct cover {
    const narrow_context_t *narrow;
    pose_t pose; // a's axes, at b's origin
    uint32_t facet;
    const face_t *faces;
    uint32_t face_count;
    vec_t point, normal; // the point and normal to test

    cover_kind_t kind;
    face_t surface; // the surface that grazes the point
    uint32_t owner; // the shape with that surface
    float gap;      // from the sample point to that surface
} cover_t;

// Whether two facets share an edge. A facet's own contact has already allowed for the facets across its
// edges.
static bool shares_edge(const mesh_t *mesh, uint32_t facet, uint32_t other) {
    int shared = 0;
    for (size_t i = 0; i < (size_t)DIM * DIM; ++i)
        shared +=
            mesh->indices[(size_t)DIM * facet + i / DIM] == mesh->indices[(size_t)DIM * other + i % DIM];
    return shared >= DIM - 1;
}

static bool is_neighbour(const cover_t *cover, const query_hit_t *find) {
    const narrow_context_t *narrow = cover->narrow;
    const world_t *world = narrow->world;
    const uint32_t body = world->shapes.collision.data[find->shape].body;
    if (find->shape == narrow->shapes[0] &&
        (cover->facet == NO_INDEX || shares_edge(narrow->a->geometry.mesh, cover->facet, find->facet)))
        return false;
    const bool moves_with_a = body == narrow->a->body || (body_type(world, body) == ED_STATIC &&
                                                          body_type(world, narrow->a->body) == ED_STATIC);
    if (!moves_with_a || !shapes_may_collide(world, find->shape, narrow->shapes[1])) return false;
    // A one-way platform hides only what does not stick out above it. On a facet, either side may be found.
    const ed_material *material = shape_material(world, find->shape, find->facet);
    return !material_is_one_way(material) || (find->gap > -FLUSH_TOLERANCE * narrow->margin &&
                                              (material_stops(material, find->at.normal) ||
                                               material_stops(material, vec_neg(find->at.normal))));
}

static bool is_face_normal(const cover_t *cover, vec_t normal) {
    for (uint32_t i = 0; i < cover->face_count; ++i) {
        if (vec_dot(cover->faces[i].normal, normal) >= EQUAL_NORMAL) return true;
    }
    return false;
}

static float height_over(const face_t *face, vec_t point) {
    return vec_dot(face->normal, point) - face->offset;
}

// Whether a two-sided facet, which has no inside, hides the sample point. It does if it continues one of a's
// faces, with b on its other side. `down` leads from the facet to the sample point.
static bool is_under_facet(const cover_t *cover, vec_t down, float depth) {
    const float margin = cover->narrow->margin;
    const vec_t sample = vec_add_scaled(cover->point, cover->normal, SAMPLE_DISTANCE * margin);
    for (const face_t *face = cover->faces; face < cover->faces + cover->face_count; ++face) {
        if (-vec_dot(face->normal, down) >= 0.999F &&
            fabsf(height_over(face, sample) + depth) <= FLUSH_TOLERANCE * margin &&
            height_over(face, narrow_inner_center(cover->narrow)) > 0)
            return true;
    }
    return false;
}

// Classifies one neighbour. A grazing neighbour continues one of a's faces, or else touches the point and is
// nearer to the sample point.
static float note_neighbour(void *context, const query_hit_t *find) {
    cover_t *cover = context;
    const float tolerance = FLUSH_TOLERANCE * cover->narrow->margin;
    if (!is_neighbour(cover, find)) return 1;
    if (find->gap <= tolerance) {
        cover->kind = COVERED;
        return -1;
    }
    const transform_t neighbour = pose_relative(cover->pose, shape_pose(cover->narrow->world, find->shape));
    const vec_t normal = rot_apply(neighbour.rotation, find->at.normal);
    if (find->facet != NO_INDEX && is_under_facet(cover, normal, find->gap)) {
        cover->kind = COVERED;
        return -1;
    }
    const float agreement = vec_dot(normal, cover->normal);
    const float distance = SAMPLE_DISTANCE * cover->narrow->margin;
    const float height = find->gap - distance * agreement; // of the point
    if (agreement >= EQUAL_NORMAL || height > tolerance ||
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
    const narrow_context_t *narrow = cover->narrow;
    const float distance = SAMPLE_DISTANCE * narrow->margin;
    const probe_t probe = {
        .type = ED_PROBE_DISTANCE,
        .pose = {pose_apply(cover->pose, vec_add_scaled(point, normal, distance)), rot_identity()},
        .range = distance + FLUSH_TOLERANCE * narrow->margin};
    const query_filter_t filter = {.layers = ED_ALL_LAYERS,
                                   .ignored_bodies = {NO_INDEX, NO_INDEX},
                                   .body_types = 1U << body_type(narrow->world, narrow->a->body),
                                   .responses = SOLID_RESPONSES};
    cover->point = point;
    cover->normal = normal;
    cover->kind = UNCOVERED;
    world_probe(narrow->world, &probe, &filter, 1, note_neighbour, cover);
    return cover->kind;
}

static vec_t point_on_a(const manifold_t *manifold, uint32_t i) {
    return vec_add_scaled(manifold->points[i].position, manifold->normal,
                          -manifold->points[i].separation / 2);
}

// Whether the face with this normal is under a neighbour, just inside its edge. It may be so where two shapes
// join to make a slope, and is not where a floor ends at a ramp.
static bool is_face_hidden(cover_t cover, vec_t point, vec_t normal) {
    const float margin = cover.narrow->margin;
    vec_t inward = vec_splat(0);
    for (uint32_t i = 0; i < cover.face_count; ++i) {
        const face_t *face = &cover.faces[i];
        if (height_over(face, point) < -SAMPLE_DISTANCE * margin) continue;
        const vec_t across = vec_add_scaled(face->normal, normal, -vec_dot(face->normal, normal));
        if (vec_length_sq(across) > 1e-4F) inward = vec_sub(inward, vec_normalize_or(across, across));
    }
    const vec_t within = vec_add_scaled(point, inward, margin);
    return find_cover(&cover,
                      vec_add_scaled(within, normal, (2 * FLUSH_TOLERANCE - SAMPLE_DISTANCE) * margin),
                      normal) == COVERED;
}

// Returns the height of b's lowest point over a face.
static float clearance_over(const narrow_context_t *narrow, const face_t *face) {
    return height_over(face, narrow_lowest_point(narrow, face->normal)) - narrow->b->geometry.radius;
}

// Of the exposed faces at the contact that have b's centre in front of them, returns the one that b
// penetrates least, or null. `skims` is set if b only skims any face there, exposed or not.
static const face_t *find_exposed_face(cover_t *cover, const manifold_t *manifold, bool *skims) {
    const narrow_context_t *narrow = cover->narrow;
    const face_t *best = NULL;
    float best_clearance = -FLT_MAX;
    for (const face_t *face = cover->faces; face < cover->faces + cover->face_count; ++face) {
        vec_t mean = vec_splat(0);
        float top = -FLT_MAX;
        for (uint32_t i = 0; i < manifold->point_count; ++i) {
            mean = vec_add_scaled(mean, point_on_a(manifold, i), 1 / (float)manifold->point_count);
            top = max_float(top, height_over(face, point_on_a(manifold, i)));
        }
        const float clearance = clearance_over(narrow, face);
        if (vec_dot(face->normal, manifold->normal) >= EQUAL_NORMAL ||
            top < -internal_edge_reach(narrow, manifold) ||
            height_over(face, narrow_inner_center(narrow)) <= 0 || clearance <= best_clearance)
            continue;
        *skims |= clearance > -SKIM_DEPTH * narrow->margin;
        if (find_cover(cover, vec_add_scaled(mean, face->normal, -height_over(face, mean)), face->normal) !=
            COVERED) {
            best = face;
            best_clearance = clearance;
        }
    }
    return best;
}

// Remakes a manifold from the same points of b, against another plane.
static void take_face_normal(const narrow_context_t *narrow, const face_t *face, manifold_t *manifold) {
    const manifold_t old = *manifold;
    const float radius = narrow->b->geometry.radius;
    manifold->normal = face->normal;
    manifold->point_count = 0;
    for (uint32_t i = 0; i < old.point_count; ++i) {
        const vec_t core =
            vec_add_scaled(old.points[i].position, old.normal, radius + old.points[i].separation / 2);
        add_if_near(
            manifold,
            point_from_b(core, radius, face->normal, height_over(face, core) - radius, old.points[i].feature),
            narrow->margin);
    }
}

// Moves a point onto the edge that its normal leans over. A corner of b that is just inside an edge of a
// solid may get the normal of b's own face, and that normal belongs to the edge.
static vec_t move_to_edge(const cover_t *cover, vec_t point, vec_t normal) {
    for (const face_t *face = cover->faces; face < cover->faces + cover->face_count; ++face) {
        const float height = height_over(face, point);
        if (height < 0 && height > -2 * cover->narrow->margin && vec_dot(face->normal, normal) > 0)
            point = vec_add_scaled(point, face->normal, -height);
    }
    return point;
}

// A contact with no exposed face to take is dropped only if b is sliding past, as it does past a block that
// is behind both a floor and a wall. Otherwise b is in the very corner of a room, and needs both contacts.
void correct_internal_edge(narrow_context_t *narrow, const face_t *faces, uint32_t face_count, uint32_t facet,
                           manifold_t *manifold) {
    ASSERT(face_count > 0 && face_count <= MAX_FACES);
    ASSERT(manifold->point_count > 0);
    cover_t cover = {.narrow = narrow, .facet = facet, .faces = faces, .face_count = face_count};
    const bool is_on_face = is_face_normal(&cover, manifold->normal);
    if (is_on_face && face_count == 1 && !narrow->is_predicted) return;
    cover.pose = shape_pose(narrow->world, narrow->shapes[0]);
    cover.pose.position = pose_apply(cover.pose, narrow->b_in_a.position);
    const float gap = manifold_least_separation(manifold);
    for (uint32_t i = 0; i < manifold->point_count; ++i) {
        // A normal that is no face's comes from the closest points. The other points lie on a face, away from
        // the internal edge.
        if (!is_on_face && manifold->points[i].separation > gap + touch_gap(narrow->margin)) continue;
        vec_t point = point_on_a(manifold, i);
        if (!is_on_face && facet == NO_INDEX) point = move_to_edge(&cover, point, manifold->normal);
        const cover_kind_t kind = find_cover(&cover, point, manifold->normal);
        if (kind == UNCOVERED ||
            (kind == GRAZED && is_on_face && !is_face_hidden(cover, point, manifold->normal)))
            return;
    }
    bool skims = false;
    // A shape that has sunk right through a thin wall finds the internal edges of its far side, which would
    // let it out.
    const bool has_surface =
        cover.kind == GRAZED && (gap > 0 || height_over(&cover.surface, narrow_inner_center(narrow)) > 0);
    const face_t *face = has_surface ? &cover.surface : find_exposed_face(&cover, manifold, &skims);
    if (!face && !skims && !narrow->is_predicted) return;
    manifold->gap = gap;
    if (face && manifold->gap <= 0) {
        take_face_normal(narrow, face, manifold);
    } else {
        manifold->point_count = 0;
    }
    narrow->is_edge_corrected = true;
}

// ---- Boxes and hulls

static uint32_t face_count_of(const geometry_t *solid) {
    return solid->type == ED_GEOMETRY_BOX ? 2 * DIM : hull_plane_count(solid->hull);
}

static face_t face_of(const narrow_context_t *narrow, uint32_t index) {
    const geometry_t *solid = &narrow->a->geometry;
    const vec_t origin = narrow->b_in_a.position;
    if (solid->type == ED_GEOMETRY_HULL) {
        return (face_t){dvec_round(hull_plane_normal(solid->hull, index)),
                        (float)-hull_plane_height(solid->hull, index, dvec_from(origin))};
    }
    const vec_t normal = vec_scale(vec_axis((int)index / 2), index % 2 ? -1.0F : 1.0F);
    return (face_t){normal, vec_at(solid->half, (int)index / 2) - vec_dot(normal, origin)};
}

// Whether a point on a box is away from all its edges, as nearly every contact with a floor is.
static bool is_clear_of_edges(vec_t half, vec_t point, float reach) {
    int near_faces = 0;
    FOR_EACH_AXIS near_faces += fabsf(vec_at(point, axis)) > vec_at(half, axis) - reach;
    return near_faces < 2;
}

void correct_solid_internal_edge(narrow_context_t *narrow, manifold_t *manifold) {
    const geometry_t *solid = &narrow->a->geometry;
    if (solid->type != ED_GEOMETRY_BOX && solid->type != ED_GEOMETRY_HULL) return;
    const float reach = internal_edge_reach(narrow, manifold);
    vec_t points[MAX_POINTS];
    bool is_near_edge = solid->type == ED_GEOMETRY_HULL || narrow->is_predicted;
    for (uint32_t i = 0; i < manifold->point_count; ++i) {
        points[i] = point_on_a(manifold, i);
        is_near_edge = is_near_edge ||
                       !is_clear_of_edges(solid->half, vec_add(points[i], narrow->b_in_a.position), reach);
    }
    face_t faces[MAX_FACES];
    uint32_t count = 0;
    for (uint32_t f = 0; is_near_edge && f < face_count_of(solid) && count < MAX_FACES; ++f) {
        faces[count] = face_of(narrow, f);
        bool is_near = false;
        for (uint32_t i = 0; i < manifold->point_count; ++i)
            is_near |= height_over(&faces[count], points[i]) > -reach;
        count += is_near;
    }
    if (count) correct_internal_edge(narrow, faces, count, NO_INDEX, manifold);
}
