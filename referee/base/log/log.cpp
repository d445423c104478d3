#include "log/log.hpp"

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "quota/token_bucket.hpp"

namespace arbiter {
namespace {

// In the order of LogLevel.
constexpr std::array spdlog_levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                   spdlog::level::err, spdlog::level::off};

spdlog::level::level_enum spdlog_level(LogLevel level) {
  return spdlog_levels.at(static_cast<std::size_t>(level));
}

// It is never destroyed, since a thread may still write to it while the process exits.
spdlog::logger& logger() {
  static spdlog::logger* const instance = [] {
    auto* made = new spdlog::logger("arbiter", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made->set_pattern("%Y-%m-%d %H:%M:%S.%e %l: %v");
    made->set_level(spdlog::level::warn);
    return made;
  }();
  return *instance;
}

// Limits each kind of message by itself, so that a flood of one kind hides no other.
class LogThrottle {
 public:
  // What to add to the message, or nothing if it is to be left out.
  std::optional<std::string> admit(const char* format) {
    const std::scoped_lock lock(mutex_);
    Kind& kind = kinds_[format];
    if (!kind.rate.take()) {
      ++kind.left_out;
      return std::nullopt;
    }
    const auto count = std::exchange(kind.left_out, 0);
    return count == 0 ? "" : fmt::format(" ({} more like this were left out)", count);
  }

 private:
  struct Kind {
    TokenBucket rate{100, 1};
    std::int64_t left_out = 0;
  };

  std::mutex mutex_;
  std::map<const char*, Kind> kinds_;
};

}  // namespace

LogLevel parse_log_level(std::string_view name) {
  for (const LogLevel level :
       {LogLevel::Debug, LogLevel::Info, LogLevel::Warning, LogLevel::Error, LogLevel::Off}) {
    if (lower_case(name) == fmt::to_string(spdlog::level::to_string_view(spdlog_level(level)))) {
      return level;
    }
  }
  throw Error(Error::Invalid,
              "unknown log level " + quote(name) + "; try debug, info, warning, error or off");
}

void set_log_level(LogLevel level) { logger().set_level(spdlog_level(level)); }

void write_log(LogLevel level, fmt::string_view format, fmt::format_args values) {
  if (!logger().should_log(spdlog_level(level))) return;
  static auto* const throttle = new LogThrottle();  // never destroyed, like the logger
  const auto note = logger().should_log(spdlog::level::debug) ? "" : throttle->admit(format.data());
  if (note) logger().log(spdlog_level(level), printable(fmt::vformat(format, values)) + *note);
}

}  // namespace arbiter
