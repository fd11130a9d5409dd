// Builds a mesh from any facets, and from simplices, which close it however they cross or share their sides.
#include "fuzz/fuzz_geometry.h"

enum { MOST_VERTICES = 32, MOST_INDICES = 600, SIMPLEX_INDICES = DIM * (DIM + 1) };

static uint32_t take_index(fuzz_input_t *input, size_t vertex_count) {
    const uint8_t byte = fuzz_byte(input);
    return byte == UINT8_MAX || !vertex_count ? byte : byte % vertex_count;
}

static size_t take_facets(fuzz_input_t *input, size_t vertex_count, bool is_closed, uint32_t *indices) {
    size_t count = 0;
    while (input->size && count + SIMPLEX_INDICES <= MOST_INDICES) {
        uint32_t corners[DIM + 1];
        for (int i = 0; i < DIM + is_closed; ++i)
            corners[i] = take_index(input, vertex_count);
        for (int facet = 0; facet < (is_closed ? DIM + 1 : 1); ++facet) {
            for (int i = 0; i < DIM; ++i)
                indices[count++] = corners[(facet + i) % (DIM + 1)];
        }
    }
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_input_t input = {bytes, size};
    const uint8_t flags = fuzz_byte(&input);
    vec_t vertices[MOST_VERTICES];
    uint32_t indices[MOST_INDICES];
    const uint8_t materials[MOST_INDICES] = {1, 2, 3};
    size_t held = 0;
    edn_mesh_def def;
    edn_mesh_def_init(&def);
    def.vertices = vertices;
    def.vertex_count = fuzz_points(&input, vertices, 1 + flags % MOST_VERTICES);
    def.index_count = take_facets(&input, def.vertex_count, flags & 32, indices);
    def.indices = def.index_count ? indices : NULL;
    def.materials = flags & 64 ? materials : NULL;
    def.level_only = flags & 128;
    def.allocator = fuzz_allocator(&held);
    ed_error error;
    fuzz_check_mesh(edn_mesh_create(&def, &error), &error);
    REQUIRE(held == 0);
    return 0;
}
