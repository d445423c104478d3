#include "champion/training/trainer.hpp"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdint>
#include <deque>
#include <string>
#include <system_error>

#include <unistd.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "champion/files.hpp"
#include "champion/training/calibration.hpp"
#include "champion/training/fit.hpp"
#include "champion/training/round.hpp"

namespace arbiter::champion {
namespace {

namespace fs = std::filesystem;

constexpr int games_per_round = 8192;
constexpr int games_per_held_out_game = 200;
constexpr int min_held_out_games = 20;
constexpr int max_calibration_positions = 2000;

fs::path weights_file(const Training& training, int generation) {
  return training.folder / (std::to_string(generation) + ".weights");
}

// Finds out now, and not after hours of play, if nothing can be kept.
void prepare_folder(const fs::path& folder) {
  std::error_code failure;
  fs::create_directories(folder, failure);
  if (!failure && access(folder.c_str(), W_OK) != 0) failure = {errno, std::generic_category()};
  if (failure) throw Error(Error::Failed, failure.message()).at(printable(folder.string()));
}

class Generation {
 public:
  Generation(const Training& training, int number, Weights& weights)
      : training_(training),
        number_(number),
        recipe_(recipes[std::min<std::size_t>(number, recipes.size()) - 1]),
        games_(std::max(1, static_cast<int>(recipe_.games * training.scale))),
        weights_(weights) {}

  GenerationReport run() {
    const std::size_t fitted = learn();

    const int games = std::max(games_ / games_per_held_out_game, min_held_out_games);
    const Samples held_out = round(-1, games).play(training_.threads, [] {});
    calibrate(weights_, held_out, std::min(games, max_calibration_positions),
              recipe_.calibration_depth);
    const std::string encoded = weights_.encode();
    const fs::path file = weights_file(training_, number_);
    write_whole(file, std::as_bytes(std::span(encoded)));
    return {number_, games_, fitted, measure_errors(weights_.network(), held_out), file};
  }

 private:
  [[nodiscard]] Round round(int index, int games) const {
    return {weights_, recipe_.play, games, Random(number_, static_cast<std::uint64_t>(index))()};
  }

  // While one round is played, those just before it are fitted. Returns the number of positions.
  std::size_t learn() {
    Fitter fitter(weights_.network(), Random(number_));
    const int rounds = (games_ + games_per_round - 1) / games_per_round;
    std::deque<Samples> recent(recipe_.passes);
    std::size_t positions = 0;
    for (int index = 0; index < rounds + recipe_.passes; ++index) {
      const float progress =
          static_cast<float>(index) / static_cast<float>(rounds + recipe_.passes);
      const float pace = std::lerp(recipe_.first_pace, recipe_.last_pace, progress);
      const int games = std::clamp(games_ - index * games_per_round, 0, games_per_round);
      Samples played = round(index, games).play(training_.threads, [&] {
        for (const Samples& samples : recent) fitter.fit(samples, pace);
      });
      if (index == 0) fitter.count_rows(played);
      positions += played.size();
      recent.pop_front();
      recent.push_back(std::move(played));
      quantize(fitter.model(), weights_.network());
    }
    return positions;
  }

  const Training& training_;
  int number_;
  Recipe recipe_;
  int games_;
  Weights& weights_;
};

}  // namespace

void train(const Training& training, const std::function<void(const GenerationReport&)>& report) {
  if (std::isnan(training.scale)) throw Error(Error::Invalid, "the scale must be a number");
  prepare_folder(training.folder);
  int finished = training.generations;
  while (finished > 0 && !fs::exists(weights_file(training, finished))) --finished;
  Weights weights = finished > 0 ? Weights::load(weights_file(training, finished)) : Weights();
  for (int number = finished + 1; number <= training.generations; ++number) {
    report(Generation(training, number, weights).run());
  }
}

}  // namespace arbiter::champion
