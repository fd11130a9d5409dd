#include "support/gameplay.h"

bool add_plain_wing(edn_world *world, edn_body body, transform_t transform, float span) {
    (void)world;
    (void)body;
    (void)transform;
    (void)span;
    return true;
}

bool destroy_tile_maps(edn_world *world) {
    ed2_body bodies[64];
    const size_t count = ed2_world_get_bodies(world, bodies, COUNT_OF(bodies));
    assert_true(count <= COUNT_OF(bodies));
    bool had_any = false;
    for (size_t i = 0; i < count; ++i) {
        for (ed2_tile_map map; ed2_body_get_tile_maps(world, bodies[i], &map, 1); had_any = true)
            assert_int_equal(ed2_tile_map_destroy(world, map), ED_OK);
    }
    return had_any;
}
