// The axis of least penetration, by warm-started GJK (Gilbert, Johnson and Keerthi, 1988).
//
// The cores overlap along a unit vector n by h(n), the support function of their Minkowski difference M = a -
// b. GJK finds the least h, but needs a target outside M.
//
// While the cores are apart the target is the origin. Otherwise it is the origin lifted along the best n so
// far until it just clears M, an idea from Ross Nordby's depth refiner. The direction m from M to the target
// q = (h(n) + lift) n has h(m) <= q.m - lift <= h(n), so the search goes downhill over the faces of M.
//
// Under overlap, the minimum that it finds may be a local one. A deep one is proved good enough, or else
// checked by EPA, through geometry_distance.
#include "collide/3d/separating_axis.h"

#include "collide/3d/simplex.h"

enum { MAX_STEPS = 48 };

typedef struct ball {
    vec_t center;
    float radius;
} ball_t;

typedef struct search {
    const placed_pair_t *placed;
    dvec_t center; // of a ball inside M
    double radius;
    double lift;  // far above rounding, and far below the size of the shapes
    double reach; // the distance of the cores at the margin
    simplex_t simplex;
    double weights[3];
    dvec_t normal; // the best so far
    double depth;
} search_t;

// Returns a ball inside a core, in the shape's frame. A box has room to put its ball near `towards`.
static inline ball_t inner_ball(const geometry_t *geometry, vec_t towards) {
    if (geometry->type == ED_GEOMETRY_HULL)
        return (ball_t){geometry->hull->centroid, geometry->hull->inner_radius};
    if (geometry->type != ED_GEOMETRY_BOX) return (ball_t){vec_splat(0), 0};
    const float radius = vec_smallest(geometry->half);
    const vec_t room = vec_sub(geometry->half, vec_splat(radius));
    return (ball_t){vec_min(vec_max(towards, vec_neg(room)), room), radius};
}

FORCE_INLINE simplex_vertex_t difference(const placed_pair_t *placed, uint32_t a, uint32_t b) {
    const vec_t on_b = basis_apply(&placed->b.basis, core_vertex(placed->b.geometry, b));
    const dvec_t from_a = dvec_sub(dvec_from(on_b), dvec_from(placed->a.origin));
    return (simplex_vertex_t){dvec_sub(dvec_from(core_vertex(placed->a.geometry, a)), from_a), a, b};
}

FORCE_INLINE simplex_vertex_t support(const placed_pair_t *placed, vec_t direction,
                                      const simplex_vertex_t *hint) {
    const vec_t back = basis_unapply(&placed->b.basis, vec_neg(direction));
    return difference(placed, farthest_vertex(placed->a.geometry, direction, hint->a),
                      farthest_vertex(placed->b.geometry, back, hint->b));
}

static inline bool simplex_has(const simplex_t *simplex, const simplex_vertex_t *vertex) {
    bool found = false;
    for (uint32_t i = 0; i < simplex->count; ++i)
        found |= simplex->vertices[i].a == vertex->a && simplex->vertices[i].b == vertex->b;
    return found;
}

static inline dvec_t lifted_target(const search_t *search, dvec_t normal, double depth) {
    return dvec_scale(normal, depth < -search->lift ? 0 : depth + 2 * search->lift);
}

// ---- Starting. Each of these fills the simplex and gives the first target.

static dvec_t start_along(search_t *search, vec_t direction) {
    const simplex_vertex_t any = {dvec_zero(), 0, 0};
    search->simplex.vertices[0] = support(search->placed, direction, &any);
    search->simplex.count = 1;
    search->normal = dvec_from(direction);
    search->depth = dvec_dot(search->normal, search->simplex.vertices[0].at);
    return lifted_target(search, search->normal, search->depth);
}

