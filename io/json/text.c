#include "io/json/text.h"

#include "base/file.h"
#include "io/json/error.h"
#include "io/json/utf8.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// json-c counts in ints, and UTF-16 can grow by half.
#define MAX_FILE_SIZE ((size_t)1 << 30)

// ---- Reading

static bool fail_to_read(const source_t *source) {
    return fail_at(source, ED_ERROR_FILE, NULL, "cannot be read: %s", strerror(errno));
}

static bool fail_too_large(const source_t *source) {
    return fail_at(source, ED_ERROR_FORMAT, NULL, "is larger than 1 GiB");
}

// Whether a file is larger than MAX_FILE_SIZE. A pipe cannot tell, and is left as it was.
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

// Whether a file is a Git LFS pointer, which a clone has in place of each large file until those are fetched.
static bool is_lfs_pointer(const void *bytes, size_t size) {
    static const char start[] = "version https://git-lfs.";
    return size >= sizeof start && memcmp(bytes, start, sizeof start - 1) == 0;
}

void *text_read_file(const source_t *source, size_t *size) {
    FILE *file = file_open_to_read(source->name);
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

// ---- Decoding

// The first bytes that name an encoding. A ? stands for an ASCII character, which JSON starts with if it has
// no byte order mark (RFC 4627, section 3). UTF-32 comes first, since its rows start as those of UTF-16 do.
static const struct signature {
    const char *encoding;
    const char *start;
    size_t length;
} signatures[] = {
    {"UTF-32LE", "\xFF\xFE\0\0", 4}, {"UTF-32LE", "?\0\0\0", 4}, //
    {"UTF-32BE", "\0\0\xFE\xFF", 4}, {"UTF-32BE", "\0\0\0?", 4}, //
    {"UTF-16LE", "\xFF\xFE", 2},     {"UTF-16LE", "?\0", 2},     //
    {"UTF-16BE", "\xFE\xFF", 2},     {"UTF-16BE", "\0?", 2},
};

// Returns iconv's name for the encoding, or null for text in single bytes.
static const char *wide_encoding(const uint8_t *bytes, size_t size) {
    uint8_t start[4] = {0};
    for (size_t i = 0; i < size && i < sizeof start; ++i)
        start[i] = bytes[i] > 0 && bytes[i] < 0x80 ? '?' : bytes[i];
    for (const struct signature *row = signatures; row < signatures + COUNT_OF(signatures); ++row)
        if (size >= row->length && memcmp(start, row->start, row->length) == 0) return row->encoding;
    return NULL;
}

// Leaves room after `size` bytes for a line feed and a zero.
static bool allocate_text(source_t *source, size_t size) {
    source->length = 0;
    source->text = malloc(size + 2);
    return source->text || fail_memory(source);
}

// Sets the source's text from bytes, which may be its own, with no byte order mark and with a line feed for
// each line ending. Returns false if it had to stop at a zero byte.
static bool normalize_text(source_t *source, const char *bytes, size_t size) {
    size_t at = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (char previous = 0; at < size && bytes[at]; ++at) {
        const char byte = bytes[at];
        if (byte != '\n' || previous != '\r')
            source->text[source->length++] = (char)(byte == '\r' ? '\n' : byte);
        previous = byte;
    }
    // json-c needs a line feed to end a comment on the last line.
    source->text[source->length++] = '\n';
    source->text[source->length] = '\0';
    return at == size;
}

bool text_decode(source_t *source, const uint8_t *bytes, size_t size) {
    if (size > MAX_FILE_SIZE) return fail_too_large(source);
    const char *wide = wide_encoding(bytes, size);
    const char *encoding = wide ? wide : "UTF-8";
    size_t length = wide ? size + size / 2 : size;
    if (!allocate_text(source, length)) return false;
    const int error = utf8_convert(encoding, bytes, size, source->text, &length);
    if (!normalize_text(source, source->text, length) || error == EILSEQ)
        return fail_at_offset(source, source->length - 1, "this is not Unicode text; save the file as UTF-8");
    if (error == ENOMEM) return fail_memory(source);
    return !error || fail_at(source, ED_ERROR_UNSUPPORTED, NULL, "this system's iconv cannot read %s: %s",
                             encoding, strerror(error));
}

bool text_decode_any_code_page(source_t *source, const uint8_t *bytes, size_t size) {
    if (size > MAX_FILE_SIZE || wide_encoding(bytes, size)) return text_decode(source, bytes, size);
    // Old programs pad a file with zeros, or end it with Ctrl-Z.
    while (size > 0 && (bytes[size - 1] == 0 || bytes[size - 1] == 0x1A))
        --size;
    return allocate_text(source, size) &&
           (normalize_text(source, (const char *)bytes, size) ||
            fail_at_offset(source, source->length - 1, "this is not text: it has a zero byte"));
}
