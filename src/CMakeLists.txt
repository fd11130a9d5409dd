# libeider. A file's folder says how often it is compiled:
#
#   base, math, task, graph, api/common   once
#   2d, 3d                                for that dimension
#   kernels                               for each dimension and each instruction set
#   any other                             for each dimension
file(GLOB common_sources CONFIGURE_DEPENDS base/*.c math/*.c task/*.c graph/*.c api/common/*.c)
file(GLOB dimension_sources CONFIGURE_DEPENDS tree/*.c geometry/*.c collide/*.c solver/*.c world/*.c
  play/*.c api/*.c)
file(GLOB kernel_sources CONFIGURE_DEPENDS */kernels/*.c)

set(paths scalar)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND NOT EMSCRIPTEN)
  list(APPEND paths sse2 avx2)
  set(path_definitions ED_HAS_X86_KERNELS)
endif()

find_package(Threads REQUIRED)
add_library(eider)
add_library(eider::eider ALIAS eider)
eider_configure(eider)
target_include_directories(eider PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(eider PRIVATE Threads::Threads)
if(NOT MSVC)
  target_link_libraries(eider PUBLIC m)
endif()

function(eider_add_objects name)
  add_library(${name} OBJECT ${ARGN})
  eider_configure(${name})
  set_target_properties(${name} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${name} PRIVATE . ${PROJECT_SOURCE_DIR}/include)
  target_compile_definitions(${name} PRIVATE ${path_definitions} $<$<BOOL:${BUILD_SHARED_LIBS}>:ED_EXPORTING>)
  target_sources(eider PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

eider_add_objects(eider_common ${common_sources})
foreach(dim 2 3)
  file(GLOB own_sources CONFIGURE_DEPENDS */${dim}d/*.c)
  eider_add_objects(eider_${dim}d ${dimension_sources} ${own_sources})
  target_compile_definitions(eider_${dim}d PRIVATE ED_DIM=${dim})
  foreach(path ${paths})
    eider_add_objects(eider_${dim}d_${path} ${kernel_sources})
    target_compile_definitions(eider_${dim}d_${path} PRIVATE ED_DIM=${dim} ED_PATH_${path})
  endforeach()
  if(TARGET eider_${dim}d_avx2)
    target_compile_options(eider_${dim}d_avx2 PRIVATE $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-mavx2>)
  endif()
endforeach()
