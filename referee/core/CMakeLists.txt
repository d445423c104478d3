# Games, files, figures and tournaments, with no threads, no database and no processes.
arbiter_library(notation arbiter_base arbiter_registry Boost::headers)

arbiter_library(game arbiter_notation arbiter_messages)

arbiter_library(formats arbiter_game)
target_link_libraries(arbiter_formats PRIVATE ${CSV_LIBRARY})

arbiter_library(stats arbiter_sdk_headers arbiter_proto fmt::fmt Boost::headers)

arbiter_library(tournament arbiter_formats arbiter_stats)

arbiter_library(reports arbiter_tournament Boost::json ZLIB::ZLIB)
