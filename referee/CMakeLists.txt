# Four layers, each of which uses only those before it: base, core, runner, server.
# A layer's folder is the root of its includes, and .ci/layers.py holds the order.
file(GLOB_RECURSE base_sources CONFIGURE_DEPENDS base/*.cpp)
add_library(arbiter_base STATIC ${base_sources})
target_include_directories(arbiter_base PUBLIC base)
target_link_libraries(arbiter_base
  PUBLIC arbiter_sdk_headers fmt::fmt Threads::Threads
  PRIVATE Boost::filesystem OpenSSL::Crypto prometheus-cpp::core spdlog::spdlog ICU::uc ICU::i18n ZLIB::ZLIB)

add_subdirectory(core)
add_subdirectory(runner)
add_subdirectory(server)
