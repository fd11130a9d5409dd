find_package(PkgConfig REQUIRED)
pkg_check_modules(json_c REQUIRED IMPORTED_TARGET GLOBAL json-c>=0.15)

function(eider_configure_io target)
  eider_configure(${target})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L ${EIDER_EXPORTING})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PUBLIC eider::eider PRIVATE $<BUILD_INTERFACE:PkgConfig::json_c>)
endfunction()

add_library(eider-io choices.c document.c fields.c load.c outline.c problem.c roll.c scene.c schedule.c
  storage.c syntax.c text.c values.c warnings.c words.c)
add_library(eider::io ALIAS eider-io)
eider_configure_io(eider-io)
if(UNIX)
  target_link_libraries(eider-io PRIVATE m)
endif()

foreach(dim 2 3)
  add_library(eider_io_${dim}d OBJECT action.c body.c character.c explosion.c floats.c force_field.c grab.c idle.c joint.c
    joint_axis.c model.c shape.c throw.c vectors.c verbs.c view.c water.c waves.c world.c ${dim}d/air.c ${dim}d/turning.c)
  target_sources(eider_io_${dim}d PRIVATE material.c ${dim}d/level.c $<$<EQUAL:${dim},2>:${CMAKE_CURRENT_SOURCE_DIR}/2d/tile_map.c>)
  eider_configure_io(eider_io_${dim}d)
  target_compile_definitions(eider_io_${dim}d PRIVATE ED_DIM=${dim})
  target_sources(eider-io PRIVATE $<TARGET_OBJECTS:eider_io_${dim}d>)
endforeach()

# Models' files are 3D.
file(GLOB import_sources CONFIGURE_DEPENDS import/*.c gltf/*.c)
target_sources(eider_io_2d PRIVATE 2d/model_file.c)
target_sources(eider_io_3d PRIVATE 3d/model_file.c ${import_sources})

target_sources(eider-io PRIVATE write/layout.c write/losses.c write/replace.c write/roster.c write/tree.c write/write.c)
foreach(dim 2 3)
  target_sources(eider_io_${dim}d PRIVATE write/body.c write/joint.c write/mesh.c write/orders.c write/script.c
    write/shape.c write/vectors.c write/water.c write/world.c write/${dim}d/turning.c)
endforeach()
target_sources(eider_io_2d PRIVATE write/2d/chain.c write/2d/tile_map.c)
target_sources(eider_io_3d PRIVATE write/3d/air.c write/3d/level.c)
