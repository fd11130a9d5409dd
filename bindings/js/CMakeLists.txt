# The engine as two WebAssembly modules, one for each dimension. tools/build.ts runs this, under Emscripten.
cmake_minimum_required(VERSION 3.21)
project(eider_js LANGUAGES C)

# Whatever runs SIMD also has the other two.
add_compile_options(-msimd128 -mnontrapping-fptoint -msign-ext)
add_subdirectory(../.. engine)

foreach(dim 2 3)
  set(target eider${dim}d)
  set(exports ${PROJECT_SOURCE_DIR}/generated/exports${dim}d.json)
  add_executable(${target} glue.c generated/layout${dim}d.c)
  eider_configure(${target})
  target_compile_definitions(${target} PRIVATE ED_DIM=${dim})
  target_include_directories(${target} PRIVATE ../../src)
  target_link_libraries(${target} PRIVATE eider::eider)
  set_target_properties(${target} PROPERTIES SUFFIX .wasm LINK_DEPENDS ${exports})
  # The module stands alone, so none of Emscripten's JavaScript is shipped: src/shared/instance.ts is its host.
  target_link_options(${target} PRIVATE --no-entry -sSTANDALONE_WASM -sWASM_BIGINT -sALLOW_MEMORY_GROWTH
    -sTOTAL_STACK=2MB -sINITIAL_MEMORY=8MB -sEXPORTED_FUNCTIONS=@${exports}
    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
endforeach()
