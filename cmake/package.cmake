# The target `package`: an archive of what is installed, and a .deb where Debian's tools are.
set(EIDER_PACKAGER "The Eider authors" CACHE STRING "The maintainer of the .deb, as Name <address>")

set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME eider-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
string(TOLOWER ${CPACK_PACKAGE_FILE_NAME} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT ${EIDER_PACKAGER})
set(CPACK_PACKAGE_DESCRIPTION "Rigid bodies, joints, characters and water for games, behind a C API.
This has the libraries and their headers, the eider command with its demos,
and the manual.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_GENERATOR TGZ)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
endif()

find_program(EIDER_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(EIDER_DPKG_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY >=)
if(TARGET eider-io)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libjson-c-dev) # to link the static libeider-io
endif()
if(TARGET eider-view)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1, fonts-dejavu-core") # opened at run time
endif()
include(CPack)
