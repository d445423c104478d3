arbiter_plugin_library(cubist_search search.cpp)

arbiter_add_plugin(cubist cubist.cpp)
target_link_libraries(cubist_plugin PRIVATE cubist_search)
