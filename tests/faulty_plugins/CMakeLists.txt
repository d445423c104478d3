# Each file is a plugin, which tests/e2e runs. All but a few are faulty on purpose.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_target(faulty_plugins)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  arbiter_add_plugin(${name} ${source})
  add_dependencies(faulty_plugins ${name}_plugin)
endforeach()

target_compile_definitions(reads_while_loading_plugin PRIVATE
  OWN_PATH="${CMAKE_CURRENT_BINARY_DIR}/reads_while_loading.so")
# A test needs it optimised and without debug information, in a build for a sanitizer too.
target_compile_options(crashes_plugin PRIVATE -O2 -g0)
