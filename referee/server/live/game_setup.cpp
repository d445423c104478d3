#include "live/game_setup.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "auth/visibility.hpp"
#include "crypto/digest.hpp"
#include "errors/catch_error.hpp"
#include "game/interruption.hpp"
#include "game/move_report.hpp"
#include "game/replay.hpp"
#include "game/time_control.hpp"
#include "games/registry.hpp"
#include "store/profiles.hpp"

namespace arbiter {
namespace {

v1::SeatKind kind_of(const v1::SeatSpec& spec) {
  const bool hosted = !spec.player().empty();
  const v1::SeatKind usual = hosted ? v1::SEAT_KIND_HOSTED : v1::SEAT_KIND_PERSON;
  const v1::SeatKind kind = spec.kind() == v1::SEAT_KIND_UNSPECIFIED ? usual : spec.kind();
  if (!v1::SeatKind_IsValid(kind) || hosted != (kind == v1::SEAT_KIND_HOSTED) ||
      (hosted && spec.open())) {
    throw Error(Error::Invalid,
                "a seat is either hosted, with a player, or a person's or a program's, with none");
  }
  return kind;
}

// One person against the referee's players, or several people at one keyboard.
bool is_casual(const v1::CreateGameRequest& request) {
  const auto& seats = request.seats();
  return std::ranges::any_of(
             seats, [](const auto& seat) { return kind_of(seat) == v1::SEAT_KIND_PERSON; }) &&
         std::ranges::none_of(seats, [](const auto& seat) {
           return seat.open() || kind_of(seat) == v1::SEAT_KIND_PROGRAM;
         });
}

std::string first_person(const v1::CreateGameRequest& request) {
  for (const v1::SeatSpec& seat : request.seats()) {
    if (kind_of(seat) == v1::SEAT_KIND_PERSON) return checked_name(seat.name());
  }
  throw Error(Error::Invalid, "adaptive plays only against a person");
}

void seat_hosted(Referee& referee, GamePlan& plan, const v1::CreateGameRequest& request,
                 const v1::SeatSpec& spec, const Principal& principal) {
  const Rules& rules = rules_of(referee.registry(), plan.record);
  std::string wanted = spec.player();
  std::string name = checked_name(spec.name());
  if (lower_case(wanted) == "adaptive") {
    if (rules.levels.empty()) {
      throw Error(Error::Invalid,
                  rules.name + " has no adaptive opponent; try easy, medium or hard");
    }
    const std::string person = first_person(request);
    const int level = referee.store().read([&](Database& database) {
      return load_profile(database, person, rules.name, std::ssize(rules.levels)).level();
    });
    plan.record.set_level(level);
    wanted = rules.levels.at(level - 1);
    if (name.empty()) name = "adaptive";
  }
  PlayerHandle player = referee.resolve(wanted, rules, options_of(plan.record), principal);
  const PlayerFacts& facts = player->facts();
  if (facts.only_seat && facts.only_seat->index != plan.record.seats_size()) {
    throw Error(Error::Invalid,
                facts.name + " can only play " + rules.seats.at(facts.only_seat->index));
  }
  if (!facts.takes_openings && has_chosen_position(request)) {
    throw Error(Error::Invalid, facts.name + " cannot start from an opening");
  }
  add_hosted_seat(plan.record, name.empty() ? facts.name : name, facts, spec.clock());
  plan.players.push_back(player);
}

using PrincipalFor = std::function<Principal(const std::string& player)>;

GamePlan plan_to_continue(v1::GameRecord record, Referee& referee,
                          const PrincipalFor& principal_for) {
  GamePlan plan{.record = std::move(record)};
  plan.record.set_status(v1::STATUS_WAITING);
  plan.record.set_sequence(plan.record.sequence() + 1);
  if (plan.record.started_ms() == 0) plan.record.set_started_ms(calendar_ms());
  for (v1::SeatRecord& seat : *plan.record.mutable_seats()) {
    PlayerHandle& player = plan.players.emplace_back();
    if (seat.kind() != v1::SEAT_KIND_HOSTED) continue;
    player = referee.resolve(seat.player(), rules_of(referee.registry(), plan.record),
                             options_of(plan.record), principal_for(seat.player()));
    seat.set_content_hash(player->facts().content_hash);
    *seat.mutable_clock() = program_clock(seat.clock());
  }
  return plan;
}

// Keeps only what a restored game needs, so that a file cannot plant anything else.
void clean_for_restoring(const Rules& rules, v1::GameRecord& record) {
  record.DiscardUnknownFields();
  record.clear_id();
  record.clear_event();
  record.clear_event_key();
  record.clear_tags();
  record.clear_sequence();
  record.clear_result();
  record.clear_ended_ms();
  record.set_started_ms(std::clamp<std::int64_t>(record.started_ms(), 0, calendar_ms()));
  record.set_turn(record.moves_size());
  record.set_assisted(true);
  record.set_level(std::clamp(record.level(), 0, static_cast<int>(rules.levels.size())));
  for (v1::SeatRecord& seat : *record.mutable_seats()) {
    if (seat.kind() != v1::SEAT_KIND_HOSTED) {
      seat.set_kind(v1::SEAT_KIND_PERSON);
      seat.clear_player();
      seat.clear_content_hash();
    }
    seat.set_name(checked_name(seat.name()));
    seat.clear_owner();
  }
  clear_logs(record);
  limit_reports(record);
}

}  // namespace

bool has_chosen_position(const v1::CreateGameRequest& request) {
  const auto position = request.options().find("position");
  return !request.opening().empty() ||
         (position != request.options().end() && !position->second.empty());
}

GamePlan plan_new_game(Referee& referee, const v1::CreateGameRequest& request,
                       const Principal& principal) {
  const Rules& rules = referee.rules(request.game(), principal);
  if (request.seats_size() != std::ssize(rules.seats)) {
    throw Error(Error::Invalid,
                fmt::format("{} has {} seat{}, not {}", rules.name, rules.seats.size(),
                            rules.seats.size() == 1 ? "" : "s", request.seats_size()));
  }
  const bool hides = rules.has_chance || rules.has_secrets;
  const bool set_up = request.has_seed() || has_chosen_position(request);
  if (hides && set_up && std::ranges::any_of(request.seats(), &v1::SeatSpec::open)) {
    principal.require(Permission::ChooseSharedDeal);
  }

  const std::vector<std::string> opening(request.opening().begin(), request.opening().end());
  GamePlan plan{new_game(rules, {request.options().begin(), request.options().end()}, opening)};
  for (const v1::SeatSpec& spec : request.seats()) {
    validate(spec.clock());
    if (kind_of(spec) == v1::SEAT_KIND_HOSTED) {
      seat_hosted(referee, plan, request, spec, principal);
    } else {
      add_caller_seat(plan.record, checked_name(spec.name()), kind_of(spec), spec.clock());
      plan.players.emplace_back();
    }
  }
  const std::uint64_t seed = request.has_seed() ? request.seed() : unguessable_seed();
  set_seeds(plan.record, seed, seed);
  plan.record.set_casual(is_casual(request));
  // A level is earned at the standard game.
  const bool is_adaptive_variant =
      plan.record.level() > 0 && !variant_of(rules, options_of(plan.record)).empty();
  plan.record.set_assisted(has_chosen_position(request) || (hides && request.has_seed()) ||
                           is_adaptive_variant);
  return plan;
}

GamePlan plan_resumed_game(Referee& referee, v1::GameRecord record, const Principal& principal) {
  try {
    // Its players were allowed when the game was created. One that a visitor could have chosen
    // keeps a visitor's limits.
    const Rules& rules = rules_of(referee.registry(), record);
    const OptionMap options = options_of(record);
    return plan_to_continue(std::move(record), referee, [&](const std::string& player) {
      const bool is_refused =
          catch_error([&] { referee.resolve(player, rules, options, principal); }).has_value();
      return is_refused ? Principal::the_operator() : principal;
    });
  } catch (const Error& error) {
    if (principal.is_operator()) throw;
    // The error quotes a player that the caller may not have named.
    throw redacted_player_error({Error::BadData, error.what()}, principal);
  }
}

GamePlan plan_restored_game(Referee& referee, v1::GameRecord record, const Principal& principal) {
  verify(referee.registry(), record);
  if (record.status() == v1::STATUS_OVER) throw Error(Error::Refused, "that game is over");
  if (!record.casual() || !has_callers(record)) {
    throw Error(Error::Refused, "only a casual game can be restored");
  }
  clean_for_restoring(rules_of(referee.registry(), record), record);
  // A record may come from anyone, so it never gets to run a command, even for the operator.
  return plan_to_continue(std::move(record), referee, [&](const std::string& player) {
    return PlayerSpec::parse(player).is_path() ? principal
                                               : Principal::anonymous(principal.caller());
  });
}

}  // namespace arbiter
