find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Beside bin, so that a test finds arbiter-host and the plugins as `arbiter` does.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# arbiter_tests(FOLDER LIBRARY...) makes a program of the folder's *_test.cpp: for sdk/reversi,
# sdk_reversi_tests. Test code is not optimised, which halves the time to compile it.
function(arbiter_tests folder)
  string(REPLACE "/" "_" name ${folder}_tests)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  add_executable(${name} ${sources})
  target_compile_options(${name} PRIVATE -O0)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE ${ARGN} GTest::gmock_main rapidcheck)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 300)
endfunction()

arbiter_tests(sdk arbiter_games arbiter_rules)
target_compile_definitions(sdk_tests PRIVATE GOLDEN_VIEWS="${CMAKE_CURRENT_SOURCE_DIR}/compat/views"
  SHIPPED_RULES="${PROJECT_BINARY_DIR}/${ARBITER_RULES_DIR}")

arbiter_tests(referee/base arbiter_base)

arbiter_tests(referee/core/game arbiter_game arbiter_games)
arbiter_tests(referee/core/formats arbiter_formats arbiter_games)
target_compile_definitions(referee_core_formats_tests PRIVATE
  FORMAT_CASES="${CMAKE_CURRENT_SOURCE_DIR}/referee/core/formats/cases")
arbiter_tests(referee/core/stats arbiter_stats)
arbiter_tests(referee/core/tournament arbiter_tournament arbiter_games)
arbiter_tests(referee/core/reports arbiter_reports)

arbiter_tests(referee/runner/sandbox arbiter_sandbox)
arbiter_tests(referee/runner/traces arbiter_traces arbiter_function_name)
arbiter_tests(referee/runner/agents arbiter_agents arbiter_games arbiter_rules)
add_dependencies(referee_runner_agents_tests dropper_plugin ladder_plugin random_plugin)
arbiter_tests(referee/runner/play arbiter_play arbiter_games)
arbiter_tests(referee/runner/entries arbiter_entries arbiter_games)
arbiter_tests(referee/runner/exports arbiter_exports)

# It links none of the shipped games, so it also shows that the referee needs none.
arbiter_tests(referee/own_game arbiter_scheduler)

arbiter_tests(referee/server/store arbiter_store)
arbiter_tests(referee/server/live arbiter_live arbiter_games)
arbiter_tests(referee/server/scheduler arbiter_scheduler arbiter_games)

arbiter_tests(clients/course arbiter_course)
arbiter_tests(clients/gateway arbiter_gateway)
arbiter_add_plugin(steady clients/gateway/steady.cpp)
add_executable(telnet_load bench/telnet_load.cpp)
target_link_libraries(telnet_load PRIVATE arbiter_gateway arbiter_base)
arbiter_tests(web arbiter_web)

arbiter_tests(plugins arbiter_games arbiter_rules boxer_solver cubist_search dropper_search jumper_search)
add_dependencies(plugins_tests boxer_table)
target_compile_definitions(plugins_tests PRIVATE
  BOXER_TABLE="${PROJECT_BINARY_DIR}/${ARBITER_PLUGIN_DIR}/boxer.data/3x3.gains")
target_include_directories(plugins_tests PRIVATE ${PROJECT_SOURCE_DIR}/plugins)
target_compile_options(plugins_tests PRIVATE -O2)  # they run searches
add_test(NAME Codebreaker.TheBookIsWhatTheSolverDerives COMMAND sh -c
  "'$<TARGET_FILE:codebreaker-derive>' | diff - '${PROJECT_SOURCE_DIR}/plugins/codebreaker/book.hpp'")
arbiter_tests(plugins/champion champion_tool)
target_compile_options(plugins_champion_tests PRIVATE -O1)  # they run minimax
target_compile_definitions(plugins_champion_tests PRIVATE
  CHAMPION_WEIGHTS="${PROJECT_BINARY_DIR}/${ARBITER_PLUGIN_DIR}/champion.data/weights.zst")

arbiter_tests(clients/terminal arbiter_terminal arbiter_games arbiter_messages)
arbiter_tests(clients/terminal/play arbiter_terminal_play arbiter_api arbiter_games)
add_dependencies(clients_terminal_play_tests random_plugin)

add_executable(adaptive_simulation bench/adaptive_simulation.cpp)
target_include_directories(adaptive_simulation PRIVATE . ${PROJECT_SOURCE_DIR}/plugins)
target_link_libraries(adaptive_simulation PRIVATE arbiter_terminal_play arbiter_api arbiter_games)
add_dependencies(adaptive_simulation ladder_plugin)

add_executable(interval_coverage bench/interval_coverage.cpp)
target_include_directories(interval_coverage PRIVATE ${PROJECT_SOURCE_DIR}/plugins)
target_link_libraries(interval_coverage PRIVATE arbiter_tournament arbiter_games)
add_test(NAME Intervals.HoldTheLongRunValuesOfRealPlayers COMMAND interval_coverage 9 60)

add_executable(leaderboard_accuracy bench/leaderboard_accuracy.cpp)
target_include_directories(leaderboard_accuracy PRIVATE ${PROJECT_SOURCE_DIR}/plugins)
target_link_libraries(leaderboard_accuracy PRIVATE arbiter_tournament arbiter_games)
add_test(NAME Leaderboard.IntervalsHoldTheRatingsOfRealPlayers COMMAND leaderboard_accuracy 30 60)

# Each file of tests through real processes is one test for CTest.
file(GLOB e2e_files CONFIGURE_DEPENDS e2e/test_*.py compat/test_*.py)
foreach(file IN LISTS e2e_files)
  cmake_path(GET file STEM name)
  add_test(NAME e2e.${name} COMMAND ${PYTHON} -B -m pytest -q -p no:cacheprovider ${file})
  set_tests_properties(e2e.${name} PROPERTIES
    ENVIRONMENT ARBITER_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 900)
endforeach()

add_subdirectory(web)
add_executable(round_trip bench/round_trip.cpp)

add_subdirectory(faulty_plugins)
add_subdirectory(faulty_rules)
add_subdirectory(fuzz)
