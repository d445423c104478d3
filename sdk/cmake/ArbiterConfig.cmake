# find_package(Arbiter) gives:
#   arbiter_add_plugin(NAME SOURCE...)
#   arbiter_add_rules(NAME SOURCE...)
#   Arbiter::sdk        the headers, which need nothing but the standard library
#   Arbiter_PROTO_DIR   the folder to import "arbiter/v1/*.proto" from

get_filename_component(_arbiter_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

set(Arbiter_PROTO_DIR "${_arbiter_prefix}/share/arbiter/proto")

if(NOT TARGET Arbiter::sdk)
  add_library(Arbiter::sdk INTERFACE IMPORTED)
  target_include_directories(Arbiter::sdk INTERFACE "${_arbiter_prefix}/include")
  target_compile_features(Arbiter::sdk INTERFACE cxx_std_20)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/ArbiterPlugin.cmake")
unset(_arbiter_prefix)
