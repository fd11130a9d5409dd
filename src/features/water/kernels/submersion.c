#include "features/water/kernels/submersion.h"

#include <string.h>

typedef struct integrator {
    wet_sums_t sums;
    whomogeneous_t plane; // in the mesh's frame and units
    lane_t clearance;     // the least distance from the surface of anything visited

    // The lumps of one node wait here to be summed. Finding each is one long dependency chain, so the
    // processor can overlap several.
    lumps_t lumps[PACKET * PACKET / LANES];

    // For a curved surface
    wave_lanes_t waves;
    wvec_t axes[DIM];           // the world's axes, in the body's
    float phases[ED_MAX_WAVES]; // at the centre of mass
    float level;                // of the still surface, above the centre of mass

    uint32_t lump_count;
    bool any_wet, any_dry;
    const submersion_query_t *query;
} integrator_t;

// ---- A plane for each lane's patch

static void prepare_curves(integrator_t *integrator) {
    const submersion_query_t *query = integrator->query;
    const waves_t *waves = query->curved_sea->waves;
    integrator->waves.waves = waves;
    for (uint32_t w = 0; w < waves->count; ++w)
        integrator->phases[w] = wave_phase(&waves->list[w], query->center.position, query->time);
    EACH(i, DIM) integrator->axes[i] = wvec_splat(rot_unapply(query->center.rotation, vec_axis(i)));
    integrator->level = (float)(query->curved_sea->level - query->center.position.y);
}

// Returns the plane of the waves over a patch. `middle` is in the mesh's frame, and `covariance` is the
// patch's horizontal covariance, in square metres.
static whomogeneous_t fit_plane(integrator_t *integrator, wvec_t middle, const lane_t *covariance) {
    const buoyant_body_t *buoyant_body = integrator->query->buoyant_body;
    const waves_t *waves = integrator->waves.waves;
    const wvec_t arm =
        wvec_add_scaled(wvec_splat(buoyant_body->origin), middle, lane_splat(buoyant_body->scale));
    whorizontal_t position;
    EACH(i, HORIZONTAL_DIM) position.at[i] = wvec_dot(arm, integrator->axes[2 * (size_t)i]);
    for (uint32_t w = 0; w < waves->count; ++w) {
        lane_t cycles = lane_splat(integrator->phases[w]);
        EACH(i, HORIZONTAL_DIM)
        cycles = lane_add(cycles, lane_times(position.at[i], (float)waves->list[w].per_metre[i]));
        integrator->waves.phases[w] = cycles;
    }
    waves_average_over_patch(&integrator->waves, covariance);
    const wsurface_t surface = surface_above(&integrator->waves);
    wvec_t gradient = wvec_sub(wvec_zero(), integrator->axes[UP]);
    EACH(i, HORIZONTAL_DIM)
    gradient = wvec_add_scaled(gradient, integrator->axes[2 * (size_t)i], surface.slope.at[i]);
    const lane_t depth = lane_sub(lane_add(lane_splat(integrator->level), surface.elevation),
                                  wvec_dot(arm, integrator->axes[UP]));
    return whomogeneous_make(lane_sub(lane_times(depth, 1 / buoyant_body->scale), wvec_dot(gradient, middle)),
                             gradient);
}

static whomogeneous_t fit_facets(integrator_t *integrator, const wvec_t *corners) {
    wvec_t middle = corners[0];
    EACH(i, DIM - 1) middle = wvec_add(middle, corners[i + 1]);
    middle = wvec_scale(middle, lane_splat(1.0F / DIM));
    const float scale = integrator->query->buoyant_body->scale;
    lane_t covariance[COVARIANCE_SIZE] = {lane_zero()};
    EACH(corner, DIM) {
        whorizontal_t out;
        EACH(i, HORIZONTAL_DIM) {
            out.at[i] = wvec_dot(wvec_sub(corners[corner], middle), integrator->axes[2 * (size_t)i]);
            const lane_t weighted = lane_times(out.at[i], scale * scale / SIMPLEX_DIVISOR);
            EACH(j, i + 1)
            covariance[triangle_at(i, j)] =
                lane_add_product(covariance[triangle_at(i, j)], weighted, out.at[j]);
        }
    }
    return fit_plane(integrator, middle, covariance);
}

