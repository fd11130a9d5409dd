#include "features/water/kernels/submersion.h"

#include <string.h>

typedef struct survey {
    wet_sums_t sums;
    wlifted_t plane;  // in the shell's frame and units
    lane_t clearance; // the least distance from the surface of anything that was looked at

    // Those of one node wait to be summed. Finding them is one long chain, and so several can overlap.
    lumps_t lumps[PACKET * PACKET / LANES];

    // For a curved surface
    wave_lanes_t waves;
    wvec_t axes[DIM];           // the world's, in the body's
    float phases[ED_MAX_WAVES]; // at the centre of mass
    float level;                // above the centre of mass

    uint32_t lump_count;
    bool any_wet, any_dry;
    const sounding_t *sounding;
} survey_t;

// ---- A plane for each lane's patch

static void prepare_curves(survey_t *survey) {
    const sounding_t *sounding = survey->sounding;
    const waves_t *waves = sounding->curved->waves;
    survey->waves.waves = waves;
    for (uint32_t w = 0; w < waves->count; ++w)
        survey->phases[w] = wave_phase(&waves->list[w], sounding->center.position, sounding->time);
    EACH(i, DIM) survey->axes[i] = wvec_splat(rot_unapply(sounding->center.rotation, vec_axis(i)));
    survey->level = (float)(sounding->curved->level - sounding->center.position.y);
}

// `middle` is in the shell's frame. `spread` is its patch's level covariance, in metres.
static wlifted_t fit_plane(survey_t *survey, wvec_t middle, const lane_t *spread) {
    const buoyant_body_t *buoyant_body = survey->sounding->buoyant_body;
    const waves_t *waves = survey->waves.waves;
    const wvec_t arm =
        wvec_add_scaled(wvec_splat(buoyant_body->origin), middle, lane_splat(buoyant_body->scale));
    wlevel_t place;
    EACH(i, LEVEL_DIM) place.at[i] = wvec_dot(arm, survey->axes[2 * (size_t)i]);
    for (uint32_t w = 0; w < waves->count; ++w) {
        lane_t turns = lane_splat(survey->phases[w]);
        EACH(i, LEVEL_DIM)
        turns = lane_add(turns, lane_times(place.at[i], (float)waves->list[w].per_metre[i]));
        survey->waves.phases[w] = turns;
    }
    waves_blur(&survey->waves, spread);
    const wsurface_t surface = surface_above(&survey->waves);
    wvec_t gradient = wvec_sub(wvec_zero(), survey->axes[UP]);
    EACH(i, LEVEL_DIM) gradient = wvec_add_scaled(gradient, survey->axes[2 * (size_t)i], surface.slope.at[i]);
    const lane_t depth =
        lane_sub(lane_add(lane_splat(survey->level), surface.lift), wvec_dot(arm, survey->axes[UP]));
    return wlifted_make(lane_sub(lane_times(depth, 1 / buoyant_body->scale), wvec_dot(gradient, middle)),
                        gradient);
}

static wlifted_t fit_facets(survey_t *survey, const wvec_t *corners) {
    wvec_t middle = corners[0];
    EACH(i, DIM - 1) middle = wvec_add(middle, corners[i + 1]);
    middle = wvec_scale(middle, lane_splat(1.0F / DIM));
    const float scale = survey->sounding->buoyant_body->scale;
    lane_t spread[SPREAD_SIZE] = {lane_zero()};
    EACH(corner, DIM) {
        wlevel_t out;
        EACH(i, LEVEL_DIM) {
            out.at[i] = wvec_dot(wvec_sub(corners[corner], middle), survey->axes[2 * (size_t)i]);
            const lane_t weighted = lane_times(out.at[i], scale * scale / SIMPLEX_DIVISOR);
            EACH(j, i + 1)
            spread[triangle_at(i, j)] = lane_add_product(spread[triangle_at(i, j)], weighted, out.at[j]);
        }
    }
    return fit_plane(survey, middle, spread);
}

// ---- Walking the shell

// For lanes that reach from the depth `least` to the depth `most`. Returns whether any is wet.
FORCE_INLINE bool note_depths(survey_t *survey, lane_t least, lane_t most) {
    const bool any_wet = mask_bits(lane_is_positive(most));
    survey->any_wet |= any_wet;
    survey->any_dry |= mask_bits(lane_at_most(least, lane_zero())) != 0;
    survey->clearance = lane_min(survey->clearance, lane_max(least, lane_neg(most)));
    return any_wet;
}

// Gives the depths of the facets' corners, and returns whether any is wet.
FORCE_INLINE bool sound_facets(survey_t *survey, const wvec_t *corners, wlifted_t plane, lane_t *depths) {
    EACH(i, DIM) depths[i] = depth_at(plane, corners[i]);
    return note_depths(survey, lane_min(lane_min(depths[0], depths[1]), depths[DIM - 1]),
                       lane_max(lane_max(depths[0], depths[1]), depths[DIM - 1]));
}

