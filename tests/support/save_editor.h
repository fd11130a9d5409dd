// Edits a save's bytes from outside the engine, going only by the documented layout.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { VERSION_AT = 8, SIZE_AT = 12, DIMENSION_AT = 16, CACHE_EPOCH_AT = 20, SECTIONS_AT = 24 };

static inline uint32_t word_at(const uint8_t *bytes, size_t at) {
    return bytes[at] | bytes[at + 1] << 8 | bytes[at + 2] << 16 | (uint32_t)bytes[at + 3] << 24;
}

static inline void set_word(uint8_t *bytes, size_t at, uint32_t word) {
    for (int i = 0; i < 4; ++i)
        bytes[at + i] = (uint8_t)(word >> 8 * i);
}

// CRC-32, four bits at a time. Dividing is linear, so each bit of a nibble adds a remainder of its own.
static inline uint32_t crc32_of(const uint8_t *bytes, size_t size) {
    static const uint32_t of_bit[4] = {0x1DB71064, 0x3B6E20C8, 0x76DC4190, 0xEDB88320};
    uint32_t of_nibble[16] = {0};
    for (int i = 0; i < 64; ++i)
        of_nibble[i / 4] ^= i / 4 >> i % 4 & 1 ? of_bit[i % 4] : 0;
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size; ++i) {
        sum ^= bytes[i];
        sum = sum >> 4 ^ of_nibble[sum & 15];
        sum = sum >> 4 ^ of_nibble[sum & 15];
    }
    return ~sum;
}

// Rewrites a save's size and checksum after an edit. The save has at least SECTIONS_AT + 4 bytes.
static inline void update_save_checksum(uint8_t *bytes, size_t size) {
    set_word(bytes, SIZE_AT, (uint32_t)size);
    set_word(bytes, size - 4, crc32_of(bytes, size - 4));
}

// ---- Whole saves and their sections. These functions are in save_editor.c, and fail the test on a misuse.

typedef struct save {
    size_t size;
    uint8_t bytes[1 << 18];
} save_t;

// Returns false if the file cannot be opened.
bool read_save(const char *path, save_t *save);

typedef struct saved_section {
    char tag[5];
    bool is_cache;
    size_t start, size; // of the content
} saved_section_t;

int count_sections(const save_t *save);
saved_section_t nth_section(const save_t *save, int index);
saved_section_t find_section(const save_t *save, const char *tag);

// Both update the save's size and checksum. `content` may be in the save.
void append_section(save_t *save, const char *tag, const void *content, size_t size);
void remove_section(save_t *save, saved_section_t section);
