# The target `docs` makes the API reference from the headers, in the build folder's reference/.
add_custom_target(docs
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${PROJECT_BINARY_DIR}/reference
  COMMAND ${CMAKE_COMMAND} -E env EIDER_VERSION=${PROJECT_VERSION} EIDER_REFERENCE=${PROJECT_BINARY_DIR}/reference
    doxygen cmake/Doxyfile
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)
