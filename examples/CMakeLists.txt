foreach(name hello joints gears drives explosion boomerang wings fields water level character ragdoll rollback)
  add_executable(${name} ${name}.c)
  eider_configure(${name})
  target_link_libraries(${name} PRIVATE eider::eider)
endforeach()

# first-game is a project of its own. It is built here too, where the viewer has found SDL2.
if(TARGET PkgConfig::viewer_sdl2)
  add_executable(topple first-game/topple.c)
  eider_configure(topple)
  target_compile_definitions(topple PRIVATE SDL_DISABLE_IMMINTRIN_H) # it takes long to parse
  target_link_libraries(topple PRIVATE eider::eider PkgConfig::viewer_sdl2)
endif()
