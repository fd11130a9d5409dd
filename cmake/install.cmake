# What `cmake --install` puts in place. Every path in it is relative, so the whole may be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/eider)
set(generated ${PROJECT_BINARY_DIR}/to-install)

# Adds `library`-twin, which is shared if the library is static and static if it is shared, from the same objects.
function(eider_add_twin library)
  get_target_property(sources ${library} SOURCES)
  list(FILTER sources INCLUDE REGEX TARGET_OBJECTS)
  if(BUILD_SHARED_LIBS)
    add_library(${library}-twin STATIC ${sources} $<TARGET_OBJECTS:${library}>)
  else()
    add_library(${library}-twin SHARED ${sources} $<TARGET_OBJECTS:${library}>)
  endif()
  add_dependencies(${library}-twin ${library})
  set_target_properties(${library}-twin PROPERTIES OUTPUT_NAME ${library} LINKER_LANGUAGE C)
  foreach(property LINK_OPTIONS INTERFACE_LINK_OPTIONS INTERFACE_INCLUDE_DIRECTORIES)
    get_property(value TARGET ${library} PROPERTY ${property})
    set_property(TARGET ${library}-twin PROPERTY ${property} "${value}")
  endforeach()
  get_property(links TARGET ${library} PROPERTY LINK_LIBRARIES)
  list(REMOVE_ITEM links eider::eider m Threads::Threads)
  target_link_libraries(${library}-twin PUBLIC m PRIVATE Threads::Threads ${links})
endfunction()

# A program or library finds Eider's shared libraries from `folder`, where it is installed.
function(eider_find_libraries_from folder target)
  file(RELATIVE_PATH path ${folder} ${CMAKE_INSTALL_FULL_LIBDIR})
  set(origin $ORIGIN)
  if(APPLE)
    set(origin @loader_path)
  endif()
  string(REGEX REPLACE "/$" "" path "${origin}/${path}")
  set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${path})
endfunction()

# It becomes eider::`name`, in a file such as io-static.cmake that eider-config.cmake chooses.
function(eider_install_library target name)
  get_target_property(type ${target} TYPE)
  set(kind static)
  if(type STREQUAL SHARED_LIBRARY)
    set(kind shared)
    set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    if(name STREQUAL io)
      eider_find_libraries_from(${CMAKE_INSTALL_FULL_LIBDIR} ${target})
    endif()
  endif()
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS ${target} EXPORT eider-${name}-${kind} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT eider-${name}-${kind} NAMESPACE eider:: FILE ${name}-${kind}.cmake DESTINATION ${package_folder})
endfunction()

function(eider_install_pkg_config library)
  file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  string(REGEX REPLACE "/$" "" to_prefix ${to_prefix})
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  set(iconv_flag "")
  if(Iconv_LIBRARY) # cached by io/, where the C library has no iconv
    set(iconv_flag " -liconv")
  endif()
  configure_file(cmake/${library}.pc.in ${generated}/${library}.pc @ONLY)
  install(FILES ${generated}/${library}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# ---- Libraries

# A DLL's objects are compiled to export their names, so on Windows a build gives one kind of library.
get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
set(has_twins OFF)
if(has_shared_libraries AND UNIX AND NOT EMSCRIPTEN)
  set(has_twins ON)
  find_package(Threads REQUIRED)
endif()

eider_install_library(eider eider)
eider_install_pkg_config(eider)
install(DIRECTORY include/eider TYPE INCLUDE PATTERN io.h EXCLUDE)
if(has_twins)
  eider_add_twin(eider)
  eider_install_library(eider-twin eider)
endif()

if(TARGET eider-io)
  eider_install_library(eider-io io)
  eider_install_pkg_config(eider-io)
  install(FILES include/eider/io.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/eider)
  if(has_twins)
    eider_add_twin(eider-io)
    target_link_libraries(eider-io-twin PUBLIC eider-twin)
    eider_install_library(eider-io-twin io)
  endif()
endif()

write_basic_package_version_file(${generated}/eider-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/eider-config.cmake ${generated}/eider-config-version.cmake DESTINATION ${package_folder})

# ---- Programs, and what they read

foreach(program eider-command eider-view)
  if(TARGET ${program})
    if(BUILD_SHARED_LIBS)
      eider_find_libraries_from(${CMAKE_INSTALL_FULL_BINDIR} ${program})
    endif()
    install(TARGETS ${program})
  endif()
endforeach()
if(TARGET eider-io)
  install(DIRECTORY scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/eider)
  install(DIRECTORY schema DESTINATION ${CMAKE_INSTALL_DATADIR}/eider OPTIONAL)
endif()

# ---- The manual

set(manual_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/eider)
install(FILES README.md LICENSE DESTINATION ${manual_folder})
install(FILES LICENSE DESTINATION ${manual_folder} RENAME copyright) # where Debian looks
install(DIRECTORY docs DESTINATION ${manual_folder})
install(DIRECTORY examples DESTINATION ${manual_folder} REGEX "examples/CMakeLists.txt" EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/reference DESTINATION ${manual_folder} OPTIONAL)

# Debian has Dear ImGui only as a static library, so the viewer carries a copy.
if(TARGET eider-view)
  install(FILES /usr/share/doc/libimgui-dev/copyright DESTINATION ${manual_folder} RENAME copyright-imgui OPTIONAL)
endif()

# The manual's links to a folder of the source tree lead to the installed one.
function(eider_link_from_manual name installed)
  get_filename_component(parent ${name} DIRECTORY)
  file(RELATIVE_PATH path ${CMAKE_INSTALL_FULL_DATAROOTDIR}/doc/eider/${parent} ${installed})
  file(MAKE_DIRECTORY ${generated}/links/${parent})
  file(CREATE_LINK ${path} ${generated}/links/${name} SYMBOLIC)
  install(FILES ${generated}/links/${name} DESTINATION ${manual_folder}/${parent})
endfunction()

if(CMAKE_HOST_UNIX AND UNIX)
  eider_link_from_manual(include/eider ${CMAKE_INSTALL_FULL_INCLUDEDIR}/eider)
  if(TARGET eider-io)
    eider_link_from_manual(scenes ${CMAKE_INSTALL_FULL_DATADIR}/eider/scenes)
    eider_link_from_manual(schema ${CMAKE_INSTALL_FULL_DATADIR}/eider/schema)
  endif()
endif()
