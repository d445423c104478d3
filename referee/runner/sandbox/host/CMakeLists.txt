# arbiter-host links neither gRPC nor protobuf: every host is a fork of it, and pays for its size.
add_library(arbiter_host_socket STATIC socket.cpp)
target_include_directories(arbiter_host_socket PUBLIC ../.. ${PROJECT_SOURCE_DIR}/referee/base)
target_link_libraries(arbiter_host_socket PUBLIC arbiter_sdk_headers)

add_executable(arbiter-host
  call_filter.cpp child.cpp confinement.cpp main.cpp plugin_runner.cpp reporter.cpp scratch.cpp
  services.cpp turn_clock.cpp turn_report.cpp)
target_compile_definitions(arbiter-host PRIVATE BOOST_DLL_USE_STD_FS)
target_link_libraries(arbiter-host PRIVATE arbiter_host_socket Boost::headers PkgConfig::seccomp)
install(TARGETS arbiter-host)

# Programs of every kind load this, so it needs nothing but the C library.
add_library(arbiter-preload MODULE preload.cpp)
set_target_properties(arbiter-preload PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/arbiter)
target_compile_options(arbiter-preload PRIVATE -fno-exceptions)
target_link_options(arbiter-preload PRIVATE LINKER:--as-needed)
add_dependencies(arbiter-host arbiter-preload)
install(TARGETS arbiter-preload DESTINATION lib/arbiter)