// ---- Traversing the mesh's BVH

// Notes lanes that span the depths from `min_depth` to `max_depth`. Returns whether any is wet.
FORCE_INLINE bool note_depths(integrator_t *integrator, lane_t min_depth, lane_t max_depth) {
    const bool any_wet = mask_bits(lane_is_positive(max_depth));
    integrator->any_wet |= any_wet;
    integrator->any_dry |= mask_bits(lane_at_most(min_depth, lane_zero())) != 0;
    integrator->clearance = lane_min(integrator->clearance, lane_max(min_depth, lane_neg(max_depth)));
    return any_wet;
}

// Gives the depths of the facets' corners, and returns whether any is wet.
FORCE_INLINE bool find_corner_depths(integrator_t *integrator, const wvec_t *corners, whomogeneous_t plane,
                                     lane_t *depths) {
    EACH(i, DIM) depths[i] = depth_at(plane, corners[i]);
    return note_depths(integrator, lane_min(lane_min(depths[0], depths[1]), depths[DIM - 1]),
                       lane_max(lane_max(depths[0], depths[1]), depths[DIM - 1]));
}

FORCE_INLINE void lump_small_facets(integrator_t *integrator, const facet_packet_t *packet, int first) {
    wvec_t corners[DIM];
    lane_t depths[DIM];
    EACH(i, DIM) corners[i] = packet_vector(packet->corners[i], first);
    if (!find_corner_depths(integrator, corners, integrator->plane, depths)) return;
    const wet_cut_t cut = cut_facets(depths);
    ASSERT(integrator->lump_count < COUNT_OF(integrator->lumps));
    integrator->lumps[integrator->lump_count++] = lump_facets(packet, first, corners, &cut);
}

static void add_lumps(integrator_t *integrator) {
    const wvec_t up = wvec_splat(integrator->query->up);
    for (uint32_t i = 0; i < integrator->lump_count; ++i)
        sums_add_lumps(&integrator->sums, &integrator->lumps[i], integrator->plane, up);
    integrator->lump_count = 0;
}

static void add_facets(integrator_t *integrator, const facet_packet_t *packet, int first,
                       const whomogeneous_t *shared_plane) {
    wvec_t corners[DIM];
    lane_t depths[DIM];
    EACH(i, DIM) corners[i] = packet_vector(packet->corners[i], first);
    const whomogeneous_t plane = shared_plane ? *shared_plane : fit_facets(integrator, corners);
    if (!find_corner_depths(integrator, corners, plane, depths)) return;
    const wet_cut_t cut = cut_facets(depths);
    lane_t moments[MOMENTS_SIZE];
    integrate_facets(packet, first, corners, wet_weights(&cut), &integrator->sums, moments);
    const lane_t facing =
        lane_neg(wvec_dot(packet_vector(packet->normal, first), wvec_splat(integrator->query->up)));
    EACH(i, MOMENTS_SIZE) moments[i] = lane_mul(moments[i], facing);
    sums_add_projected(&integrator->sums, first, moments, plane);
}

static void add_children(integrator_t *integrator, const buoyancy_node_t *node, int first, mask_t is_under,
                         whomogeneous_t plane) {
    const lane_t weight = lane_select(is_under, lane_splat(1), lane_zero());
    const wvec_t up = wvec_scale(wvec_splat(integrator->query->up), weight);
    lane_t projected[MOMENTS_SIZE];
    EACH(i, MOMENTS_SIZE) {
        wvec_t along;
        EACH(axis, DIM) along.at[axis] = lane_load(&node->summary[axis * MOMENTS_SIZE + i][first]);
        projected[i] = wvec_dot(along, up);
    }
    sums_add_projected(&integrator->sums, first, projected, plane);
    EACH(i, WETTED_AREA_SIZE) {
        sums_add(&integrator->sums, SUM_WETTED_AREA + i, first,
                 lane_mul(weight, lane_load(&node->summary[SUMMARY_WETTED_AREA + i][first])));
    }
}

