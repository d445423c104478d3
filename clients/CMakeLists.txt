arbiter_library(terminal arbiter_sdk_headers arbiter_proto PkgConfig::ncurses)

file(GLOB api_sources CONFIGURE_DEPENDS api/*.cpp)
add_library(arbiter_client_api STATIC ${api_sources})
target_include_directories(arbiter_client_api PUBLIC .)
target_link_libraries(arbiter_client_api PUBLIC arbiter_messages PRIVATE PkgConfig::grpc)
arbiter_library(terminal/play arbiter_base arbiter_client_api arbiter_terminal Boost::headers)

arbiter_library(join arbiter_client_api arbiter_play)

add_subdirectory(web)

arbiter_library(course arbiter_sdk PkgConfig::telnet)
arbiter_library(course/player arbiter_course arbiter_agents)
arbiter_library(gateway arbiter_client_api arbiter_course arbiter_base Boost::headers)

# It speaks only the course protocol. The messages are there for the scene that it draws.
file(GLOB client_sources CONFIGURE_DEPENDS course/program/*.cpp)
add_executable(arbiter-client ${client_sources})
target_compile_definitions(arbiter-client PRIVATE ARBITER_VERSION="${PROJECT_VERSION}")
target_compile_options(arbiter-client PRIVATE -O0)
target_link_libraries(arbiter-client PRIVATE
  CLI11::CLI11 arbiter_course arbiter_games arbiter_messages arbiter_terminal fmt::fmt)
add_dependencies(programs arbiter-client)
install(TARGETS arbiter-client)

# The only client that links the referee, in order to embed it.
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(arbiter ${cli_sources})
target_compile_definitions(arbiter PRIVATE ARBITER_VERSION="${PROJECT_VERSION}")
# CLI11 takes longer to compile than the files that use it, so their batches are larger. They must
# be optimised all the same: the linker takes its one copy of each library template from here.
set_target_properties(arbiter PROPERTIES UNITY_BUILD_BATCH_SIZE 14)
target_link_libraries(arbiter PRIVATE
  CLI11::CLI11
  arbiter_entries
  arbiter_exports
  arbiter_client_api
  arbiter_course_player
  arbiter_rules
  arbiter_gateway
  arbiter_join
  arbiter_formats
  arbiter_reports
  arbiter_rescue
  arbiter_terminal_play
  arbiter_api
  arbiter_web
)
add_dependencies(programs arbiter)
install(TARGETS arbiter)
