#include "io/json/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>

// The length of UTF-8 up to the first code point beyond U+10FFFF, which glibc's iconv lets through.
static size_t length_within_unicode(const uint8_t *text, size_t length) {
    for (size_t i = 0; i < length; ++i)
        if (text[i] > 0xF4 || (text[i] == 0xF4 && text[i + 1] > 0x8F)) return i;
    return length;
}

int utf8_convert(const char *encoding, const void *bytes, size_t size, char *to, size_t *length) {
    size_t room = *length;
    *length = 0;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) return errno;
    char *from = (char *)bytes; // iconv does not write through it
    char *end = to;
    const int error = iconv(converter, &from, &size, &end, &room) == (size_t)-1 ? errno : 0;
    (void)iconv_close(converter);
    *length = length_within_unicode((const uint8_t *)to, (size_t)(end - to));
    return error == EINVAL || to + *length < end ? EILSEQ : error;
}

// The length of the start of a text that is valid UTF-8. ASCII needs no converter, and so no memory.
static size_t valid_length(const char *text, size_t size) {
    size_t valid = 0;
    while (valid < size && (uint8_t)text[valid] < 0x80)
        ++valid;
    for (int error = E2BIG; valid < size && error == E2BIG;) {
        char scratch[512];
        size_t length = sizeof scratch;
        error = utf8_convert("UTF-8", text + valid, size - valid, scratch, &length);
        valid += length;
    }
    return valid;
}

bool text_is_unicode(const char *text) {
    const size_t size = strlen(text);
    return valid_length(text, size) == size;
}

void text_make_printable(char *text) {
    const size_t size = strlen(text);
    for (size_t at = valid_length(text, size); at < size; at += valid_length(text + at, size - at))
        text[at] = '?';
    for (size_t at = 0; at < size; ++at)
        if ((uint8_t)text[at] < ' ') text[at] = '?';
}