FORCE_INLINE lane_t box_radius_along(wvec_t half, wvec_t direction) {
    EACH(axis, DIM) direction.at[axis] = lane_abs(direction.at[axis]);
    return wvec_dot(half, direction);
}

// Adds the children that are under the plane, and returns a bit for each that it may cut.
static uint32_t classify_by_plane(integrator_t *integrator, const buoyancy_node_t *node, int first) {
    const lane_t depth = depth_at(integrator->plane, packet_vector(node->center, first));
    const lane_t reach =
        box_radius_along(packet_vector(node->half, first), wvec_from(integrator->plane.at + 1));
    const mask_t is_cut = lane_at_most(lane_abs(depth), reach);
    const mask_t is_under = lane_less(reach, depth);
    integrator->any_wet |= mask_bits(is_under) != 0;
    integrator->any_dry |= mask_bits(lane_less(reach, lane_neg(depth))) != 0;
    integrator->clearance = lane_select(is_cut, integrator->clearance,
                                        lane_min(integrator->clearance, lane_sub(lane_abs(depth), reach)));
    if (mask_bits(is_under)) add_children(integrator, node, first, is_under, integrator->plane);
    return mask_bits(is_cut);
}

// Returns a bit for each child that may be wet. Under a curved surface each facet needs its own plane, so
// only what is above every crest is skipped.
static uint32_t classify_by_crest(integrator_t *integrator, const buoyancy_node_t *node, int first) {
    const submersion_query_t *query = integrator->query;
    const buoyant_body_t *buoyant_body = query->buoyant_body;
    const float crest =
        integrator->level + integrator->waves.waves->crest - vec_dot(buoyant_body->origin, query->up);
    const lane_t bottom = lane_sub(wvec_dot(packet_vector(node->center, first), integrator->axes[UP]),
                                   box_radius_along(packet_vector(node->half, first), integrator->axes[UP]));
    const lane_t gap = lane_sub(bottom, lane_splat(crest / buoyant_body->scale));
    const mask_t is_dry = lane_is_positive(gap);
    integrator->any_dry |= mask_bits(is_dry) != 0;
    integrator->clearance = lane_select(is_dry, lane_min(integrator->clearance, gap), integrator->clearance);
    return mask_bits(lane_at_most(gap, lane_zero()));
}

FORCE_INLINE void add_packet(integrator_t *integrator, const buoyancy_mesh_t *mesh, uint32_t item) {
    const bool is_curved = integrator->query->curved_sea;
    for (int first = 0; first < PACKET; first += LANES) {
        if (!is_curved && mesh->is_small[item]) {
            lump_small_facets(integrator, &mesh->packets[item], first);
        } else {
            if (integrator->lump_count) add_lumps(integrator);
            add_facets(integrator, &mesh->packets[item], first, is_curved ? NULL : &integrator->plane);
        }
    }
}

static void traverse(integrator_t *integrator, const buoyancy_mesh_t *mesh, uint32_t level, uint32_t item) {
    ASSERT(level > 0 && level <= mesh->top && item < mesh->counts[level]);
    const bool is_curved = integrator->query->curved_sea;
    const buoyancy_node_t *node = &mesh->nodes[level][item];
    uint32_t open = 0;
    for (int first = 0; first < PACKET; first += LANES)
        open |= (is_curved ? classify_by_crest(integrator, node, first)
                           : classify_by_plane(integrator, node, first))
                << first;
    for (; open && PACKET * item + lowest_bit(open) < mesh->counts[level - 1]; open &= open - 1) {
        const uint32_t child = PACKET * item + lowest_bit(open);
        if (level > 1) {
            traverse(integrator, mesh, level - 1, child);
        } else {
            add_packet(integrator, mesh, child);
        }
    }
    if (integrator->lump_count) add_lumps(integrator);
}

