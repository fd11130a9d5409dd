// The 3D engine. eider.h gives the conventions.
#ifndef EIDER_EIDER3D_H
#define EIDER_EIDER3D_H

#include "3d/body.h"
#include "3d/boomerang.h"
#include "3d/character.h"
#include "3d/debug.h"
#include "3d/events.h"
#include "3d/explosion.h"
#include "3d/field.h"
#include "3d/floating.h"
#include "3d/gear.h"
#include "3d/geometry.h"
#include "3d/grab.h"
#include "3d/height_field.h"
#include "3d/hook.h"
#include "3d/joint.h"
#include "3d/mesh.h"
#include "3d/query.h"
#include "3d/ragdoll.h"
#include "3d/save.h"
#include "3d/shape.h"
#include "3d/snapshot.h"
#include "3d/types.h"
#include "3d/water.h"
#include "3d/waves.h"
#include "3d/wing.h"
#include "3d/world.h"
#include "stepper.h"

#endif
