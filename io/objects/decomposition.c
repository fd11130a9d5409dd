#include "io/objects/decomposition.h"

#include "io/json/values.h"

bool read_decomposition(const reader_t *reader, const node_t *node, decomposition_t *to) {
    const node_t most = node_member(node, "max_pieces");
    const node_t tolerance = node_member(node, "piece_tolerance");
    edn_mesh_def def;
    edn_mesh_def_init(&def);
    int64_t count = def.max_pieces;
    if ((node_has(node, "max_pieces") && !read_whole(reader, &most, 1, 256, &count)) ||
        (node_has(node, "piece_tolerance") &&
         !read_float(reader, &tolerance, 0, ED_MAX_SIZE, &def.piece_tolerance)))
        return false;
    *to = (decomposition_t){(uint32_t)count, def.piece_tolerance};
    return true;
}
