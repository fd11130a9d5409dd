// Wavefront OBJ. Vertices are read in a pass of their own, since a face may come before its corners.
#include "io/import/import.h"

#include <stdlib.h>

typedef struct obj {
    scanner_t scanner;
    soup_t *soup;
    size_t vertices_seen; // a negative index counts back from here
    uint32_t *corners;    // of the face in hand
    size_t corner_capacity;
    size_t open_parts[2]; // of the object and of the group, plus one
    word_t first_unknown, first_tangled;
} obj_t;

// The statements that have no bearing on the geometry.
static const char *const cosmetic_words[] = {"vt",     "vn",       "vp",       "s",          "usemtl",
                                             "mtllib", "usemap",   "maplib",   "mg",         "lod",
                                             "bevel",  "c_interp", "d_interp", "shadow_obj", "trace_obj"};

static bool is_cosmetic(word_t word) {
    for (size_t i = 0; i < COUNT_OF(cosmetic_words); ++i)
        if (word_is(word, cosmetic_words[i])) return true;
    return word.length == 0;
}

static size_t offset_of(const obj_t *obj, word_t word) {
    return (size_t)(word.start - obj->scanner.reader->source->text);
}

static void skip_words(scanner_t *scanner) {
    while (scan_word(scanner).length > 0)
        ;
}

// Reads all the "v" statements. A weight or a colour after the third number is ignored.
static bool read_vertices(scanner_t scanner, soup_t *soup) {
    do {
        point_t vertex;
        if (word_is(scan_word(&scanner), "v") &&
            !(scan_point(&scanner, &vertex) && spend_items(scanner.reader, NULL, 1) &&
              soup_add_vertex(scanner.reader, soup, vertex)))
            return false;
    } while (scan_next_line(&scanner));
    return true;
}

// Reads the vertex index of a face's corner, which is v, v/vt, v//vn or v/vt/vn.
static bool parse_corner(const obj_t *obj, word_t word, uint32_t *to) {
    const bool is_negative = word.start[0] == '-';
    const size_t first = is_negative || word.start[0] == '+';
    size_t end = first;
    size_t number = 0;
    for (; end < word.length && word.start[end] >= '0' && word.start[end] <= '9'; ++end)
        if (number <= MAX_IMPORT_ITEMS) number = 10 * number + (size_t)(word.start[end] - '0');
    if (end == first || (end < word.length && word.start[end] != '/'))
        return refuse_scanned(&obj->scanner, word, "is not the number of a vertex");
    if (number == 0) return refuse_scanned(&obj->scanner, word, "names no vertex: they count from 1");
    const size_t most = is_negative ? obj->vertices_seen : obj->soup->vertex_count;
    if (number > most)
        return fail_at_offset(obj->scanner.reader->source, offset_of(obj, word),
                              "`%.*s` names no vertex: there are %zu%s", end < 40 ? (int)end : 40, word.start,
                              most, is_negative ? " so far" : "");
    *to = (uint32_t)(is_negative ? most - number : number - 1);
    return true;
}

static bool read_corners(obj_t *obj, size_t *count) {
    const reader_t *reader = obj->scanner.reader;
    for (word_t word = scan_word(&obj->scanner); word.length > 0; word = scan_word(&obj->scanner)) {
        if (*count == obj->corner_capacity) {
            if (!grow_list(reader, &obj->corners, *count, sizeof *obj->corners)) return false;
            ++obj->corner_capacity;
        }
        if (*count >= 2 && !spend_items(reader, NULL, 1)) return false;
        if (!parse_corner(obj, word, &obj->corners[(*count)++])) return false;
    }
    return true;
}

static bool read_face(obj_t *obj, word_t keyword) {
    size_t count = 0;
    bool is_tangled = false;
    if (!read_corners(obj, &count)) return false;
    if (count < 3) return refuse_scanned(&obj->scanner, keyword, "needs at least three corners");
    if (!soup_add_polygon(obj->scanner.reader, offset_of(obj, keyword), obj->soup, obj->corners, count,
                          &is_tangled))
        return false;
    if (is_tangled && !obj->first_tangled.length) obj->first_tangled = keyword;
    return true;
}

static bool add_loose_point(const obj_t *obj, uint32_t vertex) {
    const reader_t *reader = obj->scanner.reader;
    return spend_items(reader, NULL, 1) && soup_add_triangle(reader, obj->soup, vertex, vertex, vertex);
}

static bool read_loose_points(obj_t *obj) {
    size_t count = 0;
    if (!read_corners(obj, &count)) return false;
    for (size_t i = 0; i < count; ++i)
        if (!add_loose_point(obj, obj->corners[i])) return false;
    return true;
}

static void end_part(obj_t *obj, bool is_group) {
    size_t *open = &obj->open_parts[is_group];
    if (*open) obj->soup->parts[*open - 1].end = obj->soup->triangle_count;
    *open = 0;
}

static bool begin_part(obj_t *obj, bool is_group) {
    const reader_t *reader = obj->scanner.reader;
    const word_t name = scan_rest_of_line(&obj->scanner);
    end_part(obj, true);
    end_part(obj, is_group);
    if (!spend_items(reader, NULL, 1) || !soup_add_part(reader, obj->soup, name.start, name.length))
        return false;
    obj->open_parts[is_group] = obj->soup->part_count;
    return true;
}

static bool read_statement(obj_t *obj) {
    const word_t word = scan_word(&obj->scanner);
    if (word_is(word, "f")) return read_face(obj, word);
    if (word_is(word, "l") || word_is(word, "p")) return read_loose_points(obj);
    if (word_is(word, "o") || word_is(word, "g")) return begin_part(obj, word_is(word, "g"));
    if (word_is(word, "v"))
        ++obj->vertices_seen;
    else if (!is_cosmetic(word) && !obj->first_unknown.length)
        obj->first_unknown = word;
    skip_words(&obj->scanner);
    return true;
}

static bool warn_of_first(const obj_t *obj, word_t word, const char *cause) {
    const reader_t *reader = obj->scanner.reader;
    return word.length == 0 ||
           add_warning(reader, NULL, "`%.*s` on line %zu %s", word.length < 40 ? (int)word.length : 40,
                       word.start, text_line_at(reader->source, offset_of(obj, word)), cause);
}

static bool read_statements(obj_t *obj) {
    do {
        if (!read_statement(obj)) return false;
    } while (scan_next_line(&obj->scanner));
    end_part(obj, true);
    end_part(obj, false);

    const bool is_cloud = obj->soup->triangle_count == 0;
    for (uint32_t i = 0; is_cloud && i < obj->soup->vertex_count; ++i)
        if (!add_loose_point(obj, i)) return false;
    return warn_of_first(obj, obj->first_unknown,
                         "is left out, with any other curves or unknown statements") &&
           warn_of_first(obj, obj->first_tangled, "crosses itself, so its triangles overlap");
}

bool obj_read(const reader_t *reader, source_t *source, span_t bytes, soup_t *soup) {
    if (!text_decode_any_code_page(source, bytes.data, bytes.size)) return false;
    obj_t obj = {.scanner = {reader, source->text}, .soup = soup};
    if (!read_vertices(obj.scanner, soup)) return false;
    if (soup->vertex_count == 0)
        return refuse(reader, NULL, "has no vertices; the formats that are read are OBJ, STL and glTF");
    const bool done = read_statements(&obj);
    free(obj.corners);
    return done;
}
