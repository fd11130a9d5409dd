// Choosing the plane that cuts a cell. A chord joins two sample points of the cell's surface through empty
// space, and weighs the square of its middle's distance from the solid. No convex piece may have both ends of
// a chord, so the cut that separates the greatest weight is taken.
#include "geometry/decompose/decompose.h"

#include DIM_HEADER(geometry/decompose, sampling.h)
#include DIM_HEADER(geometry/decompose, tuning.h)

enum { EVEN_SAMPLES = 96, CONCAVITY_SAMPLES = 32, MAX_SAMPLES = EVEN_SAMPLES + CONCAVITY_SAMPLES };
enum { MAX_CHORDS = 160, MAX_TRIALS = 512, LEADING_CHORDS = 48 };

// Factors on a cut's score. A cut that follows the mesh's own faces and concave edges leaves pieces that fit
// them exactly, so it may separate less. Each dimension's tuning.h has the other factors.
#define FACET_MERIT 1.15F
#define EDGE_MERIT 1.1F

typedef struct sample {
    vec_t point;
    vec_t inner; // a little below the surface, so that a cut along its facet leaves it with the solid
    uint32_t facet;
} sample_t;

typedef struct chord {
    const sample_t *ends[2];
    float weight;
} chord_t;

typedef struct cut_search {
    decomposer_t *decomposer;
    const cell_t *cell;
    sample_t samples[MAX_SAMPLES];
    chord_t chords[MAX_CHORDS];
    uint32_t sample_count, even_count, chord_count;
    cut_t best;
    float best_score;
} cut_search_t;

// A random number from 0 up to 1: the top bits of a linear congruential generator, with Knuth's MMIX
// constants.
static float random_fraction(decomposer_t *decomposer) {
    decomposer->random = decomposer->random * 6364136223846793005U + 1442695040888963407U;
    return (float)(decomposer->random >> 40U) / (float)(1U << 24U);
}

static trimesh_facet_t facet_at(const decomposer_t *decomposer, uint32_t index) {
    trimesh_facet_t facet;
    trimesh_corners(&decomposer->solid, index, &facet);
    trimesh_find_normal(&decomposer->solid, &facet);
    return facet;
}

// ---- Samples and chords

static void add_sample(cut_search_t *search, vec_t point, uint32_t facet) {
    ASSERT(search->sample_count < MAX_SAMPLES);
    const vec_t normal = facet_at(search->decomposer, facet).normal;
    search->samples[search->sample_count++] =
        (sample_t){point, vec_add_scaled(point, normal, -2 * search->decomposer->slack), facet};
}

static double fragment_area(const fragment_t *fragment) {
    dvec_t corners[DIM];
    FOR_EACH_AXIS corners[axis] = dvec_from(fragment->corners[axis]);
    return dvec_length(facet_normal(corners));
}

static vec_t random_point(decomposer_t *decomposer, const fragment_t *fragment) {
    float uniform[DIM - 1];
    for (int i = 0; i < DIM - 1; ++i)
        uniform[i] = random_fraction(decomposer);
    return facet_point(fragment->corners, uniform);
}

// Samples the cell's surface evenly, by area.
static void add_even_samples(cut_search_t *search) {
    const fragment_t *fragments = search->cell->fragments.data;
    const uint32_t count = search->cell->fragments.count;
    double total = 0;
    for (uint32_t i = 0; i < count; ++i)
        total += fragment_area(&fragments[i]);
    double passed = 0;
    for (uint32_t i = 0; i < count; ++i) {
        passed += fragment_area(&fragments[i]);
        while (search->sample_count < EVEN_SAMPLES &&
               passed * EVEN_SAMPLES >= total * (search->sample_count + 0.5))
            add_sample(search, random_point(search->decomposer, &fragments[i]), fragments[i].facet);
    }
    search->even_count = search->sample_count;
}

// Even samples would miss a small notch, so these are taken round the point of greatest concavity.
static void add_concavity_samples(cut_search_t *search) {
    decomposer_t *decomposer = search->decomposer;
    const concavity_t *concavity = &search->cell->concavity;
    for (int i = 0; i < CONCAVITY_SAMPLES; ++i) {
        const float fraction = random_fraction(decomposer);
        const float reach = 2 * concavity->height + fraction * fraction * concavity->width / 2;
        float offset[DIM];
        FOR_EACH_AXIS offset[axis] = reach * (2 * random_fraction(decomposer) - 1);
        const surface_point_t nearest =
            decompose_closest_point(decomposer, vec_add(concavity->point, vec_load(offset)));
        if (hull_contains(search->cell->hull, nearest.point, 2 * decomposer->slack))
            add_sample(search, nearest.point, nearest.facet);
    }
}

static const sample_t *random_sample(cut_search_t *search, uint32_t first) {
    const float count = (float)(search->sample_count - first);
    return &search->samples[min_u32(first + (uint32_t)(random_fraction(search->decomposer) * count),
                                    search->sample_count - 1)];
}

