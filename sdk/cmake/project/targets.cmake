# Helpers for Arbiter's own targets.

# arbiter_library(FOLDER LIBRARY...) makes a library of the sources in FOLDER: for terminal/play,
# arbiter_terminal_play. Headers are included from the layer's own root ("game/game.hpp"), so a
# target can see a layer's headers only if it links one of that layer's libraries.
function(arbiter_library folder)
  string(REPLACE "/" "_" name ${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(arbiter_${name} STATIC ${sources})
  target_include_directories(arbiter_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(arbiter_${name} PUBLIC ${ARGN})
endfunction()

# arbiter_compile_alone(SOURCE...) keeps files out of the unity batches. In a batch g++ takes a file
# for a header, and warns of a class that has a field from an anonymous namespace.
function(arbiter_compile_alone)
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# arbiter_stage(PATH DESTINATION) puts a file or folder of the source at DESTINATION, both in the
# build folder (as a link) and in an installation.
function(arbiter_stage path destination)
  cmake_path(ABSOLUTE_PATH path)
  cmake_path(GET destination PARENT_PATH parent)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${parent})
  file(CREATE_LINK ${path} ${PROJECT_BINARY_DIR}/${destination} SYMBOLIC)
  if(IS_DIRECTORY ${path})
    install(DIRECTORY ${path}/ DESTINATION ${destination} ${ARGN})
  else()
    install(FILES ${path} DESTINATION ${parent})
  endif()
endfunction()
