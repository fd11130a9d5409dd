// The defaults of a 2D mesh's settings.
#pragma once

enum { DEFAULT_MAX_PIECES = 128 };
