# The bridge, with the page inside it if the npm packages are there.
file(GLOB sources CONFIGURE_DEPENDS bridge/*.cpp)
add_library(arbiter_web STATIC ${sources})
target_link_libraries(arbiter_web PUBLIC arbiter_client_api PRIVATE Boost::headers Threads::Threads)

set(page ${CMAKE_CURRENT_SOURCE_DIR}/page)
find_program(NODE NAMES node nodejs)
# A glob, so that installing or removing the packages configures the build again.
file(GLOB packages CONFIGURE_DEPENDS ${page}/node_modules/.package-lock.jso[n])

if(NODE AND packages)
  file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${page}/src/*)
  add_custom_command(
    OUTPUT page.cpp
    COMMAND ${NODE} build.js ${CMAKE_CURRENT_BINARY_DIR}/page.cpp
    DEPENDS ${page_sources} ${page}/build.js ${packages}
    WORKING_DIRECTORY ${page}
    COMMENT "Bundling the web page")
  target_sources(arbiter_web PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page.cpp)
  set(ARBITER_NODE_MODULES ${page}/node_modules CACHE INTERNAL "")
else()
  message(NOTICE "Building without the web page. It needs Node.js and `npm ci` in ${page}; "
    "./dev sees to both.")
  target_sources(arbiter_web PRIVATE no_page.cpp)
  unset(ARBITER_NODE_MODULES CACHE)
endif()
