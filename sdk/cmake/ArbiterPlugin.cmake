# arbiter_add_plugin(NAME SOURCE...) builds NAME.so, as the target NAME_plugin.
function(arbiter_add_plugin name)
  set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
  add_library(${name}_plugin MODULE ${ARGN})
  set_target_properties(${name}_plugin PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} CXX_VISIBILITY_PRESET hidden LINK_DEPENDS ${exports})
  target_link_libraries(${name}_plugin PRIVATE Arbiter::sdk)
  target_link_options(${name}_plugin PRIVATE "LINKER:--version-script=${exports}")
endfunction()
