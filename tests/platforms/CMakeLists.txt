# The programs of scripts/same-bits.sh. They need only the engine, so any compiler for any platform can build them.
add_custom_target(hashes)
foreach(dim 2 3)
  set(support allocator builders builders_${dim}d digest events fixture gameplay_${dim}d water water_${dim}d
    scenes/meshes scenes/random_joints scenes/save_scene scenes/save_scene_${dim}d scenes/save_scene_check
    scenes/solver_scenes scenes/terrain)
  list(TRANSFORM support REPLACE ".+" ${PROJECT_SOURCE_DIR}/tests/support/\\0.c)
  add_executable(hashes_${dim}d EXCLUDE_FROM_ALL hashes.c ${support})
  eider_configure_test(hashes_${dim}d)
  target_compile_definitions(hashes_${dim}d PRIVATE ED_DIM=${dim})
  target_include_directories(hashes_${dim}d PRIVATE . ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(hashes_${dim}d PRIVATE eider)
  add_dependencies(hashes hashes_${dim}d)
endforeach()

add_executable(check_paths EXCLUDE_FROM_ALL paths.c ${PROJECT_SOURCE_DIR}/src/base/file.c)
eider_configure_test(check_paths)
target_compile_definitions(check_paths PRIVATE ED_IN_IO)
target_include_directories(check_paths PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(check_paths PRIVATE eider)
add_dependencies(hashes check_paths)