static dvec_t start_from_cache(search_t *search, const collide_cache_t *cache) {
    const placed_pair_t *placed = search->placed;
    simplex_t *simplex = &search->simplex;
    simplex->count = min_u32(cache->words[CACHED_COUNT], 3);
    if (simplex->count == 0)
        return start_along(search, vec_normalize_or(vec_neg(dvec_round(search->center)), vec_axis(0)));
    for (uint32_t i = 0; i < simplex->count; ++i) {
        const uint32_t word = cache->words[i];
        simplex->vertices[i] = difference(placed, cached_vertex_a(word, placed->a.geometry),
                                          cached_vertex_b(word, placed->b.geometry));
    }
    search->normal = dvec_on_axis(AXIS_X, 1);
    search->depth = DBL_MAX;
    if (simplex->count < 3) return dvec_zero();

    // The origin may be behind the triangle, which faces away from the centre.
    const dvec_t corner = simplex->vertices[0].at;
    const dvec_t across =
        dvec_cross(dvec_sub(simplex->vertices[1].at, corner), dvec_sub(simplex->vertices[2].at, corner));
    const double length = sqrt(dvec_dot(across, across));
    if (length == 0) return dvec_zero();
    search->normal =
        dvec_scale(across, copysign(1 / length, dvec_dot(across, dvec_sub(corner, search->center))));
    return lifted_target(search, search->normal, dvec_dot(search->normal, corner));
}

static void save_simplex(const simplex_t *simplex, collide_cache_t *cache) {
    ASSERT(simplex->count <= CACHED_COUNT);
    cache->words[CACHED_COUNT] = simplex->count;
    for (uint32_t i = 0; i < simplex->count; ++i)
        cache->words[i] = cache_vertices(simplex->vertices[i].a, simplex->vertices[i].b);
}

// ---- Descending

// One GJK iteration: the direction from the simplex to the target, and the support vertex of M in that
// direction.
typedef struct probe {
    dvec_t normal;
    simplex_vertex_t farthest;
    double depth;
    bool is_new;     // the vertex is not yet in the simplex
    bool on_surface; // the simplex is as far that way as M goes
} probe_t;

FORCE_INLINE probe_t probe_along(const search_t *search, dvec_t normal, dvec_t nearest, bool has_direction) {
    const simplex_t *simplex = &search->simplex;

    // On the first step, the origin may have sunk past a cached vertex or edge.
    if (search->depth == DBL_MAX && dvec_dot(normal, dvec_sub(nearest, search->center)) < 0)
        normal = dvec_neg(normal);
    const simplex_vertex_t farthest =
        support(search->placed, dvec_round(normal), &simplex->vertices[simplex->count - 1]);
    const double depth = dvec_dot(normal, farthest.at);
    const bool is_new = !simplex_has(simplex, &farthest);
    const bool has_converged = depth - dvec_dot(normal, nearest) <= 0.1 * search->lift;
    return (probe_t){normal, farthest, depth, is_new, has_converged || (has_direction && !is_new)};
}

// Whether the origin is on the line of the normal through the target, so that moving the target gains
// nothing.
static inline bool is_in_line(const search_t *search, dvec_t target) {
    return dvec_length_sq(dvec_cross(target, search->normal)) <= 1e-4 * search->lift * search->lift;
}

// Whether the cores are surely beyond the margin, by most of `distance`, the simplex's from the target.
static inline bool is_clear(const search_t *search, dvec_t target, double distance) {
    return -search->depth > max_double(search->reach, 0.8 * distance) && dvec_length_sq(target) == 0;
}

// Runs GJK, and returns whether it reached a minimum, or a good bound beyond the margin. The simplex is left
// with at most three vertices.
static bool descend(search_t *search, dvec_t target) {
    simplex_t *simplex = &search->simplex;
    bool on_surface = false;
    for (int step = 1;; ++step) {
        const nearest_t nearest = simplex_approach(simplex, target);
        for (int i = 0; i < 3; ++i)
            search->weights[i] = nearest.weights[i];
        const double distance = sqrt(nearest.distance_sq);
        const bool has_direction = distance > 1e-6 * search->lift;
        const dvec_t normal = has_direction ? dvec_scale(nearest.offset, 1 / distance) : search->normal;
        if (on_surface && dvec_dot(normal, search->normal) > 1 - 1e-10) return true;
        if (step == MAX_STEPS) return false;

        const probe_t probe = probe_along(search, normal, dvec_sub(target, nearest.offset), has_direction);
        on_surface = probe.on_surface;
        if (on_surface || probe.depth < search->depth) {
            search->normal = probe.normal;
            search->depth = probe.depth;
        }
        if (is_clear(search, target, distance) || (on_surface && is_in_line(search, target))) return true;
        if (probe.is_new && !on_surface) simplex->vertices[simplex->count++] = probe.farthest;
        target = lifted_target(search, search->normal, search->depth);
    }
}

