arbiter_library(support arbiter_base fmt::fmt OpenSSL::Crypto Threads::Threads)
arbiter_library(match arbiter_games arbiter_proto_support arbiter_support)
arbiter_library(records arbiter_match)

add_subdirectory(host)
arbiter_library(seats arbiter_match arbiter_host_socket PkgConfig::seccomp)
add_dependencies(arbiter_seats arbiter-host)

arbiter_library(store arbiter_match SQLite::SQLite3)
arbiter_library(players arbiter_store)
arbiter_library(table arbiter_players arbiter_seats)
arbiter_library(authoring arbiter_table)

arbiter_library(statistics arbiter_base arbiter_proto fmt::fmt Boost::headers)
arbiter_library(tournament arbiter_statistics arbiter_authoring tomlplusplus::tomlplusplus)
target_link_libraries(arbiter_tournament PRIVATE PkgConfig::utf8proc)
arbiter_library(director arbiter_tournament)
arbiter_library(reports arbiter_tournament ZLIB::ZLIB)
arbiter_stage(reports/page ${ARBITER_SHARE_DIR}/report)

arbiter_library(service arbiter_table arbiter_director)
target_link_libraries(arbiter_service PRIVATE Boost::headers PkgConfig::grpc ${GRPC_REFLECTION})
