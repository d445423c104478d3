#include "champion/training/trainer.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <deque>
#include <string>
#include <system_error>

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

class Generation {
 public:
  Generation(const Training& training, int number)
      : training_(training),
        number_(number),
        recipe_(recipes[std::min<std::size_t>(number, recipes.size()) - 1]),
        games_(std::max(1, static_cast<int>(recipe_.games * training.scale))) {}

  [[nodiscard]] bool is_finished() const { return fs::exists(file(number_)); }

  GenerationReport run() {
    if (number_ > 1) weights_ = Weights::load(file(number_ - 1));
    const std::size_t fitted = learn();

    const int games = std::max(games_ / games_per_held_out_game, min_held_out_games);
    const Samples held_out = round(-1, games).play(training_.threads, [] {});
    calibrate(weights_, held_out, std::min(games, max_calibration_positions),
              recipe_.calibration_depth);
    const std::string encoded = weights_.encode();
    write_whole(file(number_), std::as_bytes(std::span(encoded)));
    return {number_, games_, fitted, measure_errors(weights_.network(), held_out), file(number_)};
  }

 private:
  [[nodiscard]] fs::path file(int generation) const {
    return training_.folder / (std::to_string(generation) + ".weights");
  }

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
  Weights weights_;
};

}  // namespace

void train(const Training& training, const std::function<void(const GenerationReport&)>& report) {
  std::error_code failure;
  fs::create_directories(training.folder, failure);
  if (failure) {
    throw Error(Error::Failed, failure.message()).at(printable(training.folder.string()));
  }
  for (int number = 1; number <= training.generations; ++number) {
    Generation generation(training, number);
    if (!generation.is_finished()) report(generation.run());
  }
}

}  // namespace arbiter::champion
