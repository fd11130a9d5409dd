#!/usr/bin/env bash
# need.sh GROUP...: installs what the groups lack on Debian and its kin, and names it on other systems.
set -euo pipefail

missing=()

# want PACKAGE COMMAND...: the package is missing if the command fails.
want() {
    "${@:2}" >/dev/null 2>&1 || missing+=("$1")
}

for group in "$@"; do
    case $group in
    build)
        want gcc command -v "${CC:-cc}"
        want libc6-dev "${CC:-cc}" -E -include stdio.h -x c /dev/null
        want make command -v make
        want cmake command -v cmake
        want pkg-config command -v pkg-config
        want libjson-c-dev pkg-config --exists json-c
        want libstb-dev "${CC:-cc}" -E -include stb/stb_image_write.h -x c /dev/null
        ;;
    view)
        want g++ command -v c++
        want libsdl2-dev pkg-config --exists sdl2
        want libepoxy-dev pkg-config --exists epoxy
        want libimgui-dev pkg-config --exists imgui
        # The viewer does without this font, so only a system that can install it is asked for it.
        if command -v apt-get >/dev/null; then
            want fonts-dejavu-core test -e /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
        fi
        ;;
    window-test)
        want xvfb command -v Xvfb
        want xdotool command -v xdotool
        if command -v apt-get >/dev/null; then
            want libgl1-mesa-dri compgen -G '/usr/lib/*/dri/swrast_dri.so'
        fi
        ;;
    test)
        want ninja-build command -v ninja
        want libcmocka-dev pkg-config --exists cmocka
        want g++ command -v c++
        want clang command -v clang
        want python3 python3 -c 'import unittest'
        want python3-jsonschema sh -c 'python3 -c "import jsonschema" || /usr/bin/python3 -c "import jsonschema"'
        want glslang-tools command -v glslangValidator
        want libepoxy-dev pkg-config --exists epoxy
        ;;
    compilers)
        want gcc command -v gcc
        want clang command -v clang
        ;;
    sanitizers)
        want libclang-rt-dev compgen -G "$(clang -print-resource-dir 2>/dev/null || true)/lib/*/libclang_rt.fuzzer*"
        ;;
    arm64)
        want gcc-aarch64-linux-gnu command -v aarch64-linux-gnu-gcc
        want libc6-dev-arm64-cross aarch64-linux-gnu-gcc -E -include stdio.h -x c /dev/null
        want qemu-user command -v qemu-aarch64
        ;;
    windows)
        want gcc-mingw-w64-x86-64-win32 command -v x86_64-w64-mingw32-gcc
        want wine command -v wine
        want wine64 wine --version
        ;;
    docs)
        want doxygen command -v doxygen
        want python3 command -v python3
        ;;
    fetch)
        want git command -v git
        ;;
    package)
        if command -v apt-get >/dev/null; then
            want dpkg-dev command -v dpkg-shlibdeps
            want file command -v file
        fi
        ;;
    node)
        want nodejs command -v node
        want npm command -v npm
        ;;
    wasm)
        want emscripten command -v emcc
        want cmake command -v cmake
        want make command -v make
        ;;
    browser)
        want chromium command -v "${CHROMIUM:-chromium}"
        ;;
    format)
        want clang-format command -v clang-format
        ;;
    lint)
        want clang-tidy command -v clang-tidy
        want shellcheck command -v shellcheck
        want flake8 flake8 --version
        want mypy mypy --version
        ;;
    *)
        echo "unknown group $group" >&2
        exit 2
        ;;
    esac
done

if [ ${#missing[@]} -eq 0 ]; then exit 0; fi

if ! command -v apt-get >/dev/null; then
    echo "Please install these (the names are Debian's), and try again: ${missing[*]}" >&2
    exit 1
fi

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "There is no sudo here. Please run this as root, and try again: apt-get install ${missing[*]}" >&2
        exit 1
    fi
    apt=(sudo "${apt[@]}")
fi

echo "Installing the missing packages: ${missing[*]}"
# One unreachable source fails the update, though the others may have all that is needed.
"${apt[@]}" update || echo "Some package lists were not updated." >&2
"${apt[@]}" install -y --no-install-recommends "${missing[@]}"
