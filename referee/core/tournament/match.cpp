#include "tournament/match.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "game/replay.hpp"
#include "game/time_control.hpp"
#include "games/registry.hpp"
#include "stats/comparison.hpp"

namespace arbiter::tournament {
namespace {

bool is_same_clock(const v1::TimeControl& a, const v1::TimeControl& b) {
  return a.bank_us() == b.bank_us() && a.increment_us() == b.increment_us() &&
         a.move_limit_us() == b.move_limit_us();
}

Opening opening_of(const v1::GameRecord& record) {
  Opening moves;
  for (const v1::MoveRecord& move : record.moves()) {
    if (move.source() == v1::MOVE_SOURCE_OPENING) moves.push_back(move.text());
  }
  return moves;
}

void apply_sides(Field& field, const std::vector<v1::MatchSide>& sides) {
  if (!sides.empty() && sides.size() != field.size()) {
    throw Error(Error::Invalid, "a name or a clock is given for a player that is not there");
  }
  for (std::size_t index = 0; index < sides.size(); ++index) {
    if (!sides[index].name().empty()) field[index].name = sides[index].name();
    if (!sides[index].has_clock()) continue;
    arbiter::validate(sides[index].clock());
    field[index].clock = program_clock(sides[index].clock());
  }
}

Field field_of(const std::vector<PlayerFacts>& players, const std::vector<v1::MatchSide>& sides) {
  Field field;
  for (const PlayerFacts& player : players) {
    field.push_back({player.name, std::to_string(field.size()), player});
  }
  apply_sides(field, sides);
  if (field.size() < 2) return field;
  const bool is_named = !sides.empty() && !(sides[0].name() + sides[1].name()).empty();
  if (is_named && lower_case(field[0].name) == lower_case(field[1].name)) {
    throw Error(Error::Invalid, "both players have the name " + quote(field[0].name));
  }
  // Two builds of one plugin, or one with two clocks, must be told apart in the records.
  const bool differ = players[0].spec != players[1].spec || field[0].clock || field[1].clock;
  if (field[0].name == field[1].name && differ) {
    field[0].name += " (1)";
    field[1].name += " (2)";
  }
  return field;
}

v1::MatchSettings suited_to(const Field& field, v1::MatchSettings settings,
                            std::vector<std::string>& warnings) {
  for (const Competitor& competitor : field) {
    if (competitor.player.takes_openings || settings.openings() == "none") continue;
    if (!settings.openings().empty() || settings.has_openings_text()) {
      throw Error(Error::Invalid,
                  competitor.name + " can only play from the start, so it takes no --openings");
    }
    settings.set_openings("none");
    warnings.push_back(competitor.name + " can only play from the start, so there are no openings");
  }
  return settings;
}

std::optional<std::array<int, 2>> required_seats(const Field& field, const Rules& rules,
                                                 std::vector<std::string>& warnings) {
  std::optional<std::array<int, 2>> seats;
  for (int index = 0; index < std::ssize(field); ++index) {
    const auto seat = field[index].player.only_seat;
    if (!seat) continue;
    const std::string& role = rules.seats.at(seat->index);
    if (seats && seats->at(seat->index) != index) {
      throw Error(Error::Invalid, "both players can only play " + role);
    }
    seats = seat->index == 0 ? std::array{index, 1 - index} : std::array{1 - index, index};
    warnings.push_back(fmt::format("{} can only play {}, so the players never change seats",
                                   field[index].name, role));
  }
  return seats;
}

}  // namespace

Match::Match(const RulesRegistry& registry, const v1::MatchSettings& settings,
             const std::vector<PlayerFacts>& players, const std::vector<v1::MatchSide>& sides)
    : field_(field_of(players, sides)),
      conditions_(registry, suited_to(field_, settings, warnings_)),
      scoreboard_(static_cast<int>(players.size())) {
  const Rules& rules = conditions_.rules();
  if (players.size() == 1 && (!conditions_.solo() || settings.has_sprt())) {
    throw Error(Error::Invalid,
                (conditions_.solo() ? "a test" : rules.name) + " needs two players");
  }
  for (const Competitor& each : field_) conditions_.require_suitable(each.name, each.player);
  warnings_.insert(warnings_.end(), conditions_.warnings().begin(), conditions_.warnings().end());
  if (conditions_.solo()) return;
  fixed_seats_ = required_seats(field_, rules, warnings_);
  if (!fixed_seats_ && games_planned() % 2 == 1 && games_planned() > 1) {
    warn("the last of an odd number of games has no pair, so the Elo leaves it out");
  }
}

int Match::games_planned() const {
  return settings().games() * (conditions_.solo() ? static_cast<int>(field_.size()) : 1);
}

ScheduledGame Match::scheduled(int number) const {
  const int players = static_cast<int>(field_.size());
  if (conditions_.solo()) return {.seats = {number % players, nobody}, .deal = number / players};
  if (fixed_seats_) return {.seats = *fixed_seats_, .deal = number};
  return game_between(0, 1, number, games_planned());
}

v1::GameRecord Match::new_record(int number) const {
  v1::GameRecord record = conditions_.new_record(scheduled(number), field_);
  record.set_event_key(std::to_string(number + 1));
  return record;
}

// A seat's seed follows from the match's, so no other match has it unless it was given the same.
std::optional<int> Match::number_of(const v1::GameRecord& record) const {
  const int number = parse_number<int>(record.event_key()).value_or(0);
  if (!record.event().empty() || number < 1 || number > games_planned()) return std::nullopt;
  const v1::GameRecord planned = new_record(number - 1);
  const auto is_same_seat = [](const v1::SeatRecord& a, const v1::SeatRecord& b) {
    return a.seed() == b.seed() && a.name() == b.name() && a.player() == b.player() &&
           a.content_hash() == b.content_hash() && is_same_clock(a.clock(), b.clock());
  };
  const bool is_same =
      record.game() == planned.game() && record.rules_hash() == planned.rules_hash() &&
      options_of(record) == options_of(planned) && opening_of(record) == opening_of(planned) &&
      std::ranges::equal(record.seats(), planned.seats(), is_same_seat);
  return is_same ? std::optional(number - 1) : std::nullopt;
}

void Match::add(v1::GameRecord record, const std::function<void(int, v1::GameRecord)>& counted) {
  const int own_number = std::stoi(record.event_key()) - 1;
  order_.add(own_number, std::move(record), [&](int number, v1::GameRecord next) {
    const bool settles = count(number, next);
    counted(number, std::move(next));
    return settles;
  });
}

// Returns whether this game settles the test, which looks only at whole deals.
bool Match::count(int number, const v1::GameRecord& record) {
  if (!is_decided(record)) {
    ++aborted_;
    return false;
  }
  scoreboard_.add(scheduled(number), result_of(record));
  for (int seat = 0; seat < record.seats_size(); ++seat) {
    reported_.at(scheduled(number).seats.at(seat)).add(record, seat);
  }
  if (!settings().has_sprt() || scheduled(number + 1).deal == scheduled(number).deal) return false;
  const HeadToHead head_to_head = scoreboard_.head_to_head(0, 1);
  if (head_to_head.exhausted()) warn("the test stopped because no new games were coming");
  return head_to_head.settles(settings().sprt());
}

v1::MatchReport Match::report() const {
  v1::MatchReport report;
  *report.mutable_settings() = settings();
  report.set_games(scoreboard_.games());
  report.set_games_planned(settled() ? scoreboard_.games() : games_planned() - aborted_);
  report.set_moves(scoreboard_.moves());
  report.set_copies(scoreboard_.copies());
  for (int index = 0; index < std::ssize(field_); ++index) {
    v1::Tally& tally = *report.add_players() = scoreboard_.tally(index);
    tally.set_name(field_[index].name);
    *report.add_reported() = reported_.at(index).means();
  }
  if (std::ranges::any_of(field_, [](const Competitor& each) { return each.clock.has_value(); })) {
    for (const Competitor& each : field_) {
      *report.add_clocks() = each.clock.value_or(settings().clock());
    }
  }
  if (field_.size() == 2) {
    const HeadToHead head_to_head = scoreboard_.head_to_head(0, 1);
    v1::Comparison& comparison = *report.mutable_comparison() =
        stats::compare(head_to_head.counts(), conditions_.sprt());
    comparison.set_first(field_[0].name);
    comparison.set_second(field_[1].name);
  }
  report.mutable_warnings()->Add(warnings_.begin(), warnings_.end());
  if (aborted_ > 0) {
    report.add_warnings(fmt::format("games that the operator aborted are left out: {}", aborted_));
  }
  if (const auto warning = copies_warning(scoreboard_)) report.add_warnings(*warning);
  return report;
}

}  // namespace arbiter::tournament
