// Eider: 2D and 3D rigid-body physics. This header includes the whole engine.
//
// Units are SI and radians. Axes are right-handed, with y up.
//
// Every call checks its arguments. A call that fails changes nothing, returns a status (or a null handle,
// or zero), and tells the world's diagnostic callback which argument was wrong and why.
//
// Calls that take a `const` world may run on many threads at once. Any other call needs the world to itself.
#ifndef EIDER_EIDER_H
#define EIDER_EIDER_H

#include "eider2d.h"
#include "eider3d.h"

#endif
