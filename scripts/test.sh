#!/usr/bin/env bash
# test.sh BUILD VARIANT...: builds each variant with its tests, and runs them. common.sh lists the variants.
source "$(dirname "$0")/common.sh"

for variant in "${@:2}"; do
    echo "== Tests: $variant"
    choose_variant "$1" "$variant"
    scripts/build.sh "$folder" -DEIDER_BUILD_TESTS=ON ${settings[@]+"${settings[@]}"}

    command=(ctest --test-dir "$folder" --parallel "$JOBS" --output-on-failure --no-tests=error --timeout 600)
    # The sanitizers' memory layouts can clash with the address randomisation of newer kernels.
    if [[ $variant == address* || $variant == thread ]] && setarch -R true 2>/dev/null; then
        command=(setarch -R "${command[@]}")
    fi
    "${command[@]}"
done