FORCE_INLINE void lump_small_facets(survey_t *survey, const packet_t *packet, int first) {
    wvec_t corners[DIM];
    lane_t depths[DIM];
    EACH(i, DIM) corners[i] = packet_vector(packet->corners[i], first);
    if (!sound_facets(survey, corners, survey->plane, depths)) return;
    const wet_cut_t cut = cut_facets(depths);
    survey->lumps[survey->lump_count++] = lump_facets(packet, first, corners, &cut);
}

static void add_lumps(survey_t *survey) {
    const wvec_t up = wvec_splat(survey->sounding->up);
    for (uint32_t i = 0; i < survey->lump_count; ++i)
        sums_add_lumps(&survey->sums, &survey->lumps[i], survey->plane, up);
    survey->lump_count = 0;
}

static void add_facets(survey_t *survey, const packet_t *packet, int first, const wlifted_t *shared_plane) {
    wvec_t corners[DIM];
    lane_t depths[DIM];
    EACH(i, DIM) corners[i] = packet_vector(packet->corners[i], first);
    const wlifted_t plane = shared_plane ? *shared_plane : fit_facets(survey, corners);
    if (!sound_facets(survey, corners, plane, depths)) return;
    const wet_cut_t cut = cut_facets(depths);
    lane_t moments[MOMENTS_SIZE];
    integrate_facets(packet, first, corners, wet_weights(&cut), &survey->sums, moments);
    const lane_t facing =
        lane_neg(wvec_dot(packet_vector(packet->normal, first), wvec_splat(survey->sounding->up)));
    EACH(i, MOMENTS_SIZE) moments[i] = lane_mul(moments[i], facing);
    sums_add_shadow(&survey->sums, first, moments, plane);
}

static void add_children(survey_t *survey, const shell_node_t *node, int first, mask_t is_under,
                         wlifted_t plane) {
    const lane_t weight = lane_select(is_under, lane_splat(1), lane_zero());
    const wvec_t up = wvec_scale(wvec_splat(survey->sounding->up), weight);
    lane_t shadow[MOMENTS_SIZE];
    EACH(i, MOMENTS_SIZE) {
        wvec_t along;
        EACH(axis, DIM) along.at[axis] = lane_load(&node->summary[axis * MOMENTS_SIZE + i][first]);
        shadow[i] = wvec_dot(along, up);
    }
    sums_add_shadow(&survey->sums, first, shadow, plane);
    EACH(i, EXPOSURE_SIZE) {
        sums_add(&survey->sums, SUM_EXPOSURE + i, first,
                 lane_mul(weight, lane_load(&node->summary[SUMMARY_EXPOSURE + i][first])));
    }
}

FORCE_INLINE lane_t box_reach(wvec_t half, wvec_t direction) {
    EACH(axis, DIM) direction.at[axis] = lane_abs(direction.at[axis]);
    return wvec_dot(half, direction);
}

// Adds the children that are under the plane, and returns a bit for each that it may cut.
static uint32_t sort_by_plane(survey_t *survey, const shell_node_t *node, int first) {
    const lane_t depth = depth_at(survey->plane, packet_vector(node->center, first));
    const lane_t reach = box_reach(packet_vector(node->half, first), wvec_from(survey->plane.at + 1));
    const mask_t is_cut = lane_at_most(lane_abs(depth), reach);
    const mask_t is_under = lane_less(reach, depth);
    survey->any_wet |= mask_bits(is_under) != 0;
    survey->any_dry |= mask_bits(lane_less(reach, lane_neg(depth))) != 0;
    survey->clearance =
        lane_select(is_cut, survey->clearance, lane_min(survey->clearance, lane_sub(lane_abs(depth), reach)));
    if (mask_bits(is_under)) add_children(survey, node, first, is_under, survey->plane);
    return mask_bits(is_cut);
}

// Under a curved surface each facet needs its own plane, so only what is above every crest is passed over.
static uint32_t sort_by_crest(survey_t *survey, const shell_node_t *node, int first) {
    const sounding_t *sounding = survey->sounding;
    const buoyant_body_t *buoyant_body = sounding->buoyant_body;
    const float crest =
        survey->level + survey->waves.waves->crest - vec_dot(buoyant_body->origin, sounding->up);
    const lane_t bottom = lane_sub(wvec_dot(packet_vector(node->center, first), survey->axes[UP]),
                                   box_reach(packet_vector(node->half, first), survey->axes[UP]));
    const lane_t gap = lane_sub(bottom, lane_splat(crest / buoyant_body->scale));
    const mask_t is_dry = lane_is_positive(gap);
    survey->any_dry |= mask_bits(is_dry) != 0;
    survey->clearance = lane_select(is_dry, lane_min(survey->clearance, gap), survey->clearance);
    return mask_bits(lane_at_most(gap, lane_zero()));
}

