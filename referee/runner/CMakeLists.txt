# Plays games between players that it builds and runs. It needs no database.
add_subdirectory(sandbox/host)
arbiter_library(sandbox arbiter_game arbiter_host_socket PkgConfig::seccomp)
add_dependencies(arbiter_sandbox arbiter-host)

add_subdirectory(rules/host)
arbiter_library(rules arbiter_sandbox Boost::headers)
target_compile_definitions(arbiter_rules PRIVATE BOOST_DLL_USE_STD_FS)
add_dependencies(arbiter_rules arbiter-rules-host shipped_rules)

add_subdirectory(traces/symbolize)
arbiter_library(traces arbiter_sandbox)
target_link_libraries(arbiter_traces PRIVATE PkgConfig::re2)
add_dependencies(arbiter_traces arbiter-symbolize)

arbiter_library(agents arbiter_traces Boost::headers)
add_dependencies(arbiter_agents arbiter_python_sdk)

arbiter_library(play arbiter_agents arbiter_rules arbiter_tournament)

arbiter_library(entries arbiter_play tomlplusplus::tomlplusplus)
target_link_libraries(arbiter_entries PRIVATE ICU::uc PkgConfig::re2 LibArchive::LibArchive)

arbiter_library(exports arbiter_entries)
target_link_libraries(arbiter_exports PRIVATE ${CSV_LIBRARY} OpenSSL::Crypto PkgConfig::yaml)