static void find_chords(cut_search_t *search) {
    decomposer_t *decomposer = search->decomposer;
    for (uint32_t trial = 0; trial < MAX_TRIALS && search->chord_count < MAX_CHORDS; ++trial) {
        const uint32_t first =
            trial % 4 == 3 && search->sample_count > search->even_count ? search->even_count : 0;
        const sample_t *from = random_sample(search, first);
        const sample_t *to = random_sample(search, first);
        const vec_t middle = vec_lerp(from->point, to->point, 0.5F);
        if (from->facet == to->facet || decompose_contains(decomposer, middle)) continue;
        const float depth = decompose_closest_point(decomposer, middle).distance - decomposer->tolerance / 4;
        if (depth > 0) search->chords[search->chord_count++] = (chord_t){{from, to}, depth * depth};
    }
}

// ---- Cuts

// Whether a cut passes through the cell's hull. A sample at the cell's boundary may lie just outside it, and
// so make a cut along that boundary seem to separate something.
static bool crosses_cell(const cut_search_t *search, const cut_t *cut) {
    const hull_t *hull = search->cell->hull;
    const vec_t top = hull->vertices[hull_top_vertex(hull, dvec_from(cut->normal), 0)];
    const vec_t bottom = hull->vertices[hull_top_vertex(hull, dvec_from(vec_neg(cut->normal)), 0)];
    return min_float(cut_height(cut, top), -cut_height(cut, bottom)) > 4 * search->decomposer->slack;
}

// How much of a chord's concavity a cut removes, given the heights of the chord's ends over the cut. A curved
// concavity is as deep as the square of its width, so a cut near one end leaves most of it, and one through
// the middle counts as 1. A cut along a face at one end leaves none.
static float fraction_removed(float from, float to, float slack) {
    if ((from > 0) == (to > 0)) return 0;
    if (min_float(fabsf(from), fabsf(to)) <= 3 * slack) return 1;
    const float longer = max_float(fabsf(from), fabsf(to)) / fabsf(to - from);
    return (1 - longer * longer) / 0.75F;
}

static void try_cut(cut_search_t *search, vec_t normal, vec_t point, float merit) {
    const cut_t cut = {normal, point};
    float heights[MAX_SAMPLES];
    for (uint32_t i = 0; i < search->sample_count; ++i)
        heights[i] = cut_height(&cut, search->samples[i].inner);
    float separated = 0;
    for (const chord_t *chord = search->chords; chord < search->chords + search->chord_count; ++chord) {
        separated += chord->weight * fraction_removed(heights[chord->ends[0] - search->samples],
                                                      heights[chord->ends[1] - search->samples],
                                                      search->decomposer->slack);
    }
    if (merit * separated <= search->best_score || !crosses_cell(search, &cut)) return;
    search->best_score = merit * separated;
    search->best = cut;
}

// Tries a facet's own plane, and the planes that bisect its concave edges.
static void try_facet(cut_search_t *search, uint32_t index) {
    const geometry_t *solid = &search->decomposer->solid;
    const trimesh_facet_t facet = facet_at(search->decomposer, index);
    try_cut(search, facet.normal, facet.corners[0], FACET_MERIT);
    for (int k = 0; k < DIM; ++k) {
        if (solid->mesh->edge_angles[(size_t)DIM * index + (size_t)k] <= FLAT_EDGE_ANGLE) continue;
        const trimesh_edge_t edge = trimesh_edge(&facet, k);
        const vec_t across = vec_add(edge.out, trimesh_beyond(solid, &facet, k, edge.out));
        try_cut(search, vec_normalize_or(across, facet.normal), edge.point, EDGE_MERIT);
    }
}

static void try_chord(cut_search_t *search, const chord_t *chord) {
    const vec_t from = chord->ends[0]->point;
    const vec_t to = chord->ends[1]->point;
    const vec_t middle = vec_lerp(from, to, 0.5F);
    try_cut(search, vec_normalize_or(vec_sub(to, from), vec_axis(AXIS_Y)), middle, FREE_MERIT);
    for (int axis = 0; axis < DIM; ++axis)
        try_cut(search, vec_axis(axis), middle, AXIS_MERIT);
    try_facet(search, chord->ends[0]->facet);
    try_facet(search, chord->ends[1]->facet);
}

// The fallback for a cell in which no chord is found.
static cut_t halving_cut(aabb_t box) {
    const vec_t size = vec_sub(box.high, box.low);
    int longest = 0;
    FOR_EACH_AXIS longest = vec_at(size, axis) > vec_at(size, longest) ? axis : longest;
    return (cut_t){vec_axis(longest), vec_lerp(box.low, box.high, 0.5F)};
}

cut_t decompose_choose_cut(decomposer_t *decomposer, const cell_t *cell) {
    ASSERT(cell->hull && cell->fragments.count > 0);
    cut_search_t search = {.decomposer = decomposer, .cell = cell, .best = halving_cut(cell->box)};
    add_even_samples(&search);
    add_concavity_samples(&search);
    find_chords(&search);
    for (uint32_t i = 0; i < min_u32(search.chord_count, LEADING_CHORDS); ++i)
        try_chord(&search, &search.chords[i]);
    return search.best;
}
