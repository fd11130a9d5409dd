// Files by paths in UTF-8, on every system. Each call sets errno when it fails.
#pragma once

#include "io/json/names.h"

#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>

// As fopen, stat and remove.
FILE *path_open(const char *path, const char *mode);
bool path_get_facts(const char *path, struct stat *facts);
bool path_remove(const char *path);

// Takes the place of any file at `to`, in one move.
bool path_rename(const char *from, const char *to);

// Where a link leads, on the systems that have links. The caller frees it.
char *path_follow(const char *path);
