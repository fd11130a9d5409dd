#!/usr/bin/env bash
# same-bits.sh BUILD VARIANT...: builds tests/platforms in each variant, and fails unless all print the first's hashes.
# Those that have the eider command must agree on the shipped scenes too.
source "$(dirname "$0")/common.sh"

fixtures=$PWD/tests/fixtures
commands=()
for variant in "${@:2}"; do
    echo "== Hashes: $variant"
    choose_variant "$1" "$variant"
    configure "$folder" "${settings[@]}"
    compile "$folder" hashes
    (cd "$folder" && "${runner[@]}" ./check_paths*)
    for dim in 2 3; do
        (cd "$folder" && "${runner[@]}" ./hashes_"$dim"d* "$fixtures/version_1_${dim}d.eider")
    done | tr -d '\r' | tee "$folder/hashes.txt"
    first=${first:-$folder/hashes.txt}
    if ! diff "$first" "$folder/hashes.txt"; then
        echo "$variant does not give the same bits as $2." >&2
        exit 1
    fi
    if [[ ${settings[*]} != *TOOLS=OFF* ]]; then
        compile "$folder" eider-command
        commands+=("$folder/eider")
    fi
done
if [ ${#commands[@]} -gt 1 ]; then python3 -B tests/io/compare_builds.py "${commands[@]}"; fi
