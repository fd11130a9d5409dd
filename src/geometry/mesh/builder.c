// Making a mesh: runs the stages of mesh_draft.h, measures the result, and packs it into one block.
#include "geometry/mesh/builder.h"

#include "base/hash.h"
#include "geometry/hull/hull_build.h"

#include <string.h>

static void turn_facets(draft_t *draft) {
    for (uint32_t facet = 0; facet < draft->facet_count; ++facet) {
        if (!draft->is_rotated.data[facet]) continue;
        uint32_t *last_two = &draft->indices.data[DIM * facet + DIM - 2];
        const uint32_t first = last_two[0];
        last_two[0] = last_two[1];
        last_two[1] = first;
    }
    draft->has_turned = true;
}

// ---- What it encloses

typedef struct solid {
    mesh_flaw_t flaw;
    uint32_t open_count;
    bool faces_out;
    const hull_t *hull;
    mass_shape_t mass;
} solid_t;

static moments_t moments_of(const draft_t *draft) {
    moments_t moments = {.apex = dvec_from(draft->vertices.data[0])};
    for (uint32_t i = 0; i < draft->indices.count; i += DIM)
        moments_add_facet(&moments, draft->vertices.data, &draft->indices.data[i]);
    return moments;
}

static double surface_area(const draft_t *draft) {
    double area = 0;
    for (uint32_t facet = 0; facet < draft->facet_count; ++facet) {
        dvec_t corners[DIM];
        draft_facet(draft, facet, dvec_zero(), corners);
        area += dvec_length(facet_normal(corners)) / (DIM - 1);
    }
    return area;
}

// A solid that is on average no thicker than what welding closes is a sheet.
static mesh_flaw_t measure(const draft_t *draft, mass_shape_t *mass) {
    const moments_t moments = moments_of(draft);
    if (fabs(moments.volume) <= (double)draft->tolerance * surface_area(draft) / 2) return MESH_EMPTY;
    if (!moments_are_of_a_solid(&moments)) return MESH_TANGLED;
    *mass = moments_to_mass(&moments);
    return MESH_SOUND;
}

// This and the next two are false when out of memory.
static bool mend_winding(draft_t *draft, solid_t *solid) {
    if (!draft_find_pieces(draft)) return false;
    if (draft->is_one_sided) return true;
    if (!draft_turn_cavities(draft)) return false;
    solid->faces_out = moments_of(draft).volume >= 0;
    turn_facets(draft);
    return true;
}

static bool wrap_in_hull(const draft_t *draft, solid_t *solid) {
    hull_t *hull = NULL;
    const ed_status status =
        hull_build(draft->vertices.data, draft->vertices.count, &draft->heap.allocator, &hull);
    solid->hull = hull;
    if (status == ED_ERROR_FLAT_HULL) *solid = (solid_t){.flaw = MESH_EMPTY};
    return status != ED_ERROR_OUT_OF_MEMORY;
}

static bool make_solid(draft_t *draft, const mesh_source_t *source, solid_t *solid) {
    *solid = (solid_t){.flaw = MESH_OPEN, .open_count = draft->open_count, .faces_out = true};
    if (draft->open_count || source->inside == INSIDE_NOWHERE) return true;
    if (source->inside == INSIDE_UNKNOWN && !mend_winding(draft, solid)) return false;
    solid->flaw = draft->is_one_sided ? MESH_TANGLED : measure(draft, &solid->mass);
    return solid->flaw != MESH_SOUND || source->is_level_only || wrap_in_hull(draft, solid);
}

// ---- Packing

// Returns how many there are. `runs` may be null.
static uint32_t list_runs(const draft_t *draft, const mesh_source_t *source, key_run_t *runs) {
    uint32_t count = 0;
    uint32_t expected = 0;
    for (uint32_t facet = 0; facet < draft->facet_count; ++facet) {
        const uint32_t origin = draft->origins.data[facet];
        const uint32_t key = source->keys ? source->keys[origin] : origin;
        if (key != expected && runs) runs[count] = (key_run_t){facet, key};
        count += key != expected;
        expected = key + 1;
    }
    return count;
}

// Where each array starts in the block, from the most aligned to the least.
typedef struct layout {
    size_t nodes, order, runs, vertices, indices, edge_angles, materials, end;
} layout_t;

