#include "tournament/openings.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "files/files.hpp"
#include "notation/positions.hpp"
#include "text/encoding.hpp"

namespace arbiter::tournament {
namespace {

constexpr std::string_view random_prefix = "random:";
constexpr int max_plies = 200;
constexpr std::size_t max_openings_name = 4096;

bool is_keyword(std::string_view text) { return text == "none" || text.starts_with(random_prefix); }

int parse_plies(std::string_view text) {
  if (text == "none") return 0;
  const auto plies = parse_number<int>(text.substr(random_prefix.size()));
  if (plies && *plies >= 0 && *plies <= max_plies) return *plies;
  throw Error(Error::Invalid, fmt::format("the openings {} need a number of plies from 0 to {}",
                                          quote(text), max_plies));
}

std::string shipped_list(const std::string& name, const Rules& rules, const OptionMap& options) {
  const auto folder = installation() / "share/arbiter/openings" / rules.name;
  std::vector<std::string> choices = {"a file", "none", "random:PLIES"};
  std::error_code absent;
  for (const auto& file : std::filesystem::directory_iterator(folder, absent)) {
    if (file.path().extension() != ".txt") continue;
    choices.push_back(file.path().stem());
    if (choices.back() != name) continue;
    const std::string variant = variant_of(rules, options);
    if (variant.empty()) return read_text_file(file, largest_openings_file);
    throw Error(Error::Invalid,
                fmt::format("the openings {} are for standard {}; with {}, try random:4 or a file",
                            quote(name), rules.name, variant));
  }
  throw Error(Error::Invalid, "unknown openings " + quote(name) + "; try " + join(choices, ", "));
}

// Empty if the game ends on the way.
std::optional<Opening> random_moves(State& state, int plies, Random& random) {
  Opening moves;
  while (state.mover().kind != Mover::Nobody) {
    if (std::ssize(moves) >= plies && state.mover().kind == Mover::Player) return moves;
    moves.push_back(state.apply(random.pick(state.legal_moves())).text);
  }
  return std::nullopt;
}

}  // namespace

void choose_openings(const RulesRegistry& registry, v1::MatchSettings& settings,
                     const std::string& name, const std::filesystem::path& folder) {
  settings.set_openings(printable(name));
  settings.clear_openings_text();
  std::error_code absent;
  const bool is_file = name.find_first_of("./") != std::string::npos ||
                       std::filesystem::is_regular_file(folder / name, absent);
  if (is_keyword(name) || !is_file) return;
  settings.set_openings_text(read_openings_file(registry, folder / name));
}

Openings::Openings(const v1::MatchSettings& settings, const Rules& rules, OptionMap options)
    : rules_(&rules), options_(std::move(options)), seed_(settings.seed()) {
  const bool listed = settings.has_openings_text() || !is_keyword(settings.openings());
  if (!listed) plies_ = parse_plies(settings.openings());
  if (rules.has_chance && (listed || plies_ > 0)) {
    throw Error(Error::Invalid, rules.name + " takes no openings: chance varies its games");
  }
  if (listed) read_list(settings);
  // If 20 tries are enough here, 10,000 will not run out in the middle of a match.
  for (int deal = 0; plies_ > 0 && deal < 5; ++deal) std::ignore = random_opening(deal, "", 20);
}

void Openings::read_list(const v1::MatchSettings& settings) {
  if (settings.openings_text().size() > largest_openings_file ||
      settings.openings().size() > max_openings_name) {
    throw Error(Error::OverLimit,
                fmt::format("openings may have {} bytes at most, and their name {}",
                            largest_openings_file, max_openings_name));
  }
  const std::string text = settings.has_openings_text()
                               ? normalize_text(settings.openings_text())
                               : shipped_list(settings.openings(), *rules_, options_);
  const std::string place = printable(settings.openings());
  try {
    list_ = parse_openings(text, *rules_, options_);
  } catch (const Error& error) {
    throw error.at(place);
  }
  for (std::string& warning : list_.warnings) warning.insert(0, place + ": ");
  Random(derive_key(seed_, "openings")).shuffle(list_.lines);
}

Opening Openings::for_deal(int deal, const std::string& salt) const {
  if (list_.lines.empty()) return plies_ == 0 ? Opening{} : random_opening(deal, salt, 10'000);
  const std::size_t size = list_.lines.size();
  const std::size_t start = salt.empty() ? 0 : derive_seed(seed_, "first opening" + salt) % size;
  const auto moves = split(list_.lines[(start + deal) % size]);
  return {moves.begin(), moves.end()};
}

bool Openings::has_set_position() const {
  return std::ranges::any_of(list_.lines, [](std::string_view line) {
    const std::string_view first = line.substr(0, line.find(' '));
    return notation::looks_like_position(first) &&
           notation::parse_position(first) != reversi::Board{};
  });
}

std::string Openings::identity() const {
  if (list_.lines.empty()) return std::to_string(plies_);
  std::vector<std::string> without_names = list_.lines;
  for (std::string& line : without_names) line = line.substr(0, line.find(" # "));
  return digest(join(without_names, "\n"));
}

Opening Openings::random_opening(int deal, const std::string& salt, int tries) const {
  Random random(derive_key(seed_, fmt::format("opening {}{}", deal, salt)));
  for (int attempt = 0; attempt < tries; ++attempt) {
    if (auto moves = random_moves(*start_game(*rules_, options_), plies_, random)) return *moves;
  }
  throw Error(Error::Invalid, fmt::format("the openings random:{} are too long: {} is over by then",
                                          plies_, rules_->name));
}

}  // namespace arbiter::tournament
