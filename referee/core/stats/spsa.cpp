#include "stats/spsa.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/random.hpp>
#include <arbiter/text.hpp>

namespace arbiter::stats {
namespace {

// Spall's exponents, and the share of the run by which the fall of the rate is put off.
constexpr double rate_decay = 0.602;
constexpr double step_decay = 0.101;
constexpr double stability = 0.1;

constexpr double largest_value = 1e9;
constexpr double smallest_range = 1e-9;

// With this rate, a parameter that makes no difference strays by about a tenth of its range,
// however long the run. It is 0.002 for a run of 125,000 games.
double default_rate(int pairs) { return std::min(0.5 / std::sqrt(pairs), 0.1); }

void validate_parameter(const v1::Parameter& parameter) {
  const auto require = [&](bool holds, const char* what) {
    if (!holds) throw Error(Error::Invalid, "parameter " + quote(parameter.key()) + ": " + what);
  };
  const double range = parameter.high() - parameter.low();
  require(!parameter.key().empty() && printable(parameter.key()) == parameter.key() &&
              parameter.key().find_first_of(" ,:=") == std::string::npos,
          "that cannot be the key of an option");
  for (const double value : {parameter.start(), parameter.low(), parameter.high()}) {
    require(std::abs(value) <= largest_value, "its values must be from -1e9 to 1e9");
    require(!parameter.integer() || value == std::floor(value), "its values must be integers");
  }
  require(range >= smallest_range, "LOW must be below HIGH, by 1e-9 at least");
  require(parameter.low() <= parameter.start() && parameter.start() <= parameter.high(),
          "START must be from LOW to HIGH; the order is START,LOW,HIGH");
  require(parameter.step() == 0 || (parameter.step() >= range * 1e-4 && parameter.step() <= range),
          "STEP must be from a ten-thousandth of the range to the whole of it");
  require(parameter.rate() >= 0 && parameter.rate() <= 1, "RATE must be from 0 to 1");
}

}  // namespace

v1::Parameter parse_parameter(std::string_view text) {
  const auto equals = text.find('=');
  std::vector<std::string> words;
  if (equals != std::string_view::npos) {
    boost::split(words, std::string(text.substr(equals + 1)), boost::is_any_of(","));
  }
  std::array<double, 5> numbers{};
  if (words.size() < 3 || words.size() > numbers.size()) {
    throw Error(Error::Invalid,
                "parameter " + quote(text) + " is not KEY=START,LOW,HIGH, such as corner=20,0,100");
  }
  v1::Parameter parameter;
  parameter.set_key(printable(trim(text.substr(0, equals))));
  parameter.set_integer(true);
  for (std::size_t index = 0; index < words.size(); ++index) {
    std::string_view word = trim(words[index]);
    if (word.starts_with('+')) word.remove_prefix(1);
    const auto number = parse_number<double>(word);
    if (!number) {
      throw Error(Error::Invalid,
                  "parameter " + quote(text) + ": " + quote(words[index]) + " is not a number");
    }
    numbers.at(index) = *number;
    if (index < 3 && !parse_number<std::int64_t>(word)) parameter.set_integer(false);
  }
  parameter.set_start(numbers[0]);
  parameter.set_low(numbers[1]);
  parameter.set_high(numbers[2]);
  parameter.set_step(numbers[3]);
  parameter.set_rate(numbers[4]);
  validate_parameter(parameter);
  return parameter;
}

void validate(const std::vector<v1::Parameter>& parameters) {
  if (parameters.empty() || parameters.size() > max_parameters) {
    throw Error(Error::Invalid, fmt::format("tuning needs from 1 to {} parameters, not {}",
                                            max_parameters, parameters.size()));
  }
  std::set<std::string> keys;
  for (const v1::Parameter& parameter : parameters) {
    validate_parameter(parameter);
    if (!keys.insert(parameter.key()).second) {
      throw Error(Error::Invalid, "parameter " + quote(parameter.key()) + " is given twice");
    }
  }
}

// A real is rounded to a ten-thousandth of its range, or finer.
std::string value_text(const v1::Parameter& parameter, double value) {
  const double range = parameter.high() - parameter.low();
  const int decimals =
      parameter.integer() ? 0 : std::max(0, 4 - static_cast<int>(std::floor(std::log10(range))));
  const double scale = std::pow(10, decimals);
  const bool is_as_given = value == parameter.start();
  const double rounded = is_as_given ? value : std::round(value * scale) / scale;
  // Adding 0 turns -0 into 0.
  return fmt::format("{}", std::clamp(rounded, parameter.low(), parameter.high()) + 0.0);
}

Spsa::Spsa(std::vector<v1::Parameter> parameters, int pairs, int lag, std::uint64_t seed)
    : parameters_(std::move(parameters)), pairs_(pairs), lag_(lag), seed_(seed) {
  validate(parameters_);
  std::vector<double> start;
  for (v1::Parameter& parameter : parameters_) {
    if (parameter.step() == 0) parameter.set_step((parameter.high() - parameter.low()) / 10);
    // With a smaller step, the two sides would often get the same integer.
    if (parameter.integer()) parameter.set_step(std::max(parameter.step(), 0.5));
    if (parameter.rate() == 0) parameter.set_rate(default_rate(pairs));
    start.push_back(parameter.start());
  }
  recent_.assign(lag, start);
}

std::vector<Spsa::Perturbation> Spsa::perturbations(int pair) const {
  Random random(seed_, pair);
  const double growth = std::pow(pairs_ / (pair + 1.0), step_decay);
  std::vector<Perturbation> all;
  all.reserve(parameters_.size());
  for (const v1::Parameter& parameter : parameters_) {
    const double direction = random.below(2) == 0 ? 1 : -1;
    all.push_back({direction * parameter.step() * growth,
                   std::ldexp(static_cast<double>(random() >> 32U), -32)});
  }
  return all;
}

std::array<OptionMap, 2> Spsa::sides(int pair) const {
  const std::vector<double>& centre = recent_.at(pair - counted_);
  const std::vector<Perturbation> changes = perturbations(pair);
  std::array<OptionMap, 2> options;
  for (std::size_t index = 0; index < parameters_.size(); ++index) {
    const v1::Parameter& parameter = parameters_[index];
    const auto [step, rounding] = changes[index];
    for (const int side : {0, 1}) {
      const double value = centre[index] + (side == 0 ? step : -step);
      options.at(side)[parameter.key()] =
          value_text(parameter, parameter.integer() ? std::floor(value + rounding) : value);
    }
  }
  return options;
}

void Spsa::add(int lead) {
  const double offset = stability * pairs_;
  const double growth = std::pow((offset + pairs_) / (offset + counted_ + 1), rate_decay);
  const std::vector<Perturbation> changes = perturbations(counted_);
  std::vector<double> next = values();
  for (std::size_t index = 0; index < parameters_.size(); ++index) {
    const v1::Parameter& parameter = parameters_[index];
    const double gain = parameter.rate() * parameter.step() * parameter.step() * growth;
    next[index] = std::clamp(next[index] + gain * lead / changes[index].step, parameter.low(),
                             parameter.high());
  }
  recent_.pop_front();
  recent_.push_back(std::move(next));
  ++counted_;
}

}  // namespace arbiter::stats
