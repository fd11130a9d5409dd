# The programs of scripts/same-bits.sh. They need only the engine, so any compiler for any platform can build them.
add_custom_target(hashes)
foreach(dim 2 3)
  set(support fairground gameplay_${dim}d joinery models rig rig_digest scenery showcase showcase_${dim}d
    showcase_check stage stage_${dim}d waters waters_${dim}d)
  list(TRANSFORM support REPLACE ".+" ${PROJECT_SOURCE_DIR}/tests/support/\\0.c)
  add_executable(hashes_${dim}d EXCLUDE_FROM_ALL hashes.c ${support})
  eider_configure_test(hashes_${dim}d)
  target_compile_definitions(hashes_${dim}d PRIVATE ED_DIM=${dim})
  target_include_directories(hashes_${dim}d PRIVATE . ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(hashes_${dim}d PRIVATE eider)
  add_dependencies(hashes hashes_${dim}d)
endforeach()

add_executable(check_paths EXCLUDE_FROM_ALL paths.c ${PROJECT_SOURCE_DIR}/io/paths.c)
eider_configure_test(check_paths)
target_include_directories(check_paths PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(check_paths PRIVATE eider)
add_dependencies(hashes check_paths)
