#include "collide/patches.h"

#include "collide/facet.h"

// In radians, between normals that share a patch. A point with a neighbour's normal pushes a curved form off
// its centre, and drives a rolling one on, so those share less.
#define ROUND_BEND 3e-4F
#define CURVED_BEND 0.014F
#define FLAT_BEND 0.045F
#define CROWDED_BEND 0.32F // has to do when there are too many patches

void patches_begin(patches_t *patches, const geometry_t *b, float margin) {
    const bool is_flat = b->type == ED_GEOMETRY_BOX || b->type == ED_GEOMETRY_HULL;
    const float bend = is_flat ? FLAT_BEND : is_ball(b) ? ROUND_BEND : CURVED_BEND;
    patches->count = 0;
    patches->slack = pair_slack(&(pair_t){.margin = margin});
    patches->is_round = is_ball(b);
    patches->most_bend_sq = bend * bend;
}

static contact_patch_t *find_likest(patches_t *patches, vec_t normal, uint32_t material, float most_sq) {
    contact_patch_t *best = NULL;
    for (contact_patch_t *patch = patches->list; patch < patches->list + patches->count; ++patch) {
        const float bend_sq = vec_length_sq(vec_sub(patch->manifold.normal, normal));
        if (patch->material != material || bend_sq > most_sq) continue;
        most_sq = bend_sq;
        best = patch;
    }
    return best;
}

// Of the two normals that are most alike, counting a new one, the shallower can best be spared. That leaves
// planes spread evenly along a curve. Returns its patch, emptied, or null if it is the new one.
static contact_patch_t *spare_patch(patches_t *patches, vec_t normal, float gap, uint32_t material) {
    contact_patch_t *spare = NULL;
    float least_sq = FLT_MAX;
    for (contact_patch_t *first = patches->list; first < patches->list + MAX_PATCHES; ++first) {
        for (contact_patch_t *other = patches->list; other <= first; ++other) {
            const bool is_new = other == first;
            const float bend_sq =
                vec_length_sq(vec_sub(first->manifold.normal, is_new ? normal : other->manifold.normal));
            if (bend_sq >= least_sq) continue;
            least_sq = bend_sq;
            spare = first->manifold.gap > (is_new ? gap : other->manifold.gap) ? first
                    : is_new                                                   ? NULL
                                                                               : other;
        }
    }
    if (!spare) return NULL;
    spare->count = 0;
    spare->material = material;
    return spare;
}

// A new one, which takes the place of the shallowest if there is no room. Null if it would be that itself.
static contact_patch_t *open_patch(patches_t *patches, float gap, uint32_t material) {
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

// Facets that share a ridge find the same point there.
static void add_point(contact_patch_t *patch, const manifold_point_t *point, float slack) {
    for (uint32_t i = 0; i < patch->count; ++i) {
        if (vec_length_sq(vec_sub(patch->points[i].position, point->position)) > 4 * slack * slack) continue;
        if (point->separation < patch->points[i].separation) patch->points[i] = *point;
        return;
    }
    if (patch->count == PATCH_ROOM) {
        manifold_choose(patch->points, patch->count, slack, &patch->manifold);
        for (patch->count = 0; patch->count < patch->manifold.point_count; ++patch->count)
            patch->points[patch->count] = patch->manifold.points[patch->count];
    }
    patch->points[patch->count++] = *point;
}

static void add_manifold(patches_t *patches, const manifold_t *manifold, uint32_t facet, uint32_t material,
                         bool keeps_normal) {
    const float gap = manifold_least_separation(manifold);
    contact_patch_t *patch = find_likest(patches, manifold->normal, material,
                                         keeps_normal ? ROUND_BEND * ROUND_BEND : patches->most_bend_sq);
    if (!patch && patches->count == MAX_PATCHES) {
        patch = patches->is_round
                    ? spare_patch(patches, manifold->normal, gap, material)
                    : find_likest(patches, manifold->normal, material, CROWDED_BEND * CROWDED_BEND);
        if (!patch && patches->is_round) return;
    }
    if (!patch) patch = open_patch(patches, gap, material);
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

// The deepest point under the line through a manifold's two, or null.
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

// In 2D, a plank on three bumps would rock from one to the next if it had only two points at a time.
static void spill_third(patches_t *patches, const contact_patch_t *patch) {
    const manifold_point_t *third = find_third(patch, patches->slack);
    if (!third) return;
    patches->list[patches->count++] = (contact_patch_t){
        {patch->manifold.normal, 1, third->separation, {*third}}, patch->facet, patch->material, 1, {*third}};
}

void patches_finish(patches_t *patches) {
    const uint32_t count = patches->count;
    for (contact_patch_t *patch = patches->list; patch < patches->list + count; ++patch) {
        manifold_choose(patch->points, patch->count, patches->slack, &patch->manifold);
        if (DIM == 2 && patch->count > 2 && patch->manifold.point_count == 2 && patches->count < MAX_PATCHES)
            spill_third(patches, patch);
    }
}

void patches_follow_sink(patches_t *patches) {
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
