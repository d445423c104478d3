cmake_minimum_required(VERSION 3.25)
project(Arbiter VERSION 1.1.0 DESCRIPTION "A referee for turn-based games" LANGUAGES C CXX)

option(ARBITER_TESTS "Build the tests and benchmarks" ON)

include(sdk/cmake/project/toolchain.cmake)
include(sdk/cmake/project/sanitizer.cmake)
include(sdk/cmake/project/dependencies.cmake)
include(sdk/cmake/project/targets.cmake)

# All that users run, without the tests.
add_custom_target(programs)

add_subdirectory(sdk)
add_subdirectory(proto)
add_subdirectory(referee)
add_subdirectory(plugins)
add_subdirectory(clients)
include(sdk/cmake/project/package.cmake)

if(ARBITER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
