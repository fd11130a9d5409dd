// 2D has no wings, and so no air.
#include "io/action.h"

bool read_wings(const reader_t *reader, const node_t *node, void *to) {
    return read_only_3d(reader, node, to);
}

bool read_wind(const reader_t *reader, const node_t *node, void *to) {
    return read_only_3d(reader, node, to);
}

bool read_air_density(const reader_t *reader, const node_t *node, void *to) {
    return read_only_3d(reader, node, to);
}

// Never reached: the verb is refused at load.
void play_set_wind(ed_scene *scene, const action_t *action) {
    (void)scene;
    (void)action;
}
