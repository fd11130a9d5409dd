// The plan of a carving: which cell is cut next, and which are merged.
#include "geometry/decompose/decompose.h"

// Limits on time and memory, each a fixed amount and so much for each facet.
enum { FIXED_WORK = 20000000, WORK_PER_FACET = 200, FIXED_FRAGMENTS = 1 << 16, FRAGMENTS_PER_FACET = 4 };
enum { MOST_ROUNDS = 8, MERGE_SAMPLES = 8 };

static int64_t max_work(const mesh_t *mesh) {
    return FIXED_WORK + (int64_t)WORK_PER_FACET * mesh->facet_count;
}

static bool keeps_tolerance(const carving_t *carving, const cell_t *cell) {
    return cell->bulge.height <= carving->tolerance;
}

static void settle(carving_t *carving, cell_t *cell, uint32_t round) {
    cell->birth = round;
    cell->bulge = carving_gauge(carving, cell, false);
    if (keeps_tolerance(carving, cell)) RELEASE(&carving->heap, cell->fragments);
}

// The facets come in the tree's order, so that neighbours stay near each other.
static bool add_whole(carving_t *carving) {
    const mesh_t *mesh = carving->solid.mesh;
    cell_t *cell = &PUSH(carving->cells);
    *cell = (cell_t){.hull = mesh->hull, .box = mesh->bounds};
    shared_retain(mesh->hull);
    if (!RESERVE(&carving->heap, cell->fragments, mesh->facet_count)) return false;
    for (uint32_t i = 0; i < mesh->facet_count; ++i) {
        fragment_t *fragment = &PUSH(cell->fragments);
        fragment->facet = mesh->order[i];
        FOR_EACH_AXIS fragment->corners[axis] =
            mesh->vertices[mesh->indices[DIM * fragment->facet + (uint32_t)axis]];
    }
    settle(carving, cell, 0);
    return true;
}

// ---- Cutting

// Null if none can be cut, or if a limit has been reached.
static cell_t *find_worst(const carving_t *carving) {
    const mesh_t *mesh = carving->solid.mesh;
    cell_t *worst = NULL;
    uint64_t fragments = 0;
    for (cell_t *cell = carving->cells.data; cell < carving->cells.data + carving->cells.count; ++cell) {
        fragments += cell->fragments.count;
        if (cell->fragments.count && (!worst || cell->bulge.height > worst->bulge.height)) worst = cell;
    }
    const bool may_go_on = carving->work_left > 0 && carving->cells.count < mesh->piece_settings.max_pieces &&
                           fragments < FIXED_FRAGMENTS + (uint64_t)FRAGMENTS_PER_FACET * mesh->facet_count;
    return may_go_on ? worst : NULL;
}

// This and the next three are false when out of memory.
static bool cut_cell(carving_t *carving, cell_t *cell, uint32_t round) {
    const cut_t cut = carving_choose_cut(carving, cell);
    cell_t halves[2] = {0};
    const bool has_room = carving_split(carving, cell, &cut, halves);
    if (!has_room || !halves[0].hull || !halves[1].hull) {
        cell_release(carving, &halves[0]);
        cell_release(carving, &halves[1]);
        RELEASE(&carving->heap, cell->fragments);
        return has_room;
    }
    settle(carving, &halves[0], round);
    settle(carving, &halves[1], round);
    cell_release(carving, cell);
    *cell = halves[0];
    PUSH(carving->cells) = halves[1];
    return true;
}

// ---- Merging

// Most pairs have air between them, and a few samples find it for less than their hull would cost.
static bool may_merge(carving_t *carving, const cell_t *a, const cell_t *b) {
    if (!keeps_tolerance(carving, a) || !keeps_tolerance(carving, b) || carving->work_left <= 0 ||
        !aabb_overlaps(aabb_inflate(a->box, carving->tolerance), b->box))
        return false;
    for (uint64_t i = 0; i < MERGE_SAMPLES; ++i) {
        const vec_t of_a = a->hull->vertices[i * a->hull->vertex_count / MERGE_SAMPLES];
        const vec_t of_b = b->hull->vertices[3 * i % MERGE_SAMPLES * b->hull->vertex_count / MERGE_SAMPLES];
        const vec_t between = vec_lerp(of_a, of_b, 0.5F);
        if (carving_nearest(carving, between).distance > carving->tolerance &&
            !carving_contains(carving, between))
            return false;
    }
    return true;
}

static bool wrap_both(carving_t *carving, const hull_t *a, const hull_t *b, cell_t *both) {
    if (!RENEW(&carving->heap, carving->points, (size_t)a->vertex_count + b->vertex_count)) return false;
    for (uint32_t i = 0; i < a->vertex_count; ++i)
        PUSH(carving->points) = a->vertices[i];
    for (uint32_t i = 0; i < b->vertex_count; ++i)
        PUSH(carving->points) = b->vertices[i];
    return carving_wrap(carving, both);
}

// If they merge, b is left with no hull.
static bool try_merge(carving_t *carving, cell_t *a, cell_t *b, uint32_t round) {
    cell_t both = {.bulge.height = carving->tolerance, .birth = round};
    if (!wrap_both(carving, a->hull, b->hull, &both)) return false;
    if (both.hull && carving_union_fits(carving, &both, a->hull, b->hull)) {
        cell_release(carving, a);
        cell_release(carving, b);
        *a = both;
    } else {
        cell_release(carving, &both);
    }
    return true;
}

// Two cells of earlier rounds have been tried already.
static bool merge_cells(carving_t *carving, uint32_t round) {
    cell_t *cells = carving->cells.data;
    for (uint32_t i = 0; i < carving->cells.count; ++i) {
        for (uint32_t k = i + 1; k < carving->cells.count; ++k) {
            if (max_u32(cells[i].birth, cells[k].birth) < round || !may_merge(carving, &cells[i], &cells[k]))
                continue;
            if (!try_merge(carving, &cells[i], &cells[k], round)) return false;
            if (cells[k].hull) continue;
            cells[k] = cells[--carving->cells.count];
            k = i;
        }
    }
    return true;
}

// A merge frees a piece, which the next round spends on another cut.
bool carve(carving_t *carving) {
    const mesh_t *mesh = carving->solid.mesh;
    const float size = vec_length(vec_sub(mesh->bounds.high, mesh->bounds.low));
    const float farthest = vec_largest(vec_max(vec_abs(mesh->bounds.low), vec_abs(mesh->bounds.high)));
    carving->slack = max_float(min_float(carving->tolerance / 8, 5e-5F * size), 4 * FLT_EPSILON * farthest);
    carving->work_left = max_work(mesh);
    if (!RESERVE(&carving->heap, carving->cells, max_u32(mesh->piece_settings.max_pieces, 1)) ||
        !add_whole(carving))
        return false;
    for (uint32_t round = 0; round < MOST_ROUNDS && find_worst(carving); ++round) {
        for (cell_t *worst = find_worst(carving); worst; worst = find_worst(carving)) {
            if (!cut_cell(carving, worst, round)) return false;
        }
        if (!merge_cells(carving, round)) return false;
    }
    carving->work_left = max_work(mesh) / 4;
    for (cell_t *cell = carving->cells.data; cell < carving->cells.data + carving->cells.count; ++cell) {
        if (!keeps_tolerance(carving, cell)) cell->bulge = carving_gauge(carving, cell, true);
    }
    return true;
}
