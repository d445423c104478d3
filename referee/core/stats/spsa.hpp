// Simultaneous perturbation stochastic approximation, in the form that fishtest and OpenBench use.
// Each pair of games is between two sets of values, which lie a step either side of the current
// ones in a random direction. The values then move towards the set that won.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include <arbiter/options.hpp>
#include <arbiter/v1/tune_service.pb.h>

namespace arbiter::stats {

inline constexpr int max_parameters = 100;

// KEY=START,LOW,HIGH[,STEP[,RATE]]. It is an integer if the first three are all written as
// integers. Throws Error::Invalid.
v1::Parameter parse_parameter(std::string_view text);

// Throws Error::Invalid unless they can be tuned together.
void validate(const std::vector<v1::Parameter>& parameters);

// The nearest value that the parameter can take, as a player is given it.
std::string value_text(const v1::Parameter& parameter, double value);

class Spsa {
 public:
  // A pair's values do not depend on the results of the `lag` - 1 pairs before it. So that many can
  // be played at once, and the outcome still follows from the seed and the results alone.
  Spsa(std::vector<v1::Parameter> parameters, int pairs, int lag, std::uint64_t seed);

  // With the defaults filled in.
  [[nodiscard]] const std::vector<v1::Parameter>& parameters() const { return parameters_; }
  [[nodiscard]] const std::vector<double>& values() const { return recent_.back(); }
  [[nodiscard]] int pairs_counted() const { return counted_; }

  [[nodiscard]] bool can_play(int pair) const { return pair >= counted_ && pair < counted_ + lag_; }

  // The options of the two sides in a pair that can be played.
  [[nodiscard]] std::array<OptionMap, 2> sides(int pair) const;

  // Counts the next pair. `lead` is the first side's wins less its losses, from -2 to 2.
  void add(int lead);

 private:
  struct Perturbation {
    double step;      // for the first side; the second's is the opposite
    double rounding;  // from 0 to 1, added to an integer before it is rounded down
  };

  [[nodiscard]] std::vector<Perturbation> perturbations(int pair) const;

  std::vector<v1::Parameter> parameters_;
  int pairs_;
  int lag_;
  std::uint64_t seed_;
  int counted_ = 0;
  std::deque<std::vector<double>> recent_;  // the last `lag` sets of values, oldest first
};

}  // namespace arbiter::stats
