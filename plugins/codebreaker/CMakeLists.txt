arbiter_plugin_library(codebreaker_solver solver.cpp)

arbiter_add_plugin(codebreaker codebreaker.cpp)
target_link_libraries(codebreaker_plugin PRIVATE codebreaker_solver)

# Writes book.hpp. It is not installed.
add_executable(codebreaker-derive derive.cpp)
set_target_properties(codebreaker-derive PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(codebreaker-derive PRIVATE codebreaker_solver)
