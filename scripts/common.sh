# shellcheck shell=bash
# What the scripts share. Sourcing it goes to the project's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# The build has its own parallelism, which an outer make's settings would disturb.
unset MAKEFLAGS MAKELEVEL MFLAGS
JOBS=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

# Lists the project's files with these endings, such as `project_files c h`.
project_files() {
    local ending
    for ending in "$@"; do
        find include src io tools examples bench tests scripts -name "*.$ending"
    done | sort
}

# Sets `folder` and `settings` for a named way of building, under the build folder $1.
# shellcheck disable=SC2034 # the callers read them
choose_variant() {
    folder=$1/$2
    case $2 in
    release) folder=$1 settings=() ;;
    address) settings=(-DCMAKE_C_FLAGS_RELEASE='-O1 -g1 -fno-sanitize-address-use-after-scope' '-DEIDER_SANITIZE=address,undefined') ;;
    address-engine)
        choose_variant "$1" address
        folder=$1/$2 settings+=(-DEIDER_BUILD_TOOLS=OFF -DEIDER_BUILD_EXAMPLES=OFF)
        ;;
    fuzz)
        choose_variant "$1" address
        folder=$1/$2 settings+=(-DCMAKE_C_COMPILER=clang -DEIDER_FUZZ=ON -DEIDER_BUILD_TOOLS=OFF -DEIDER_BUILD_EXAMPLES=OFF)
        ;;
    thread) settings=(-DCMAKE_C_FLAGS_RELEASE='-O1 -g1' -DEIDER_SANITIZE=thread) ;;
    gcc-O[0-3] | clang-O[0-3])
        settings=(-DCMAKE_C_COMPILER="${2%-*}" -DCMAKE_C_FLAGS_RELEASE="-${2#*-} -DNDEBUG" -DEIDER_WERROR=ON)
        ;;
    *)
        echo "unknown variant $2: choose release, address, address-engine, thread, or one like gcc-O0 or clang-O3" >&2
        exit 2
        ;;
    esac
}
