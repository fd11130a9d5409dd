#include "io/actions/one_dimension.h"

void play_set_tiles(ed_scene *scene, const action_t *action) {
    (void)scene;
    (void)action;
}

void play_set_wind(ed_scene *scene, const action_t *action) {
    ed3_world_set_wind(scene->world, action->vector);
}
