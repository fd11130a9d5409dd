// The panel beside the scene, and what is written over the scene.
#pragma once

#include "tools/view/viewer.h"

#define PANEL_WIDTH 320.0F

// Shows the panel, which may replace the viewer's session.
void panel_show(viewer_t *viewer);

// `inset` is the ray tracer's texture, or 0.
void overlays_show(const viewer_t *viewer, unsigned inset);

// ---- readouts.c: the panel's sections that only tell

void panel_show_body(const viewer_t *viewer);
void panel_show_times(const viewer_t *viewer);
void panel_show_events(const viewer_t *viewer);
