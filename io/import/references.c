// Finds and reads what one file refers to: a regular local file, or a data: URI.
#include "base/file.h"
#include "io/import/import.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

// Returns a URI's scheme, which is empty if it has none. A single letter is a drive, and no scheme.
static word_t scheme_of(const char *text) {
    const size_t length = strspn(text, LETTERS) ? strspn(text, LETTERS DIGITS "+-.") : 0;
    return (word_t){text, length > 1 && text[length] == ':' ? length : 0};
}

static bool is_slash(char letter) {
    return letter == '/' || letter == '\\';
}

// Returns the value of a hexadecimal digit, or -1 for any other character.
static int digit_value(char letter) {
    static const char digits[] = DIGITS "abcdefABCDEF";
    const char *found = letter ? strchr(digits, letter) : NULL;
    if (!found) return -1;
    return (int)(found - digits) - (found - digits >= 16 ? 6 : 0);
}

// Decodes percent escapes in place, and returns the new length. A stray % stays as it is.
static size_t undo_escapes(char *text) {
    size_t length = 0;
    for (const char *at = text; *at; ++at) {
        const bool is_escape = *at == '%' && digit_value(at[1]) >= 0 && digit_value(at[2]) >= 0;
        text[length++] = (char)(is_escape ? 16 * digit_value(at[1]) + digit_value(at[2]) : *at);
        if (is_escape) at += 2;
    }
    text[length] = '\0';
    return length;
}

static char *join_texts(const reader_t *reader, const char *start, size_t start_length, const char *rest) {
    const size_t size = start_length + strlen(rest) + 1;
    char *text = malloc(size);
    if (text)
        (void)snprintf(text, size, "%.*s%s", (int)start_length, start, rest);
    else
        fail_memory(reader->source);
    return text;
}

// ---- Files

// Returns the length of the folder in `base`, with its last slash, or 0 if `name` is an absolute path.
static size_t folder_length(const char *base, const char *name) {
    if (is_slash(name[0]) || (strspn(name, LETTERS) == 1 && name[1] == ':' && is_slash(name[2]))) return 0;
    size_t length = strlen(base);
    while (length > 0 && !is_slash(base[length - 1]))
        --length;
    return length;
}

static bool check_name(const reader_t *reader, const node_t *node, const char *name, size_t length) {
    if (length == 0) return refuse(reader, node, "must not be empty");
    if (strlen(name) != length) return refuse(reader, node, "must not contain %%00");
    return !is_slash(name[0]) || !is_slash(name[1]) ||
           refuse(reader, node, "\"%.100s\" is on a network; only local files are read", name);
}

// Returns the path that a text means: literally, or with its escapes decoded and its backslashes made
// slashes.
static char *make_path(const reader_t *reader, const node_t *node, const char *text, bool is_literal) {
    char *name = join_texts(reader, "", 0, text);
    if (!name) return NULL;
    const size_t length = is_literal ? strlen(name) : undo_escapes(name);
    for (char *at = name; *at && !is_literal; ++at)
        if (*at == '\\') *at = '/';
    const char *base = reader->source->name;
    char *path = check_name(reader, node, name, length)
                     ? join_texts(reader, base, folder_length(base, name), name)
                     : NULL;
    free(name);
    return path;
}

static const char *special_kind(const file_info_t *info) {
    if (info->kind == FILE_IS_FOLDER) return "a folder";
    if (info->kind == FILE_IS_PIPE) return "a pipe";
    return info->kind == FILE_IS_DEVICE ? "a device" : "a special file";
}

// Checks a file before it is opened, since opening a pipe waits, and a device may have no end.
static bool check_file(const reader_t *reader, const node_t *node, const char *path, file_info_t *info) {
    const source_t *source = reader->source;
    const int error = file_get_info(path, info);
    if (error)
        return fail_at(source, ED_ERROR_FILE, node, "\"%.200s\" cannot be read: %s", path, strerror(error));
    if (info->kind != FILE_IS_REGULAR)
        return fail_at(source, ED_ERROR_FILE, node, "\"%.200s\" is %s; only plain files are read", path,
                       special_kind(info));
    return info->size > 0 || fail_at(source, ED_ERROR_FILE, node, "\"%.200s\" is empty", path);
}

