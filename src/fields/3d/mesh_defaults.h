// The defaults of a 3D mesh's settings.
#pragma once

enum { DEFAULT_MAX_PIECES = 32 };
