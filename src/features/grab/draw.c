// The debug drawing of grabs.
#include "draw/draw.h"
#include "features/grab/grab.h"

// Draws a line from each grab's anchor to its target.
static void draw_grabs(const world_t *world, const edn_draw_def *def) {
    const grabs_t *grabs = world_grabs(world);
    for (uint32_t i = 0; i < grabs->pool.slots.count; ++i) {
        if (!pool_is_live(&grabs->pool, i)) continue;
        const point_t held = grab_point(world, &grabs->list.data[i]);
        const draw_context_t draw = draw_context_at_point(def, held, COLOR_GRAB);
        if (!draw_is_in_range(&draw, 0)) continue;
        const vec_t pull = point_sub(grabs->list.data[i].target, held);
        draw_point(&draw, vec_splat(0));
        draw_point(&draw, pull);
        draw_line(&draw, vec_splat(0), pull);
    }
}

const draw_layer_t grab_layers[] = {{ED_DRAW_JOINTS, draw_grabs}, {0}};
