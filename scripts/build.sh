#!/usr/bin/env bash
# build.sh FOLDER [CMAKE_SETTING...]: configures a release build there, and builds it.
source "$(dirname "$0")/common.sh"

cmake -S . -B "$1" --log-level=WARNING -DCMAKE_BUILD_TYPE=Release -DCMAKE_TARGET_MESSAGES=OFF "${@:2}"
cmake --build "$1" --parallel "$JOBS"
