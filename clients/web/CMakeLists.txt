# The bridge and, if the npm packages are there, the page inside it and the templates of HTML reports.
file(GLOB sources CONFIGURE_DEPENDS bridge/*.cpp)
add_library(arbiter_web STATIC ${sources})
target_link_libraries(arbiter_web PUBLIC arbiter_client_api arbiter_base
  PRIVATE Boost::headers LibArchive::LibArchive OpenSSL::SSL)
arbiter_compile_alone(bridge/bridge.cpp)

set(page ${CMAKE_CURRENT_SOURCE_DIR}/page)
find_program(NODE NAMES node nodejs)
# A glob, so that installing or removing the packages configures the build again.
file(GLOB packages CONFIGURE_DEPENDS ${page}/node_modules/.package-lock.jso[n])

if(NODE AND packages)
  file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${page}/src/*)
  file(GLOB protos CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/arbiter/v1/*.proto)
  set(share ${PROJECT_BINARY_DIR}/${ARBITER_SHARE_DIR})
  set(templates ${share}/report.html ${share}/feedback.html)
  add_custom_command(
    OUTPUT page.cpp ${templates}
    COMMAND ${NODE} generate_types.js $<TARGET_FILE:protobuf::protoc>
    COMMAND ${NODE} build.js ${CMAKE_CURRENT_BINARY_DIR}/page.cpp ${share}
    DEPENDS ${page_sources} ${protos} ${page}/generate_types.js ${page}/build.js ${packages}
    WORKING_DIRECTORY ${page}
    COMMENT "Bundling the web page")
  install(FILES ${templates} DESTINATION ${ARBITER_SHARE_DIR})
  target_sources(arbiter_web PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page.cpp)
  set(ARBITER_NODE_MODULES ${page}/node_modules CACHE INTERNAL "")
else()
  message(NOTICE "Building without the web page, --html and --feedback. They need Node.js and "
    "`npm ci` in ${page}; ./dev sees to both.")
  target_sources(arbiter_web PRIVATE no_page.cpp)
  unset(ARBITER_NODE_MODULES CACHE)
endif()
