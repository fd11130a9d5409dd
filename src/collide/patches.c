// Clusters contact points into patches by normal and material, and reduces each patch to a manifold.
#include "collide/patches.h"

#include "collide/facet.h"

// The largest angles between normals that share a patch, in radians. A point with a neighbour's normal pushes
// a curved shape off its centre, and drives a rolling one on, so those shapes merge less.
#define BALL_MERGE_ANGLE 3e-4F
#define CURVED_MERGE_ANGLE 0.014F
#define FLAT_MERGE_ANGLE 0.045F
#define OVERFLOW_MERGE_ANGLE 0.32F // the fallback when all the patches are in use

void patches_begin(patches_t *patches, const geometry_t *b, float margin) {
    const bool is_flat = b->type == ED_GEOMETRY_BOX || b->type == ED_GEOMETRY_HULL;
    const float angle = is_flat ? FLAT_MERGE_ANGLE : is_ball(b) ? BALL_MERGE_ANGLE : CURVED_MERGE_ANGLE;
    patches->count = 0;
    patches->slack = pair_slack(&(pair_t){.margin = margin});
    patches->has_ball = is_ball(b);
    patches->max_angle_sq = angle * angle;
}

static contact_patch_t *find_most_similar(patches_t *patches, vec_t normal, uint32_t material, float max_sq) {
    contact_patch_t *best = NULL;
    for (contact_patch_t *patch = patches->list; patch < patches->list + patches->count; ++patch) {
        const float angle_sq = vec_length_sq(vec_sub(patch->manifold.normal, normal));
        if (patch->material != material || angle_sq > max_sq) continue;
        max_sq = angle_sq;
        best = patch;
    }
    return best;
}

// Evicts the shallower of the two patches whose normals are most alike, counting the new one. That leaves
// planes spread evenly along a curve. Returns the emptied patch, or null if the new one is to be dropped.
static contact_patch_t *evict_patch(patches_t *patches, vec_t normal, float gap, uint32_t material) {
    ASSERT(patches->count == MAX_PATCHES);
    contact_patch_t *evicted = NULL;
    float least_sq = FLT_MAX;
    for (contact_patch_t *first = patches->list; first < patches->list + MAX_PATCHES; ++first) {
        for (contact_patch_t *other = patches->list; other <= first; ++other) {
            const bool is_new = other == first;
            const float angle_sq =
                vec_length_sq(vec_sub(first->manifold.normal, is_new ? normal : other->manifold.normal));
            if (angle_sq >= least_sq) continue;
            least_sq = angle_sq;
            evicted = first->manifold.gap > (is_new ? gap : other->manifold.gap) ? first
                      : is_new                                                   ? NULL
                                                                                 : other;
        }
    }
    if (!evicted) return NULL;
    evicted->count = 0;
    evicted->material = material;
    return evicted;
}

// Returns a new patch, which replaces the shallowest if there is no room. Returns null if the new patch would
// itself be the shallowest.
static contact_patch_t *new_patch(patches_t *patches, float gap, uint32_t material) {
    contact_patch_t *patch = patches->list;
    if (patches->count < MAX_PATCHES) {
        patch += patches->count++;
    } else {
        for (uint32_t i = 1; i < MAX_PATCHES; ++i)
            patch = patches->list[i].manifold.gap > patch->manifold.gap ? &patches->list[i] : patch;
        if (patch->manifold.gap <= gap) return NULL;
    }
    patch->count = 0;
    patch->material = material;
    patch->manifold.gap = FLT_MAX;
    return patch;
}

// Adds a point to a patch. Facets that share an edge find the same point there, so duplicates are merged.
static void add_point(contact_patch_t *patch, const manifold_point_t *point, float slack) {
    for (uint32_t i = 0; i < patch->count; ++i) {
        if (vec_length_sq(vec_sub(patch->points[i].position, point->position)) > 4 * slack * slack) continue;
        if (point->separation < patch->points[i].separation) patch->points[i] = *point;
        return;
    }
    if (patch->count == MAX_PATCH_POINTS) {
        manifold_reduce(patch->points, patch->count, slack, &patch->manifold);
        for (patch->count = 0; patch->count < patch->manifold.point_count; ++patch->count)
            patch->points[patch->count] = patch->manifold.points[patch->count];
    }
    patch->points[patch->count++] = *point;
}

