# Serves games: the database, who may do what, live games, long jobs and the gRPC services.
arbiter_library(store arbiter_game PkgConfig::sqlite)

arbiter_library(auth arbiter_store arbiter_tournament)

arbiter_library(running arbiter_auth arbiter_play)

arbiter_library(live arbiter_running)

arbiter_library(scheduler arbiter_live arbiter_entries)

arbiter_library(arena arbiter_scheduler arbiter_exports arbiter_reports)

arbiter_library(rescue arbiter_scheduler)

arbiter_library(api arbiter_arena)
target_link_libraries(arbiter_api PRIVATE
  OpenSSL::SSL PkgConfig::grpc prometheus-cpp::core ${GRPC_REFLECTION})
arbiter_compile_alone(api/grpc_listener.cpp api/transport.cpp)
