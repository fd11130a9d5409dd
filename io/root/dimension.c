#include "io/root/dimension.h"

#include "io/actions/list.h"
#include "io/root/read.h"
#include "io/root/write.h"

static void release(ed_scene *scene) {
    edn_snapshot_destroy(scene->snapshot);
    edn_world_destroy(scene->world);
}

const dimension_t DIM_SYMBOL(io_scene_dimension) = {DIM, read_root, play_action, write_root, release};