static layout_t lay_out(const draft_t *draft, const mesh_source_t *source) {
    layout_t at = {.nodes = round_up(sizeof(mesh_t), CACHE_LINE)};
    at.order = at.nodes + mesh_node_count(draft->facet_count) * sizeof(tree_node_t);
    at.runs = at.order + draft->facet_count * sizeof(uint32_t);
    at.vertices = at.runs + list_runs(draft, source, NULL) * sizeof(key_run_t);
    at.indices = at.vertices + draft->vertices.count * sizeof(vec_t);
    at.edge_angles = at.indices + draft->indices.count * sizeof(uint32_t);
    at.materials = at.edge_angles + draft->indices.count * sizeof(int16_t);
    at.end = at.materials + (source->materials ? draft->facet_count : 0);
    return at;
}

static void write_facets(const draft_t *draft, const mesh_source_t *source, layout_t at, mesh_t *mesh) {
    uint8_t *block = (uint8_t *)mesh;
    mesh->vertices = memcpy(block + at.vertices, draft->vertices.data, at.indices - at.vertices);
    mesh->indices = memcpy(block + at.indices, draft->indices.data, at.edge_angles - at.indices);
    mesh->vertex_count = draft->vertices.count;
    mesh->facet_count = draft->facet_count;
    mesh->dropped_count = source->facet_count - draft->facet_count;
    mesh->edge_angles = (int16_t *)(block + at.edge_angles);
    draft_find_folds(draft, (int16_t *)(block + at.edge_angles));
    mesh->runs = (key_run_t *)(block + at.runs);
    mesh->run_count = list_runs(draft, source, (key_run_t *)(block + at.runs));
    if (!source->materials) return;
    mesh->materials = block + at.materials;
    for (uint32_t facet = 0; facet < draft->facet_count; ++facet)
        block[at.materials + facet] = source->materials[draft->origins.data[facet]];
}

static uint64_t hash_marks(const mesh_t *mesh) {
    uint64_t hash = hash_floats(1, mesh->runs, 2 * (size_t)mesh->run_count);
    for (uint32_t facet = 0; mesh->materials && facet < mesh->facet_count; ++facet)
        hash = hash_word(hash, mesh->materials[facet]);
    return hash;
}

// Parts that lie apart leave their hull some room, and parts that overlap count twice.
static bool is_convex(const mesh_t *mesh) {
    if (!mesh->hull || fabsf(mesh->mass.volume - mesh->hull->volume) > 1e-5F * mesh->hull->volume)
        return false;
    for (uint32_t side = 0; side < DIM * mesh->facet_count; ++side) {
        if (mesh->edge_angles[side] > FLAT_EDGE_ANGLE) return false;
    }
    return true;
}

// Null when out of memory.
static mesh_t *pack(draft_t *draft, const mesh_source_t *source, const solid_t *solid) {
    const layout_t at = lay_out(draft, source);
    mesh_t *mesh = shared_allocate(&draft->heap.allocator, sizeof *mesh, at.end);
    if (!mesh) return NULL;
    uint8_t *block = (uint8_t *)mesh;
    if (!draft_plant_tree(draft, mesh, (tree_node_t *)(block + at.nodes), (uint32_t *)(block + at.order))) {
        shared_release(mesh);
        return NULL;
    }
    write_facets(draft, source, at, mesh);
    mesh->open_count = solid->open_count;
    mesh->flaw = solid->flaw;
    mesh->is_solid = solid->flaw == MESH_SOUND && solid->faces_out;
    mesh->is_level_only = source->is_level_only;
    mesh->is_height_field = mesh->is_level_only && mesh_is_grid(mesh);
    mesh->mass = solid->mass;
    mesh->hull = solid->hull;
    mesh->is_convex = is_convex(mesh);
    mesh->piece_settings = source->piece_settings;
    atomic_init(&mesh->concave, NULL);
    mesh->shared.held = (const shared_t *)solid->hull;
    shared_retain(solid->hull);
    mesh->fingerprint = hash_floats(hash_word(mesh->vertex_count, (uint64_t)mesh->is_solid << 32U),
                                    mesh->vertices, (at.edge_angles - at.vertices) / sizeof(float));
    mesh->marks = hash_marks(mesh);
    return mesh;
}

// ---- The stages

