arbiter_plugin_library(dropper_search solver.cpp look_ahead.cpp)

arbiter_add_plugin(dropper dropper.cpp)
target_link_libraries(dropper_plugin PRIVATE dropper_search)
