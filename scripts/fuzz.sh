#!/usr/bin/env bash
# fuzz.sh [SECONDS [TARGET...]]: runs each target in tests/fuzz, or those named, for that long; 60 by default.
# Under $BUILD/fuzz/tests/fuzz, each has a folder that keeps its corpus, its log and any input that fails it.
source "$(dirname "$0")/common.sh"

seconds=${1:-60}
targets=("${@:2}")
if [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 [SECONDS [TARGET...]], such as $0 600 fuzz_scene" >&2
    exit 2
fi

scripts/need.sh build test compilers sanitizers
choose_variant "${BUILD:-build}" fuzz
configure "$folder" -DEIDER_BUILD_TESTS=ON "${settings[@]}"
compile "$folder" "${targets[@]:-fuzzers}"

cd "$folder/tests/fuzz"
if [ ${#targets[@]} -eq 0 ]; then targets=(fuzz_*); fi
failed=()
for target in "${targets[@]}"; do
    mkdir -p "$target/corpus"
    command=("${runner[@]}" "bin/$target" -max_total_time="$seconds" -max_len="$(<"$target/max_size")" -timeout=60
        -artifact_prefix="$PWD/$target/" "$target/corpus" "$target/seeds")
    if "${command[@]}" >"$target/log" 2>&1; then
        echo "$target: $(grep DONE "$target/log")"
    else
        tail -n 40 "$target/log" >&2
        failed+=("$target")
    fi
done
if [ ${#failed[@]} -gt 0 ]; then
    echo "Faults in: ${failed[*]}. To see one again, give its file to the program in $PWD/bin." >&2
    exit 1
fi
