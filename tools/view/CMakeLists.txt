# The viewer is a program of its own, so that the eider command needs no display and no graphics library.
# Without its packages it is left out, and `eider view` names them.
option(EIDER_BUILD_VIEWER "Build the viewer, if its packages are there" ON)

set(lacks "")
if(EIDER_BUILD_VIEWER)
  find_package(PkgConfig REQUIRED)
  foreach(module sdl2 epoxy imgui)
    pkg_check_modules(viewer_${module} QUIET IMPORTED_TARGET GLOBAL ${module})
    if(NOT viewer_${module}_FOUND)
      string(APPEND lacks " lib${module}-dev")
    endif()
  endforeach()
  if(NOT EIDER_STB_INCLUDE OR NOT EIDER_STB_LIBRARY)
    string(APPEND lacks " libstb-dev")
  endif()
  include(CheckLanguage)
  check_language(CXX)
  if(NOT CMAKE_CXX_COMPILER)
    unset(CMAKE_CXX_COMPILER CACHE) # so that it is looked for again
    string(APPEND lacks " g++")
  endif()
endif()

if(lacks OR NOT EIDER_BUILD_VIEWER)
  set(remedy "configure with -DEIDER_BUILD_VIEWER=ON")
  if(lacks)
    set(remedy "install${lacks} (the names are Debian's)")
  endif()
  message(STATUS "The viewer is left out. For it, ${remedy}")
  target_compile_definitions(eider-command PRIVATE "EIDER_VIEWER_REMEDY=\"${remedy}\"")
  return()
endif()
enable_language(CXX)

# Each shader becomes an array of characters, such as sky_glsl.
file(GLOB shaders CONFIGURE_DEPENDS draw/shaders/*.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(texts "")
foreach(shader ${shaders})
  get_filename_component(name ${shader} NAME_WE)
  file(READ ${shader} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
  string(APPEND texts "static const char ${name}_glsl[] = {${bytes}0};\n")
endforeach()
file(CONFIGURE OUTPUT shader_texts.h CONTENT "${texts}")

function(eider_configure_viewer target dim)
  eider_configure_tool(${target})
  target_compile_definitions(${target} PRIVATE ED_DIM=${dim} SDL_DISABLE_IMMINTRIN_H) # it takes long to parse
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tools)
  target_link_libraries(${target} PRIVATE PkgConfig::viewer_sdl2)
endfunction()

# What needs no window. Only the stage_ files know a scene's dimension; the rest works in 3D.
add_library(eider_view_core STATIC camera.c list.c models.c pointers.c model_vertices.c sketch.c touch.c)
eider_configure_viewer(eider_view_core 3)
foreach(dim 2 3)
  add_library(eider_view_${dim}d OBJECT stage_bodies.c stage_drawing.c stage_world.c)
  eider_configure_viewer(eider_view_${dim}d ${dim})
  target_sources(eider_view_core PRIVATE $<TARGET_OBJECTS:eider_view_${dim}d>)
endforeach()

add_library(eider_view_gui OBJECT gui/gui.cpp)
target_compile_features(eider_view_gui PRIVATE cxx_std_17)
target_compile_options(eider_view_gui PRIVATE -Wall -Wextra -Wconversion -Wshadow $<$<BOOL:${EIDER_WERROR}>:-Werror>)
target_include_directories(eider_view_gui PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(eider_view_gui PRIVATE eider::eider PkgConfig::viewer_imgui PkgConfig::viewer_sdl2 ${CMAKE_DL_LIBS})

file(GLOB parts CONFIGURE_DEPENDS demos/*.c draw/*.c gui/*.c)
add_executable(eider-view catalog.c follow.c history.c input.c event_log.c loop.c main.c pace.c session.c status.c
  window.c ${parts} ../command.c ../options.c ../png.c)
eider_configure_viewer(eider-view 3)
target_compile_definitions(eider-view PRIVATE EIDER_HAS_STB)
target_include_directories(eider-view SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${EIDER_STB_INCLUDE})
target_link_libraries(eider-view PRIVATE eider_view_core eider_view_gui eider_trace eider_tools_2d eider_tools_3d
  eider_shipped PkgConfig::viewer_epoxy PkgConfig::json_c ${EIDER_STB_LIBRARY})
set_target_properties(eider-view PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:eider-command>)

# Each demo has the same private names.
file(GLOB demos CONFIGURE_DEPENDS demos/*.c)
set_source_files_properties(${demos} ../command.c ../options.c ../png.c PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
foreach(target eider_view_core eider_view_2d eider_view_3d eider-view)
  eider_unite_folders(${target})
endforeach()
