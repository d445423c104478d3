include(cmake/ArbiterPlugin.cmake)

# The headers that know no game.
add_library(arbiter_sdk_headers INTERFACE)
target_include_directories(arbiter_sdk_headers INTERFACE include)

# All that a plugin needs: those, and each game's folder as <arbiter/GAME/...>.
add_library(arbiter_sdk INTERFACE)
add_library(Arbiter::sdk ALIAS arbiter_sdk)
target_include_directories(arbiter_sdk INTERFACE include ${PROJECT_BINARY_DIR}/include)

file(GLOB headers CONFIGURE_DEPENDS include/arbiter/*)
foreach(path IN LISTS headers)
  cmake_path(GET path FILENAME name)
  arbiter_stage(${path} include/arbiter/${name})
endforeach()

# Each folder of games/ is also a library of rules, which the referee and players load.
add_custom_target(shipped_rules)
add_dependencies(programs shipped_rules)
file(GLOB game_rules CONFIGURE_DEPENDS games/*/rules.cpp)
foreach(path IN LISTS game_rules)
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  arbiter_stage(${folder} include/arbiter/${name} FILES_MATCHING PATTERN *.hpp PATTERN openings EXCLUDE)
  if(EXISTS ${folder}/openings)
    arbiter_stage(${folder}/openings ${ARBITER_SHARE_DIR}/openings/${name})
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  arbiter_add_rules(${name} ${sources})
  target_include_directories(${name}_rules PRIVATE .)
  set_target_properties(${name}_rules PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${ARBITER_RULES_DIR})
  add_dependencies(shipped_rules ${name}_rules)
  install(TARGETS ${name}_rules LIBRARY DESTINATION ${ARBITER_RULES_DIR})
  if(EXISTS ${folder}/library.cpp)
    list(REMOVE_ITEM sources ${folder}/library.cpp)
    list(APPEND game_sources ${sources})
  endif()
endforeach()

# Java's SDK is source, which is compiled with each entry. Python's is compiled here, since a player
# cannot write beside it, and compiling it at each start would take longer than Python's own start.
arbiter_stage(java ${ARBITER_SHARE_DIR}/sdk/java)
find_program(PYTHON python3 PATHS /usr/bin NO_DEFAULT_PATH REQUIRED)
set(python_root ${PROJECT_BINARY_DIR}/${ARBITER_SHARE_DIR}/sdk/python)
set(python_sdk ${python_root}/arbiter)
file(GLOB python_sources CONFIGURE_DEPENDS python/arbiter/*.py python/arbiter/py.typed)
add_custom_command(OUTPUT ${python_sdk}/__init__.py DEPENDS ${python_sources} python/sitecustomize.py
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${python_sdk}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${python_sdk}
  COMMAND ${CMAKE_COMMAND} -E copy ${python_sources} ${python_sdk}
  COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/python/sitecustomize.py ${python_root}
  COMMAND ${PYTHON} -m compileall -q -f --invalidation-mode checked-hash -s ${python_root} ${python_root})
add_custom_target(arbiter_python_sdk ALL DEPENDS ${python_sdk}/__init__.py)
install(DIRECTORY ${python_root}/ DESTINATION ${ARBITER_SHARE_DIR}/sdk/python)

foreach(compiler c++ cc g++ gcc)
  configure_file(cmake/compiler.sh ${PROJECT_BINARY_DIR}/lib/arbiter/compilers/${compiler} COPYONLY)
  install(PROGRAMS cmake/compiler.sh DESTINATION lib/arbiter/compilers RENAME ${compiler})
endforeach()

arbiter_stage(interfaces ${ARBITER_SHARE_DIR}/interfaces PATTERN __pycache__ EXCLUDE)
arbiter_stage(template ${ARBITER_SHARE_DIR}/template)
arbiter_stage(autograder ${ARBITER_SHARE_DIR}/autograder USE_SOURCE_PERMISSIONS)
arbiter_stage(cmake/exports.map lib/cmake/Arbiter/exports.map)
arbiter_stage(cmake/ArbiterPlugin.cmake lib/cmake/Arbiter/ArbiterPlugin.cmake)

# The registry, which holds no game of its own. It is all that the referee links.
add_library(arbiter_registry STATIC games/registry.cpp)
target_include_directories(arbiter_registry PUBLIC .)
target_link_libraries(arbiter_registry PUBLIC arbiter_sdk)

# The games that keep ARBITER_RULES apart in library.cpp, linked in, so that tests and fuzzers see
# inside them.
add_library(arbiter_games STATIC games/shipped.cpp ${game_sources})
target_link_libraries(arbiter_games PUBLIC arbiter_registry)
