#pragma once

#include <cstddef>
#include <vector>

#include "champion/pages.hpp"
#include "champion/training/model.hpp"
#include "champion/training/sample.hpp"

namespace arbiter::champion {

// Stochastic gradient descent, a sample at a time.
class Fitter {
 public:
  Fitter(const Network& start, Random random);

  // Notes how often each row occurs. Rare rows take longer steps, or they would never converge.
  void count_rows(const Samples& samples);

  // Takes one step for each sample, of `pace` times the full length.
  void fit(const Samples& samples, float pace);

  [[nodiscard]] const Model& model() const { return pages_.as<Model>().front(); }

 private:
  Pages pages_{sizeof(Model)};
  std::vector<float> row_steps_;
  Random random_;
};

}  // namespace arbiter::champion
