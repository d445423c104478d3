# A confined plugin cannot load a shared library of its own.
find_library(ZSTD_ARCHIVE libzstd.a REQUIRED)

file(GLOB engine_sources CONFIGURE_DEPENDS *.cpp eval/*.cpp kernels/*.cpp search/*.cpp)
list(FILTER engine_sources EXCLUDE REGEX "/plugin.cpp$")
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  list(FILTER engine_sources EXCLUDE REGEX "/avx[0-9]+.cpp$")
endif()
arbiter_plugin_library(champion_engine ${engine_sources})
target_include_directories(champion_engine PUBLIC ..)
target_compile_options(champion_engine PRIVATE -O3)
# What is inlined into the search must not depend on which files share its batch.
set_target_properties(champion_engine PROPERTIES UNITY_BUILD OFF)
target_link_libraries(champion_engine PUBLIC Threads::Threads PRIVATE ${ZSTD_ARCHIVE})
foreach(kernel IN ITEMS avx2 avx512)
  string(TOUPPER ${kernel} sets)
  set_source_files_properties(kernels/${kernel}.cpp PROPERTIES
    COMPILE_DEFINITIONS CHAMPION_SEARCH_TARGET=CHAMPION_${sets})
endforeach()

arbiter_add_plugin(champion plugin.cpp)
target_link_libraries(champion_plugin PRIVATE champion_engine)

file(GLOB training_sources CONFIGURE_DEPENDS training/*.cpp)
add_library(champion_training STATIC ${training_sources})
target_link_libraries(champion_training PUBLIC champion_engine)
set_source_files_properties(training/fit.cpp training/model.cpp PROPERTIES
  COMPILE_OPTIONS "-O3;-ffast-math")

file(GLOB tool_sources CONFIGURE_DEPENDS tool/*.cpp)
list(FILTER tool_sources EXCLUDE REGEX "/main.cpp$")
add_library(champion_tool STATIC ${tool_sources})
target_compile_definitions(champion_tool PUBLIC CHAMPION_VERSION="${PROJECT_VERSION}")
target_link_libraries(champion_tool PUBLIC champion_training arbiter_notation)

add_executable(arbiter-engine tool/main.cpp)
target_compile_definitions(arbiter-engine PRIVATE ARBITER_PLUGIN_DIR="${ARBITER_PLUGIN_DIR}")
target_compile_options(arbiter-engine PRIVATE -O1)  # It only reads arguments, and CLI11 is large.
target_link_libraries(arbiter-engine PRIVATE champion_tool CLI11::CLI11)
add_dependencies(programs arbiter-engine)
install(TARGETS arbiter-engine)
