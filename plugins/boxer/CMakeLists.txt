arbiter_plugin_library(boxer_solver coins.cpp solver.cpp)

arbiter_add_plugin(boxer boxer.cpp)
target_link_libraries(boxer_plugin PRIVATE boxer_solver)

# The 3x3 board's table is 16 MB and takes a second to work out, so the build makes it.
add_executable(boxer-tabulate tabulate.cpp)
set_target_properties(boxer-tabulate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(boxer-tabulate PRIVATE Arbiter::sdk)

set(data ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/boxer.data)
file(MAKE_DIRECTORY ${data})
add_custom_command(OUTPUT ${data}/3x3.gains DEPENDS boxer-tabulate
  COMMAND boxer-tabulate > ${data}/3x3.gains)
add_custom_target(boxer_table DEPENDS ${data}/3x3.gains)
add_dependencies(boxer_plugin boxer_table)
install(DIRECTORY ${data} DESTINATION ${ARBITER_PLUGIN_DIR})