static ed_status run_stages(draft_t *draft, const mesh_source_t *source, solid_t *solid, mesh_t **mesh) {
    if (!draft_weld(draft, source)) return ED_ERROR_OUT_OF_MEMORY;
    if (draft->facet_count && (!draft_find_ridges(draft) || !draft_prune(draft)))
        return ED_ERROR_OUT_OF_MEMORY;
    if (!draft->facet_count) return ED_ERROR_OUT_OF_RANGE;
    if (!make_solid(draft, source, solid) || !draft_drop_slivers(draft)) return ED_ERROR_OUT_OF_MEMORY;
    *mesh = pack(draft, source, solid);
    return *mesh ? ED_OK : ED_ERROR_OUT_OF_MEMORY;
}

static void release_draft(draft_t *draft) {
    RELEASE(&draft->heap, draft->vertices);
    RELEASE(&draft->heap, draft->indices);
    RELEASE(&draft->heap, draft->origins);
    RELEASE(&draft->heap, draft->sides);
    RELEASE(&draft->heap, draft->ridges);
    RELEASE(&draft->heap, draft->defects);
    RELEASE(&draft->heap, draft->piece_of);
    RELEASE(&draft->heap, draft->is_rotated);
    RELEASE(&draft->heap, draft->pieces);
}

ed_status mesh_build(const mesh_source_t *source, const ed_allocator *allocator, mesh_t **mesh) {
    draft_t draft = {0};
    solid_t solid = {0};
    heap_init(&draft.heap, allocator);
    *mesh = NULL;
    const ed_status status = run_stages(&draft, source, &solid, mesh);
    shared_release(solid.hull);
    release_draft(&draft);
    return status;
}

// ---- Making one again

static bool copy_facets(draft_t *draft, const mesh_t *likeness, indices_t *keys) {
    const uint32_t count = likeness->facet_count;
    if (!EXTEND(&draft->heap, draft->vertices, likeness->vertex_count) ||
        !EXTEND(&draft->heap, draft->indices, (size_t)DIM * count) ||
        !EXTEND(&draft->heap, draft->origins, count) || !EXTEND(&draft->heap, *keys, count))
        return false;
    memcpy(draft->vertices.data, likeness->vertices, draft->vertices.count * sizeof(vec_t));
    memcpy(draft->indices.data, likeness->indices, draft->indices.count * sizeof(uint32_t));
    draft->facet_count = count;
    for (uint32_t facet = 0; facet < count; ++facet) {
        draft->origins.data[facet] = facet;
        keys->data[facet] = mesh_facet_key(likeness, facet);
    }
    return true;
}

static bool all_have_size(const draft_t *draft) {
    for (uint32_t facet = 0; facet < draft->facet_count; ++facet) {
        dvec_t corners[DIM];
        draft_facet(draft, facet, dvec_zero(), corners);
        if (dvec_length_sq(facet_normal(corners)) == 0) return false;
    }
    return true;
}

static ed_status pack_likeness(draft_t *draft, const mesh_t *likeness, indices_t *keys, mesh_t **mesh) {
    if (!copy_facets(draft, likeness, keys) || !draft_find_ridges(draft)) return ED_ERROR_OUT_OF_MEMORY;
    if (!all_have_size(draft)) return ED_ERROR_OUT_OF_RANGE;
    const mesh_source_t source = {.facet_count = likeness->facet_count + likeness->dropped_count,
                                  .materials = likeness->materials,
                                  .keys = keys->data,
                                  .is_level_only = likeness->is_level_only,
                                  .piece_settings = likeness->piece_settings};
    const solid_t solid = {likeness->flaw, likeness->open_count, likeness->is_solid, likeness->hull,
                           likeness->mass};
    *mesh = pack(draft, &source, &solid);
    return *mesh ? ED_OK : ED_ERROR_OUT_OF_MEMORY;
}

ed_status mesh_rebuild(const mesh_t *likeness, const ed_allocator *allocator, mesh_t **mesh) {
    draft_t draft = {0};
    indices_t keys = {0};
    heap_init(&draft.heap, allocator);
    *mesh = NULL;
    const ed_status status = pack_likeness(&draft, likeness, &keys, mesh);
    RELEASE(&draft.heap, keys);
    release_draft(&draft);
    return status;
}
