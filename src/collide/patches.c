#include "collide/patches.h"

#include "collide/facet.h"

// A point with a neighbour's normal pushes a round form off its centre, so those share less: 0.8 degrees,
// against 2.5. When there are too many patches, 18 degrees have to do.
#define ROUND_AGREEMENT 0.9999F
#define FLAT_AGREEMENT 0.999F
#define CROWDED_AGREEMENT 0.95F

void patches_begin(patches_t *patches, const geometry_t *b, float margin) {
    patches->count = 0;
    patches->slack = pair_slack(&(pair_t){.margin = margin});
    patches->least_agreement =
        b->type == ED_GEOMETRY_BOX || b->type == ED_GEOMETRY_HULL ? FLAT_AGREEMENT : ROUND_AGREEMENT;
}

static contact_patch_t *find_likest(patches_t *patches, vec_t normal, uint32_t material, float least) {
    contact_patch_t *best = NULL;
    for (contact_patch_t *patch = patches->list; patch < patches->list + patches->count; ++patch) {
        const float agreement = vec_dot(patch->manifold.normal, normal);
        if (patch->material != material || agreement < least) continue;
        least = agreement;
        best = patch;
    }
    return best;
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

void patches_add(patches_t *patches, const manifold_t *manifold, uint32_t facet, uint32_t material) {
    const float gap = manifold_least_separation(manifold);
    contact_patch_t *patch = find_likest(patches, manifold->normal, material, patches->least_agreement);
    if (!patch && patches->count == MAX_PATCHES)
        patch = find_likest(patches, manifold->normal, material, CROWDED_AGREEMENT);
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

void patches_finish(patches_t *patches) {
    for (contact_patch_t *patch = patches->list; patch < patches->list + patches->count; ++patch)
        manifold_choose(patch->points, patch->count, patches->slack, &patch->manifold);
}
