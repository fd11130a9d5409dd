// Decomposing a mesh when its pieces are first needed, and caching them with it.
#include "geometry/decompose/concave.h"

#include "geometry/decompose/decompose.h"

#include <string.h>

#include DIM_HEADER(geometry/decompose, tuning.h)

// A shape above this fraction of a solid's size fits in few of its concavities, and so collides with the
// pieces.
#define MAX_SIZE_FOR_FACETS 0.75

// The most facets that a shape may cover and still collide with facets. A round shape has the cheapest test,
// and is disturbed most by steps between pieces.
enum { MAX_FACETS_FOR_ROUND = 4096, MAX_FACETS_FOR_CONVEX = 256, MAX_FACETS_FOR_CONCAVE = 64 };

float mesh_piece_tolerance(const mesh_t *mesh) {
    const float size = vec_length(vec_sub(mesh->bounds.high, mesh->bounds.low));
    const float farthest = vec_largest(vec_max(vec_abs(mesh->bounds.low), vec_abs(mesh->bounds.high)));
    const float least = max_float(MIN_TOLERANCE * size, 32 * FLT_EPSILON * farthest);
    const float asked = mesh->piece_settings.tolerance;
    return max_float(asked > 0 ? asked : DEFAULT_TOLERANCE * size, least);
}

// Copies all of a mesh but `shared` and `concave`, which other threads may be changing.
static void copy_surface(const mesh_t *mesh, mesh_t *surface) {
    const size_t start = offsetof(mesh_t, vertices);
    memcpy((char *)surface + start, (const char *)mesh + start, offsetof(mesh_t, concave) - start);
    surface->is_solid = true;
    surface->materials = NULL;
}

static void copy_hull(const hull_t *hull, concave_t *concave) {
    const size_t start = offsetof(hull_t, fingerprint);
    memcpy((char *)&concave->hull + start, (const char *)hull + start, sizeof *hull - start);
    concave->hull.concave = concave;
}

static void measure_thickness(concave_t *concave) {
    const hull_t *thickest = concave->pieces[0];
    double volume = 0;
    double sum = 0;
    for (uint32_t i = 0; i < concave->piece_count; ++i) {
        const hull_t *piece = concave->pieces[i];
        if (piece->inner_radius > thickest->inner_radius) thickest = piece;
        volume += (double)piece->volume;
        sum += (double)piece->volume * (double)piece->inner_radius;
    }
    concave->inner_center = thickest->centroid;
    concave->inner_radius = (float)(sum / volume);
}

// Makes the concave solid, which takes over the cells' hulls. A lone cell has the mesh's own hull, which
// holds the result and so is not held by it. Null when out of memory.
static concave_t *pack(const mesh_t *mesh, decomposer_t *decomposer) {
    const uint32_t count = decomposer->cells.count;
    ASSERT(count > 0 && count <= MAX_PIECES);
    concave_t *concave = shared_allocate(&decomposer->heap.allocator, sizeof *concave,
                                         sizeof *concave + count * (sizeof(void *) + sizeof(aabb_t)));
    if (!concave) return NULL;
    const hull_t **pieces = (const hull_t **)(concave + 1);
    aabb_t *boxes = (aabb_t *)(pieces + count);
    shared_t *holder = &concave->shared;
    for (uint32_t i = 0; i < count; ++i) {
        cell_t *cell = &decomposer->cells.data[i];
        pieces[i] = cell->hull;
        boxes[i] = cell->box;
        concave->tolerance = max_float(concave->tolerance, cell->concavity.height);
        if (cell->hull == mesh->hull) continue;
        holder->held = &cell->hull->shared;
        holder = (shared_t *)&cell->hull->shared;
        cell->hull = NULL;
    }
    concave->pieces = pieces;
    concave->boxes = boxes;
    concave->piece_count = count;
    copy_surface(mesh, &concave->surface);
    copy_hull(mesh->hull, concave);
    measure_thickness(concave);
    return concave;
}

// Threads that race here have the same pieces, and those of the first are kept. Writing the hull's `held` is
// safe: it is read only when the last reference goes, and the caller's mesh has one.
static void publish(const mesh_t *mesh, const concave_t *concave) {
    const concave_t *none = NULL;
    if (atomic_compare_exchange_strong(&((mesh_t *)mesh)->concave, &none, concave)) {
        ((hull_t *)mesh->hull)->shared.held = &concave->shared;
    } else {
        shared_release(concave);
    }
}

bool mesh_decompose(const mesh_t *mesh) {
    if (mesh->is_convex || mesh_concave(mesh)) return true;
    ASSERT(mesh->hull);
    decomposer_t decomposer = {.solid = {.type = ED_GEOMETRY_MESH, .half = vec_splat(1), .mesh = mesh},
                               .tolerance = mesh_piece_tolerance(mesh)};
    heap_init(&decomposer.heap, &mesh->shared.heap.allocator);
    const concave_t *concave = decompose_solid(&decomposer) ? pack(mesh, &decomposer) : NULL;
    decomposer_release(&decomposer);
    if (concave) publish(mesh, concave);
    return concave != NULL;
}

bool concave_uses_facets(const geometry_t *geometry, const geometry_t *other) {
    const concave_t *concave = concave_of(geometry);
    const bool is_facet = other->type == ED_GEOMETRY_HULL && other->hull->vertex_count == DIM;
    if (!concave || other->type == ED_GEOMETRY_MESH || is_facet) return false;
    const double fraction = geometry_size(other) / geometry_size(geometry);
    const double facets = facets_covered(concave->surface.facet_count, fraction);
    const int most = concave_of(other) ? MAX_FACETS_FOR_CONCAVE : MAX_FACETS_FOR_CONVEX;
    return fraction < MAX_SIZE_FOR_FACETS && facets <= (other->radius > 0 ? MAX_FACETS_FOR_ROUND : most);
}

bool concave_contains(const concave_t *concave, vec_t point, float slack) {
    const aabb_t spot = aabb_inflate((aabb_t){point, point}, slack);
    for (uint32_t i = 0; i < concave->piece_count; ++i) {
        if (aabb_overlaps(concave->boxes[i], spot) && hull_contains(concave->pieces[i], point, slack))
            return true;
    }
    return false;
}
