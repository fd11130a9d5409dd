#include "io/json/text.h"

#include "io/json/error.h"
#include "io/json/paths.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// json-c counts in ints, and UTF-16 can grow by half.
#define MAX_FILE_SIZE ((size_t)1 << 30)
#define NOT_A_CHARACTER UINT32_MAX

typedef struct encoding {
    size_t unit; // bytes
    bool big_endian;
} encoding_t;

static bool fail_to_read(const source_t *source) {
    return fail_at(source, ED_ERROR_FILE, NULL, "cannot be read: %s", strerror(errno));
}

static bool fail_too_large(const source_t *source) {
    return fail_at(source, ED_ERROR_FORMAT, NULL, "is larger than 1 GiB");
}

// A pipe cannot tell, and is left as it was.
static bool is_too_large(FILE *file) {
    if (fseek(file, (long)MAX_FILE_SIZE, SEEK_SET) != 0) return false;
    const bool has_more = fgetc(file) != EOF;
    rewind(file);
    return has_more;
}

// Reads to the end without asking for the size, which a pipe does not have.
static void *read_stream(const source_t *source, FILE *file, size_t *size) {
    char *bytes = NULL;
    *size = 0;
    for (size_t capacity = 1 << 16; !feof(file) && *size <= MAX_FILE_SIZE; capacity *= 2) {
        char *grown = realloc(bytes, capacity);
        if (grown) *size += fread(grown + *size, 1, capacity - *size, file);
        if (!grown || ferror(file)) {
            (void)(grown ? fail_to_read(source) : fail_memory(source));
            free(grown ? grown : bytes);
            return NULL;
        }
        bytes = grown;
    }
    return bytes;
}

// What a clone of a game's repository has in place of each large file, until those are fetched.
static bool is_lfs_pointer(const void *bytes, size_t size) {
    static const char start[] = "version https://git-lfs.";
    return size >= sizeof start && memcmp(bytes, start, sizeof start - 1) == 0;
}

void *text_read_file(const source_t *source, size_t *size) {
    FILE *file = path_open(source->name, "rb");
    if (!file) {
        fail_to_read(source);
        return NULL;
    }
    void *bytes = NULL;
    if (is_too_large(file)) {
        fail_too_large(source);
    } else {
        bytes = read_stream(source, file, size);
    }
    (void)fclose(file);
    if (!bytes || !is_lfs_pointer(bytes, *size)) return bytes;
    fail_at(source, ED_ERROR_FILE, NULL, "is only Git LFS's pointer to the file; run git lfs pull");
    free(bytes);
    return NULL;
}

static uint32_t unit_at(const uint8_t *bytes, encoding_t encoding) {
    uint32_t unit = 0;
    for (size_t i = 0; i < encoding.unit; ++i)
        unit = unit << 8 | bytes[encoding.big_endian ? i : encoding.unit - 1 - i];
    return unit;
}

// JSON starts with an ASCII character, or a byte order mark does, and either reads so in only one encoding.
static encoding_t detect_encoding(const uint8_t *bytes, size_t size) {
    static const encoding_t wide[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < COUNT_OF(wide); ++i) {
        const uint32_t first = size >= wide[i].unit ? unit_at(bytes, wide[i]) : 0;
        if (first == 0xFEFF || (first > 0 && first < 0x80)) return wide[i];
    }
    return (encoding_t){1, false};
}

static uint32_t checked(uint32_t character) {
    const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    return character == 0 || character > 0x10FFFF || surrogate ? NOT_A_CHARACTER : character;
}

// Each of these two takes one character from *at.
static uint32_t take_utf8(const uint8_t **at, const uint8_t *end) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t lead = *(*at)++;
    if (lead < 0x80) return checked(lead);
    if (lead < 0xC0 || lead >= 0xF8) return NOT_A_CHARACTER;
    const int more = 1 + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t character = lead & (0x3FU >> more);
    for (int i = 0; i < more; ++i) {
        if (*at == end || (**at & 0xC0) != 0x80) return NOT_A_CHARACTER;
        character = character << 6 | (*(*at)++ & 0x3FU);
    }
    return character < smallest[more] ? NOT_A_CHARACTER : checked(character);
}

static uint32_t take_wide(const uint8_t **at, const uint8_t *end, encoding_t encoding) {
    if ((size_t)(end - *at) < encoding.unit) return NOT_A_CHARACTER;
    const uint32_t first = unit_at(*at, encoding);
    *at += encoding.unit;
    if (encoding.unit != 2 || (first & 0xFC00) != 0xD800 || end - *at < 2) return checked(first);
    const uint32_t second = unit_at(*at, encoding);
    *at += 2;
    if ((second & 0xFC00) != 0xDC00) return NOT_A_CHARACTER;
    return 0x10000 + ((first & 0x3FF) << 10 | (second & 0x3FF));
}

static void append_utf8(source_t *source, uint32_t character) {
    static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    const int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    source->text[source->length++] = (char)(leads[more] | character >> 6 * more);
    for (int i = more - 1; i >= 0; --i)
        source->text[source->length++] = (char)(0x80 | (character >> 6 * i & 0x3F));
}

bool text_decode(source_t *source, const uint8_t *bytes, size_t size) {
    if (size > MAX_FILE_SIZE) return fail_too_large(source);
    const encoding_t encoding = detect_encoding(bytes, size);
    source->length = 0;
    source->text = malloc(size + (encoding.unit == 2 ? size / 2 : 0) + 2);
    if (!source->text) return fail_memory(source);

    const uint8_t *end = bytes + size;
    uint32_t previous = 0;
    while (bytes < end) {
        const uint32_t next = encoding.unit == 1 ? take_utf8(&bytes, end) : take_wide(&bytes, end, encoding);
        if (next == NOT_A_CHARACTER)
            return fail_at_offset(source, source->length, "this is not Unicode text; save the file as UTF-8");
        const bool is_mark = next == 0xFEFF && source->length == 0;
        if (!is_mark && !(previous == '\r' && next == '\n')) append_utf8(source, next == '\r' ? '\n' : next);
        previous = next;
    }
    // json-c wants a line feed to end a comment on the last line.
    source->text[source->length++] = '\n';
    source->text[source->length] = '\0';
    return true;
}
