#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "champion/eval/error_model.hpp"
#include "champion/eval/network.hpp"
#include "champion/pages.hpp"

namespace arbiter::champion {

inline constexpr std::string_view weights_file_name = "weights.zst";

// All that training produces. Stored as one zstd frame with a checksum.
class Weights {
 public:
  // Weights that score every position 0.
  Weights();

  // Throws `Error` unless `bytes` are whole, undamaged weights, of this format or the first.
  static Weights decode(std::string_view bytes);
  static Weights load(const std::filesystem::path& file);

  [[nodiscard]] std::string encode() const;

  [[nodiscard]] Network& network() { return contents().network; }
  [[nodiscard]] const Network& network() const { return contents().network; }
  [[nodiscard]] ErrorModel& errors() { return contents().errors; }
  [[nodiscard]] const ErrorModel& errors() const { return contents().errors; }

 private:
  using Signature = std::array<char, 24>;
  static constexpr Signature signature{"arbiter champion 2"};
  static constexpr Signature first_signature{"arbiter champion 1"};

  template <class Layout>
  struct Stored {
    Signature signature;
    ErrorModel errors;
    Layout network;
  };
  using Contents = Stored<Network>;

  [[nodiscard]] Contents& contents() const { return pages_.as<Contents>().front(); }

  Pages pages_;
};

}  // namespace arbiter::champion
