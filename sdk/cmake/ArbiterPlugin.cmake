function(_arbiter_add_library target name)
  set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
  add_library(${target} MODULE ${ARGN})
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} CXX_VISIBILITY_PRESET hidden LINK_DEPENDS ${exports})
  target_link_libraries(${target} PRIVATE Arbiter::sdk)
  target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}")
endfunction()

# arbiter_add_plugin(NAME SOURCE...) builds NAME.so, as the target NAME_plugin.
function(arbiter_add_plugin name)
  _arbiter_add_library(${name}_plugin ${name} ${ARGN})
endfunction()

# arbiter_add_rules(NAME SOURCE...) builds a game's NAME.so, as the target NAME_rules.
function(arbiter_add_rules name)
  _arbiter_add_library(${name}_rules ${name} ${ARGN})
endfunction()
