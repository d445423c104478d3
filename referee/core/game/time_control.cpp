#include "game/time_control.hpp"

#include <array>
#include <cmath>
#include <regex>
#include <utility>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

namespace arbiter {
namespace {

constexpr std::array<std::pair<std::string_view, double>, 6> units{
    {{"", 1e6}, {"ms", 1e3}, {"s", 1e6}, {"m", 60e6}, {"min", 60e6}, {"h", 3600e6}}};

// "1:30" or "1:00:00", as a chess clock shows it.
std::optional<Duration> read_clock_face(std::string_view text) {
  static const std::regex face(R"((?:(\d{1,3}):(?=\d\d:))?(\d{1,5}):([0-5]\d(?:\.\d{1,6})?))");
  std::match_results<std::string_view::const_iterator> parts;
  if (!std::regex_match(text.begin(), text.end(), parts, face)) return std::nullopt;
  double seconds = 0;
  for (std::size_t part = 1; part <= 3; ++part) {
    seconds = seconds * 60 + parse_number<double>(parts.str(part)).value_or(0);
  }
  const Duration time(std::llround(seconds * 1e6));
  return time <= longest_time ? std::optional(time) : std::nullopt;
}

std::optional<Duration> read_duration(std::string_view text) {
  text = trim(text);
  if (text.find(':') != std::string_view::npos) return read_clock_face(text);
  const auto digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto amount = parse_number<double>(text.substr(0, digits));
  const std::string unit = lower_case(trim(text.substr(digits)));
  for (const auto& [name, scale] : units) {
    if (amount && unit == name && *amount * scale <= static_cast<double>(longest_time.count())) {
      return Duration(std::llround(*amount * scale));
    }
  }
  return std::nullopt;
}

constexpr Duration shortest_time = std::chrono::milliseconds(1);

Duration rounding_step(Duration duration) {
  return duration < std::chrono::seconds(1) ? Duration(100) : Duration(10'000);
}

}  // namespace

Duration parse_duration(std::string_view text) {
  const auto duration = read_duration(text);
  if (duration && *duration >= shortest_time) return *duration;
  throw Error(Error::Invalid,
              quote(text) + " is not a time from 1 ms to a week; write it like 100ms, 2s or 5m");
}

v1::TimeControl parse_clock(std::string_view text) {
  const auto plus = text.find('+');
  auto bank = read_duration(text.substr(0, plus));
  const auto increment =
      plus == std::string_view::npos ? Duration{} : read_duration(text.substr(plus + 1));
  // With an empty bank, as in 0+5, the first move still needs its increment.
  if (bank == Duration{}) bank = increment;
  if (!bank || !increment || *bank < shortest_time) {
    throw Error(Error::Invalid, quote(text) +
                                    " is not a clock; write the seconds in the bank (1 ms to a "
                                    "week) and those added for each move, like 10+0.1 or 1:30+1");
  }
  v1::TimeControl clock;
  clock.set_bank_us(bank->count());
  clock.set_increment_us(increment->count());
  return clock;
}

std::string format_duration(Duration duration) {
  const auto microseconds = static_cast<double>(duration.count());
  return duration < std::chrono::seconds(1) ? fmt::format("{}ms", microseconds / 1e3)
                                            : fmt::format("{}s", microseconds / 1e6);
}

std::string format_rounded_up(Duration duration) {
  const Duration step = rounding_step(duration);
  return format_duration((duration + step - Duration(1)) / step * step);
}

std::string format_rounded_down(Duration duration) {
  return format_duration(duration - duration % rounding_step(duration));
}

std::string describe(const v1::TimeControl& clock) {
  std::vector<std::string> parts;
  if (clock.bank_us() > 0) {
    parts.push_back(format_duration(Duration(clock.bank_us())));
    if (clock.increment_us() > 0) {
      parts.back() += "+" + format_duration(Duration(clock.increment_us()));
    }
  }
  if (clock.move_limit_us() > 0) {
    parts.push_back(format_duration(Duration(clock.move_limit_us())) + " a move");
  }
  return parts.empty() ? "no clock" : join(parts, " and ");
}

v1::TimeControl program_clock(const v1::TimeControl& asked) {
  return asked.bank_us() > 0 || asked.move_limit_us() > 0 ? asked : parse_clock("10+0.1");
}

void validate(const v1::TimeControl& clock) {
  for (const auto time : {clock.bank_us(), clock.increment_us(), clock.move_limit_us()}) {
    if (time < 0 || time > longest_time.count()) {
      throw Error(Error::Invalid, "each time of a clock must be from 0 to a week");
    }
  }
  if (clock.increment_us() > 0 && clock.bank_us() == 0) {
    throw Error(Error::Invalid, "a clock with an increment needs a bank");
  }
}

}  // namespace arbiter
