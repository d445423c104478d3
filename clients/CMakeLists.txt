arbiter_library(terminal arbiter_base arbiter_proto PkgConfig::ncurses)
