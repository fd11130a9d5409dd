#include "support/gameplay.h"

bool add_plain_wing(edn_world *world, edn_body body, transform_t transform, float span) {
    (void)world;
    (void)body;
    (void)transform;
    (void)span;
    return true;
}
