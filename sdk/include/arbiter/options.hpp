#pragma once

#include <array>
#include <charconv>
#include <functional>
#include <initializer_list>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

namespace arbiter {

using OptionMap = std::map<std::string, std::string, std::less<>>;

// Reads key=value options as typed values, and notices the keys that nobody asked for.
// A value that does not fit throws Error::Invalid.
class Options {
 public:
  Options() = default;
  explicit Options(OptionMap values) : values_(std::move(values)) {}

  std::string text(std::string_view key, std::string_view fallback = {}) {
    known_.emplace(key);
    const auto found = values_.find(key);
    return found == values_.end() ? std::string(fallback) : found->second;
  }

  int integer(std::string_view key, int fallback, int least, int most) {
    const std::string given = text(key, std::to_string(fallback));
    const auto value = parse_number<int>(given);
    if (value && *value >= least && *value <= most) return *value;
    throw wrong(key, given,
                "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  }

  double real(std::string_view key, double fallback, double least, double most) {
    const std::string given = text(key, shortest(fallback));
    const auto value = parse_number<double>(given);
    if (value && *value >= least && *value <= most) return *value;
    throw wrong(key, given, "a number from " + shortest(least) + " to " + shortest(most));
  }

  // One of the lower-case `choices`, of which the first is the default.
  std::string choice(std::string_view key, std::initializer_list<std::string_view> choices) {
    std::string given = lower_case(text(key, *choices.begin()));
    for (const std::string_view candidate : choices) {
      if (given == candidate) return given;
    }
    throw wrong(key, given, "one of " + join(choices, ", "));
  }

  // All the options, for someone else to read and check.
  OptionMap take_all() { return std::exchange(values_, {}); }

  // Call it once every option has been read.
  void refuse_unknown() const {
    for (const auto& [key, value] : values_) {
      if (known_.contains(key)) continue;
      throw Error(Error::Invalid,
                  "unknown option " + quote(key) +
                      (known_.empty() ? "; there are none" : "; try " + join(known_, ", ")));
    }
  }

 private:
  static std::string shortest(double number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
  }

  static Error wrong(std::string_view key, std::string_view given, const std::string& wanted) {
    return {Error::Invalid,
            "option " + std::string(key) + " must be " + wanted + ", not " + quote(given)};
  }

  OptionMap values_;
  std::set<std::string, std::less<>> known_;
};

}  // namespace arbiter
