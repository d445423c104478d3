# elfutils is linked into this program alone, so that the referee never reads a player's binary.
add_library(arbiter_function_name STATIC function_name.cpp)
target_include_directories(arbiter_function_name PUBLIC ../..)
target_link_libraries(arbiter_function_name PRIVATE Boost::headers)

add_executable(arbiter-symbolize main.cpp)
set_target_properties(arbiter-symbolize PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/arbiter)
target_link_libraries(arbiter-symbolize PRIVATE arbiter_function_name arbiter_sdk_headers PkgConfig::dw)
install(TARGETS arbiter-symbolize DESTINATION lib/arbiter)
