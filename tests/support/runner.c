#include "support/runner.h"

#include <stdio.h>
#include <string.h>

const char *test_argument;

int main(int argc, char **argv) {
    if (argc == 3) test_argument = argv[2];
    for (const test_file_t *file = test_files; file->name && (argc == 2 || argc == 3); ++file) {
        if (strcmp(file->name, argv[1]) == 0) return file->run() != 0;
    }
    fprintf(stderr, "usage: %s TEST [ARGUMENT], where TEST is one of:\n", argv[0]);
    for (const test_file_t *file = test_files; file->name; ++file)
        fprintf(stderr, "  %s\n", file->name);
    return 2;
}
