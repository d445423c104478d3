arbiter_plugin_library(jumper_search search.cpp)

arbiter_add_plugin(jumper jumper.cpp)
target_link_libraries(jumper_plugin PRIVATE jumper_search)
