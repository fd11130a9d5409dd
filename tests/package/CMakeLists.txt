# Eider as a game gets it. scripts/test-packages.sh runs the slow_ files, which compile the engine or make packages.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
set(environment CMAKE=${CMAKE_COMMAND} CC=${CMAKE_C_COMPILER})

# They read ELF files, and a game cannot link sanitized libraries with its own flags alone.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING AND NOT EIDER_SANITIZE)
  eider_add_python_test(test_embedded ${environment})
  if(EIDER_INSTALL AND EIDER_BUILD_TOOLS)
    eider_add_python_test(test_installed ${environment} BUILD=${PROJECT_BINARY_DIR}
      HAS_VIEWER=$<TARGET_EXISTS:eider-view>)
  endif()
endif()
