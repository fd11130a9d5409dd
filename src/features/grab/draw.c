// The debug drawing of grabs.
#include "draw/draw.h"
#include "features/grab/grab.h"

// A line from the point that is held to the target.
static void draw_grabs(const world_t *world, const edn_draw_def *def) {
    const grabs_t *grabs = world_grabs(world);
    for (uint32_t i = 0; i < grabs->pool.slots.count; ++i) {
        if (!pool_is_live(&grabs->pool, i)) continue;
        const point_t held = grab_point(world, &grabs->list.data[i]);
        const draw_context_t context = draw_context_at_point(def, held, COLOR_GRAB);
        if (!draw_is_in_range(&context, 0)) continue;
        const vec_t pull = point_sub(grabs->list.data[i].target, held);
        draw_point(&context, vec_splat(0));
        draw_point(&context, pull);
        draw_line(&context, vec_splat(0), pull);
    }
}

const draw_layer_t grab_layers[] = {{ED_DRAW_JOINTS, draw_grabs}, {0}};
