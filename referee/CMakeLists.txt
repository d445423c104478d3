arbiter_library(support arbiter_base fmt::fmt OpenSSL::Crypto Threads::Threads)
arbiter_library(match arbiter_games arbiter_proto arbiter_support)
arbiter_library(records arbiter_match)
