#!/usr/bin/env bash
# need-npm.sh: installs Node and the development packages of bindings/js, unless they are there already.
source "$(dirname "$0")/common.sh"

scripts/need.sh node
if [ "$(node --print 'parseInt(process.versions.node)')" -lt 20 ]; then
    echo "This needs Node 20 or later, and the one on the PATH is $(node --version)." >&2
    exit 1
fi
cd bindings/js
if ! [ node_modules/.package-lock.json -nt package-lock.json ]; then
    npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
fi