static void add_manifold(patches_t *patches, const manifold_t *manifold, uint32_t facet, uint32_t material,
                         bool keeps_normal) {
    ASSERT(manifold->point_count > 0 && manifold->point_count <= MAX_POINTS);
    const float gap = manifold_least_separation(manifold);
    contact_patch_t *patch =
        find_most_similar(patches, manifold->normal, material,
                          keeps_normal ? BALL_MERGE_ANGLE * BALL_MERGE_ANGLE : patches->max_angle_sq);
    if (!patch && patches->count == MAX_PATCHES) {
        patch = patches->has_ball ? evict_patch(patches, manifold->normal, gap, material)
                                  : find_most_similar(patches, manifold->normal, material,
                                                      OVERFLOW_MERGE_ANGLE * OVERFLOW_MERGE_ANGLE);
        if (!patch && patches->has_ball) return;
    }
    if (!patch) patch = new_patch(patches, gap, material);
    if (!patch) return;
    if (!patch->count || gap < patch->manifold.gap) {
        patch->manifold.normal = manifold->normal;
        patch->manifold.gap = gap;
        patch->facet = facet;
    }
    for (uint32_t i = 0; i < manifold->point_count; ++i)
        add_point(patch, &manifold->points[i], patches->slack);
}

void patches_add(patches_t *patches, const manifold_t *manifold, uint32_t facet, uint32_t material) {
    add_manifold(patches, manifold, facet, material, false);
}

void patches_add_speculative(patches_t *patches, const manifold_t *manifold, uint32_t facet,
                             uint32_t material) {
    add_manifold(patches, manifold, facet, material, true);
}

// Returns the patch's deepest point under the line through its manifold's two points, or null.
static const manifold_point_t *find_third(const contact_patch_t *patch, float slack) {
    const manifold_point_t *ends = patch->manifold.points;
    const vec_t along = vec_sub(ends[1].position, ends[0].position);
    const manifold_point_t *third = NULL;
    for (const manifold_point_t *point = patch->points; point < patch->points + patch->count; ++point) {
        const float share = vec_dot(along, vec_sub(point->position, ends[0].position)) / vec_length_sq(along);
        const float implied = ends[0].separation + share * (ends[1].separation - ends[0].separation);
        if (point->separation < implied - slack / 2 && (!third || point->separation < third->separation))
            third = point;
    }
    return third;
}

// Gives a deeper third point a patch of its own. A plank on three bumps would rock from one to the next if it
// had only two points at a time.
static void split_off_third_point(patches_t *patches, const contact_patch_t *patch) {
    ASSERT(patches->count < MAX_PATCHES);
    const manifold_point_t *third = find_third(patch, patches->slack);
    if (!third) return;
    patches->list[patches->count++] = (contact_patch_t){
        {patch->manifold.normal, 1, third->separation, {*third}}, patch->facet, patch->material, 1, {*third}};
}

void patches_finish(patches_t *patches) {
    const uint32_t count = patches->count;
    for (contact_patch_t *patch = patches->list; patch < patches->list + count; ++patch) {
        manifold_reduce(patch->points, patch->count, patches->slack, &patch->manifold);
        if (reduction_may_drop_support(patch->count) && patch->manifold.point_count == 2 &&
            patches->count < MAX_PATCHES)
            split_off_third_point(patches, patch);
    }
}

void patches_offset_by_depth(patches_t *patches) {
    ASSERT(patches->count > 0);
    const manifold_t *deepest = &patches->list->manifold;
    for (uint32_t i = 1; i < patches->count; ++i)
        deepest = patches->list[i].manifold.gap < deepest->gap ? &patches->list[i].manifold : deepest;
    for (contact_patch_t *patch = patches->list; patch < patches->list + patches->count; ++patch) {
        manifold_t *manifold = &patch->manifold;
        if (manifold == deepest || deepest->gap >= 0 ||
            vec_dot(manifold->normal, deepest->normal) < SAME_DIRECTION)
            continue;
        for (uint32_t i = 0; i < manifold->point_count; ++i)
            manifold->points[i].separation -= deepest->gap;
    }
}
