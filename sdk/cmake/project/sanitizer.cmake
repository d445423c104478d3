# `./dev sanitize` sets ARBITER_SANITIZER. Plugins, their host and the symbolizer are left plain,
# since a sanitizer's runtime cannot live within their limits on memory and system calls.
set(ARBITER_SANITIZER "" CACHE STRING "What to give -fsanitize")

if(ARBITER_SANITIZER)
  set(is_plugin "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,MODULE_LIBRARY>")
  set(is_host "$<IN_LIST:$<TARGET_PROPERTY:NAME>,arbiter-host$<SEMICOLON>arbiter-rules-host$<SEMICOLON>arbiter_host_socket$<SEMICOLON>arbiter-symbolize$<SEMICOLON>arbiter_function_name>")
  set(sanitize "$<$<NOT:$<OR:${is_plugin},${is_host}>>:-fsanitize=${ARBITER_SANITIZER}>")
  # Under a sanitizer g++ warns of faults that are not there.
  add_compile_options(${sanitize} -g1 -fno-omit-frame-pointer -w)
  add_link_options(${sanitize})
  string(REPLACE "-O2" "-O1" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()
