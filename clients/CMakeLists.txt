arbiter_library(terminal arbiter_base arbiter_proto PkgConfig::ncurses)

arbiter_library(connection arbiter_proto_support)
target_link_libraries(arbiter_connection PRIVATE PkgConfig::grpc)
arbiter_library(play arbiter_connection arbiter_terminal Boost::headers fmt::fmt)

add_subdirectory(web)

# The only client that links the referee, in order to embed it.
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(arbiter ${cli_sources})
target_compile_definitions(arbiter PRIVATE ARBITER_VERSION="${PROJECT_VERSION}")
# Parsing arguments needs no speed, and CLI11 takes long to optimise.
target_compile_options(arbiter PRIVATE -O0)
target_link_libraries(arbiter PRIVATE
  CLI11::CLI11
  arbiter_authoring
  arbiter_connection
  arbiter_records
  arbiter_reports
  arbiter_play
  arbiter_service
  arbiter_web
)
add_dependencies(programs arbiter)
install(TARGETS arbiter)
