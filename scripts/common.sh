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
        find include src io tools examples bench tests scripts bindings \
            \( -name node_modules -o -name generated \) -prune -o -name "*.$ending" -print
    done | sort
}

if command -v ninja >/dev/null; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi

# Sets `folder`, `settings` and `runner` for a named way of building, under the build folder $1.
# shellcheck disable=SC2034 # the callers read them
choose_variant() {
    local no_tools=(-DEIDER_BUILD_TOOLS=OFF -DEIDER_BUILD_EXAMPLES=OFF)
    local engine_only=("${no_tools[@]}" -DEIDER_BUILD_IO=OFF -DEIDER_WERROR=ON)
    local address=(-DCMAKE_C_FLAGS_RELEASE='-O1 -g1 -fno-sanitize-address-use-after-scope'
        '-DEIDER_SANITIZE=address,undefined')
    folder=$1/$2 runner=(env)
    case $2 in
    release) folder=$1 settings=(-DCMAKE_BUILD_TYPE=Release -DEIDER_UNITY_BUILD=ON) ;;
    address) settings=("${address[@]}") ;;
    # All paths have the same source, and each takes long to instrument.
    address-scalar) settings=("${address[@]}" "${no_tools[@]}" -DCMAKE_C_COMPILER=clang -DEIDER_SCALAR_ONLY=ON) ;;
    fuzz) settings=("${address[@]}" "${no_tools[@]}" -DCMAKE_C_COMPILER=clang -DEIDER_SCALAR_ONLY=ON -DEIDER_FUZZ=ON) ;;
    thread) settings=("${no_tools[@]}" -DCMAKE_C_FLAGS_RELEASE='-O1 -g1' -DEIDER_SANITIZE=thread) ;;
    gcc-O[0-3] | clang-O[0-3])
        settings=(-DEIDER_WERROR=ON -DCMAKE_C_COMPILER="${2%-*}" -DCMAKE_C_FLAGS_RELEASE="-${2#*-} -DNDEBUG")
        ;;
    arm64)
        settings=("${engine_only[@]}" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc
            -DCMAKE_EXE_LINKER_FLAGS=-static)
        runner=(qemu-aarch64)
        ;;
    windows)
        settings=("${engine_only[@]}" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc
            -DCMAKE_EXE_LINKER_FLAGS=-static)
        runner=(env LC_ALL=C.UTF-8 WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
            WINEPREFIX="$(realpath -m "$folder/wine")" wine)
        ;;
    *)
        echo "unknown variant $2: scripts/common.sh lists them" >&2
        exit 2
        ;;
    esac
    # The sanitizers' memory layouts can clash with the address randomisation of newer kernels.
    if [[ ${settings[*]} == *EIDER_SANITIZE* ]] && setarch -R true 2>/dev/null; then runner=(setarch -R); fi
}

# configure FOLDER [CMAKE_SETTING...]
configure() {
    cmake -S . -B "$1" --log-level=WARNING -DCMAKE_BUILD_TYPE=Release -DCMAKE_TARGET_MESSAGES=OFF \
        --no-warn-unused-cli "${@:2}"
}

# compile FOLDER [TARGET...]
compile() {
    cmake --build "$1" --parallel "$JOBS" ${2:+--target} "${@:2}"
}
