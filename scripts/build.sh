#!/usr/bin/env bash
# build.sh FOLDER [CMAKE_SETTING...]: configures a release build there, and builds it.
source "$(dirname "$0")/common.sh"

configure "$@"
compile "$1"
