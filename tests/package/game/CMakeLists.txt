# A game that the tests copy out of the checkout. It gets Eider from GIT_URL, or from FOLDER, or else installed.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(eider GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(eider)
elseif(FOLDER)
  add_subdirectory(${FOLDER} eider)
else()
  find_package(eider 0.1 REQUIRED COMPONENTS io)
  add_executable(loader loader.c)
  target_link_libraries(loader PRIVATE eider::io)
endif()

add_executable(game game.c)
target_link_libraries(game PRIVATE eider::eider)
