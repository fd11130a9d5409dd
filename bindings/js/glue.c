// What JavaScript cannot do for itself: be called through a C pointer, and keep a shape's hull or mesh.
#include "base/shared.h"
#include "math/dim.h"

// Goes to whichever visitor src/shared/frame.ts has set for the call that is running.
__attribute__((import_module("host"), import_name("visit"))) bool visit(const void *record, uintptr_t detail,
                                                                        int corners);

static ed_error last_error;

static void keep_error(void *context, const ed_error *error) {
    (void)context;
    last_error = *error;
}

static bool edit_contact(void *context, edn_contact_edit *contact) {
    (void)context;
    return visit(contact, 0, 0);
}

static bool add_hit(edn_collector *collector, const edn_hit *hit) {
    (void)collector;
    return visit(hit, 0, 0);
}

static void draw_point(void *context, vec_t at, uint32_t color) {
    (void)context;
    visit(&at, color, 1);
}

static void draw_line(void *context, vec_t a, vec_t b, uint32_t color) {
    (void)context;
    visit((const vec_t[]){a, b}, color, 2);
}

static void draw_triangle(void *context, vec_t a, vec_t b, vec_t c, uint32_t color) {
    (void)context;
    visit((const vec_t[]){a, b, c}, color, 3);
}

// ---- Exports. tools/generator/conventions.ts lists them for the linker.

#define EXPORT_ADDRESS(name)                                                                                 \
    uintptr_t address_of_##name(void);                                                                       \
    uintptr_t address_of_##name(void) {                                                                      \
        return (uintptr_t)(&(name));                                                                         \
    }

EXPORT_ADDRESS(last_error)
EXPORT_ADDRESS(keep_error)
EXPORT_ADDRESS(edit_contact)
EXPORT_ADDRESS(add_hit)
EXPORT_ADDRESS(draw_point)
EXPORT_ADDRESS(draw_line)
EXPORT_ADDRESS(draw_triangle)

void retain(const void *asset);
void retain(const void *asset) {
    shared_retain(asset);
}
