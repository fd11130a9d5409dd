#include "io/json/utf8.h"

#include <stdint.h>
#include <string.h>

#define NOT_A_CHARACTER UINT32_MAX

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

bool text_is_unicode(const char *text) {
    const uint8_t *at = (const uint8_t *)text;
    const uint8_t *end = at + strlen(text);
    while (at < end)
        if (take_utf8(&at, end) == NOT_A_CHARACTER) return false;
    return true;
}

void text_make_printable(char *text) {
    const uint8_t *start = (const uint8_t *)text;
    const uint8_t *end = start + strlen(text);
    for (const uint8_t *at = start; at < end;) {
        const uint8_t *from = at;
        const uint32_t character = take_utf8(&at, end);
        if (character < ' ' || character == NOT_A_CHARACTER)
            memset(text + (from - start), '?', (size_t)(at - from));
    }
}
