// Joints at random, of every type and with every kind of setting.
#pragma once

#include "support/rig.h"

// Changes a limit, a motor or a spring on a free axis, or a strength. Its numbers are about `scale` times the
// usual ones.
ed_status joinery_change(edn_world *world, edn_joint joint, float scale, random_t *random);

// `other` may be null, for the world.
void joinery_add(edn_world *world, edn_body body, edn_body other, random_t *random);
