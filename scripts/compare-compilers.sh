#!/usr/bin/env bash
# compare-compilers.sh BUILD VARIANT...: builds each variant, and checks that all give the same scene hashes.
source "$(dirname "$0")/common.sh"

commands=()
for variant in "${@:2}"; do
    echo "== Build: $variant"
    choose_variant "$1" "$variant"
    scripts/build.sh "$folder" -DEIDER_BUILD_TESTS=OFF ${settings[@]+"${settings[@]}"}
    commands+=("$folder/eider")
done
python3 -B tests/io/compare_builds.py "${commands[@]}"
