#include "support/save_editor.h"

#include "support/check.h"

enum { FRAME_SIZE = 8, CHECKSUM_SIZE = 4 }; // a section's frame is its tag and its size

bool read_save(const char *path, save_t *save) {
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    save->size = fread(save->bytes, 1, sizeof save->bytes, file);
    fclose(file);
    assert_between(save->size, SECTIONS_AT + CHECKSUM_SIZE, sizeof save->bytes - 1);
    return true;
}

static size_t after_section(const save_t *save, size_t at) {
    return at + FRAME_SIZE + word_at(save->bytes, at + 4);
}

int count_sections(const save_t *save) {
    int count = 0;
    for (size_t at = SECTIONS_AT; at < save->size - CHECKSUM_SIZE; at = after_section(save, at))
        ++count;
    return count;
}

saved_section_t nth_section(const save_t *save, int index) {
    assert_between(index, 0, count_sections(save) - 1);
    size_t at = SECTIONS_AT;
    for (int i = 0; i < index; ++i)
        at = after_section(save, at);
    saved_section_t section = {
        .is_cache = save->bytes[at] >= 'a', .start = at + FRAME_SIZE, .size = word_at(save->bytes, at + 4)};
    memcpy(section.tag, save->bytes + at, 4);
    return section;
}

saved_section_t find_section(const save_t *save, const char *tag) {
    for (int i = 0; i < count_sections(save); ++i) {
        const saved_section_t section = nth_section(save, i);
        if (strcmp(section.tag, tag) == 0) return section;
    }
    fail_msg("the save has no section %s", tag);
    return (saved_section_t){0};
}

void append_section(save_t *save, const char *tag, const void *content, size_t size) {
    const size_t at = save->size - CHECKSUM_SIZE;
    save->size += FRAME_SIZE + size;
    assert_at_most(save->size, sizeof save->bytes);
    memmove(save->bytes + at + FRAME_SIZE, content, size);
    memcpy(save->bytes + at, tag, 4);
    set_word(save->bytes, at + 4, (uint32_t)size);
    update_save_checksum(save->bytes, save->size);
}

void remove_section(save_t *save, saved_section_t section) {
    const size_t end = section.start + section.size;
    memmove(save->bytes + section.start - FRAME_SIZE, save->bytes + end, save->size - end);
    save->size -= FRAME_SIZE + section.size;
    update_save_checksum(save->bytes, save->size);
}
