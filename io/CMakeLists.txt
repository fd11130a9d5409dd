find_package(PkgConfig REQUIRED)
pkg_check_modules(json_c REQUIRED IMPORTED_TARGET GLOBAL json-c>=0.15)

function(eider_configure_io target)
  eider_configure(${target})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L $<$<BOOL:${BUILD_SHARED_LIBS}>:ED_EXPORTING>)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PUBLIC eider::eider PRIVATE PkgConfig::json_c)
endfunction()

add_library(eider-io choices.c document.c fields.c load.c outline.c problem.c scene.c schedule.c storage.c
  text.c values.c words.c)
add_library(eider::io ALIAS eider-io)
eider_configure_io(eider-io)
if(UNIX)
  target_link_libraries(eider-io PRIVATE m)
endif()

foreach(dim 2 3)
  add_library(eider_io_${dim}d OBJECT action.c body.c explosion.c force_field.c hull.c joint.c shape.c throw.c
    vectors.c verbs.c world.c ${dim}d/air.c ${dim}d/turning.c)
  eider_configure_io(eider_io_${dim}d)
  target_compile_definitions(eider_io_${dim}d PRIVATE ED_DIM=${dim})
  target_sources(eider-io PRIVATE $<TARGET_OBJECTS:eider_io_${dim}d>)
endforeach()
