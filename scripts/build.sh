#!/usr/bin/env bash
# build.sh FOLDER [CMAKE_SETTING...]: configures a release build there, and builds it.
source "$(dirname "$0")/common.sh"

configure "$1" -DEIDER_UNITY_BUILD=ON "${@:2}"
compile "$1"
