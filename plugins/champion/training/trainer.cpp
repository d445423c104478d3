#include "champion/training/trainer.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <system_error>
#include <vector>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "champion/files.hpp"
#include "champion/training/fit.hpp"
#include "champion/training/self_play.hpp"

namespace arbiter::champion {
namespace {

namespace fs = std::filesystem;

struct Recipe {
  int games;
  SelfPlay play;
  int window;  // how many generations' games are fitted
  double epochs;
  int calibration_depth;
};

// Many cheap games while the labels are poor anyway, then deeper ones. The last recipe repeats.
constexpr std::array recipes{
    Recipe{20'000, {1, 6, 1.0F}, 1, 1, 4},      Recipe{20'000, {1, 8, 0.9F}, 1, 2, 4},
    Recipe{30'000, {1, 8, 0.9F}, 1, 2, 4},      Recipe{50'000, {2, 10, 0.8F}, 1, 2, 4},
    Recipe{100'000, {2, 10, 0.7F}, 1, 2, 6},    Recipe{300'000, {2, 11, 0.7F}, 1, 2, 8},
    Recipe{200'000, {3, 11, 0.65F}, 2, 1.5, 8}, Recipe{150'000, {4, 12, 0.65F}, 3, 1.5, 8}};

constexpr int held_out_one_in = 50;
constexpr int games_per_calibration_position = 150;
constexpr std::size_t max_sample_bytes = std::size_t{64} << 30;

void append_samples(const fs::path& file, std::vector<Sample>& samples) {
  const std::size_t before = samples.size();
  samples.resize(before + size_of_file(file, max_sample_bytes) / sizeof(Sample));
  const auto added = std::span(samples).subspan(before);
  read_exactly(file, std::as_writable_bytes(added));
  if (!std::ranges::all_of(added, &Sample::is_sound)) {
    throw Error(Error::BadData, printable(file.string()) + ": the samples are damaged");
  }
}

class Generation {
 public:
  Generation(const Training& training, int number)
      : folder_(training.folder),
        number_(number),
        recipe_(recipes[std::min<std::size_t>(number, recipes.size()) - 1]),
        games_(std::max(held_out_one_in, static_cast<int>(recipe_.games * training.scale))) {}

  [[nodiscard]] bool is_finished() const { return fs::exists(file(number_, ".weights")); }

  GenerationReport run() {
    resume();
    if (!fs::exists(file(number_, ".samples"))) play();
    std::vector<Sample> samples;
    for (int source = number_ - recipe_.window + 1; source <= number_; ++source) {
      append_samples(file(source, ".samples"), samples);
    }
    Random random(number_, 1);
    fit(model(), samples, recipe_.epochs, random);
    quantize(model(), weights_.network());

    std::vector<Sample> held_out;
    append_samples(file(number_, ".held-out"), held_out);
    Engine engine(weights_, {.hash_megabytes = 2});
    weights_.errors() = fit_error_model(engine, held_out, games_ / games_per_calibration_position,
                                        recipe_.calibration_depth);
    write_whole(file(number_, ".model"), model_pages_.as<std::byte>());
    const std::string encoded = weights_.encode();
    write_whole(file(number_, ".weights"), std::as_bytes(std::span(encoded)));
    return {number_, games_, samples.size(), measure_errors(weights_.network(), held_out),
            file(number_, ".weights")};
  }

 private:
  [[nodiscard]] fs::path file(int generation, const char* extension) const {
    return folder_ / (std::to_string(generation) + extension);
  }

  Model& model() { return model_pages_.as<Model>().front(); }

  void resume() {
    if (number_ == 1) {
      Random random(0);
      randomize(model(), random);
      return;
    }
    read_exactly(file(number_ - 1, ".model"), model_pages_.as<std::byte>());
    weights_ = Weights::load(file(number_ - 1, ".weights"));
  }

  void play() {
    Engine engine(weights_, {.hash_megabytes = 1});
    Random random(number_);
    std::vector<Sample> fitted;
    std::vector<Sample> held_out;
    for (int game = 0; game < games_; ++game) {
      std::ranges::copy(play_labelled_game(engine, recipe_.play, random),
                        std::back_inserter(game % held_out_one_in == 0 ? held_out : fitted));
    }
    write_whole(file(number_, ".held-out"), std::as_bytes(std::span(held_out)));
    write_whole(file(number_, ".samples"), std::as_bytes(std::span(fitted)));
  }

  fs::path folder_;
  int number_;
  Recipe recipe_;
  int games_;
  Pages model_pages_{sizeof(Model)};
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
