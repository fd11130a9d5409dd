#!/usr/bin/env bash
# test.sh BUILD VARIANT [TEST...]: builds a variant and runs its tests, or only these, such as test_saves_2d.
# Only the programs that hold the named tests are built. common.sh lists the variants.
source "$(dirname "$0")/common.sh"

echo "== Tests: $2"
choose_variant "$1" "$2"
configure "$folder" -DEIDER_BUILD_TESTS=ON "${settings[@]}"
compile "$folder" "${@:3}"
names=$(IFS='|' && echo "${*:3}")
"${runner[@]}" ctest --test-dir "$folder" --parallel "$JOBS" --output-on-failure --no-tests=error --timeout 900 \
    --tests-regex "^(${names:-.*})\$"
