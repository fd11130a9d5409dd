# For when a game builds Eider as a part of itself. All of this holds only in Eider's own folders.
option(EIDER_OPTIMIZE "Optimise Eider whatever the game's build type" ON)

# The engine's files have private names in common, and its arithmetic must not be inlined into a game that is
# compiled under other rules.
set(CMAKE_UNITY_BUILD OFF)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
foreach(type ${CMAKE_BUILD_TYPE} ${CMAKE_CONFIGURATION_TYPES})
  string(TOUPPER ${type} type)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_${type} OFF)
endforeach()

# These come after the game's flags, and so win. Its choice of warnings was not made for this code.
if(MSVC)
  add_compile_options(/WX- /GL-)
  if(EIDER_OPTIMIZE)
    string(REGEX REPLACE "/(RTC[1csu]+|Od|Ob0)" "" CMAKE_C_FLAGS_DEBUG "${CMAKE_C_FLAGS_DEBUG}")
    add_compile_options(/O2)
  endif()
else()
  add_compile_options(-w -fno-lto $<$<C_COMPILER_ID:GNU>:-fno-single-precision-constant>)
  if(EIDER_OPTIMIZE)
    add_compile_options(-O3)
  endif()
endif()

# project() lends its version to a game that has none.
if(game_version STREQUAL "")
  foreach(part "" _MAJOR _MINOR _PATCH _TWEAK)
    unset(CMAKE_PROJECT_VERSION${part} CACHE)
  endforeach()
endif()
