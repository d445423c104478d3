// The process's log, which goes to standard error. Any thread may write to it. A message is made
// printable, so it may quote a player or a client as it is. Unless the level is Debug, each format
// is logged 100 times in a burst, and then once a second with the number that were left out.
#pragma once

#include <string_view>

#include <fmt/format.h>

namespace arbiter {

enum class LogLevel { Debug, Info, Warning, Error, Off };

// "debug", "info", "warning", "error" or "off". Throws Error::Invalid.
LogLevel parse_log_level(std::string_view name);

// Messages below `level` are dropped. Until this is called, the level is Warning.
void set_log_level(LogLevel level);

// Formats the message only if its level is logged. Use the functions below.
void write_log(LogLevel level, fmt::string_view format, fmt::format_args values);

template <typename... Values>
void log_debug(fmt::format_string<Values...> format, Values&&... values) {
  write_log(LogLevel::Debug, format, fmt::make_format_args(values...));
}

template <typename... Values>
void log_info(fmt::format_string<Values...> format, Values&&... values) {
  write_log(LogLevel::Info, format, fmt::make_format_args(values...));
}

template <typename... Values>
void log_warning(fmt::format_string<Values...> format, Values&&... values) {
  write_log(LogLevel::Warning, format, fmt::make_format_args(values...));
}

template <typename... Values>
void log_error(fmt::format_string<Values...> format, Values&&... values) {
  write_log(LogLevel::Error, format, fmt::make_format_args(values...));
}

}  // namespace arbiter
