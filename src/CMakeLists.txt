# libeider. A file's folder says how often it is compiled:
#
#   base, math, task, graph, serial, common     once
#   2d, 3d                                      for that dimension
#   kernels                                     for each dimension and each instruction set
#   any other                                   for each dimension
file(GLOB_RECURSE dimension_sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.c)

# Moves the files that match a pattern out of dimension_sources.
macro(eider_take_sources result pattern)
  set(${result} ${dimension_sources})
  list(FILTER ${result} INCLUDE REGEX "${pattern}")
  list(FILTER dimension_sources EXCLUDE REGEX "${pattern}")
endmacro()

eider_take_sources(sources_2d "/2d/")
eider_take_sources(sources_3d "/3d/")
eider_take_sources(kernel_sources "/kernels/")
eider_take_sources(common_sources "^(base|math|task|graph|serial)/|/common/")

include(${PROJECT_SOURCE_DIR}/cmake/kernel_paths.cmake)
if(EIDER_SCALAR_ONLY)
  set(EIDER_PATHS scalar)
endif()
list(TRANSFORM EIDER_PATHS PREPEND ED_HAS_PATH_ OUTPUT_VARIABLE path_definitions)

add_library(eider)
add_library(eider::eider ALIAS eider)
eider_configure(eider)
target_include_directories(eider PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
if(NOT WIN32 AND NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(eider PRIVATE Threads::Threads)
endif()
if(NOT MSVC)
  target_link_libraries(eider PUBLIC m)
endif()

function(eider_add_objects name)
  add_library(${name} OBJECT ${ARGN})
  eider_configure(${name})
  set_target_properties(${name} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${name} BEFORE PRIVATE . ${PROJECT_SOURCE_DIR}/include)
  target_compile_definitions(${name} PRIVATE ${path_definitions} ${EIDER_EXPORTING})
  target_sources(eider PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

eider_add_objects(eider_common ${common_sources})
foreach(dim 2 3)
  eider_add_objects(eider_${dim}d ${dimension_sources} ${sources_${dim}d})
  target_compile_definitions(eider_${dim}d PRIVATE ED_DIM=${dim})
  eider_unite_folders(eider_${dim}d)
  foreach(path ${EIDER_PATHS})
    eider_add_objects(eider_${dim}d_${path} ${kernel_sources})
    target_compile_definitions(eider_${dim}d_${path} PRIVATE ED_DIM=${dim} ED_PATH_${path})
    target_compile_options(eider_${dim}d_${path} PRIVATE ${EIDER_PATH_FLAGS_${path}})
    eider_unite_folders(eider_${dim}d_${path})
  endforeach()
  if(NOT EIDER_PATHS STREQUAL scalar AND NOT MSVC) # one lane is then only a reference for the others
    target_compile_definitions(eider_${dim}d_scalar PRIVATE ED_UNHURRIED)
    target_compile_options(eider_${dim}d_scalar PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endforeach()
