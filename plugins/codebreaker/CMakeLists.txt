add_library(codebreaker_solver STATIC solver.cpp)
set_target_properties(codebreaker_solver PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(codebreaker_solver PUBLIC Arbiter::sdk)

arbiter_add_plugin(codebreaker codebreaker.cpp)
target_link_libraries(codebreaker_plugin PRIVATE codebreaker_solver)

# Writes book.hpp. It is not installed.
add_executable(codebreaker-derive derive.cpp)
target_link_libraries(codebreaker-derive PRIVATE codebreaker_solver)
