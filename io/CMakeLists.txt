# libeider-io. A folder includes only those above it in this table, and its files are compiled as the table says.
#
#   json/         once            text, JSON, errors, and reading values by tables of keys
#   scene/        once            the loaded scene, its names and warnings, and the writer's context
#   import/       for 3D          OBJ and STL, and making hulls and meshes from them
#   import/gltf/  for 3D          glTF and its physics extensions
#   ./            for 3D          choosing the importer for a model file
#   objects/      for 2D and 3D   a reader and a writer for each kind of object
#   actions/      for 2D and 3D   reading, playing and writing actions
#   root/         for 2D and 3D   the sections of a scene file, in order
#   api/          once            the public calls that load and write a scene

find_package(PkgConfig REQUIRED)
pkg_check_modules(json_c REQUIRED IMPORTED_TARGET GLOBAL json-c>=0.15)
find_package(Iconv REQUIRED) # part of the C library on Linux, but not on macOS or Windows

function(eider_configure_io target)
  eider_configure(${target})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L ED_IN_IO ${EIDER_EXPORTING})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PUBLIC eider::eider PRIVATE $<BUILD_INTERFACE:PkgConfig::json_c>)
endfunction()

file(GLOB common_sources CONFIGURE_DEPENDS json/*.c scene/*.c api/*.c)
add_library(eider-io ${common_sources} ${PROJECT_SOURCE_DIR}/src/base/file.c)
add_library(eider::io ALIAS eider-io)
eider_configure_io(eider-io)
if(NOT Iconv_IS_BUILT_IN)
  target_include_directories(eider-io SYSTEM PRIVATE ${Iconv_INCLUDE_DIRS})
  target_link_libraries(eider-io PRIVATE "$<BUILD_INTERFACE:${Iconv_LIBRARIES}>")
endif()
if(UNIX)
  target_link_libraries(eider-io PRIVATE m)
endif()

foreach(dim 2 3)
  file(GLOB dimension_sources CONFIGURE_DEPENDS objects/*.c objects/${dim}d/*.c actions/*.c actions/${dim}d/*.c root/*.c)
  add_library(eider_io_${dim}d OBJECT ${dimension_sources})
  eider_configure_io(eider_io_${dim}d)
  target_compile_definitions(eider_io_${dim}d PRIVATE ED_DIM=${dim})
  target_sources(eider-io PRIVATE $<TARGET_OBJECTS:eider_io_${dim}d>)
endforeach()

file(GLOB import_sources CONFIGURE_DEPENDS import/*.c import/gltf/*.c *.c)
target_sources(eider_io_3d PRIVATE ${import_sources})

foreach(target eider-io eider_io_2d eider_io_3d)
  eider_unite_folders(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_CODE_AFTER_INCLUDE "#undef AT") # each table has its own
endforeach()
