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

function(eider_configure_test target)
  eider_configure(${target})
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wno-conversion -Wno-missing-prototypes $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()
