// A conservative cull of facets against rays: the test of ray.h in floats, with a margin for their rounding.
// Each lane has a ray and a leaf.
#include "geometry/trimesh/ray_stream.h"
#include "math/wide.h"

#include DIM_HEADER(geometry/trimesh, wide_facet.h)

// A point's coordinates across the ray are rows[i] . (point - origin).
typedef struct shear {
    wvec_t origin, rows[2];
    lane_t origin_size;
} shear_t;

FORCE_INLINE lane_t largest_part(wvec_t v) {
    return lane_max(lane_max(lane_abs(v.at[0]), lane_abs(v.at[1])), lane_abs(v.at[DIM - 1]));
}

FORCE_INLINE shear_t make_shear(const char *const *rays) {
    shear_t shear;
    wvec_t translation;
    lane_gather(rays, offsetof(tree_ray_t, origin), shear.origin.at, DIM);
    lane_gather(rays, offsetof(tree_ray_t, translation), translation.at, DIM);
    shear.origin_size = largest_part(shear.origin);
    wide_shear_rows(translation, largest_part(translation), shear.rows);
    return shear;
}

// Returns a bit for each lane whose ray may hit its facet. A vertex is read as four floats, which is safe
// because the mesh's indices follow its last vertex.
FORCE_INLINE uint32_t may_hit(const shear_t *shear, const char *vertices[DIM][LANES]) {
    lane_t x[DIM];
    lane_t y[DIM];
    lane_t distance = lane_zero();
    EACH(i, DIM) {
        wvec_t corner;
        lane_gather(vertices[i], 0, corner.at, DIM);
        corner = wvec_sub(corner, shear->origin);
        x[i] = wvec_dot(shear->rows[0], corner);
        y[i] = wvec_dot(shear->rows[1], corner);
        distance = lane_max(distance, largest_part(corner));
    }
    // A coordinate has two terms, with factors up to 1, and each term has six roundings behind it.
    const lane_t error = lane_times(lane_add(distance, shear->origin_size), 16 * FLT_EPSILON);
    return mask_bits(wide_sheared_facet_may_be_hit(x, y, error));
}

// Culls the leaf hits from `first` on, one to a lane. A mesh's last leaf may be short of facets, and then
// repeats its last.
FORCE_INLINE void cull_ray_lanes(const trimesh_ray_stream_t *stream, const leaf_hits_t *leaf_hits,
                                 uint32_t first, ray_candidates_t *candidates) {
    const uint32_t count = min_u32(leaf_hits->count - first, LANES);
    const char *records[LANES];
    const char *vertices[FACETS_PER_LEAF][DIM][LANES];
    uint32_t facets[FACETS_PER_LEAF][LANES];
    for (uint32_t lane = 0; lane < LANES; ++lane) {
        const uint32_t at = first + min_u32(lane, count - 1);
        const mesh_t *mesh = stream->casts[leaf_hits->rays[at]].trimesh->mesh;
        const uint32_t begin = FACETS_PER_LEAF * (leaf_hits->leaves[at] & ~TREE_LEAF_BIT);
        records[lane] = (const char *)&stream->traversal.rays[leaf_hits->rays[at]];
        UNROLL for (uint32_t i = 0; i < FACETS_PER_LEAF; ++i) {
            const uint32_t facet = facets[i][lane] = mesh->order[min_u32(begin + i, mesh->facet_count - 1)];
            const uint32_t *corners = &mesh->indices[(size_t)DIM * facet];
            EACH(corner, DIM) vertices[i][corner][lane] = (const char *)&mesh->vertices[corners[corner]];
            PREFETCH(vertices[i][0][lane]);
        }
    }
    const shear_t shear = make_shear(records);
    uint32_t passed = 0;
    for (uint32_t i = 0; i < FACETS_PER_LEAF; ++i)
        passed |= (may_hit(&shear, vertices[i]) & ((1U << count) - 1)) << i * LANES;
    for (; passed; passed &= passed - 1) {
        const uint32_t bit = lowest_bit(passed);
        candidates->rays[candidates->count] = leaf_hits->rays[first + bit % LANES];
        candidates->facets[candidates->count++] = facets[bit / LANES][bit % LANES];
    }
}

// A leaf's corners are three dependent loads away. Prefetching for all the leaves lets their cache misses
// overlap.
FORCE_INLINE void prefetch_leaves(const trimesh_ray_stream_t *stream, const leaf_hits_t *leaf_hits) {
    for (uint32_t at = 0; at < leaf_hits->count; ++at) {
        const mesh_t *mesh = stream->casts[leaf_hits->rays[at]].trimesh->mesh;
        const uint32_t begin = FACETS_PER_LEAF * (leaf_hits->leaves[at] & ~TREE_LEAF_BIT);
        PREFETCH(&mesh->indices[(size_t)DIM * mesh->order[begin]]);
        PREFETCH(&mesh->indices[(size_t)DIM *
                                mesh->order[min_u32(begin + FACETS_PER_LEAF, mesh->facet_count) - 1]]);
    }
}

void PATH_SYMBOL(ray_cull)(const trimesh_ray_stream_t *stream, const leaf_hits_t *leaf_hits,
                           ray_candidates_t *candidates) {
    ASSERT(leaf_hits->count <= RAY_STREAM_MAX_LEAF_HITS);
    candidates->count = 0;
    prefetch_leaves(stream, leaf_hits);
    for (uint32_t first = 0; first < leaf_hits->count; first += LANES)
        cull_ray_lanes(stream, leaf_hits, first, candidates);
}
