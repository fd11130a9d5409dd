#!/usr/bin/env bash
# format.sh OPTION...: runs clang-format on all C and C++ code, with -i to rewrite or --dry-run --Werror to check.
source "$(dirname "$0")/common.sh"

project_files c h cpp | xargs clang-format "$@"
