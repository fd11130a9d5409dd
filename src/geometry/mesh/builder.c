// Building a mesh: runs the stages of builder.h, measures the result, and packs it into one block.
#include "geometry/mesh/builder.h"

#include "base/hash.h"
#include "geometry/hull/hull_build.h"

#include <string.h>

static void flip_facets(mesh_builder_t *builder) {
    for (uint32_t facet = 0; facet < builder->facet_count; ++facet) {
        if (!builder->is_flipped.data[facet]) continue;
        uint32_t *last_two = &builder->indices.data[DIM * facet + DIM - 2];
        const uint32_t first = last_two[0];
        last_two[0] = last_two[1];
        last_two[1] = first;
    }
    builder->has_flipped = true;
}

// ---- The enclosed solid

typedef struct solid {
    mesh_defect_t defect;
    uint32_t open_count;
    bool faces_out;
    const hull_t *hull;
    mass_shape_t mass;
} solid_t;

static moments_t moments_of(const mesh_builder_t *builder) {
    moments_t moments = {.apex = dvec_from(builder->vertices.data[0])};
    for (uint32_t i = 0; i < builder->indices.count; i += DIM)
        moments_add_facet(&moments, builder->vertices.data, &builder->indices.data[i]);
    return moments;
}

static double surface_area(const mesh_builder_t *builder) {
    double area = 0;
    for (uint32_t facet = 0; facet < builder->facet_count; ++facet) {
        dvec_t corners[DIM];
        builder_facet(builder, facet, dvec_zero(), corners);
        area += dvec_length(facet_normal(corners)) / (DIM - 1);
    }
    return area;
}

// Finds the mass properties, or the defect. A solid that is on average no thicker than the welding tolerance
// is a sheet.
static mesh_defect_t measure(const mesh_builder_t *builder, mass_shape_t *mass) {
    const moments_t moments = moments_of(builder);
    if (fabs(moments.volume) <= (double)builder->tolerance * surface_area(builder) / 2) return MESH_EMPTY;
    if (!moments_are_of_a_solid(&moments)) return MESH_TANGLED;
    *mass = moments_to_mass(&moments);
    return MESH_SOUND;
}

// Makes each component face outwards, and each cavity inwards. False when out of memory.
static bool repair_winding(mesh_builder_t *builder, solid_t *solid) {
    if (!builder_find_components(builder)) return false;
    if (builder->is_non_orientable) return true;
    if (!builder_flip_cavities(builder)) return false;
    solid->faces_out = moments_of(builder).volume >= 0;
    flip_facets(builder);
    return true;
}

// Builds the solid's convex hull. False when out of memory.
static bool build_hull(const mesh_builder_t *builder, solid_t *solid) {
    hull_t *hull = NULL;
    const ed_status status =
        hull_build(builder->vertices.data, builder->vertices.count, &builder->heap.allocator, &hull);
    solid->hull = hull;
    if (status == ED_ERROR_FLAT_HULL) *solid = (solid_t){.defect = MESH_EMPTY};
    return status != ED_ERROR_OUT_OF_MEMORY;
}

// Finds what the mesh encloses, or why it is no solid. False when out of memory.
static bool make_solid(mesh_builder_t *builder, const mesh_source_t *source, solid_t *solid) {
    *solid = (solid_t){.defect = MESH_OPEN, .open_count = builder->open_count, .faces_out = true};
    if (builder->open_count || source->inside == INSIDE_NOWHERE) return true;
    if (source->inside == INSIDE_UNKNOWN && !repair_winding(builder, solid)) return false;
    solid->defect = builder->is_non_orientable ? MESH_TANGLED : measure(builder, &solid->mass);
    return solid->defect != MESH_SOUND || source->is_level_only || build_hull(builder, solid);
}

// ---- Packing

