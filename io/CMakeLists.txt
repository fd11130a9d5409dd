find_package(PkgConfig REQUIRED)
pkg_check_modules(json_c REQUIRED IMPORTED_TARGET GLOBAL json-c>=0.15)

function(eider_configure_io target)
  eider_configure(${target})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L ${EIDER_EXPORTING})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PUBLIC eider::eider PRIVATE $<BUILD_INTERFACE:PkgConfig::json_c>)
endfunction()

# These are compiled once, and every other file here and in write/ for each dimension.
set(common_sources choices.c definition.c document.c fields.c load.c outline.c paths.c problem.c roll.c scene.c
  schedule.c storage.c syntax.c text.c values.c warnings.c words.c
  write/layout.c write/losses.c write/replace.c write/roster.c write/tree.c write/write.c)
file(GLOB dimension_sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.c write/*.c)
list(REMOVE_ITEM dimension_sources ${common_sources})

add_library(eider-io ${common_sources})
add_library(eider::io ALIAS eider-io)
eider_configure_io(eider-io)
if(UNIX)
  target_link_libraries(eider-io PRIVATE m)
endif()

foreach(dim 2 3)
  file(GLOB own_sources CONFIGURE_DEPENDS ${dim}d/*.c write/${dim}d/*.c)
  add_library(eider_io_${dim}d OBJECT ${dimension_sources} ${own_sources})
  eider_configure_io(eider_io_${dim}d)
  target_compile_definitions(eider_io_${dim}d PRIVATE ED_DIM=${dim})
  target_sources(eider-io PRIVATE $<TARGET_OBJECTS:eider_io_${dim}d>)
endforeach()

# Models' files are 3D.
file(GLOB import_sources CONFIGURE_DEPENDS import/*.c gltf/*.c)
target_sources(eider_io_3d PRIVATE ${import_sources})
