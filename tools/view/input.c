// The mouse and the keys. The panel lies beyond the camera's width, and Dear ImGui sees to it.
#include "math/math.h"
#include "tools/view/demos/demo.h"

#define FLYING_SPEED 5.0F // m/s
#define SHIFT_FACTOR 5.0F
#define ZOOM_PER_NOTCH 1.1F
#define DEPTH_PER_NOTCH 1.05F

static void press_key(viewer_t *viewer, const SDL_KeyboardEvent *event) {
    const SDL_Keycode key = event->keysym.sym;
    const demo_t *demo = viewer->session->demo;
    if (event->repeat && key != SDLK_n && key != SDLK_BACKSPACE) return;
    switch (key) {
    case SDLK_p: viewer->is_paused = !viewer->is_paused; break;
    case SDLK_n:
        viewer->is_paused = true;
        viewer_step(viewer);
        break;
    case SDLK_BACKSPACE: viewer_rewind(viewer, viewer->session->step - 1); break;
    case SDLK_r: viewer_restart(viewer); break;
    case SDLK_c: viewer_reset_camera(viewer); break;
    case SDLK_t: viewer->shows_inset = !viewer->shows_inset; break;
    case SDLK_h: viewer->shows_keys = !viewer->shows_keys; break;
    case SDLK_TAB: viewer->shows_panel = !viewer->shows_panel; break;
    case SDLK_ESCAPE: viewer->error[0] = 0; break;
    default:
        if (demo->press_key) demo->press_key(viewer, key);
    }
}

static void use_button(viewer_t *viewer, const SDL_MouseButtonEvent *event) {
    const bool is_down = event->state == SDL_PRESSED;
    if (event->which == SDL_TOUCH_MOUSEID || (is_down && (float)event->x >= viewer->camera.width)) return;
    if (event->button == SDL_BUTTON_RIGHT) viewer->is_looking = is_down;
    if (event->button == SDL_BUTTON_MIDDLE) viewer->is_panning = is_down;
    if (event->button != SDL_BUTTON_LEFT) return;
    if (is_down)
        pointer_press(viewer, MOUSE_POINTER, (float)event->x, (float)event->y);
    else
        pointer_release(viewer, MOUSE_POINTER);
}

static void move_mouse(viewer_t *viewer, const SDL_MouseMotionEvent *event) {
    if (event->which == SDL_TOUCH_MOUSEID) return;
    viewer->mouse_x = (float)event->x;
    viewer->mouse_y = (float)event->y;
    pointer_t *pointer = pointer_find(viewer, MOUSE_POINTER);
    if (pointer) {
        pointer->x = viewer->mouse_x;
        pointer->y = viewer->mouse_y;
    }
    if (viewer->is_looking) camera_look(&viewer->camera, (float)event->xrel, (float)event->yrel);
    if (viewer->is_panning) camera_pan(&viewer->camera, (float)event->xrel, (float)event->yrel);
}

static void turn_wheel(viewer_t *viewer, float notches) {
    pointer_t *pointer = pointer_find(viewer, MOUSE_POINTER);
    if (pointer && pointer->role != POINTER_IDLE && !viewer->camera.is_flat)
        pointer->depth *= powf(DEPTH_PER_NOTCH, notches);
    else if (viewer->mouse_x < viewer->camera.width)
        camera_magnify(&viewer->camera, powf(ZOOM_PER_NOTCH, notches), viewer->mouse_x, viewer->mouse_y);
}

static void open_dropped_file(viewer_t *viewer, char *path) {
    if (viewer_open(viewer, path) == ED_OK) catalog_scan(&viewer->catalog, path);
    SDL_free(path);
}

void viewer_take_event(viewer_t *viewer, const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        viewer->is_shifted = event->key.keysym.mod & KMOD_SHIFT;
    switch (event->type) {
    case SDL_QUIT: viewer->is_closing = true; break;
    case SDL_KEYDOWN: press_key(viewer, &event->key); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: use_button(viewer, &event->button); break;
    case SDL_MOUSEMOTION: move_mouse(viewer, &event->motion); break;
    case SDL_MOUSEWHEEL: turn_wheel(viewer, (float)event->wheel.y); break;
    case SDL_DROPFILE: open_dropped_file(viewer, event->drop.file); break;
    default: break;
    }
}

// Keys go by their places on the keyboard, so that they lie together in any layout.
void viewer_take_held_keys(viewer_t *viewer, const uint8_t *keys, float seconds) {
    viewer->keys = (vec_t){(float)((keys[SDL_SCANCODE_D] | keys[SDL_SCANCODE_RIGHT]) -
                                   (keys[SDL_SCANCODE_A] | keys[SDL_SCANCODE_LEFT])),
                           (float)(keys[SDL_SCANCODE_E] - keys[SDL_SCANCODE_Q]),
                           (float)((keys[SDL_SCANCODE_W] | keys[SDL_SCANCODE_UP]) -
                                   (keys[SDL_SCANCODE_S] | keys[SDL_SCANCODE_DOWN]))};
    if (!viewer->is_looking) return;
    const vec_t held = viewer->keys;
    const vec_t way = viewer->camera.is_flat ? (vec_t){held.x, held.z, 0} : (vec_t){held.x, held.y, -held.z};
    camera_move(&viewer->camera,
                vec_scale(way, FLYING_SPEED * (viewer->is_shifted ? SHIFT_FACTOR : 1) * seconds));
}
