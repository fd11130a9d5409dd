// The main loop of convex decomposition: which cell is cut next, and which are merged.
#include "geometry/decompose/decompose.h"

// Limits on time and memory, each a fixed amount plus an amount for each facet.
enum { FIXED_WORK = 20000000, WORK_PER_FACET = 200, FIXED_FRAGMENTS = 1 << 16, FRAGMENTS_PER_FACET = 4 };
enum { MAX_ROUNDS = 8, MERGE_SAMPLES = 8 };

static int64_t max_work(const mesh_t *mesh) {
    return FIXED_WORK + (int64_t)WORK_PER_FACET * mesh->facet_count;
}

static bool is_within_tolerance(const decomposer_t *decomposer, const cell_t *cell) {
    return cell->concavity.height <= decomposer->tolerance;
}

// Measures a new cell, and frees its fragments if it needs no further cut.
static void finish_cell(decomposer_t *decomposer, cell_t *cell, uint32_t round) {
    cell->round = round;
    cell->concavity = decompose_measure_concavity(decomposer, cell, false);
    if (is_within_tolerance(decomposer, cell)) RELEASE(&decomposer->heap, cell->fragments);
}

// Adds the whole solid as the first cell. The facets come in the BVH's order, so that neighbours stay near
// each other.
static bool add_whole(decomposer_t *decomposer) {
    const mesh_t *mesh = decomposer->solid.mesh;
    cell_t *cell = &PUSH(decomposer->cells);
    *cell = (cell_t){.hull = mesh->hull, .box = mesh->bounds};
    shared_retain(mesh->hull);
    if (!RESERVE(&decomposer->heap, cell->fragments, mesh->facet_count)) return false;
    for (uint32_t i = 0; i < mesh->facet_count; ++i) {
        fragment_t *fragment = &PUSH(cell->fragments);
        fragment->facet = mesh->order[i];
        FOR_EACH_AXIS fragment->corners[axis] =
            mesh->vertices[mesh->indices[DIM * fragment->facet + (uint32_t)axis]];
    }
    finish_cell(decomposer, cell, 0);
    return true;
}

// ---- Cutting

// Returns the most concave cell, or null if none can be cut or a limit has been reached.
static cell_t *find_worst(const decomposer_t *decomposer) {
    const mesh_t *mesh = decomposer->solid.mesh;
    cell_t *worst = NULL;
    uint64_t fragments = 0;
    for (cell_t *cell = decomposer->cells.data; cell < decomposer->cells.data + decomposer->cells.count;
         ++cell) {
        fragments += cell->fragments.count;
        if (cell->fragments.count && (!worst || cell->concavity.height > worst->concavity.height))
            worst = cell;
    }
    const bool may_go_on = decomposer->work_left > 0 &&
                           decomposer->cells.count < mesh->piece_settings.max_pieces &&
                           fragments < FIXED_FRAGMENTS + (uint64_t)FRAGMENTS_PER_FACET * mesh->facet_count;
    return may_go_on ? worst : NULL;
}

// Replaces a cell by its halves. A cell that a cut leaves whole is not tried again. False when out of memory.
static bool cut_cell(decomposer_t *decomposer, cell_t *cell, uint32_t round) {
    ASSERT(decomposer->cells.count < decomposer->cells.capacity);
    const cut_t cut = decompose_choose_cut(decomposer, cell);
    cell_t halves[2] = {0};
    const bool allocated = decompose_split(decomposer, cell, &cut, halves);
    if (!allocated || !halves[0].hull || !halves[1].hull) {
        cell_release(decomposer, &halves[0]);
        cell_release(decomposer, &halves[1]);
        RELEASE(&decomposer->heap, cell->fragments);
        return allocated;
    }
    finish_cell(decomposer, &halves[0], round);
    finish_cell(decomposer, &halves[1], round);
    cell_release(decomposer, cell);
    *cell = halves[0];
    PUSH(decomposer->cells) = halves[1];
    return true;
}

// ---- Merging

