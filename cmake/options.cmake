# The compiler settings of every target in the project. They are private, so none reaches a game.
function(eider_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise /experimental:c11atomics)
    return()
  endif()
  # A fused multiply-add rounds once, so it would change the bits from one processor to the next.
  target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
  # GCC's vectoriser fuses all the same where the target has the instruction, and can drop a rounding to float.
  target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-vectorize>)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wpedantic -Wvla
    -Wstrict-prototypes -Wmissing-prototypes $<$<BOOL:${EIDER_WERROR}>:-Werror>)
  if(MINGW) # its own isfinite and isnan set this off
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
  if(EIDER_FUZZ)
    # Tracing comparisons would make the maths several times slower.
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  endif()
  if(EIDER_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${EIDER_SANITIZE} -fno-sanitize-recover=all
      -fno-omit-frame-pointer -UNDEBUG)
    target_compile_definitions(${target} PRIVATE ED_UNHURRIED)
    target_link_options(${target} PUBLIC -fsanitize=${EIDER_SANITIZE})
  endif()
endfunction()

# Under EIDER_UNITY_BUILD, compiles a target's sources as one file for each folder, with its 2d/ or 3d/. Headers are
# then parsed, and their inline functions optimised, once for each folder. So no two files of a folder may define the
# same private name.
function(eider_unite_folders target)
  if(NOT EIDER_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.c$")
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source NORMALIZE OUTPUT_VARIABLE path)
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(REGEX REPLACE "(/[23]d)?/[^/]*$" "" folder ${path})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

function(eider_configure_test target)
  eider_configure(${target})
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wno-conversion -Wno-missing-prototypes $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()
