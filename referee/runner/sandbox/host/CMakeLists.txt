# arbiter-host links neither gRPC nor protobuf: every host is a fork of it, and pays for its size.
add_library(arbiter_host_socket STATIC socket.cpp)
target_include_directories(arbiter_host_socket PUBLIC ../.. ${PROJECT_SOURCE_DIR}/referee/base)
target_link_libraries(arbiter_host_socket PUBLIC arbiter_sdk_headers)

add_executable(arbiter-host
  call_filter.cpp child.cpp confinement.cpp main.cpp plugin_runner.cpp reporter.cpp
  sanitizer_hooks.cpp scratch.cpp services.cpp stack_dump.cpp throw_site.cpp turn_clock.cpp
  turn_report.cpp watched_rules.cpp)
# These define functions under the names of the libraries' own, which no other code may share a file
# with.
arbiter_compile_alone(sanitizer_hooks.cpp stack_dump.cpp throw_site.cpp)
set_source_files_properties(throw_site.cpp PROPERTIES COMPILE_OPTIONS -fno-exceptions)
set(host_exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.list)
target_link_options(arbiter-host PRIVATE LINKER:--dynamic-list=${host_exports})
set_target_properties(arbiter-host PROPERTIES LINK_DEPENDS ${host_exports})
target_compile_definitions(arbiter-host PRIVATE BOOST_DLL_USE_STD_FS)
target_link_libraries(arbiter-host PRIVATE arbiter_host_socket Boost::headers PkgConfig::seccomp)
install(TARGETS arbiter-host)

# Programs of every kind load this, so it needs nothing but the C library.
add_library(arbiter-preload MODULE preload.cpp stack_dump.cpp watched_rules.cpp)
target_include_directories(arbiter-preload PRIVATE ../..)
set_target_properties(arbiter-preload PROPERTIES
  PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/arbiter)
target_link_libraries(arbiter-preload PRIVATE arbiter_sdk_headers)
target_compile_options(arbiter-preload PRIVATE -fno-exceptions)
target_link_options(arbiter-preload PRIVATE LINKER:--as-needed -static-libgcc)
add_dependencies(arbiter-host arbiter-preload)
install(TARGETS arbiter-preload DESTINATION lib/arbiter)
