#include "tools/view/catalog.h"

#include <ctype.h>
#include <dirent.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define SCENE_ENDING ".json"

bool is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

void title_from_path(const char *path, char title[TITLE_SIZE]) {
    const char *slash = strrchr(path, '/');
    (void)snprintf(title, TITLE_SIZE, "%.*s", TITLE_SIZE - 1, slash ? slash + 1 : path);
    char *ending = strrchr(title, '.');
    if (ending && ending > title) *ending = 0;
    for (char *at = title; *at; ++at)
        if (*at == '-' || *at == '_') *at = ' ';
    title[0] = (char)toupper((unsigned char)title[0]);
}

static int is_scene(const struct dirent *file) {
    const char *ending = strrchr(file->d_name, '.');
    return file->d_name[0] != '.' && ending && strcmp(ending, SCENE_ENDING) == 0;
}

static int compare_titles(const void *a, const void *b) {
    return strcmp(((const catalog_entry_t *)a)->title, ((const catalog_entry_t *)b)->title);
}

static void add_folder(catalog_t *catalog, const char *folder) {
    struct dirent **files = NULL;
    const int count = scandir(folder, &files, is_scene, NULL);
    const size_t first = catalog->entries.count;
    for (int i = 0; i < count; ++i) {
        catalog_entry_t *entry = list_add(&catalog->entries);
        const size_t size = strlen(folder) + strlen(files[i]->d_name) + 2;
        entry->path = allocate(size, 1);
        (void)snprintf(entry->path, size, "%s/%s", folder, files[i]->d_name);
        title_from_path(entry->path, entry->title);
        free(files[i]);
    }
    free(files);
    if (count > 0)
        qsort(&catalog->entries.items[first], (size_t)count, sizeof(catalog_entry_t), compare_titles);
}

void catalog_scan(catalog_t *catalog, const char *named_file) {
    char shipped[PATH_SIZE];
    char named[PATH_SIZE];
    (void)snprintf(named, sizeof named, "%s", named_file);
    if (!find_demo_folder(shipped)) shipped[0] = 0;
    catalog_release(catalog);
    add_folder(catalog, shipped);
    catalog->shipped_count = catalog->entries.count;
    const char *folder = dirname(named);
    if (!is_same_file(folder, shipped)) add_folder(catalog, folder);
}

void catalog_release(catalog_t *catalog) {
    for (size_t i = 0; i < catalog->entries.count; ++i)
        free(catalog->entries.items[i].path);
    free(catalog->entries.items);
    *catalog = (catalog_t){0};
}
