add_executable(arbiter-rules-host main.cpp)
target_include_directories(arbiter-rules-host PRIVATE ../..)
target_compile_definitions(arbiter-rules-host PRIVATE BOOST_DLL_USE_STD_FS)
target_link_libraries(arbiter-rules-host PRIVATE arbiter_sdk_headers Boost::headers)
set_target_properties(arbiter-rules-host PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/arbiter)
install(TARGETS arbiter-rules-host DESTINATION lib/arbiter)
