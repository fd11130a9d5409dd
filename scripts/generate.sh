#!/usr/bin/env bash
# generate.sh BUILD: rewrites src/math/public_names.h and the two files in schema/. The defaults in api.json come from
# the libraries, which cannot be built without the first.
source "$(dirname "$0")/common.sh"

PYTHONPATH=scripts python3 -B -m api names
configure "$1" -DEIDER_BUILD_TESTS=ON
compile "$1" api_json
