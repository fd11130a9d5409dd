// The words of messages about geometry in 3D.
#pragma once

#define TERM_FLAT "in one plane"
#define TERM_DEGENERATE_FACET "corners that coincide or are in line"
#define TERM_OPEN_EDGES "open edges"
#define TERM_STATIC_ONLY_MESH "a height field"