// A quick rejection. Most pairs have empty space between them, and a few samples find it for less than their
// hull would cost.
static bool may_merge(decomposer_t *decomposer, const cell_t *a, const cell_t *b) {
    if (!is_within_tolerance(decomposer, a) || !is_within_tolerance(decomposer, b) ||
        decomposer->work_left <= 0 || !aabb_overlaps(aabb_inflate(a->box, decomposer->tolerance), b->box))
        return false;
    for (uint64_t i = 0; i < MERGE_SAMPLES; ++i) {
        const vec_t of_a = a->hull->vertices[i * a->hull->vertex_count / MERGE_SAMPLES];
        const vec_t of_b = b->hull->vertices[3 * i % MERGE_SAMPLES * b->hull->vertex_count / MERGE_SAMPLES];
        const vec_t between = vec_lerp(of_a, of_b, 0.5F);
        if (decompose_closest_point(decomposer, between).distance > decomposer->tolerance &&
            !decompose_contains(decomposer, between))
            return false;
    }
    return true;
}

static bool build_union_hull(decomposer_t *decomposer, const hull_t *a, const hull_t *b, cell_t *both) {
    if (!RENEW(&decomposer->heap, decomposer->points, (size_t)a->vertex_count + b->vertex_count))
        return false;
    for (uint32_t i = 0; i < a->vertex_count; ++i)
        PUSH(decomposer->points) = a->vertices[i];
    for (uint32_t i = 0; i < b->vertex_count; ++i)
        PUSH(decomposer->points) = b->vertices[i];
    return decompose_build_hull(decomposer, both);
}

// Merges b into a if their hull is within the tolerance, which leaves b with no hull. False when out of
// memory.
static bool try_merge(decomposer_t *decomposer, cell_t *a, cell_t *b, uint32_t round) {
    cell_t both = {.concavity.height = decomposer->tolerance, .round = round};
    if (!build_union_hull(decomposer, a->hull, b->hull, &both)) return false;
    if (both.hull && decompose_union_fits(decomposer, &both, a->hull, b->hull)) {
        cell_release(decomposer, a);
        cell_release(decomposer, b);
        *a = both;
    } else {
        cell_release(decomposer, &both);
    }
    return true;
}

// Merges all the pairs that can be. Two cells of earlier rounds have been tried already. False when out of
// memory.
static bool merge_cells(decomposer_t *decomposer, uint32_t round) {
    cell_t *cells = decomposer->cells.data;
    for (uint32_t i = 0; i < decomposer->cells.count; ++i) {
        for (uint32_t k = i + 1; k < decomposer->cells.count; ++k) {
            if (max_u32(cells[i].round, cells[k].round) < round ||
                !may_merge(decomposer, &cells[i], &cells[k]))
                continue;
            if (!try_merge(decomposer, &cells[i], &cells[k], round)) return false;
            if (cells[k].hull) continue;
            cells[k] = cells[--decomposer->cells.count];
            k = i;
        }
    }
    return true;
}

// A merge frees a piece, which the next round spends on another cut.
bool decompose_solid(decomposer_t *decomposer) {
    const mesh_t *mesh = decomposer->solid.mesh;
    const float size = vec_length(vec_sub(mesh->bounds.high, mesh->bounds.low));
    const float farthest = vec_largest(vec_max(vec_abs(mesh->bounds.low), vec_abs(mesh->bounds.high)));
    decomposer->slack =
        max_float(min_float(decomposer->tolerance / 8, 5e-5F * size), 4 * FLT_EPSILON * farthest);
    decomposer->work_left = max_work(mesh);
    if (!RESERVE(&decomposer->heap, decomposer->cells, max_u32(mesh->piece_settings.max_pieces, 1)) ||
        !add_whole(decomposer))
        return false;
    for (uint32_t round = 0; round < MAX_ROUNDS && find_worst(decomposer); ++round) {
        for (cell_t *worst = find_worst(decomposer); worst; worst = find_worst(decomposer)) {
            if (!cut_cell(decomposer, worst, round)) return false;
        }
        if (!merge_cells(decomposer, round)) return false;
    }
    decomposer->work_left = max_work(mesh) / 4;
    for (cell_t *cell = decomposer->cells.data; cell < decomposer->cells.data + decomposer->cells.count;
         ++cell) {
        if (!is_within_tolerance(decomposer, cell))
            cell->concavity = decompose_measure_concavity(decomposer, cell, true);
    }
    return true;
}