static bool find_file(const reader_t *reader, const node_t *node, const char *text, bool is_uri,
                      reference_t *to) {
    file_info_t info;
    to->path = make_path(reader, node, text, !is_uri);
    if (!to->path) return false;
    if (file_get_info(to->path, &info) != 0) {
        char *other = make_path(reader, node, text, is_uri);
        if (!other) return false;
        const bool is_there = file_get_info(other, &info) == 0;
        free(is_there ? to->path : other);
        if (is_there) to->path = other;
    }
    if (!check_file(reader, node, to->path, &info)) return false;
    char numbers[48];
    (void)snprintf(numbers, sizeof numbers, "%llx:%llx", (unsigned long long)info.device,
                   (unsigned long long)info.inode);
    to->identity = join_texts(reader, "", 0, info.inode ? numbers : to->path);
    return to->identity != NULL;
}

bool reference_find(const reader_t *reader, const node_t *node, bool is_uri, reference_t *to) {
    *to = (reference_t){0};
    if (!read_text(reader, node, &to->uri)) return false;
    const word_t scheme = scheme_of(to->uri);
    if (word_is(scheme, "data")) {
        to->identity = join_texts(reader, "", 0, to->uri);
        return to->identity != NULL;
    }
    if (scheme.length)
        return refuse(reader, node,
                      "the scheme \"%.*s:\" is refused; only local files and data: URIs are read",
                      scheme.length < 40 ? (int)scheme.length : 40, scheme.start);
    if (!reader->source->is_file)
        return fail_at(reader->source, ED_ERROR_FILE, node,
                       "names the file \"%.100s\", but what is not loaded from a file may name none",
                       to->uri);
    return find_file(reader, node, to->uri, is_uri, to);
}

void reference_release(reference_t *reference) {
    free(reference->path);
    free(reference->identity);
    *reference = (reference_t){0};
}

static bool read_file(const reader_t *reader, const node_t *node, const char *path, bytes_t *to) {
    importer_t *importer = reader->source->importer;
    file_info_t info;
    if (!check_file(reader, node, path, &info)) return false;
    if (info.size > MAX_IMPORT_BYTES - importer->bytes_used)
        return refuse(reader, node,
                      "\"%.200s\" is too large: the files that a scene names may have 1 GiB in all", path);
    importer->bytes_used += (size_t)info.size;
    ed_error failure;
    to->data = text_read_file(&(source_t){.name = path, .error = &failure}, &to->size);
    return to->data || fail_at(reader->source, failure.status, node, "%s", failure.message);
}

// ---- data: URIs

// Decodes base64 in place, in either alphabet, with or without padding.
static bool undo_base64(const reader_t *reader, const node_t *node, bytes_t *bytes) {
    uint8_t values[UINT8_MAX + 1] = {['-'] = 63, ['_'] = 64}; // plus one
    static const char alphabet[] = LETTERS DIGITS "+/";
    for (uint8_t i = 0; alphabet[i]; ++i)
        values[(uint8_t)alphabet[i]] = (uint8_t)(i + 1);
    uint32_t bits = 0;
    int bit_count = 0;
    size_t size = 0;
    for (size_t i = 0; i < bytes->size; ++i) {
        const uint8_t letter = bytes->data[i];
        if (letter == '=' || letter == ' ' || letter == '\n' || letter == '\r') continue;
        if (!values[letter]) return refuse(reader, node, "character %zu of the data is not base64", i + 1);
        bits = (bits << 6 | (values[letter] - 1U)) & 0xFFFFU;
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        bytes->data[size++] = (uint8_t)(bits >> bit_count);
    }
    bytes->size = size;
    return true;
}

static bool read_data(const reader_t *reader, const node_t *node, const char *uri, bytes_t *to) {
    static const char marker[] = ";base64";
    const size_t length = sizeof marker - 1;
    const char *comma = strchr(uri, ',');
    if (!comma) return refuse(reader, node, "a data: URI needs a comma before its data");
    char *text = join_texts(reader, "", 0, comma + 1);
    if (!text) return false;
    *to = (bytes_t){(uint8_t *)text, undo_escapes(text)};
    const bool is_base64 =
        (size_t)(comma - uri) >= length && word_is((word_t){comma - length, length}, marker);
    return !is_base64 || undo_base64(reader, node, to);
}

bool reference_read(const reader_t *reader, const node_t *node, const reference_t *reference, bytes_t *to) {
    *to = (bytes_t){0};
    if (reference->path ? read_file(reader, node, reference->path, to)
                        : read_data(reader, node, reference->uri, to))
        return true;
    free(to->data);
    *to = (bytes_t){0};
    return false;
}