FORCE_INLINE void add_packet(survey_t *survey, const shell_t *shell, uint32_t item) {
    const bool is_curved = survey->sounding->curved;
    for (int first = 0; first < PACKET; first += LANES) {
        if (!is_curved && shell->is_small[item]) {
            lump_small_facets(survey, &shell->packets[item], first);
        } else {
            if (survey->lump_count) add_lumps(survey);
            add_facets(survey, &shell->packets[item], first, is_curved ? NULL : &survey->plane);
        }
    }
}

static void walk(survey_t *survey, const shell_t *shell, uint32_t level, uint32_t item) {
    const bool is_curved = survey->sounding->curved;
    const shell_node_t *node = &shell->nodes[level][item];
    uint32_t open = 0;
    for (int first = 0; first < PACKET; first += LANES)
        open |= (is_curved ? sort_by_crest(survey, node, first) : sort_by_plane(survey, node, first))
                << first;
    for (; open && PACKET * item + lowest_bit(open) < shell->counts[level - 1]; open &= open - 1) {
        const uint32_t child = PACKET * item + lowest_bit(open);
        if (level > 1) {
            walk(survey, shell, level - 1, child);
        } else {
            add_packet(survey, shell, child);
        }
    }
    if (survey->lump_count) add_lumps(survey);
}

static void add_points(survey_t *survey, const point_packet_t *packet, int first) {
    const lane_t no_spread[SPREAD_SIZE] = {lane_zero()};
    const wvec_t points = packet_vector(packet->at, first);
    const wlifted_t plane = survey->sounding->curved ? fit_plane(survey, points, no_spread) : survey->plane;
    const lane_t depth = depth_at(plane, points);
    if (!note_depths(survey, depth, depth)) return;
    const wlifted_t lifted = wlifted_make(lane_splat(1), points);
    const wlifted_t weighted = wlifted_scale(
        lifted, lane_select(lane_is_positive(depth), lane_load(&packet->weight[first]), lane_zero()));
    lane_t moments[MOMENTS_SIZE];
    EACH(i, LIFTED_DIM) {
        EACH(j, i + 1) moments[triangle_at(i, j)] = lane_mul(weighted.at[i], lifted.at[j]);
    }
    sums_add_shadow(&survey->sums, first, moments, plane);
}

static float least_lane(lane_t lanes) {
    float each[LANES];
    lane_store(each, lanes);
    EACH(i, LANES) each[0] = min_float(each[0], each[i]);
    return each[0];
}

void survey_body(const sounding_t *sounding, submerged_moments_t *wetting) {
    const buoyant_body_t *buoyant_body = sounding->buoyant_body;
    const shell_t *shell = buoyant_body->shell;
    const vec_t gradient = vec_load(sounding->plane.at + 1);
    const float depth =
        (sounding->plane.at[0] + vec_dot(gradient, buoyant_body->origin)) / buoyant_body->scale;
    survey_t survey;
    EACH(row, SUM_COUNT * PACKET / LANES)
    lane_store((float *)&survey.sums + (size_t)row * LANES, lane_zero());
    survey.sounding = sounding;
    survey.plane = wlifted_make(lane_splat(depth), wvec_splat(gradient));
    survey.clearance = lane_splat(UNBOUNDED);
    survey.lump_count = 0;
    survey.any_wet = survey.any_dry = false;
    if (sounding->curved) prepare_curves(&survey);

    if (shell && shell->top) walk(&survey, shell, shell->top, 0);
    for (uint32_t item = 0; shell && !shell->top && item < shell->counts[0]; ++item) {
        add_packet(&survey, shell, item);
        if (survey.lump_count) add_lumps(&survey);
    }
    for (uint32_t i = 0; i < divide_up(buoyant_body->point_count, PACKET) * PACKET; i += LANES)
        add_points(&survey, &buoyant_body->points[i / PACKET], (int)(i % PACKET));

    wet_totals_t totals = {
        .clearance = least_lane(survey.clearance), .any_wet = survey.any_wet, .any_dry = survey.any_dry};
    sums_total(&survey.sums, totals.sums);
    wetting->plane = sounding->plane;
    wetting_from_totals(wetting, &totals, buoyant_body, sounding->up);
}

void summarize_packet(const packet_t *packet, float *summary) {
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
            EACH(i, MOMENTS_SIZE) sums_add(&sums, SUM_SHADOW + i, first, lane_mul(moments[i], facing));
        }
        float totals[SUM_COUNT];
        sums_total(&sums, totals);
        memcpy(&summary[(size_t)axis * MOMENTS_SIZE], &totals[SUM_SHADOW], MOMENTS_SIZE * sizeof *summary);
        memcpy(&summary[SUMMARY_EXPOSURE], &totals[SUM_EXPOSURE], EXPOSURE_SIZE * sizeof *summary);
    }
}
