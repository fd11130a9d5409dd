// Where to cut a cell. A chord joins two points of its surface through the air, and weighs the square of its
// middle's distance from the solid. No piece may have both of its ends, so the cut that parts the greatest
// weight is taken.
#include "geometry/decompose/decompose.h"

#include DIM_HEADER(geometry/decompose, sampling.h)
#include DIM_HEADER(geometry/decompose, tuning.h)

enum { SPREAD_SPOTS = 96, BULGE_SPOTS = 32, MOST_SPOTS = SPREAD_SPOTS + BULGE_SPOTS };
enum { MOST_CHORDS = 160, MOST_TRIALS = 512, LEADING_CHORDS = 48 };

// A cut that follows the mesh's own faces and creases leaves pieces that fit them exactly, so it may part
// less. An outline can always be cut along those alone.
#define FACET_MERIT 1.15F
#define CREASE_MERIT 1.1F

typedef struct spot {
    vec_t point;
    vec_t inner; // a little under it, so that a cut along its facet leaves it with the solid
    uint32_t facet;
} spot_t;

typedef struct chord {
    const spot_t *ends[2];
    float weight;
} chord_t;

typedef struct choice {
    carving_t *carving;
    const cell_t *cell;
    spot_t spots[MOST_SPOTS];
    chord_t chords[MOST_CHORDS];
    uint32_t spot_count, spread_count, chord_count;
    cut_t best;
    float best_score;
} choice_t;

// From 0 up to 1: the top bits of a linear congruence, with Knuth's MMIX constants.
static float random_share(carving_t *carving) {
    carving->random = carving->random * 6364136223846793005U + 1442695040888963407U;
    return (float)(carving->random >> 40U) / (float)(1U << 24U);
}

static trimesh_facet_t facet_at(const carving_t *carving, uint32_t index) {
    trimesh_facet_t facet;
    trimesh_corners(&carving->solid, index, &facet);
    trimesh_find_normal(&carving->solid, &facet);
    return facet;
}

// ---- Spots and chords

static void add_spot(choice_t *choice, vec_t point, uint32_t facet) {
    const vec_t normal = facet_at(choice->carving, facet).normal;
    choice->spots[choice->spot_count++] =
        (spot_t){point, vec_add_scaled(point, normal, -2 * choice->carving->slack), facet};
}

static double fragment_area(const fragment_t *fragment) {
    dvec_t corners[DIM];
    FOR_EACH_AXIS corners[axis] = dvec_from(fragment->corners[axis]);
    return dvec_length(facet_normal(corners));
}

static vec_t random_point(carving_t *carving, const fragment_t *fragment) {
    float uniform[DIM - 1];
    for (int i = 0; i < DIM - 1; ++i)
        uniform[i] = random_share(carving);
    return facet_point(fragment->corners, uniform);
}

// Evenly, by area.
static void spread_spots(choice_t *choice) {
    const fragment_t *fragments = choice->cell->fragments.data;
    const uint32_t count = choice->cell->fragments.count;
    double total = 0;
    for (uint32_t i = 0; i < count; ++i)
        total += fragment_area(&fragments[i]);
    double passed = 0;
    for (uint32_t i = 0; i < count; ++i) {
        passed += fragment_area(&fragments[i]);
        while (choice->spot_count < SPREAD_SPOTS &&
               passed * SPREAD_SPOTS >= total * (choice->spot_count + 0.5))
            add_spot(choice, random_point(choice->carving, &fragments[i]), fragments[i].facet);
    }
    choice->spread_count = choice->spot_count;
}

// Those would miss a small notch, so these are round the bulge.
static void add_bulge_spots(choice_t *choice) {
    carving_t *carving = choice->carving;
    const bulge_t *bulge = &choice->cell->bulge;
    for (int i = 0; i < BULGE_SPOTS; ++i) {
        const float share = random_share(carving);
        const float reach = 2 * bulge->height + share * share * bulge->width / 2;
        float offset[DIM];
        FOR_EACH_AXIS offset[axis] = reach * (2 * random_share(carving) - 1);
        const nearest_t nearest = carving_nearest(carving, vec_add(bulge->point, vec_load(offset)));
        if (hull_contains(choice->cell->hull, nearest.point, 2 * carving->slack))
            add_spot(choice, nearest.point, nearest.facet);
    }
}

static const spot_t *random_spot(choice_t *choice, uint32_t first) {
    const float count = (float)(choice->spot_count - first);
    return &choice->spots[min_u32(first + (uint32_t)(random_share(choice->carving) * count),
                                  choice->spot_count - 1)];
}

