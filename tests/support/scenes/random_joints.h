// Random joints, of every type and with every kind of setting.
#pragma once

#include "support/builders.h"

// Changes a limit, a motor or a spring on a free axis, or a strength. The numbers are about `scale` times the
// usual ones.
ed_status change_joint_at_random(edn_world *world, edn_joint joint, float scale, random_t *random);

// Joins two bodies with a random joint. `other` may be null, for the world.
void add_random_joint(edn_world *world, edn_body body, edn_body other, random_t *random);
