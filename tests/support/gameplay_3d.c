#include "support/gameplay.h"

bool add_plain_wing(edn_world *world, edn_body body, transform_t transform, float span) {
    ed3_wing_def def;
    ed3_wing_def_init(&def);
    def.offset = transform.position;
    def.rotation = transform.rotation;
    def.span = span;
    def.chord = 0.3F;
    return ed3_wing_create(world, body, &def).id;
}

bool destroy_tile_maps(edn_world *world) {
    (void)world;
    return false;
}
