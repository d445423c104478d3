#include "tournament/tournament_state.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "tournament/formats.hpp"
#include "tournament/pseudonyms.hpp"

namespace arbiter::tournament {
namespace {

void require_that(bool holds, const std::string& otherwise) {
  if (!holds) throw Error(Error::Invalid, otherwise);
}

void require_name(const std::string& what, const std::string& name) {
  constexpr std::size_t max_length = 1024;
  require_that(!trim(name).empty() && name.size() <= max_length && printable(name) == name,
               fmt::format("the name of {} must be printable text of 1 to {} bytes, not {}", what,
                           max_length, quote(name)));
}

void validate_entries(const v1::TournamentSpec& spec) {
  require_that(spec.entries_size() >= 2 && spec.entries_size() <= max_entries,
               fmt::format("a tournament needs from 2 to {} entries, and this has {}", max_entries,
                           spec.entries_size()));
  std::set<std::string> names;
  for (const v1::Entry& entry : spec.entries()) {
    require_name("an entry", entry.name());
    require_that(names.insert(entry.name()).second, "two entries are named " + quote(entry.name()));
    require_that(entry.path().empty() != entry.player().empty() || !entry.problem().empty(),
                 "the entry " + quote(entry.name()) + " needs either a path or a player");
  }
  require_that(spec.anchor().empty() || names.contains(spec.anchor()),
               "the anchor " + quote(spec.anchor()) + " is not an entry");
  require_that(std::abs(spec.anchor_rating()) <= 1e6,
               "the anchor's rating must be from -1000000 to 1000000");
}

bool has_rounds(const v1::TournamentSpec& spec) {
  return spec.format() == v1::TOURNAMENT_FORMAT_SWISS ||
         spec.format() == v1::TOURNAMENT_FORMAT_KNOCKOUT;
}

void validate_rubric(const v1::TournamentSpec& spec) {
  require_that(!spec.settings().has_sprt(),
               "a rubric needs the same number of games for everyone, so it cannot have --sprt");
  require_that(spec.rubric().extra_games() >= 0 && spec.rubric().extra_games() <= max_games,
               "the rubric's number of extra games is out of range");
  for (const v1::ScoreThreshold& threshold : spec.rubric().scores()) {
    const auto entry = std::ranges::find(spec.entries(), threshold.baseline(), &v1::Entry::name);
    require_that(
        entry != spec.entries().end() && entry->baseline() && entry->problem().empty(),
        "the rubric's " + quote(threshold.baseline()) + " is not a baseline that can play");
  }
}

// A lone submission gets its grade even if it cannot play. When none of a whole class can, the
// settings are more likely at fault.
bool grades_one_entry(const v1::TournamentSpec& spec) {
  return spec.has_rubric() && spec.format() == v1::TOURNAMENT_FORMAT_GAUNTLET &&
         std::ranges::count(spec.entries(), false, &v1::Entry::baseline) == 1;
}

std::vector<std::int64_t> ids_in_order(std::vector<std::pair<ScheduledGame, std::int64_t>> games) {
  std::ranges::sort(games, {}, [](const auto& game) {
    const auto [first, second] = game.first.seats;
    return std::tuple(game.first.deal, std::min(first, second), std::max(first, second), first);
  });
  std::vector<std::int64_t> ids(games.size());
  std::ranges::transform(games, ids.begin(), [](const auto& game) { return game.second; });
  return ids;
}

Error too_few_can_play(const v1::TournamentSpec& spec) {
  constexpr int max_shown = 5;
  std::string text = "fewer than two entries can play";
  int shown = 0;
  for (const v1::Entry& entry : spec.entries()) {
    if (entry.problem().empty() || shown++ >= max_shown) continue;
    text += "\n" + real_name(entry) + ": " + brief_problem(entry);
  }
  return {Error::BadData, text};
}

}  // namespace

void validate(const v1::TournamentSpec& spec, const Conditions& conditions) {
  require_name("a tournament", spec.name());
  require_that(v1::TournamentFormat_IsValid(spec.format()), "unknown format");
  validate_entries(spec);
  if (spec.has_rubric()) validate_rubric(spec);
  const bool swiss = spec.format() == v1::TOURNAMENT_FORMAT_SWISS;
  require_that(spec.rounds() == 0 || (swiss && spec.rounds() > 0),
               "only the swiss format takes a number of rounds, from 1");
  require_that(!has_rounds(spec) || !conditions.sprt(),
               "a test needs the round-robin or gauntlet format");
  require_that(!conditions.solo() || (!has_rounds(spec) && !conditions.sprt()),
               fmt::format("in {} every entry plays the same deals alone, so there are no rounds "
                           "and no test",
                           conditions.rules().name));
}

TournamentState::TournamentState(const RulesRegistry& registry, v1::TournamentSpec spec,
                                 int pairs_per_wave)
    : spec_(std::move(spec)), conditions_(registry, spec_.settings(), spec_.limits()) {
  validate(spec_, conditions_);
  admit_entries();
  schedule_ = make_schedule(pairs_per_wave);
  const std::int64_t games = schedule_->progress().games;
  const std::int64_t limit = conditions_.sprt() ? 100LL * max_games : max_games;
  require_that(games <= limit, fmt::format("that is {} games, over the limit of {}", games, limit));
  if (!spec_.has_rubric()) return;
  const bool has_students = std::ranges::count(is_baseline_, false) > 0;
  if (!has_students && !grades_one_entry(spec_)) throw too_few_can_play(spec_);
  // In rounds, only some entries meet a baseline, so all are graded on deals beyond the rounds'.
  baseline_games_ = BaselineGames(spec_.rubric(), conditions_, field_, is_baseline_,
                                  has_rounds(spec_) ? max_games : 0);
}

void TournamentState::admit_entries() {
  // The entries that can play are sorted by their place in the seeding, and then by lot. The lot
  // follows from an entry's content, and names only separate identical entries.
  using Draw = std::tuple<int, std::uint64_t, std::uint64_t>;
  std::map<Draw, const v1::Entry*> entries;
  std::set<std::string> distinct;
  for (int place = 0; const v1::Entry& entry : spec_.entries()) {
    if (!entry.problem().empty()) continue;
    const bool drawn = spec_.format() == v1::TOURNAMENT_FORMAT_SWISS ||
                       (spec_.format() == v1::TOURNAMENT_FORMAT_KNOCKOUT && entry.unseeded());
    const std::string& pseudonym = entry.authors().pseudonym();
    entries[{drawn ? max_entries : place++, lot("draw " + entry.version()),
             lot("name " + (pseudonym.empty() ? entry.name() : pseudonym))}] = &entry;
    distinct.insert(entry.version());
  }
  if (entries.size() < (grades_one_entry(spec_) ? 1 : 2)) throw too_few_can_play(spec_);

  // Entries that play alone are compared deal by deal, so they share one salt. It follows from
  // the content of them all, so that no new content meets deals that its author has seen.
  const std::vector versions(distinct.begin(), distinct.end());
  const std::string shared_salt = digest(join(versions, " "));
  std::vector<int> programs;
  for (const auto& [draw, entry] : entries) {
    field_.push_back({.name = entry->name(),
                      .version = entry->version(),
                      .salt = conditions_.solo() ? shared_salt : entry->version()});
    field_.back().pseudonym = entry->authors().pseudonym();
    is_baseline_.push_back(entry->baseline());
    const auto version = std::ranges::lower_bound(versions, entry->version());
    programs.push_back(static_cast<int>(version - versions.begin()));
  }
  scoreboard_ = Scoreboard(std::move(programs));
}

std::uint64_t TournamentState::lot(const std::string& purpose) const {
  return derive_seed(conditions_.settings().seed(), purpose);
}

// With an odd number of games, the first of a pairing has the first seat once more. A lot on the
// two versions decides it, so it is the same for identical entries, and no late entry changes it.
std::vector<Pairing> TournamentState::with_seats_drawn(std::vector<Pairing> pairings) const {
  const auto claim = [&](int own, int other) {
    return std::pair(lot("seat " + field_[own].version + ' ' + field_[other].version),
                     field_[own].stable_name());
  };
  for (auto& [first, second] : pairings) {
    if (claim(first, second) > claim(second, first)) std::swap(first, second);
  }
  return pairings;
}

std::unique_ptr<Schedule> TournamentState::make_schedule(int pairs_per_wave) const {
  const int size = static_cast<int>(field_.size());
  const int games = conditions_.settings().games();
  const int games_per_wave = conditions_.sprt() ? 2 * pairs_per_wave : games;
  if (conditions_.solo()) return solo_schedule(size, games);
  switch (spec_.format()) {
    case v1::TOURNAMENT_FORMAT_SWISS:
      return swiss_schedule(size, games, spec_.rounds());
    case v1::TOURNAMENT_FORMAT_KNOCKOUT:
      return knockout_schedule(size, games, lot("lots"));
    case v1::TOURNAMENT_FORMAT_GAUNTLET: {
      std::vector<bool> meets_all = is_baseline_;
      if (std::count(meets_all.begin(), meets_all.end(), true) == 0) meets_all.front() = true;
      auto pairings = gauntlet_pairings(meets_all);
      require_that(!pairings.empty() || spec_.has_rubric(),
                   "a gauntlet needs an entry that is not a baseline");
      return fixed_schedule(with_seats_drawn(std::move(pairings)), games, games_per_wave);
    }
    default:
      return fixed_schedule(with_seats_drawn(round_robin_pairings(size)), games, games_per_wave);
  }
}

Pairing TournamentState::oriented(int one, int other) const {
  const bool in_order = std::pair(is_baseline(one), one) < std::pair(is_baseline(other), other);
  return in_order ? Pairing(one, other) : Pairing(other, one);
}

std::vector<ScheduledGame> TournamentState::next_wave() {
  std::vector<ScheduledGame> wave;
  if (!standings_over_) wave = schedule_->next_wave(scoreboard_);
  std::erase_if(wave, [&](const ScheduledGame& scheduled) { return !wants(scheduled); });
  standings_over_ = wave.empty();
  if (standings_over_) {
    wave = baseline_games_.next_wave();
    extra_planned_ = static_cast<int>(extra_.size() + wave.size());
  }
  over_ = wave.empty();
  return wave;
}

bool TournamentState::forgo_extra_games() {
  over_ = standings_over_ && baseline_games_.forgo_extra_games();
  return over_;
}

bool TournamentState::wants(const ScheduledGame& scheduled) const {
  if (tests_.empty()) return true;
  const auto test = tests_.find(oriented(scheduled.seats[0], scheduled.seats[1]));
  return test == tests_.end() || !test->second.settled();
}

void TournamentState::record(const ScheduledGame& scheduled, const GameResult& result) {
  if (conditions_.sprt()) return record_in_test(scheduled, result);
  baseline_games_.record(scheduled, result);
  if (standings_over_) {
    extra_.emplace_back(scheduled, result.game_id);
  } else {
    count(scheduled, result);
  }
}

// Deal N is games 2N and 2N + 1 of its pairing, and the test looks only at whole deals.
void TournamentState::record_in_test(const ScheduledGame& scheduled, const GameResult& result) {
  const Pairing pairing = oriented(scheduled.seats[0], scheduled.seats[1]);
  const auto count_in_test = [&](int number, const std::pair<ScheduledGame, GameResult>& game) {
    count(game.first, game.second);
    if (game.first.paired && number % 2 == 0) return false;
    const HeadToHead head_to_head = scoreboard_.head_to_head(pairing.first, pairing.second);
    if (!head_to_head.settles(conditions_.settings().sprt())) return false;
    games_spared_ += conditions_.settings().games() - head_to_head.games;
    return true;
  };
  const int half = scheduled.paired && scheduled.seats[0] != pairing.first ? 1 : 0;
  tests_[pairing].add(2 * scheduled.deal + half, {scheduled, result}, count_in_test);
}

void TournamentState::count(const ScheduledGame& scheduled, const GameResult& result) {
  scoreboard_.add(scheduled, result);
  counted_.emplace_back(scheduled, result.game_id);
}

v1::TournamentSummary TournamentState::summary() const {
  const Schedule::Progress progress = schedule_->progress();
  v1::TournamentSummary summary;
  summary.set_name(spec_.name());
  summary.set_game(conditions_.rules().name);
  summary.set_format(parse_format(format_name(spec_.format())));
  summary.set_state(over_ ? v1::TOURNAMENT_STATE_FINISHED : v1::TOURNAMENT_STATE_RUNNING);
  summary.set_entries(static_cast<int>(field_.size()));
  summary.set_games(scoreboard_.games());
  summary.set_games_planned(static_cast<int>(progress.games - games_spared_));
  summary.set_extra_games(static_cast<int>(extra_.size()));
  summary.set_extra_games_planned(extra_planned_);
  summary.set_round(progress.round);
  summary.set_rounds(progress.rounds);
  return summary;
}

std::vector<std::int64_t> TournamentState::game_ids() const { return ids_in_order(counted_); }

std::vector<std::int64_t> TournamentState::extra_game_ids() const { return ids_in_order(extra_); }

}  // namespace arbiter::tournament
