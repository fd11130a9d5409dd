#!/usr/bin/env bash
# test-packages.sh BUILD: makes the packages and uses them, and builds the engine inside a game by FetchContent.
source "$(dirname "$0")/common.sh"

scripts/need.sh window-test fetch
make package BUILD="$1"
BUILD=$(cd "$1" && pwd)
export BUILD JOBS EIDER=$BUILD/eider PYTHONPATH=tests/package:tests/view:tests/io
python3 -B -m unittest -v slow_packages slow_fetched
