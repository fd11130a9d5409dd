// STL, in text or in binary. Its normals are not read: the order of a facet's corners says the same.
#include "io/import/import.h"

#include <string.h>

enum { HEADER_SIZE = 84, FACET_SIZE = 50, NORMAL_SIZE = 12 };

// Returns the size that a binary file must have, by its header's count of facets.
static uint64_t binary_size(span_t bytes) {
    return HEADER_SIZE + (bytes.size < HEADER_SIZE ? 0 : FACET_SIZE * (uint64_t)load_u32(bytes.data + 80));
}

// Whether a file starts with "solid", in any encoding. Zeros, blanks and a byte order mark are skipped.
static bool starts_with_solid(span_t bytes) {
    char start[5];
    size_t length = 0;
    for (size_t i = 0; i < bytes.size && length < sizeof start; ++i)
        if (bytes.data[i] > ' ' && bytes.data[i] < 0x80) start[length++] = (char)bytes.data[i];
    return word_is((word_t){start, length}, "solid");
}

// Whether a file is text STL. Many binary files start with "solid" too, but their count has a zero byte,
// which text has only in UTF-16 and UTF-32.
static bool is_text(span_t bytes) {
    if (bytes.size == binary_size(bytes) || !starts_with_solid(bytes)) return false;
    return memchr(bytes.data, 0, 4) ||
           !memchr(bytes.data, 0, bytes.size < HEADER_SIZE ? bytes.size : HEADER_SIZE);
}

bool is_stl(span_t bytes) {
    return bytes.size == binary_size(bytes) || starts_with_solid(bytes);
}

// Adds the triangle of the last three vertices.
static bool add_facet(const reader_t *reader, soup_t *soup) {
    const uint32_t end = (uint32_t)soup->vertex_count;
    return soup_add_triangle(reader, soup, end - 3, end - 2, end - 1);
}

static bool read_binary_facet(const reader_t *reader, const uint8_t *at, soup_t *soup) {
    for (size_t corner = 0; corner < 3; ++corner, at += 12) {
        const point_t vertex = {load_float(at), load_float(at + 4), load_float(at + 8)};
        if (!isfinite(vertex.x + vertex.y + vertex.z))
            return refuse(reader, NULL, "facet %zu has a corner that is not a finite number",
                          soup->triangle_count + 1);
        if (!soup_add_vertex(reader, soup, vertex)) return false;
    }
    return add_facet(reader, soup);
}

static bool read_binary(const reader_t *reader, span_t bytes, soup_t *soup) {
    if (bytes.size < HEADER_SIZE)
        return refuse(reader, NULL,
                      "is not STL: it does not start with \"solid\", and is too short to be binary");
    const size_t count = load_u32(bytes.data + 80);
    const size_t room = (bytes.size - HEADER_SIZE) / FACET_SIZE;
    if (count > room)
        return refuse(reader, NULL,
                      "is cut short, or is not STL: its header counts %zu facets, but it holds %zu", count,
                      room);
    if (!spend_items(reader, NULL, 4 * count)) return false;
    for (size_t i = 0; i < count; ++i)
        if (!read_binary_facet(reader, bytes.data + HEADER_SIZE + FACET_SIZE * i + NORMAL_SIZE, soup))
            return false;
    return count == room ||
           add_warning(reader, NULL, "its header counts %zu facets, so the %zu after them are left out",
                       count, room - count);
}

// ---- Text

typedef struct stl {
    scanner_t scanner;
    soup_t *soup;
    size_t corner_count; // of the facet in hand
} stl_t;

static bool read_corner(stl_t *stl, word_t keyword) {
    const reader_t *reader = stl->scanner.reader;
    point_t vertex;
    if (++stl->corner_count > 3)
        return refuse_scanned(&stl->scanner, keyword, "is a fourth corner, but a facet has three");
    return scan_point(&stl->scanner, &vertex) && spend_items(reader, NULL, stl->corner_count == 3 ? 2 : 1) &&
           soup_add_vertex(reader, stl->soup, vertex);
}

static bool end_loop(stl_t *stl, word_t keyword) {
    soup_t *soup = stl->soup;
    if (stl->corner_count != 3)
        return refuse_scanned(&stl->scanner, keyword, "comes before the third corner");
    stl->corner_count = 0;
    if (!add_facet(stl->scanner.reader, soup)) return false;
    if (soup->part_count) soup->parts[soup->part_count - 1].end = soup->triangle_count;
    return true;
}

static bool read_keyword(stl_t *stl, word_t word) {
    scanner_t *scanner = &stl->scanner;
    if (word_is(word, "vertex")) return read_corner(stl, word);
    if (word_is(word, "endloop")) return end_loop(stl, word);
    if (word_is(word, "solid") || word_is(word, "endsolid") || word_is(word, "color")) {
        const word_t name = scan_rest_of_line(scanner);
        return !word_is(word, "solid") ||
               (spend_items(scanner->reader, NULL, 1) &&
                soup_add_part(scanner->reader, stl->soup, name.start, name.length));
    }
    if (word_is(word, "normal")) {
        for (int i = 0; i < 3; ++i)
            scan_word(scanner);
        return true;
    }
    return word_is(word, "facet") || word_is(word, "outer") || word_is(word, "loop") ||
           word_is(word, "endfacet") || refuse_scanned(scanner, word, "is not a word of STL");
}

static bool read_stl_statements(stl_t *stl) {
    word_t last = {0};
    do {
        for (word_t word = scan_word(&stl->scanner); word.length > 0; word = scan_word(&stl->scanner)) {
            if (!read_keyword(stl, word)) return false;
            last = word;
        }
    } while (scan_next_line(&stl->scanner));
    if (stl->corner_count == 0 && word_is(last, "endsolid")) return true;
    if (stl->corner_count == 0 && word_is(last, "endfacet"))
        return add_warning(stl->scanner.reader, NULL, "has no \"endsolid\", so it may have been cut short");
    return refuse_scanned(&stl->scanner, (word_t){stl->scanner.at, 0}, "the file ends too soon");
}

bool stl_read(const reader_t *reader, source_t *source, span_t bytes, soup_t *soup) {
    soup->is_z_up = true;
    if (!is_text(bytes)) return read_binary(reader, bytes, soup);
    return text_decode_any_code_page(source, bytes.data, bytes.size) &&
           read_stl_statements(&(stl_t){{reader, source->text}, soup, 0});
}
