# Short names for what CMake and scripts/ do. `make BUILD=folder` builds somewhere else.
BUILD ?= build
PREFIX ?= /usr/local

.PHONY: all install package docs demo web bench generated test test-full format lint clean
.NOTPARALLEL:

all:
	@scripts/need.sh build
	@scripts/build.sh "$(BUILD)" -DEIDER_BUILD_TESTS=OFF

install:
	@scripts/need.sh view || echo "Going on without the viewer." >&2
	@$(MAKE) --no-print-directory all
	@cmake --install "$(BUILD)" --prefix "$(PREFIX)"

package:
	@scripts/need.sh build view package
	@$(MAKE) --no-print-directory all docs
	@cpack --config "$(BUILD)/CPackConfig.cmake"

docs:
	@scripts/need.sh build docs
	@cmake -S . -B "$(BUILD)" --log-level=WARNING
	@MAKEFLAGS= MAKELEVEL= cmake --build "$(BUILD)" --target docs
	@echo "The API reference is $(BUILD)/reference/index.html"

demo:
	@scripts/demo.sh "$(BUILD)"

web:
	@scripts/need.sh wasm
	@scripts/need-npm.sh
	@cd bindings/js && export BUILD="$(BUILD)" MAKEFLAGS= MAKELEVEL= && npm run --silent build && npm run --silent web

bench: all
	@MAKEFLAGS= MAKELEVEL= cmake --build "$(BUILD)" --target benchmarks
	@python3 -B bench/race.py "$(BUILD)" $(RACE)
	@"$(BUILD)/bench_crowds_2d"
	@"$(BUILD)/bench_crowds_3d"
	@"$(BUILD)/bench_snapshots_2d"
	@"$(BUILD)/bench_snapshots_3d"
	@"$(BUILD)/bench_explosion_2d"
	@"$(BUILD)/bench_explosion_3d"
	@"$(BUILD)/bench_meshes"
	@"$(BUILD)/bench_characters_2d"
	@"$(BUILD)/bench_characters_3d"
	@"$(BUILD)/bench_ragdolls"
	@"$(BUILD)/bench_ducks" scenes/duck-pond.json

generated:
	@scripts/need.sh build test
	@scripts/generate.sh "$(BUILD)"

test:
	@scripts/need.sh build view test window-test
	@scripts/test.sh "$(BUILD)" release

test-full: test
	@scripts/need.sh compilers sanitizers arm64 windows
	@scripts/test.sh "$(BUILD)" address
	@EIDER_SEEDS=20 EIDER_THOROUGH=1 scripts/test.sh "$(BUILD)" release test_random_calls_2d test_random_calls_3d \
		test_random_worlds_2d test_random_worlds_3d test_saves_2d test_saves_3d test_save_format_2d test_save_format_3d
	@EIDER_SEEDS=1000 scripts/test.sh "$(BUILD)" release test_random_scenes_2d test_random_scenes_3d \
		test_joint_jams_2d test_joint_jams_3d
	@EIDER_SEEDS=100 scripts/test.sh "$(BUILD)" release test_random_yards_2d test_random_yards_3d \
		test_random_simd_2d test_random_simd_3d
	@scripts/test.sh "$(BUILD)" thread test_determinism_2d test_determinism_3d test_threads_2d \
		test_random_yards_2d test_random_yards_3d
	@"$(BUILD)/tests/api_state_2d" test_soak 1000000
	@"$(BUILD)/tests/api_state_3d" test_soak 1000000
	@scripts/same-bits.sh "$(BUILD)" release gcc-O0 clang-O0 clang-O3 arm64 windows
	@BUILD="$(BUILD)" scripts/fuzz.sh 10
	@scripts/test-packages.sh "$(BUILD)"
	@scripts/test-web.sh "$(BUILD)" node browser

format:
	@scripts/need.sh format
	@scripts/format.sh -i

lint:
	@scripts/need.sh build view test compilers format lint
	@scripts/lint.sh "$(BUILD)"
	@scripts/test-web.sh "$(BUILD)" lint

clean:
	rm -rf "$(BUILD)"
