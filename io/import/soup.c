// The lists that a model's file is read into.
#include "io/import/import.h"

#include <stdlib.h>
#include <string.h>

bool soup_add_vertex(const reader_t *reader, soup_t *soup, point_t vertex) {
    if (!grow_list(reader, &soup->vertices, soup->vertex_count, sizeof vertex)) return false;
    soup->vertices[soup->vertex_count++] = vertex;
    return true;
}

bool soup_add_triangle(const reader_t *reader, soup_t *soup, uint32_t a, uint32_t b, uint32_t c) {
    if (!grow_list(reader, &soup->triangles, soup->triangle_count, sizeof *soup->triangles)) return false;
    uint32_t *corners = soup->triangles[soup->triangle_count++];
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
    return true;
}

bool soup_add_part(const reader_t *reader, soup_t *soup, const char *name, size_t length) {
    if (!grow_list(reader, &soup->parts, soup->part_count, sizeof *soup->parts)) return false;
    char *copy = calloc(length + 1, 1);
    if (!copy) return fail_memory(reader->source);
    memcpy(copy, name, length);
    soup->parts[soup->part_count++] = (soup_part_t){copy, soup->triangle_count, soup->triangle_count};
    return true;
}

void soup_release(soup_t *soup) {
    for (size_t i = 0; i < soup->part_count; ++i)
        free(soup->parts[i].name);
    free(soup->parts);
    free(soup->triangles);
    free(soup->vertices);
    *soup = (soup_t){0};
}
