# Libraries of rules for tests/e2e/test_rules.py, and the game that `arbiter rules new` writes.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
arbiter_add_rules(stones stones.cpp)
arbiter_add_rules(coin coin.cpp)
arbiter_add_rules(new-game ${PROJECT_SOURCE_DIR}/sdk/template/general/rules.cpp)
add_custom_target(test_rules DEPENDS stones_rules coin_rules new-game_rules)
