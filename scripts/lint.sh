#!/usr/bin/env bash
# lint.sh BUILD: runs every linter, and fails if any of them has a finding.
source "$(dirname "$0")/common.sh"

folder=$1/lint
failed=()
BUILT_ELSEWHERE='^(bindings|tests/package/game)/'

# Most files are compiled in several ways. clang-tidy takes one, unless EVERY_WAY is set; that is three times slower.
# Assertions are on, so that it checks them and its analyser can rely on them.
tidy() {
    local database=$folder/one-each
    configure "$folder" -DCMAKE_C_COMPILER=clang -DEIDER_BUILD_TESTS=ON >/dev/null && mkdir -p "$database" &&
        python3 -B scripts/one_command_each.py {"$folder","$database"}/compile_commands.json || return
    if [ -n "${EVERY_WAY:-}" ]; then database=$folder; fi
    project_files c cpp | grep -Ev "$BUILT_ELSEWHERE" |
        xargs -n 4 -P "$JOBS" clang-tidy --quiet -p "$database" --extra-arg=-fno-caret-diagnostics --extra-arg=-UNDEBUG
}

# Only Emscripten knows the glue's attributes.
tidy_others() {
    project_files c | grep -E "$BUILT_ELSEWHERE" |
        xargs -I {} clang-tidy --quiet {} -- -std=c17 -Iinclude -Isrc -DED_DIM=3 -Wno-unknown-attributes
}

layout() {
    scripts/format.sh --dry-run --Werror
}

shell() {
    project_files sh | xargs shellcheck --external-sources --source-path=scripts .ci/run
}

python() {
    project_files py | xargs flake8 --max-line-length=120 &&
        project_files py | xargs mypy --strict --cache-dir="$folder/mypy"
}

lint() {
    echo "== Lint: $1"
    "$1" || failed+=("$1")
}

lint layout
lint shell
lint python
lint tidy
lint tidy_others
if [ ${#failed[@]} -gt 0 ]; then
    echo "Findings in: ${failed[*]}" >&2
    exit 1
fi
