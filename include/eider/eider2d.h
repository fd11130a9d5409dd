// The 2D engine. eider.h gives the conventions.
#ifndef EIDER_EIDER2D_H
#define EIDER_EIDER2D_H

#include "2d/body.h"
#include "2d/boomerang.h"
#include "2d/character.h"
#include "2d/debug.h"
#include "2d/events.h"
#include "2d/explosion.h"
#include "2d/field.h"
#include "2d/floating.h"
#include "2d/gear.h"
#include "2d/geometry.h"
#include "2d/grab.h"
#include "2d/hook.h"
#include "2d/joint.h"
#include "2d/mesh.h"
#include "2d/outline.h"
#include "2d/query.h"
#include "2d/ragdoll.h"
#include "2d/save.h"
#include "2d/shape.h"
#include "2d/snapshot.h"
#include "2d/tile_map.h"
#include "2d/types.h"
#include "2d/water.h"
#include "2d/waves.h"
#include "2d/world.h"
#include "stepper.h"

#endif
