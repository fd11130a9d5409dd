# The Python tests drive the real window on an X server of their own. The C one sends what no such server can:
# fingers. They share the reading of pictures and the running of the command with those of tests/io.
set(environment EIDER=$<TARGET_FILE:eider-command> PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/io CMAKE=${CMAKE_COMMAND})
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
eider_add_python_test(test_view_fallbacks ${environment})
if(NOT TARGET eider-view)
  message(WARNING "The viewer is left out, and so are its tests")
  return()
endif()

# Graphics drivers keep memory until exit, and their threads are not built for the thread sanitizer.
list(APPEND environment ASAN_OPTIONS=detect_leaks=0)
if(NOT EIDER_SANITIZE MATCHES thread)
  foreach(name test_view_command test_view_controls test_view_demos test_view_pictures)
    eider_add_python_test(${name} ${environment})
  endforeach()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
add_executable(test_view_touch test_view_touch.c)
eider_configure_viewer(test_view_touch 3)
target_compile_options(test_view_touch PRIVATE -Wno-conversion)
target_link_libraries(test_view_touch PRIVATE eider_view_core PkgConfig::cmocka)
set_target_properties(test_view_touch PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME test_view_touch COMMAND test_view_touch)
