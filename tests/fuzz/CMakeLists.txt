# arbiter_fuzzer(NAME LIBRARY...) builds NAME_fuzz.cpp, which defines LLVMFuzzerTestOneInput and
# lets only arbiter::Error pass as a refusal. Its seeds are the files in seeds/NAME. Every build
# runs the seeds as a test; `./dev fuzz` builds with libFuzzer and searches from them.
option(ARBITER_LIBFUZZER "Link the fuzz targets with libFuzzer" OFF)

if(ARBITER_LIBFUZZER)
  # Generated code is not ours to search, and its files use the same private names.
  target_compile_options(arbiter_proto PRIVATE -fno-sanitize=all)
  set_target_properties(arbiter_proto PROPERTIES UNITY_BUILD OFF)
endif()

add_library(run_seeds STATIC run_seeds.cpp)
add_custom_target(fuzzers)

function(arbiter_fuzzer name)
  add_executable(${name}_fuzz ${name}_fuzz.cpp)
  target_link_libraries(${name}_fuzz PRIVATE ${ARGN})
  add_dependencies(fuzzers ${name}_fuzz)
  if(ARBITER_LIBFUZZER)
    target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(${name}_fuzz PRIVATE run_seeds)
    add_test(NAME fuzz.${name} COMMAND ${name}_fuzz ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  endif()
endfunction()

arbiter_fuzzer(clock arbiter_match)
arbiter_fuzzer(web_frame arbiter_web)
arbiter_fuzzer(game_moves arbiter_games)
arbiter_fuzzer(game_views arbiter_sdk)
arbiter_fuzzer(host_report arbiter_host_socket)
arbiter_fuzzer(player_spec arbiter_seats)
arbiter_fuzzer(journal arbiter_director)
arbiter_fuzzer(openings arbiter_tournament)
arbiter_fuzzer(tournament_file arbiter_tournament)
arbiter_fuzzer(engine_problems champion_tool)
arbiter_fuzzer(engine_protocols champion_tool)
arbiter_fuzzer(engine_weights champion_engine)
arbiter_fuzzer(save arbiter_play)
arbiter_fuzzer(records arbiter_records)
arbiter_fuzzer(course_session arbiter_gateway)
arbiter_fuzzer(course_client arbiter_course)
arbiter_fuzzer(allow_list arbiter_gateway)
