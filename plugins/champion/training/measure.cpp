#include "champion/training/measure.hpp"

#include "champion/kernels/kernel.hpp"
#include "champion/kernels/portable.hpp"
#include "champion/notation.hpp"

namespace arbiter::champion {

ErrorsByPhase measure_errors(const Network& network, std::span<const Sample> samples) {
  std::array<Spread, ErrorsByPhase{}.size()> spreads;
  for (const Sample& sample : samples) {
    const Outlook outlook = fastest_kernel().outlook(sample.board);
    const Score score = PortableOps::evaluate(network, outlook, features_of(outlook));
    spreads.at((sample.board.empties() - 1) / 10).add(in_discs(score) - sample.discs);
  }
  ErrorsByPhase errors{};
  std::ranges::transform(spreads, errors.begin(), &Spread::deviation);
  return errors;
}

}  // namespace arbiter::champion
