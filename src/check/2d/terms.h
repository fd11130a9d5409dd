// The words of messages about geometry in 2D.
#pragma once

#define TERM_FLAT "on one line"
#define TERM_DEGENERATE_FACET "corners that coincide"
#define TERM_OPEN_EDGES "loose ends"
#define TERM_STATIC_ONLY_MESH "a chain or tiles"
