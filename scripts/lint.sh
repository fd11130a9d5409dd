#!/usr/bin/env bash
# lint.sh BUILD: runs every linter, and fails if any of them has a finding.
source "$(dirname "$0")/common.sh"

folder=$1/lint
failed=()

# clang-tidy checks a file once for each way that CMake compiles it, so in both dimensions.
tidy() {
    cmake -S . -B "$folder" --log-level=WARNING -DCMAKE_C_COMPILER=clang -DEIDER_BUILD_TESTS=ON >/dev/null &&
        project_files c cpp | xargs -n 1 -P "$JOBS" clang-tidy --quiet -p "$folder" --extra-arg=-fno-caret-diagnostics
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
if [ ${#failed[@]} -gt 0 ]; then
    echo "Findings in: ${failed[*]}" >&2
    exit 1
fi
