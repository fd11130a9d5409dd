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
eider_add_python_test(test_saved_state)
eider_add_python_test(test_fuzzer_calls)
eider_add_python_test(test_headers_alone CC=${CMAKE_C_COMPILER} CXX=${EIDER_TEST_CXX})
eider_add_python_test(test_need_script)
eider_add_python_test(test_manual_names)
eider_add_python_test(test_glossary)
if(TARGET eider-command)
  set(command EIDER=$<TARGET_FILE:eider-command>)
endif()
eider_add_python_test(test_manual_samples CC=${CMAKE_C_COMPILER} ${command})

if(NOT BUILD_SHARED_LIBS)
  set(libraries $<TARGET_FILE:eider>)
  if(TARGET eider-io)
    string(APPEND libraries :$<TARGET_FILE:eider-io>)
  endif()
  eider_add_python_test(test_symbols CC=${CMAKE_C_COMPILER} NM=${CMAKE_NM} LIBRARIES=${libraries})
endif()

# schema/api.json. Its constants and defaults come from api_values, a program that scripts/api writes.
set(api_path PYTHONPATH=${PROJECT_SOURCE_DIR}/scripts)
eider_add_python_test(test_abi ${api_path})
eider_add_python_test(test_api_rules ${api_path})
if(TARGET eider-io)
  find_program(EIDER_CLANG clang REQUIRED)
  set(api_environment ${api_path} CLANG=${EIDER_CLANG})
  set(api ${CMAKE_COMMAND} -E env ${api_environment} ${Python3_EXECUTABLE} -B -m api)
  file(GLOB_RECURSE api_inputs CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/include/*.h ${PROJECT_SOURCE_DIR}/scripts/api/*.py)
  add_custom_command(OUTPUT api_values.c COMMAND ${api} program api_values.c DEPENDS ${api_inputs} VERBATIM)
  add_executable(api_values ${CMAKE_CURRENT_BINARY_DIR}/api_values.c)
  target_compile_features(api_values PRIVATE c_std_11)
  target_link_libraries(api_values PRIVATE eider::io)
  add_custom_target(api_json COMMAND ${api} json $<TARGET_FILE:api_values> DEPENDS api_values VERBATIM)

  eider_add_python_test(test_api_json ${api_environment} API_VALUES=$<TARGET_FILE:api_values>)
  eider_add_python_test(test_extending CC=${CMAKE_C_COMPILER} CLANG=${EIDER_CLANG})
  eider_add_python_test(test_api_exports ${api_path} CC=${CMAKE_C_COMPILER} NM=${CMAKE_NM}
    ENGINE_LIBRARY=$<TARGET_FILE:eider> IO_LIBRARY=$<TARGET_FILE:eider-io>)
endif()

# The other arguments are the lines that it must print, and no more.
function(eider_add_example_test name)
  list(JOIN ARGN "\n" output)
  string(REPLACE "." "\\." pattern "${output}")
  add_test(NAME example_${name} COMMAND ${name})
  set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${pattern}\n$")
endfunction()

if(EIDER_BUILD_EXAMPLES)
  eider_add_example_test(hello "The ball lands after 1.0 s." "It rests at a height of 0.50 m.")
  eider_add_example_test(joints "The rope is 2 m long, and pulls with 0.98 kN." "The jib stops at 4.0 radians."
    "The rope breaks.")
  eider_add_example_test(drives "Driven, the arm's middle is at a height of 0.14 m."
    "Held by friction, the arm's middle is at a height of 0.14 m."
    "Loosened, the arm's middle is at a height of -0.22 m.")
  eider_add_example_test(gears "The car rises at 1.00 m/s. The motor gives 9.8 N m, and the rope 8.83 kN."
    "With no counterweight it sinks to 1.00 m.")
  eider_add_example_test(explosion "The near crate is 1.0 m away and takes 80 damage."
    "The far crate is 4.0 m away and takes 20 damage.")
  eider_add_example_test(boomerang "It passes the coin." "It turns 8 m out." "The player catches it.")
  eider_add_example_test(character "It is on the road." "It is on the kerb."
    "It runs into the wall at 4 m/s, and jumps." "It is on the wall.")
  eider_add_example_test(ragdoll "He is hit in the head." "He is hit in the chest." "He is still on his feet."
    "He is hit in the spine." "He is on the ground.")
  eider_add_example_test(wings "With spin, it goes 16 m out and comes back."
    "With none, it does not come back.")
  eider_add_example_test(fields "The belt carries the crate at 2.0 m/s." "The magnet holds it 8 m along and 3 m up.")
  eider_add_example_test(rollback "With the last inputs on their way, the hashes differ."
    "Once they have come, the hashes are the same." "The peers went back 14 and 19 times.")
  eider_add_example_test(level "The crate rests on column 4 of row 2." "The crate rests on column 4 of row 0.")
  eider_add_example_test(water "The crate splashes down at 6 m/s." "The buoy splashes down at 8 m/s."
    "The crate floats with 0.4 of its volume under water." "The buoy's top rides 0.1 m above the waves.")
endif()
