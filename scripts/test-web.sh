#!/usr/bin/env bash
# test-web.sh BUILD [PART...]: tests the npm package and the demos' page. The parts, all by default, are:
#
#   lint      ESLint and the strict type check, of the manual's samples too; it needs no Emscripten
#   node      builds the package, and tests it against the native build and as a packed archive
#   browser   plays the demos in Chromium
source "$(dirname "$0")/common.sh"

export BUILD=${1:?"usage: test-web.sh BUILD [lint] [node] [browser]"} JOBS
parts=("${@:2}")
[ ${#parts[@]} -gt 0 ] || parts=(lint node browser)
is_built=false

in_package() {
    npm --prefix bindings/js run --silent "$1"
}

build_package() {
    scripts/need.sh wasm
    "$is_built" || in_package build
    is_built=true
}

scripts/need-npm.sh
for part in "${parts[@]}"; do
    echo "== Web: $part"
    case $part in
    lint)
        in_package lint
        is_built=false # it leaves the package without its WebAssembly
        ;;
    node)
        scripts/need.sh build
        [ -e "$BUILD/CMakeCache.txt" ] || cmake -S . -B "$BUILD" --log-level=WARNING
        cmake --build "$BUILD" --parallel "$JOBS" --target eider-command
        build_package
        in_package test
        ;;
    browser)
        scripts/need.sh browser
        build_package
        in_package test:browser
        ;;
    *)
        echo "unknown part $part: choose lint, node or browser" >&2
        exit 2
        ;;
    esac
done
