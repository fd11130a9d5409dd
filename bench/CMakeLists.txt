# Benchmarks are built only on request, as by `make bench`.
function(eider_configure_bench target)
  eider_configure(${target})
  target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PRIVATE eider::eider)
endfunction()

add_custom_target(benchmarks)

function(eider_bench_both_dimensions name)
  foreach(dim 2 3)
    add_executable(bench_${name}_${dim}d EXCLUDE_FROM_ALL ${name}.c)
    eider_configure_bench(bench_${name}_${dim}d)
    target_compile_definitions(bench_${name}_${dim}d PRIVATE ED_DIM=${dim})
    target_link_libraries(bench_${name}_${dim}d PRIVATE ${ARGN})
    add_dependencies(benchmarks bench_${name}_${dim}d)
  endforeach()
endfunction()

eider_bench_both_dimensions(explosion)
eider_bench_both_dimensions(characters)
eider_bench_both_dimensions(crowds)
eider_bench_both_dimensions(snapshots)

add_executable(bench_meshes EXCLUDE_FROM_ALL meshes.c)
eider_configure_bench(bench_meshes)
target_compile_definitions(bench_meshes PRIVATE ED_DIM=3)
add_dependencies(benchmarks bench_meshes)

add_executable(bench_ragdolls EXCLUDE_FROM_ALL ragdolls.c)
eider_configure_bench(bench_ragdolls)
target_compile_definitions(bench_ragdolls PRIVATE ED_DIM=3)
add_dependencies(benchmarks bench_ragdolls)

if(EIDER_BUILD_IO)
  eider_bench_both_dimensions(stages eider::io)

  # It reads its duck from a scene, and races the tests' oracle.
  add_executable(bench_ducks EXCLUDE_FROM_ALL ducks.c ${PROJECT_SOURCE_DIR}/tests/support/oracles/clipper.c)
  eider_configure_bench(bench_ducks)
  target_compile_definitions(bench_ducks PRIVATE ED_DIM=3)
  target_include_directories(bench_ducks PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(bench_ducks PRIVATE eider::io)
  add_dependencies(benchmarks bench_ducks)
endif()
