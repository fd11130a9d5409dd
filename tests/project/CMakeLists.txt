# Checks of the project's own rules. Each also shows that it fails when its rule is broken.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_program(EIDER_TEST_CXX NAMES c++ g++ clang++ REQUIRED)

function(eider_add_python_test name)
  add_test(NAME ${name} COMMAND ${Python3_EXECUTABLE} -B -m unittest -v ${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${ARGN}")
endfunction()

eider_add_python_test(test_folder_order)
eider_add_python_test(test_parallel_headers)
eider_add_python_test(test_headers_alone CC=${CMAKE_C_COMPILER} CXX=${EIDER_TEST_CXX})
eider_add_python_test(test_need_script)

if(NOT BUILD_SHARED_LIBS)
  set(libraries $<TARGET_FILE:eider>)
  if(TARGET eider-io)
    string(APPEND libraries :$<TARGET_FILE:eider-io>)
  endif()
  eider_add_python_test(test_symbols CC=${CMAKE_C_COMPILER} NM=${CMAKE_NM} LIBRARIES=${libraries})
endif()

if(TARGET hello)
  add_test(NAME example_hello COMMAND hello)
  set_tests_properties(example_hello PROPERTIES
    PASS_REGULAR_EXPRESSION "^The ball lands after 1\\.0 s\\.\nIt rests at a height of 0\\.50 m\\.\n$")
endif()
