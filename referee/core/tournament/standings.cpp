#include "tournament/standings.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "stats/comparison.hpp"
#include "stats/ratings.hpp"
#include "tournament/grades.hpp"

namespace arbiter::tournament {
namespace {

using Names = std::vector<std::string>;

std::string some_of(Names names) {
  constexpr std::size_t max_shown = 10;
  if (names.size() <= max_shown) return join(names, ", ");
  const std::size_t more = names.size() - max_shown;
  names.resize(max_shown);
  return fmt::format("{} and {} more", join(names, ", "), more);
}

std::optional<int> anchor_of(const TournamentState& state) {
  const Field& field = state.field();
  const auto found = std::ranges::find(field, state.spec().anchor(), &Competitor::name);
  if (found == field.end()) return std::nullopt;
  return static_cast<int>(found - field.begin());
}

stats::Design design_of(const TournamentState& state) {
  if (state.conditions().solo()) return stats::Design::Solo;
  if (state.spec().format() == v1::TOURNAMENT_FORMAT_GAUNTLET) return stats::Design::Gauntlet;
  return state.summary().rounds() > 0 ? stats::Design::Adaptive : stats::Design::RoundRobin;
}

// By program, since identical entries are one player and add no evidence to each other's.
std::vector<stats::Rating> ratings_of(const TournamentState& state) {
  const Scoreboard& scoreboard = state.scoreboard();
  stats::Results results;
  for (int competitor = 0; competitor < std::ssize(state.field()); ++competitor) {
    const std::size_t program = scoreboard.program(competitor);
    results.entries.resize(std::max(results.entries.size(), program + 1));
    ++results.entries[program];
  }
  for (const auto& [programs, evidence] : scoreboard.program_evidence()) {
    results.encounters.push_back({programs.first, programs.second, evidence});
  }
  if (const auto anchor = anchor_of(state)) results.anchor = scoreboard.program(*anchor);
  results.design = design_of(state);
  return stats::rate(results);
}

// By name.
std::map<std::string, int> baselines_of(const TournamentState& state) {
  std::map<std::string, int> baselines;
  for (int competitor = 0; competitor < std::ssize(state.field()); ++competitor) {
    if (state.is_baseline(competitor)) baselines[state.field()[competitor].name] = competitor;
  }
  return baselines;
}

void add_baseline_score(const std::string& baseline, const HeadToHead& head_to_head,
                        v1::Standing& standing) {
  if (head_to_head.games == 0) return;
  const double score = head_to_head.half_points / (2.0 * head_to_head.games);
  const auto [low, high] = stats::score_interval(score, head_to_head.evidence);
  v1::BaselineScore& added = *standing.add_baseline_scores();
  added.set_baseline(baseline);
  added.set_score(score);
  added.set_low(low);
  added.set_high(high);
}

v1::Standing standing_of(const TournamentState& state, int competitor, int rank,
                         const stats::Rating& rating) {
  v1::Standing standing;
  v1::Tally& tally = *standing.mutable_tally() = state.scoreboard().tally(competitor);
  tally.set_name(state.field()[competitor].name);
  standing.set_rank(rank);
  standing.set_byes(state.schedule().byes(competitor));
  standing.set_points(tally.wins() + tally.draws() / 2.0 +
                      standing.byes() * state.conditions().settings().games());
  if (const auto score = score_of(tally)) standing.set_score(*score);
  const double origin = state.spec().anchor_rating();
  if (rating.value) standing.set_rating(origin + *rating.value);
  if (rating.low) standing.set_rating_low(origin + *rating.low);
  if (rating.high) standing.set_rating_high(origin + *rating.high);
  // The rank comes from the format's points and the interval from the ratings, which can disagree.
  standing.set_best_rank(std::min(rating.best_rank, rank));
  standing.set_worst_rank(std::max(rating.worst_rank, rank));
  standing.set_baseline(state.is_baseline(competitor));
  standing.set_version(state.field()[competitor].version);
  return standing;
}

void add_standings(const TournamentState& state, v1::Tournament& tournament) {
  const Scoreboard& scoreboard = state.scoreboard();
  const auto ranking = state.schedule().ranking(scoreboard);
  const auto ratings = ratings_of(state);
  const auto baselines = baselines_of(state);
  int rank = 1;
  for (int place = 0; place < std::ssize(ranking); ++place) {
    const auto& [competitor, rank_key] = ranking[place];
    if (rank_key != ranking[rank - 1].second) rank = place + 1;
    v1::Standing& standing = *tournament.add_standings() =
        standing_of(state, competitor, rank, ratings[scoreboard.program(competitor)]);
    for (const auto& [name, baseline] : baselines) {
      add_baseline_score(name, scoreboard.head_to_head(competitor, baseline), standing);
    }
    for (const auto& [other, unused] : ranking) {
      const HeadToHead head_to_head = scoreboard.head_to_head(competitor, other);
      standing.add_half_points_against(head_to_head.half_points);
      standing.add_games_against(head_to_head.games);
    }
  }
}

// `places` has each competitor's index in the standings.
v1::RoundPairing pairing_message(const RoundPairing& pairing, const std::vector<int>& places,
                                 const Scoreboard& scoreboard) {
  v1::RoundPairing message;
  message.set_first(places[pairing.first]);
  if (pairing.winner != nobody) message.set_winner(places[pairing.winner]);
  if (pairing.second == nobody) return message;
  const HeadToHead head_to_head = scoreboard.head_to_head(pairing.first, pairing.second);
  message.set_second(places[pairing.second]);
  message.set_first_half_points(head_to_head.half_points);
  message.set_second_half_points(2 * head_to_head.games - head_to_head.half_points);
  message.set_tie_break_games(pairing.tie_break_games);
  message.set_by_lot(pairing.by_lot);
  return message;
}

void add_rounds(const TournamentState& state, v1::Tournament& tournament) {
  constexpr std::ptrdiff_t max_pairings = 20'000;
  const std::span<const Round> rounds = state.schedule().rounds();
  if (rounds.empty()) return;
  std::vector<int> places(state.field().size());
  for (int place = 0;
       const auto& [competitor, key] : state.schedule().ranking(state.scoreboard())) {
    places[competitor] = place++;
  }
  const auto left_out = std::ssize(rounds) - max_pairings / std::ssize(rounds.front());
  for (auto index = std::max<std::ptrdiff_t>(left_out, 0); index < std::ssize(rounds); ++index) {
    v1::Round& round = *tournament.add_rounds();
    round.set_number(static_cast<int>(index) + 1);
    for (const RoundPairing& pairing : rounds[index]) {
      *round.add_pairings() = pairing_message(pairing, places, state.scoreboard());
    }
  }
}

void add_authors(const v1::TournamentSpec& spec, v1::Tournament& tournament) {
  if (spec.has_roster()) *tournament.mutable_roster() = spec.roster();
  std::map<std::string, const v1::Authors*> authors;
  for (const v1::Entry& entry : spec.entries()) {
    if (entry.has_authors()) authors[entry.name()] = &entry.authors();
  }
  for (v1::Standing& standing : *tournament.mutable_standings()) {
    const auto found = authors.find(standing.tally().name());
    if (found != authors.end()) *standing.mutable_authors() = *found->second;
  }
}

void add_comparisons(const TournamentState& state, v1::Tournament& tournament) {
  constexpr int max_comparisons = 2000;
  const Field& field = state.field();
  if (field.size() > 2 && !state.conditions().sprt()) return;
  for (const auto& [pairing, unused] : state.scoreboard().head_to_heads()) {
    if (tournament.comparisons_size() == max_comparisons) return;
    const auto [first, second] = state.oriented(pairing.first, pairing.second);
    const HeadToHead head_to_head = state.scoreboard().head_to_head(first, second);
    v1::Comparison& comparison = *tournament.add_comparisons() =
        stats::compare(head_to_head.counts(), state.conditions().sprt());
    comparison.set_first(field[first].name);
    comparison.set_second(field[second].name);
  }
}

void warn_of_identical_entries(const Field& field, v1::Tournament& tournament) {
  std::map<std::string, Names> by_version;
  for (const Competitor& competitor : field) {
    by_version[competitor.version].push_back(competitor.name);
  }
  for (const Competitor& competitor : field) {
    const Names& names = by_version[competitor.version];
    if (names.size() > 1 && names.front() == competitor.name) {
      tournament.add_warnings("These entries are identical: " + join(names, ", ") + ".");
    }
  }
}

void warn_of_ratings(v1::Tournament& tournament) {
  Names unrated;
  Names unbounded;
  int decisive = 0;
  for (const v1::Standing& standing : tournament.standings()) {
    const bool bounded = standing.has_rating_low() && standing.has_rating_high();
    if (!bounded) (standing.has_rating() ? unbounded : unrated).push_back(standing.tally().name());
    decisive += standing.tally().wins();
  }
  if (tournament.summary().games() == 0) {
    return tournament.add_warnings("No game has been played, so there are no ratings.");
  }
  if (decisive == 0) {
    tournament.add_warnings("Every game was drawn, so nothing tells the entries apart.");
  }
  if (!unrated.empty()) {
    tournament.add_warnings(
        "The field is split: no chain of games links these to the others, so "
        "they have no rating: " +
        some_of(unrated) + ".");
  }
  if (!unbounded.empty()) {
    tournament.add_warnings(
        "One side won every game across a gap in the field, so these ratings "
        "lack a bound and show only the direction: " +
        some_of(unbounded) + ".");
  }
}

void add_warnings(const TournamentState& state, v1::Tournament& tournament) {
  const v1::TournamentSpec& spec = state.spec();
  for (const std::string& warning : state.conditions().warnings()) {
    tournament.add_warnings(warning);
  }
  if (spec.rounds() > tournament.summary().rounds()) {
    tournament.add_warnings(fmt::format("There are {} rounds, since in more some would meet twice.",
                                        tournament.summary().rounds()));
  }
  if (!spec.anchor().empty() && tournament.anchor().empty()) {
    tournament.add_warnings("The anchor cannot play, so the ratings are not anchored.");
  }
  warn_of_identical_entries(state.field(), tournament);
  if (const auto warning = copies_warning(state.scoreboard())) tournament.add_warnings(*warning);
  warn_of_ratings(tournament);
}

}  // namespace

v1::Tournament standings_of(const TournamentState& state) {
  v1::Tournament tournament;
  *tournament.mutable_summary() = state.summary();
  *tournament.mutable_settings() = state.conditions().settings();
  tournament.set_moves(state.scoreboard().moves());
  tournament.set_copies(state.scoreboard().copies());
  if (anchor_of(state)) tournament.set_anchor(state.spec().anchor());
  for (const v1::Entry& entry : state.spec().entries()) {
    if (!entry.problem().empty()) *tournament.add_excluded() = entry;
  }
  add_standings(state, tournament);
  add_rounds(state, tournament);
  add_authors(state.spec(), tournament);
  add_grades(state, tournament);
  add_comparisons(state, tournament);
  add_warnings(state, tournament);
  return tournament;
}

}  // namespace arbiter::tournament
