#include "game/time_control.hpp"

#include <array>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

namespace arbiter {
namespace {

constexpr std::array<std::pair<std::string_view, double>, 6> units{
    {{"", 1e6}, {"ms", 1e3}, {"s", 1e6}, {"m", 60e6}, {"min", 60e6}, {"h", 3600e6}}};

std::optional<Duration> read_duration(std::string_view text) {
  text = trim(text);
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

}  // namespace

Duration parse_duration(std::string_view text) {
  const auto duration = read_duration(text);
  if (duration && *duration >= shortest_time) return *duration;
  throw Error(Error::Invalid,
              quote(text) + " is not a time from 1 ms to a week; write it like 100ms, 2s or 5m");
}

v1::TimeControl parse_clock(std::string_view text) {
  const auto plus = text.find('+');
  const auto bank = read_duration(text.substr(0, plus));
  const auto increment =
      plus == std::string_view::npos ? Duration{} : read_duration(text.substr(plus + 1));
  if (!bank || !increment || *bank < shortest_time) {
    throw Error(Error::Invalid, quote(text) +
                                    " is not a clock; write the seconds in the bank (1 ms to a "
                                    "week) and those added for each move, like 10+0.1");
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
