# The C files test libeider-io in each dimension. The Python ones test the eider command from outside.
eider_add_test_programs(io ${CMAKE_CURRENT_SOURCE_DIR} eider::io)
set_source_files_properties(test_scene_memory.c PROPERTIES COMPILE_DEFINITIONS TESTS="${PROJECT_SOURCE_DIR}/tests")

# Few machines have a locale with a decimal comma, so make one if its source is here. glibc leaks the search
# path, which the address sanitizer would report.
find_program(EIDER_LOCALEDEF localedef)
if(EIDER_LOCALEDEF AND EXISTS /usr/share/i18n/locales/de_DE AND NOT EIDER_SANITIZE)
  add_custom_command(OUTPUT de_DE.UTF-8/LC_NUMERIC COMMAND ${EIDER_LOCALEDEF} -i de_DE -f UTF-8 ./de_DE.UTF-8)
  add_custom_target(comma_locale ALL DEPENDS de_DE.UTF-8/LC_NUMERIC)
  set_tests_properties(test_scene_library_2d test_scene_library_3d test_scene_writing_2d test_scene_writing_3d PROPERTIES
    ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
endif()

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
file(GLOB python_tests CONFIGURE_DEPENDS test_*.py)
list(FILTER python_tests EXCLUDE REGEX "test_schema[a-z_]*\\.py$")
foreach(source ${python_tests})
  get_filename_component(name ${source} NAME_WE)
  eider_add_python_test(${name} EIDER=$<TARGET_FILE:eider-command>)
endforeach()

# The system's jsonschema is for the system's Python, which need not be the first on the path.
execute_process(COMMAND ${Python3_EXECUTABLE} -c "import jsonschema" RESULT_VARIABLE lacks_jsonschema ERROR_QUIET)
if(lacks_jsonschema AND EXISTS /usr/bin/python3)
  set(Python3_EXECUTABLE /usr/bin/python3)
endif()
eider_add_python_test(test_schema EIDER=$<TARGET_FILE:eider-command>)
eider_add_python_test(test_schema_fields EIDER=$<TARGET_FILE:eider-command>)
