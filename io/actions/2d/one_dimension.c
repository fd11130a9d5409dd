#include "io/actions/one_dimension.h"

void play_set_tiles(ed_scene *scene, const action_t *action) {
    const tile_change_t *change = &action->tiles;
    ed2_tile_map_set_tiles(scene->world, (ed2_tile_map){change->map}, change->column, change->row,
                           change->columns, change->rows, change->tiles);
}

void play_set_wind(ed_scene *scene, const action_t *action) {
    (void)scene;
    (void)action;
}
