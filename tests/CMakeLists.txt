# unit/ tests a module through its internal header, and api/ tests the engine as a game sees it. Each folder is one
# program for each dimension, such as api_state_2d, and each test_*.c in it is one test, such as test_saves_2d, which
# runs in a process of its own. A file is for both dimensions unless its name ends in _2d or _3d. New files and
# folders need no line here; support/runner.h says what a file must define.
find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# Sets `result` to the files that match the patterns, less those of the other dimension.
function(eider_files_for dim result)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  math(EXPR other "5 - ${dim}")
  list(FILTER files EXCLUDE REGEX "_${other}d\\.c$")
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# Makes NAME_2d and NAME_3d from the C files of a folder. Further arguments are libraries to link. Each test is also a
# target, which builds only the program that holds it.
function(eider_add_test_programs name folder)
  foreach(dim 2 3)
    set(program ${name}_${dim}d)
    eider_files_for(${dim} sources ${folder}/*.c)
    set(table ${CMAKE_CURRENT_BINARY_DIR}/${program}_files.c)
    add_executable(${program} ${sources} ${table})
    eider_configure_test(${program})
    target_link_libraries(${program} PRIVATE ${ARGN} test_support_${dim}d)
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

    set(declarations "")
    set(rows "")
    list(FILTER sources INCLUDE REGEX "/test_[^/]*$")
    foreach(source ${sources})
      get_filename_component(test ${source} NAME_WE)
      string(REGEX REPLACE "_${dim}d$" "" test ${test})
      string(APPEND declarations "int ${test}(void);\n")
      string(APPEND rows "    {\"${test}\", ${test}},\n")
      add_test(NAME ${test}_${dim}d COMMAND ${program} ${test})
      add_custom_target(${test}_${dim}d)
      add_dependencies(${test}_${dim}d ${program})
    endforeach()
    file(CONFIGURE OUTPUT ${table} @ONLY CONTENT
      "#include \"support/runner.h\"\n\n@declarations@\nconst test_file_t test_files[] = {\n@rows@    {0}};\n")
  endforeach()
endfunction()

foreach(dim 2 3)
  eider_files_for(${dim} support support/*.c support/*/*.c)
  add_library(test_support_${dim}d STATIC ${support})
  eider_configure_test(test_support_${dim}d)
  target_compile_definitions(test_support_${dim}d PUBLIC ED_DIM=${dim})
  target_include_directories(test_support_${dim}d PUBLIC . ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(test_support_${dim}d PUBLIC eider PkgConfig::cmocka)
endforeach()

eider_add_test_programs(unit unit)
file(GLOB folders CONFIGURE_DEPENDS api/*)
foreach(folder ${folders})
  get_filename_component(topic ${folder} NAME)
  if(IS_DIRECTORY ${folder})
    eider_add_test_programs(api_${topic} ${folder})
  elseif(topic MATCHES "\\.c$")
    message(FATAL_ERROR "${folder} would never run: put it in one of the folders of tests/api")
  endif()
endforeach()

set_property(SOURCE api/state/test_save_versions.c unit/test_save_growth.c APPEND PROPERTY
  COMPILE_DEFINITIONS FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
