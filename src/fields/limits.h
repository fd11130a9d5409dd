// Limits that several tables of fields share, or that the engine relies on too.
#pragma once

#define MAX_FORCE 1e25
#define MAX_ACCELERATION 1e6
#define MAX_RATE 1e6 // of a drag or a gravity scale

// The most hulls that a convex decomposition may have, and the most facets of a mesh.
enum { MAX_PIECES = 256, MAX_MESH_FACETS = 1 << 26 };
