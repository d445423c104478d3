#include "tournament/public_results.hpp"

#include <algorithm>
#include <array>

#include <boost/algorithm/string/replace.hpp>

#include "crypto/digest.hpp"
#include "errors/catch_error.hpp"
#include "game/player_spec.hpp"

namespace arbiter::tournament {
namespace {

void make_names_public(v1::Tournament& tournament) {
  for (v1::Standing& standing : *tournament.mutable_standings()) {
    const std::string given = standing.tally().name();
    std::string& name = *standing.mutable_tally()->mutable_name();
    make_name_public(name);
    for (std::string& warning : *tournament.mutable_warnings()) {
      if (name != given) boost::replace_all(warning, given, name);
    }
    for (auto& score : *standing.mutable_baseline_scores()) {
      make_name_public(*score.mutable_baseline());
    }
  }
  for (v1::Comparison& comparison : *tournament.mutable_comparisons()) {
    make_name_public(*comparison.mutable_first());
    make_name_public(*comparison.mutable_second());
  }
  for (v1::Entry& entry : *tournament.mutable_excluded()) make_name_public(*entry.mutable_name());
  make_name_public(*tournament.mutable_anchor());
}

}  // namespace

bool names_a_resource(std::string_view player) {
  return std::ranges::any_of(std::array{"/", ".so", "cmd=", "host="}, [&](const char* mark) {
    return player.find(mark) != std::string_view::npos;
  });
}

void make_name_public(std::string& name) {
  const auto colon = name.find(':');
  if (colon == std::string::npos || !names_a_resource(name.substr(colon))) return;
  PlayerSpec spec{name.substr(0, colon), {}};
  catch_error([&] { spec.options = PlayerSpec::parse("name" + name.substr(colon)).options; });
  std::erase_if(spec.options, [](const auto& option) {
    return names_a_resource(option.first + "=" + option.second);
  });
  name = to_string(spec) + "#" + digest(name).substr(0, 4);
}

std::string public_forfeit_reason(const std::string& name, v1::Ending ending) {
  if (ending == v1::ENDING_CRASH) return name + " crashed";
  if (ending == v1::ENDING_ILLEGAL_MOVE) return name + " played an illegal move";
  return name + (ending == v1::ENDING_TIMEOUT ? " ran out of time" : " resigned");
}

void make_public(v1::Tournament& tournament) {
  v1::MatchSettings& settings = *tournament.mutable_settings();
  const std::string openings_file = settings.openings();
  const std::string openings = openings_file.substr(openings_file.rfind('/') + 1);
  settings.clear_seed();
  settings.set_openings(openings);

  tournament.clear_roster();
  for (v1::Standing& standing : *tournament.mutable_standings()) {
    standing.clear_grade();
    standing.clear_version();
    standing.clear_authors();
  }
  for (v1::Entry& entry : *tournament.mutable_excluded()) {
    v1::Entry shown;
    shown.set_name(entry.name());
    shown.set_baseline(entry.baseline());
    shown.set_problem("it cannot play");
    entry = std::move(shown);
  }

  // Warnings are stored as text, so the private ones are known by their words. Those about a file
  // of openings name it and quote it.
  const auto is_private = [&](const std::string& warning) {
    return warning.starts_with("These entries are identical") ||
           warning.find(" is taken as a title") != std::string::npos ||
           (openings != openings_file && warning.find(openings_file) != std::string::npos);
  };
  auto& warnings = *tournament.mutable_warnings();
  warnings.erase(std::remove_if(warnings.begin(), warnings.end(), is_private), warnings.end());
  make_names_public(tournament);
}

}  // namespace arbiter::tournament
