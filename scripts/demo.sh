#!/usr/bin/env bash
# demo.sh BUILD: builds Eider and opens the viewer. Where that cannot be done, it renders the duck pond.
source "$(dirname "$0")/common.sh"

has_display() {
    [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} || $OSTYPE == darwin* ]]
}

scripts/need.sh build
if has_display; then scripts/need.sh view || echo "Going on without those." >&2; fi
scripts/build.sh "$1" -DEIDER_BUILD_TESTS=OFF

if ! has_display; then
    echo "There is no display for the viewer."
elif "$1/eider" view; then
    exit 0
fi

picture=$(cd "$1" && pwd)/duck-pond.png
"$1/eider" render scenes/duck-pond.json --steps 240 --samples 2 --threads "$((JOBS < 64 ? JOBS : 64))" \
    -o "$picture" >/dev/null
echo "The duck pond is rendered in $picture"
