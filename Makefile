# Short names for what CMake and scripts/ do. `make BUILD=folder` builds somewhere else.
BUILD ?= build

.PHONY: all demo bench test test-full format lint clean
.NOTPARALLEL:

all:
	@scripts/need.sh build
	@scripts/build.sh "$(BUILD)" -DEIDER_BUILD_TESTS=OFF

demo: all
	"$(BUILD)/eider" run scenes/hello-world.json

bench: all
	@MAKEFLAGS= MAKELEVEL= cmake --build "$(BUILD)" --target benchmarks
	@"$(BUILD)/bench_explosion_2d"
	@"$(BUILD)/bench_explosion_3d"

test:
	@scripts/need.sh build test
	@scripts/test.sh "$(BUILD)" release

test-full: test
	@scripts/need.sh compilers
	@scripts/test.sh "$(BUILD)" address thread gcc-O0 clang-O3
	@scripts/compare-compilers.sh "$(BUILD)" gcc-O3 gcc-O0 clang-O3 clang-O0

format:
	@scripts/need.sh format
	@scripts/format.sh -i

lint:
	@scripts/need.sh build test compilers format lint
	@scripts/lint.sh "$(BUILD)"

clean:
	rm -rf "$(BUILD)"