static void find_chords(choice_t *choice) {
    carving_t *carving = choice->carving;
    for (uint32_t trial = 0; trial < MOST_TRIALS && choice->chord_count < MOST_CHORDS; ++trial) {
        const uint32_t first =
            trial % 4 == 3 && choice->spot_count > choice->spread_count ? choice->spread_count : 0;
        const spot_t *from = random_spot(choice, first);
        const spot_t *to = random_spot(choice, first);
        const vec_t middle = vec_lerp(from->point, to->point, 0.5F);
        if (from->facet == to->facet || carving_contains(carving, middle)) continue;
        const float depth = carving_nearest(carving, middle).distance - carving->tolerance / 4;
        if (depth > 0) choice->chords[choice->chord_count++] = (chord_t){{from, to}, depth * depth};
    }
}

// ---- Cuts

// A spot at the cell's edge may lie just outside it, and so make a cut along that edge seem to part
// something.
static bool crosses_cell(const choice_t *choice, const cut_t *cut) {
    const hull_t *hull = choice->cell->hull;
    const vec_t top = hull->vertices[hull_top_vertex(hull, dvec_from(cut->normal), 0)];
    const vec_t bottom = hull->vertices[hull_top_vertex(hull, dvec_from(vec_neg(cut->normal)), 0)];
    return min_float(cut_height(cut, top), -cut_height(cut, bottom)) > 4 * choice->carving->slack;
}

// Of a chord whose ends are at these heights over a cut. A curved hollow is as deep as the square of its
// width, so a cut near one end leaves most of it, and one through the middle counts as 1. A cut along a face
// at one end leaves none.
static float share_removed(float from, float to, float slack) {
    if ((from > 0) == (to > 0)) return 0;
    if (min_float(fabsf(from), fabsf(to)) <= 3 * slack) return 1;
    const float longer = max_float(fabsf(from), fabsf(to)) / fabsf(to - from);
    return (1 - longer * longer) / 0.75F;
}

static void try_cut(choice_t *choice, vec_t normal, vec_t point, float merit) {
    const cut_t cut = {normal, point};
    float heights[MOST_SPOTS];
    for (uint32_t i = 0; i < choice->spot_count; ++i)
        heights[i] = cut_height(&cut, choice->spots[i].inner);
    float parted = 0;
    for (const chord_t *chord = choice->chords; chord < choice->chords + choice->chord_count; ++chord) {
        parted +=
            chord->weight * share_removed(heights[chord->ends[0] - choice->spots],
                                          heights[chord->ends[1] - choice->spots], choice->carving->slack);
    }
    if (merit * parted <= choice->best_score || !crosses_cell(choice, &cut)) return;
    choice->best_score = merit * parted;
    choice->best = cut;
}

// Its own plane, and those that halve the creases round it.
static void try_facet(choice_t *choice, uint32_t index) {
    const geometry_t *solid = &choice->carving->solid;
    const trimesh_facet_t facet = facet_at(choice->carving, index);
    try_cut(choice, facet.normal, facet.corners[0], FACET_MERIT);
    for (int k = 0; k < DIM; ++k) {
        if (solid->mesh->edge_angles[(size_t)DIM * index + (size_t)k] <= FLAT_EDGE_ANGLE) continue;
        const trimesh_edge_t ridge = trimesh_edge(&facet, k);
        const vec_t across = vec_add(ridge.out, trimesh_beyond(solid, &facet, k, ridge.out));
        try_cut(choice, vec_normalize_or(across, facet.normal), ridge.point, CREASE_MERIT);
    }
}

static void try_chord(choice_t *choice, const chord_t *chord) {
    const vec_t from = chord->ends[0]->point;
    const vec_t to = chord->ends[1]->point;
    const vec_t middle = vec_lerp(from, to, 0.5F);
    try_cut(choice, vec_normalize_or(vec_sub(to, from), vec_axis(AXIS_Y)), middle, FREE_MERIT);
    for (int axis = 0; axis < DIM; ++axis)
        try_cut(choice, vec_axis(axis), middle, AXIS_MERIT);
    try_facet(choice, chord->ends[0]->facet);
    try_facet(choice, chord->ends[1]->facet);
}

// For a cell in which no chord is found.
static cut_t halving_cut(aabb_t box) {
    const vec_t size = vec_sub(box.high, box.low);
    int longest = 0;
    FOR_EACH_AXIS longest = vec_at(size, axis) > vec_at(size, longest) ? axis : longest;
    return (cut_t){vec_axis(longest), vec_lerp(box.low, box.high, 0.5F)};
}

cut_t carving_choose_cut(carving_t *carving, const cell_t *cell) {
    choice_t choice = {.carving = carving, .cell = cell, .best = halving_cut(cell->box)};
    spread_spots(&choice);
    add_bulge_spots(&choice);
    find_chords(&choice);
    for (uint32_t i = 0; i < min_u32(choice.chord_count, LEADING_CHORDS); ++i)
        try_chord(&choice, &choice.chords[i]);
    return choice.best;
}
