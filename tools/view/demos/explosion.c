// A click or a tap sets off an explosion, with a flash.
#include "math/math.h"
#include "tools/view/demos/demo.h"
#include "tools/view/gui/gui.h"

#include <stdio.h>

#define FLASH_SECONDS 0.45F

typedef struct flash {
    point_t center;
    float radius;
    float life; // from 1 to 0
} flash_t;

typedef struct game {
    ed2_explosion_def def;
    flash_t flashes[8]; // a ring
    size_t count;
} game_t;

static const char *start(viewer_t *viewer) {
    ed2_explosion_def *def = &((game_t *)viewer->session->game)->def;
    ed2_explosion_def_init(def);
    def->force = 3;
    def->radius = 2.5F;
    def->upwards_modifier = 1;
    def->measure = ED_MEASURE_CENTER;
    return NULL;
}

static bool press(viewer_t *viewer, pointer_t *pointer) {
    if (viewer->is_shifted) return false;
    session_t *session = viewer->session;
    game_t *game = session->game;
    const point_t at = camera_point_at(&viewer->camera, pointer->x, pointer->y, 0);
    game->def.position = (ed2_point){at.x, at.y};
    const size_t pushed = ed2_world_explode(ed2_scene_get_world(session->scene), &game->def, NULL, 0);
    game->flashes[game->count++ % COUNT_OF(game->flashes)] = (flash_t){at, game->def.radius, 1};
    (void)snprintf(session->message, sizeof session->message, "%zu %s pushed", pushed,
                   pushed == 1 ? "body" : "bodies");
    return true;
}

static uint32_t faded(uint32_t rgb, float opacity) {
    return rgb << 8 | (uint32_t)(255 * opacity);
}

// A fireball, and a shock wave that slows to a stop at the explosion's radius.
static void sketch_flash(viewer_t *viewer, const flash_t *flash) {
    const vec_t center = point_sub(flash->center, viewer->camera.target);
    const float life = flash->life;
    const float reach = flash->radius * (1 - 0.6F * life * life * life);
    const float core = 0.4F * reach * life;
    sketch_ring(&viewer->sketch, center, 0, core, faded(0xFFFFFF, life), faded(0xFFE066, life));
    sketch_ring(&viewer->sketch, center, core, 0.85F * reach, faded(0xFFE066, life), faded(0xFF5A1F, 0));
    sketch_ring(&viewer->sketch, center, 0.85F * reach, reach, faded(0xFFFFFF, 0), faded(0xFFFFFF, life));
}

static void show(viewer_t *viewer, float seconds) {
    game_t *game = viewer->session->game;
    for (size_t i = 0; i < COUNT_OF(game->flashes); ++i) {
        flash_t *flash = &game->flashes[i];
        if (flash->life <= 0) continue;
        sketch_flash(viewer, flash);
        if (!viewer->is_paused) flash->life -= seconds / FLASH_SECONDS;
    }
}

static void fill_panel(viewer_t *viewer) {
    ed2_explosion_def *def = &((game_t *)viewer->session->game)->def;
    gui_slider("Impulse", &def->force, -10, 10, "%.1f N s");
    gui_slider("Radius", &def->radius, 0.5F, 10, "%.1f m");
    gui_slider("Upwards", &def->upwards_modifier, 0, 3, "%.1f m");
    gui_checkbox("Bodies give cover", &def->occlusion);
}

static const char *const keys[] = {"Left button", "Explode", "Shift + left button", "Drag a body", NULL};

const demo_t explosion_demo = {.name = "explosion",
                               .dimensions = 2,
                               .keys = keys,
                               .game_size = sizeof(game_t),
                               .replaces_actions = true,
                               .start = start,
                               .press = press,
                               .show = show,
                               .fill_panel = fill_panel};
