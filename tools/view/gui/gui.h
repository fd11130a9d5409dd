// The little of Dear ImGui that the viewer uses, for C. A control returns whether the user changed or chose
// it.
#pragma once

#include "base/compiler.h"

#include <SDL.h>
#include <eider/status.h>

ED_BEGIN_DECLS

void gui_open(SDL_Window *window, SDL_GLContext context);
void gui_close(void);
void gui_take_event(const SDL_Event *event);
bool gui_is_typing(void);
void gui_begin_frame(void);
void gui_end_frame(void);
void gui_skip_frame(void); // ends it without drawing

// ---- Windows. Each ends with gui_end.

void gui_begin_panel(float x, float width, float height);

// Begins a window that the mouse goes through. Its point at these shares of its size lies at (x, y). Colours
// are 0xRRGGBBAA.
void gui_begin_overlay(const char *name, float x, float y, float share_x, float share_y, float max_width,
                       uint32_t color);
void gui_end(void);

// ---- What goes in them

typedef enum gui_tone { GUI_PLAIN, GUI_QUIET, GUI_HEADING } gui_tone_t;

void gui_text(gui_tone_t tone, const char *format, ...) PRINTF_LIKE(2, 3);

// A quiet label, and its value `indent` to the right.
void gui_pair(const char *label, float indent, const char *format, ...) PRINTF_LIKE(3, 4);
void gui_bar(const char *label, float indent, float share, const char *text);
void gui_image(unsigned texture, float side);
void gui_second_column(void);
void gui_same_line(void);

// Controls may share a label if they are in different groups.
void gui_begin_group(int number);
void gui_end_group(void);

bool gui_section(const char *label, bool starts_open);
bool gui_button(const char *label, float width);
bool gui_checkbox(const char *label, bool *value);
bool gui_radio(const char *label, bool is_chosen);
bool gui_choice(const char *label, bool is_chosen); // half as wide as the panel
bool gui_slider(const char *label, float *value, float low, float high, const char *format);
bool gui_whole_slider(const char *label, int *value, int low, int high);

// A scrolling list, which keeps to its end while it is there.
void gui_begin_log(float height);
void gui_end_log(void);

// The middles of the controls that are in view in this frame, for scripts that drive the viewer.
typedef struct gui_control {
    char label[64];
    float x, y;
} gui_control_t;

const gui_control_t *gui_get_controls(size_t *count);

ED_END_DECLS