static void add_points(integrator_t *integrator, const point_packet_t *packet, int first) {
    const lane_t no_covariance[COVARIANCE_SIZE] = {lane_zero()};
    const wvec_t points = packet_vector(packet->at, first);
    const whomogeneous_t plane =
        integrator->query->curved_sea ? fit_plane(integrator, points, no_covariance) : integrator->plane;
    const lane_t depth = depth_at(plane, points);
    if (!note_depths(integrator, depth, depth)) return;
    const whomogeneous_t homogeneous = whomogeneous_make(lane_splat(1), points);
    const whomogeneous_t weighted = whomogeneous_scale(
        homogeneous, lane_select(lane_is_positive(depth), lane_load(&packet->weight[first]), lane_zero()));
    lane_t moments[MOMENTS_SIZE];
    EACH(i, HOMOGENEOUS_DIM) {
        EACH(j, i + 1) moments[triangle_at(i, j)] = lane_mul(weighted.at[i], homogeneous.at[j]);
    }
    sums_add_projected(&integrator->sums, first, moments, plane);
}

static float min_over_lanes(lane_t lanes) {
    float each[LANES];
    lane_store(each, lanes);
    EACH(i, LANES) each[0] = min_float(each[0], each[i]);
    return each[0];
}

void integrate_submerged_volume(const submersion_query_t *query, submerged_moments_t *submerged) {
    const buoyant_body_t *buoyant_body = query->buoyant_body;
    const buoyancy_mesh_t *mesh = buoyant_body->mesh;
    const vec_t gradient = vec_load(query->plane.at + 1);
    const float depth = (query->plane.at[0] + vec_dot(gradient, buoyant_body->origin)) / buoyant_body->scale;
    integrator_t integrator;
    EACH(row, SUM_COUNT * PACKET / LANES)
    lane_store((float *)&integrator.sums + (size_t)row * LANES, lane_zero());
    integrator.query = query;
    integrator.plane = whomogeneous_make(lane_splat(depth), wvec_splat(gradient));
    integrator.clearance = lane_splat(UNBOUNDED);
    integrator.lump_count = 0;
    integrator.any_wet = integrator.any_dry = false;
    if (query->curved_sea) prepare_curves(&integrator);

    if (mesh && mesh->top) traverse(&integrator, mesh, mesh->top, 0);
    for (uint32_t item = 0; mesh && !mesh->top && item < mesh->counts[0]; ++item) {
        add_packet(&integrator, mesh, item);
        if (integrator.lump_count) add_lumps(&integrator);
    }
    for (uint32_t i = 0; i < divide_up(buoyant_body->point_count, PACKET) * PACKET; i += LANES)
        add_points(&integrator, &buoyant_body->points[i / PACKET], (int)(i % PACKET));

    wet_totals_t totals = {.clearance = min_over_lanes(integrator.clearance),
                           .any_wet = integrator.any_wet,
                           .any_dry = integrator.any_dry};
    sums_total(&integrator.sums, totals.sums);
    submerged->plane = query->plane;
    submerged_moments_from_totals(submerged, &totals, buoyant_body, query->up);
}

void summarize_packet(const facet_packet_t *packet, float *summary) {
    facet_weights_t whole;
    EACH(i, DIM) {
        EACH(j, i + 1) whole.at[triangle_at(i, j)] = whole_weight(i, j);
    }
    for (int axis = 0; axis < DIM; ++axis) {
        wet_sums_t sums = {0};
        for (int first = 0; first < PACKET; first += LANES) {
            wvec_t corners[DIM];
            lane_t moments[MOMENTS_SIZE];
            EACH(i, DIM) corners[i] = packet_vector(packet->corners[i], first);
            integrate_facets(packet, first, corners, whole, &sums, moments);
            const lane_t facing = lane_neg(lane_load(&packet->normal[axis][first]));
            EACH(i, MOMENTS_SIZE) sums_add(&sums, SUM_PROJECTED + i, first, lane_mul(moments[i], facing));
        }
        float totals[SUM_COUNT];
        sums_total(&sums, totals);
        memcpy(&summary[(size_t)axis * MOMENTS_SIZE], &totals[SUM_PROJECTED], MOMENTS_SIZE * sizeof *summary);
        memcpy(&summary[SUMMARY_WETTED_AREA], &totals[SUM_WETTED_AREA], WETTED_AREA_SIZE * sizeof *summary);
    }
}
