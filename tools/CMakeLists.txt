function(eider_configure_tool target)
  eider_configure(${target})
  target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PRIVATE eider::io m)
endfunction()

# The engine's target has the name eider.
add_executable(eider-command command.c main.c options.c progress.c report_json.c report_text.c run.c)
set_target_properties(eider-command PROPERTIES OUTPUT_NAME eider)
eider_configure_tool(eider-command)

foreach(dim 2 3)
  add_library(eider_tools_${dim}d OBJECT probe.c)
  eider_configure_tool(eider_tools_${dim}d)
  target_compile_definitions(eider_tools_${dim}d PRIVATE ED_DIM=${dim})
  target_link_libraries(eider-command PRIVATE eider_tools_${dim}d)
endforeach()
