# Each test_*.c is one cmocka program, built for both dimensions unless its name ends in _2d or _3d.
# unit/ tests a module through its internal header, and api/ tests the engine as a game sees it.
find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

function(eider_files_for dim result)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  math(EXPR other "5 - ${dim}")
  list(FILTER files EXCLUDE REGEX "_${other}d\\.c$")
  set(${result} ${files} PARENT_SCOPE)
endfunction()

foreach(dim 2 3)
  eider_files_for(${dim} support support/*.c support/monkey/*.c)
  add_library(test_support_${dim}d STATIC ${support})
  eider_configure_test(test_support_${dim}d)
  target_compile_definitions(test_support_${dim}d PUBLIC ED_DIM=${dim})
  target_include_directories(test_support_${dim}d PUBLIC . ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(test_support_${dim}d PUBLIC eider PkgConfig::cmocka)

  eider_files_for(${dim} sources unit/test_*.c api/test_*.c)
  foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    string(REPLACE "_${dim}d" "" name ${name})
    add_executable(${name}_${dim}d ${source})
    eider_configure_test(${name}_${dim}d)
    target_link_libraries(${name}_${dim}d PRIVATE test_support_${dim}d)
    set_target_properties(${name}_${dim}d PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME ${name}_${dim}d COMMAND ${name}_${dim}d)
  endforeach()
endforeach()

set_source_files_properties(api/test_saves.c PROPERTIES
  COMPILE_DEFINITIONS FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
