// Tessellating a part into facets, and measuring the solid that facets enclose.
#include "features/water/mesh/facets.h"

bool facets_add(heap_t *heap, facets_t *facets, facet_t facet) {
    if (dvec_length_sq(facet_area(&facet)) == 0) return true;
    if (!RESERVE_MORE(heap, *facets, 1)) return false;
    PUSH(*facets) = facet;
    return true;
}

// Each facet is the base of a cone from the apex, whose centroid is the mean of its DIM + 1 corners.
solid_measures_t facets_measure(const facet_t *facets, uint32_t count) {
    solid_measures_t measures = {.bounds = aabb_empty()};
    const dvec_t apex = count ? dvec_from(facets[0].corners[0]) : dvec_zero();
    dvec_t moment = dvec_zero();
    for (const facet_t *facet = facets; facet < facets + count; ++facet) {
        const dvec_t area = facet_area(facet);
        dvec_t sum = dvec_zero();
        FOR_EACH_AXIS sum = dvec_add(sum, dvec_sub(dvec_from(facet->corners[axis]), apex));
        const double volume = dvec_dot(area, sum) / (DIM * DIM);
        moment = dvec_add_scaled(moment, sum, volume / (DIM + 1));
        measures.volume += volume;
        measures.area += dvec_length(area);
        measures.bounds = aabb_union(measures.bounds, facet_bounds(facet));
    }
    measures.centroid =
        dvec_round(dvec_add_scaled(apex, moment, measures.volume > 0 ? 1 / measures.volume : 0));
    return measures;
}

static bool add_mesh(heap_t *heap, facets_t *facets, const mesh_t *mesh) {
    for (size_t i = 0; i < mesh->facet_count; ++i) {
        facet_t facet = {0};
        FOR_EACH_AXIS facet.corners[axis] = mesh->vertices[mesh->indices[DIM * i + (size_t)axis]];
        if (!facets_add(heap, facets, facet)) return false;
    }
    return true;
}

enum { MAX_PROFILE = 2 * (QUARTER_STEPS + 1) };

// A chord across the angle a lies a^2 / 12 of the radius inside its arc, on average.
static uint32_t capsule_profile(const geometry_t *geometry, profile_point_t *profile) {
    const double step = (double)PI / 2 / QUARTER_STEPS;
    const double radius = (double)geometry->radius * (1 + step * step / 12);
    for (int i = 0; i <= QUARTER_STEPS; ++i) {
        const sine_cosine_t angle = sine_cosine(i * step);
        const float y = geometry->half.y + (i == QUARTER_STEPS ? 0 : (float)(radius * angle.cosine));
        profile[i] = (profile_point_t){(float)(radius * angle.sine), -y};
        profile[MAX_PROFILE - 1 - i] = (profile_point_t){profile[i].radius, y};
    }
    return MAX_PROFILE;
}

static uint32_t make_profile(const geometry_t *geometry, profile_point_t *profile) {
    if (geometry->radius > 0) return capsule_profile(geometry, profile);
    const vec_t half = geometry->half;
    profile[0] = (profile_point_t){0, -half.y};
    profile[1] = (profile_point_t){half.x, -half.y};
    profile[2] = (profile_point_t){geometry->type == ED_GEOMETRY_CONE ? 0 : half.x, half.y};
    profile[3] = (profile_point_t){0, half.y};
    return 4;
}

// Adds a sphere, a capsule, a cylinder or a cone. Its facets are widened until they enclose its true volume.
static bool add_round(heap_t *heap, facets_t *facets, const geometry_t *geometry) {
    profile_point_t profile[MAX_PROFILE];
    const uint32_t first = facets->count;
    const uint32_t count = make_profile(geometry, profile);
    ASSERT(count <= MAX_PROFILE);
    if (!facets_add_revolved(heap, facets, profile, count)) return false;
    const double ratio = (double)geometry_mass(geometry).volume /
                         facets_measure(&facets->data[first], facets->count - first).volume;
    for (uint32_t i = 0; i < count; ++i)
        profile[i].radius *= (float)radius_scale_for_volume(ratio);
    facets->count = first;
    return facets_add_revolved(heap, facets, profile, count);
}

static bool add_geometry(heap_t *heap, facets_t *facets, const part_t *part) {
    if (part->mesh) return add_mesh(heap, facets, part->mesh);
    if (part->geometry.type == ED_GEOMETRY_BOX) return facets_add_box(heap, facets, part->geometry.half);
    if (part->geometry.type == ED_GEOMETRY_HULL) return facets_add_hull(heap, facets, part->geometry.hull);
    return add_round(heap, facets, &part->geometry);
}

bool facets_add_part(heap_t *heap, facets_t *facets, const part_t *part, uint32_t index) {
    const uint32_t first = facets->count;
    if (!add_geometry(heap, facets, part)) return false;
    for (facet_t *facet = &facets->data[first]; facet < facets->data + facets->count; ++facet) {
        facet->part = index;
        FOR_EACH_AXIS facet->corners[axis] = transform_apply(part->transform, facet->corners[axis]);
    }
    return true;
}
