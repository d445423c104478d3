// Where the games of a match begin.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/rules.hpp>
#include <arbiter/v1/match_service.pb.h>

#include "games/registry.hpp"

namespace arbiter::tournament {

inline constexpr std::size_t largest_openings_file = 3 << 20;

using Opening = std::vector<std::string>;

struct OpeningList {
  // In standard spelling, as notation::parse_opening reads them, with spaces between the words.
  std::vector<std::string> lines;
  std::vector<std::string> warnings;
};

// One opening a line: moves, perhaps followed by a name, or for Othello a position. A whole game
// gives its first moves. Throws Error::BadData, naming the line and the move, for an illegal one.
OpeningList parse_openings(std::string_view text, const Rules& rules, const OptionMap& options);

// The text for parse_openings, from a list or from any file of games, packed with gzip or not.
std::string read_openings_file(const RulesRegistry& registry, const std::filesystem::path& path);

// Sets the openings as a user names them. If they are a file, it is read now, relative to `folder`.
void choose_openings(const RulesRegistry& registry, v1::MatchSettings& settings,
                     const std::string& name, const std::filesystem::path& folder = {});

class Openings {
 public:
  // Throws if the settings name none that can be used.
  Openings(const v1::MatchSettings& settings, const Rules& rules, OptionMap options);

  // It depends on the seed, `deal` and `salt` alone. For one `salt`, a list is used up before any
  // line comes again.
  [[nodiscard]] Opening for_deal(int deal, const std::string& salt = {}) const;

  // Whether some opening of Othello has a first position other than the usual one.
  [[nodiscard]] bool has_set_position() const;

  // Equal for two sets of openings that give the same games for the same seed.
  [[nodiscard]] std::string identity() const;
  [[nodiscard]] const std::vector<std::string>& warnings() const { return list_.warnings; }

 private:
  void read_list(const v1::MatchSettings& settings);
  [[nodiscard]] Opening random_opening(int deal, const std::string& salt, int tries) const;

  const Rules* rules_;
  OptionMap options_;
  std::uint64_t seed_;
  int plies_ = 0;
  OpeningList list_;
};

}  // namespace arbiter::tournament
