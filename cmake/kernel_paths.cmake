include(CheckCCompilerFlag)
include(CheckCSourceCompiles)

# Asks the compiler, since CMAKE_SYSTEM_PROCESSOR misleads under -m32 and in a build for two processors at once.
function(eider_check_target condition result)
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_c_source_compiles("#if !(${condition})\n#error\n#endif\nint holds;" ${result})
endfunction()

# EIDER_PATHS lists the kernel paths of this build, and EIDER_PATH_FLAGS_<path> has what each is compiled with.
set(EIDER_PATHS scalar)
if(EMSCRIPTEN)
  list(APPEND EIDER_PATHS wasm)
  set(EIDER_PATH_FLAGS_wasm -msimd128)
  return()
endif()

eider_check_target("defined(__x86_64__) || defined(_M_X64)" EIDER_TARGET_IS_X64)
if(NOT EIDER_TARGET_IS_X64)
  eider_check_target("defined(__aarch64__) || defined(_M_ARM64)" EIDER_TARGET_IS_ARM64)
  if(EIDER_TARGET_IS_ARM64)
    list(APPEND EIDER_PATHS neon)
  endif()
  return()
endif()

list(APPEND EIDER_PATHS sse2 avx2)
set(EIDER_PATH_FLAGS_avx2 $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-mavx2>)
if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  # On Windows GCC spills wide registers as if the stack were aligned for them, and it is not: its bug 54412.
  check_c_compiler_flag(-Wa,-muse-unaligned-vector-move EIDER_CAN_UNALIGN_MOVES)
  list(APPEND EIDER_PATH_FLAGS_avx2 -Wa,-muse-unaligned-vector-move)
  if(NOT EIDER_CAN_UNALIGN_MOVES)
    list(REMOVE_ITEM EIDER_PATHS avx2)
  endif()
endif()