// Returns the number of key runs, and writes them unless `runs` is null.
static uint32_t list_runs(const mesh_builder_t *builder, const mesh_source_t *source, key_run_t *runs) {
    uint32_t count = 0;
    uint32_t expected = 0;
    for (uint32_t facet = 0; facet < builder->facet_count; ++facet) {
        const uint32_t origin = builder->origins.data[facet];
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

static layout_t lay_out(const mesh_builder_t *builder, const mesh_source_t *source) {
    layout_t at = {.nodes = round_up(sizeof(mesh_t), CACHE_LINE)};
    at.order = at.nodes + mesh_node_count(builder->facet_count) * sizeof(tree_node_t);
    at.runs = at.order + builder->facet_count * sizeof(uint32_t);
    at.vertices = at.runs + list_runs(builder, source, NULL) * sizeof(key_run_t);
    at.indices = at.vertices + builder->vertices.count * sizeof(vec_t);
    at.edge_angles = at.indices + builder->indices.count * sizeof(uint32_t);
    at.materials = at.edge_angles + builder->indices.count * sizeof(int16_t);
    at.end = at.materials + (source->materials ? builder->facet_count : 0);
    return at;
}

static void write_facets(const mesh_builder_t *builder, const mesh_source_t *source, layout_t at,
                         mesh_t *mesh) {
    uint8_t *block = (uint8_t *)mesh;
    mesh->vertices = memcpy(block + at.vertices, builder->vertices.data, at.indices - at.vertices);
    mesh->indices = memcpy(block + at.indices, builder->indices.data, at.edge_angles - at.indices);
    mesh->vertex_count = builder->vertices.count;
    mesh->facet_count = builder->facet_count;
    mesh->dropped_count = source->facet_count - builder->facet_count;
    mesh->edge_angles = (int16_t *)(block + at.edge_angles);
    builder_find_edge_angles(builder, (int16_t *)(block + at.edge_angles));
    mesh->runs = (key_run_t *)(block + at.runs);
    mesh->run_count = list_runs(builder, source, (key_run_t *)(block + at.runs));
    if (!source->materials) return;
    mesh->materials = block + at.materials;
    for (uint32_t facet = 0; facet < builder->facet_count; ++facet)
        block[at.materials + facet] = source->materials[builder->origins.data[facet]];
}

static uint64_t hash_attributes(const mesh_t *mesh) {
    uint64_t hash = hash_floats(1, mesh->runs, 2 * (size_t)mesh->run_count);
    for (uint32_t facet = 0; mesh->materials && facet < mesh->facet_count; ++facet)
        hash = hash_word(hash, mesh->materials[facet]);
    return hash;
}

// Compares the volume with the hull's, and then looks for a concave edge, since gaps between components and
// overlaps of them could cancel in the volume.
static bool is_convex(const mesh_t *mesh) {
    if (!mesh->hull || fabsf(mesh->mass.volume - mesh->hull->volume) > 1e-5F * mesh->hull->volume)
        return false;
    for (uint32_t side = 0; side < DIM * mesh->facet_count; ++side) {
        if (mesh->edge_angles[side] > FLAT_EDGE_ANGLE) return false;
    }
    return true;
}

// Returns the finished mesh, or null when out of memory.
static mesh_t *pack(mesh_builder_t *builder, const mesh_source_t *source, const solid_t *solid) {
    const layout_t at = lay_out(builder, source);
    mesh_t *mesh = shared_allocate(&builder->heap.allocator, sizeof *mesh, at.end);
    if (!mesh) return NULL;
    uint8_t *block = (uint8_t *)mesh;
    if (!builder_make_bvh(builder, mesh, (tree_node_t *)(block + at.nodes), (uint32_t *)(block + at.order))) {
        shared_release(mesh);
        return NULL;
    }
    write_facets(builder, source, at, mesh);
    mesh->open_count = solid->open_count;
    mesh->defect = solid->defect;
    mesh->is_solid = solid->defect == MESH_SOUND && solid->faces_out;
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
    mesh->attribute_hash = hash_attributes(mesh);
    return mesh;
}

// ---- The stages

static ed_status run_stages(mesh_builder_t *builder, const mesh_source_t *source, solid_t *solid,
                            mesh_t **mesh) {
    if (!builder_weld(builder, source)) return ED_ERROR_OUT_OF_MEMORY;
    if (builder->facet_count && (!builder_find_edges(builder) || !builder_prune(builder)))
        return ED_ERROR_OUT_OF_MEMORY;
    if (!builder->facet_count) return ED_ERROR_OUT_OF_RANGE;
    if (!make_solid(builder, source, solid) || !builder_drop_slivers(builder)) return ED_ERROR_OUT_OF_MEMORY;
    *mesh = pack(builder, source, solid);
    return *mesh ? ED_OK : ED_ERROR_OUT_OF_MEMORY;
}

static void release_builder(mesh_builder_t *builder) {
    RELEASE(&builder->heap, builder->vertices);
    RELEASE(&builder->heap, builder->indices);
    RELEASE(&builder->heap, builder->origins);
    RELEASE(&builder->heap, builder->sides);
    RELEASE(&builder->heap, builder->edges);
    RELEASE(&builder->heap, builder->defects);
    RELEASE(&builder->heap, builder->component_of);
    RELEASE(&builder->heap, builder->is_flipped);
    RELEASE(&builder->heap, builder->components);
}

ed_status mesh_build(const mesh_source_t *source, const ed_allocator *allocator, mesh_t **mesh) {
    ASSERT(source->facet_count > 0 && source->vertex_count > 0);
    mesh_builder_t builder = {0};
    solid_t solid = {0};
    heap_init(&builder.heap, allocator);
    *mesh = NULL;
    const ed_status status = run_stages(&builder, source, &solid, mesh);
    shared_release(solid.hull);
    release_builder(&builder);
    return status;
}

// ---- Rebuilding a saved mesh

static bool copy_facets(mesh_builder_t *builder, const mesh_t *saved, indices_t *keys) {
    const uint32_t count = saved->facet_count;
    if (!EXTEND(&builder->heap, builder->vertices, saved->vertex_count) ||
        !EXTEND(&builder->heap, builder->indices, (size_t)DIM * count) ||
        !EXTEND(&builder->heap, builder->origins, count) || !EXTEND(&builder->heap, *keys, count))
        return false;
    memcpy(builder->vertices.data, saved->vertices, builder->vertices.count * sizeof(vec_t));
    memcpy(builder->indices.data, saved->indices, builder->indices.count * sizeof(uint32_t));
    builder->facet_count = count;
    for (uint32_t facet = 0; facet < count; ++facet) {
        builder->origins.data[facet] = facet;
        keys->data[facet] = mesh_facet_key(saved, facet);
    }
    return true;
}

static bool all_have_size(const mesh_builder_t *builder) {
    for (uint32_t facet = 0; facet < builder->facet_count; ++facet) {
        dvec_t corners[DIM];
        builder_facet(builder, facet, dvec_zero(), corners);
        if (dvec_length_sq(facet_normal(corners)) == 0) return false;
    }
    return true;
}

static ed_status pack_saved(mesh_builder_t *builder, const mesh_t *saved, indices_t *keys, mesh_t **mesh) {
    if (!copy_facets(builder, saved, keys) || !builder_find_edges(builder)) return ED_ERROR_OUT_OF_MEMORY;
    if (!all_have_size(builder)) return ED_ERROR_OUT_OF_RANGE;
    const mesh_source_t source = {.facet_count = saved->facet_count + saved->dropped_count,
                                  .materials = saved->materials,
                                  .keys = keys->data,
                                  .is_level_only = saved->is_level_only,
                                  .piece_settings = saved->piece_settings};
    const solid_t solid = {saved->defect, saved->open_count, saved->is_solid, saved->hull, saved->mass};
    *mesh = pack(builder, &source, &solid);
    return *mesh ? ED_OK : ED_ERROR_OUT_OF_MEMORY;
}

ed_status mesh_rebuild(const mesh_t *saved, const ed_allocator *allocator, mesh_t **mesh) {
    mesh_builder_t builder = {0};
    indices_t keys = {0};
    heap_init(&builder.heap, allocator);
    *mesh = NULL;
    const ed_status status = pack_saved(&builder, saved, &keys, mesh);
    RELEASE(&builder.heap, keys);
    release_builder(&builder);
    return status;
}