// Returns how far inside the simplex's triangle the nearest point is.
static double clearance_in_triangle(const search_t *search) {
    const simplex_vertex_t *vertices = search->simplex.vertices;
    if (search->simplex.count < 3) return 0;
    const dvec_t edges[3] = {dvec_sub(vertices[1].at, vertices[2].at),
                             dvec_sub(vertices[2].at, vertices[0].at),
                             dvec_sub(vertices[0].at, vertices[1].at)};
    double least = DBL_MAX;
    for (int i = 0; i < 3; ++i) {
        const double share = search->weights[i] * search->weights[i] / dvec_dot(edges[i], edges[i]);
        least = min_double(share, least);
    }
    const dvec_t across = dvec_cross(edges[0], edges[1]);
    return sqrt(least * dvec_dot(across, across));
}

// Whether every axis overlaps by at least `floor`. The inner ball shows it for axes more than an angle alpha
// from the line to its centre. The rest are within theta = alpha + phi of the normal, which is phi from that
// line. For them a disc of radius r in the triangle shows it, if depth cos theta + r sin theta >= floor.
static bool overlaps_at_least(const search_t *search, double floor) {
    const double to_center = sqrt(dvec_dot(search->center, search->center));
    if (to_center <= fabs(search->radius - floor)) return search->radius > floor;
    const double cos_alpha = (search->radius - floor) / to_center;
    const double cos_phi = -dvec_dot(search->center, search->normal) / to_center;
    const double sin_alpha = sqrt(fabs(1 - cos_alpha * cos_alpha));
    const double sin_phi = sqrt(fabs(1 - cos_phi * cos_phi));
    const double cos_theta = cos_alpha * cos_phi - sin_alpha * sin_phi;
    const double sin_theta = sin_alpha * cos_phi + cos_alpha * sin_phi;
    return sin_theta > 0 && search->depth * cos_theta + clearance_in_triangle(search) * sin_theta >= floor;
}

static witness_t witness_of(const search_t *search) {
    const simplex_t *simplex = &search->simplex;
    const placed_convex_t *b = &search->placed->b;
    const simplex_vertex_t *first = &simplex->vertices[0];
    witness_t witness = {dvec_round(search->normal),
                         {0, 0, 0},
                         (float)-search->depth,
                         {first->a, first->a},
                         {first->b, first->b}};
    if (-search->depth > search->reach) return witness;
    vec_t on_b = vec_splat(0);
    for (uint32_t i = 0; i < simplex->count; ++i) {
        const simplex_vertex_t *vertex = &simplex->vertices[i];
        on_b = vec_add_scaled(on_b, core_vertex(b->geometry, vertex->b), (float)search->weights[i]);
        witness.a.second = vertex->a != first->a ? vertex->a : witness.a.second;
        witness.b.second = vertex->b != first->b ? vertex->b : witness.b.second;
    }
    witness.on_b = basis_apply(&b->basis, on_b);
    return witness;
}

witness_t find_separating_axis(const pair_t *pair, const placed_pair_t *placed) {
    const ball_t in_a = inner_ball(pair->a, pair->b_in_a.position);
    const ball_t in_b = inner_ball(pair->b, basis_unapply(&placed->b.basis, placed->a.origin));
    search_t search;
    search.placed = placed;
    search.center = dvec_from(
        vec_sub(vec_add(in_a.center, placed->a.origin), basis_apply(&placed->b.basis, in_b.center)));
    search.radius = (double)(in_a.radius + in_b.radius);
    search.lift = 1e-4 * (double)min_float(in_a.radius + pair->a->radius, in_b.radius + pair->b->radius);
    search.reach = (double)(pair->margin + pair->a->radius + pair->b->radius);

    const bool converged = descend(&search, start_from_cache(&search, pair->cache));
    const double floor = (double)required_axis_depth(pair, (float)search.depth, (float)search.radius);
    if (!converged || (floor > 0 && !overlaps_at_least(&search, floor))) {
        const closest_t exact = geometry_distance(pair->a, pair->b, pair->b_in_a);
        const double depth = -(double)(exact.distance + pair->a->radius + pair->b->radius);
        if (!converged || depth < floor) descend(&search, start_along(&search, exact.normal));
    }
    save_simplex(&search.simplex, pair->cache);
    return witness_of(&search);
}
