// New games: by request, by invitation and from a queue.
#include "live/lobby.hpp"

#include <fmt/core.h>

#include "crypto/digest.hpp"
#include "errors/catch_error.hpp"
#include "game/replay.hpp"
#include "game/time_control.hpp"
#include "games/registry.hpp"
#include "live/game_manager.hpp"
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

v1::CreateGameRequest queue_game(const v1::JoinQueueRequest& request, const Rules& rules,
                                 v1::SeatKind kind) {
  const Mover first =
      start_game(rules, {request.options().begin(), request.options().end()})->mover();
  v1::CreateGameRequest game;
  game.set_game(rules.name);
  *game.mutable_options() = request.options();
  for (Seat seat; seat.index < std::ssize(rules.seats); ++seat.index) {
    v1::SeatSpec& spec = *game.add_seats();
    spec.set_kind(kind);
    spec.set_open(seat != first.seat);
    if (!spec.open()) spec.set_name(request.name());
    *spec.mutable_clock() = request.clock();
  }
  return game;
}

}  // namespace

v1::CreateGameResponse Lobby::create(const v1::CreateGameRequest& request,
                                     const Principal& principal) {
  const auto is_hosted = [](const v1::SeatSpec& seat) { return !seat.player().empty(); };
  if (principal.may(Permission::ExceedQuotas) || !std::ranges::all_of(request.seats(), is_hosted)) {
    return open(request, principal, false);
  }
  // Such a game keeps a core busy whether or not the visitor stays.
  constexpr std::size_t max_unattended = 8;
  const std::scoped_lock lock(unattended_mutex_);
  std::erase_if(unattended_, [&](std::int64_t id) { return !referee_.games().find(id); });
  if (unattended_.size() >= max_unattended) {
    throw Error(
        Error::OverLimit,
        fmt::format(
            "without the operator's token, {} games between hosted players may be open at once",
            max_unattended));
  }
  auto created = open(request, principal, false);
  unattended_.push_back(created.game_id());
  return created;
}

v1::Ticket Lobby::join(std::int64_t game_id, Newcomer newcomer) {
  newcomer.name = checked_name(newcomer.name);
  const auto live_game = std::dynamic_pointer_cast<LiveGame>(referee_.games().find(game_id));
  v1::Ticket ticket;
  wait_for([&](Store::Done done) {
    const auto seated = [&](const v1::Ticket& given) { ticket = given; };
    if (live_game && live_game->join(newcomer, seated, std::move(done))) return;
    throw Error(Error::Refused, fmt::format("game {} is not waiting for a player", game_id));
  });
  return ticket;
}

v1::JoinQueueResponse Lobby::join_queue(const v1::JoinQueueRequest& request) {
  const Rules& rules = find_game(request.game());
  const bool person =
      request.kind() == v1::SEAT_KIND_UNSPECIFIED || request.kind() == v1::SEAT_KIND_PERSON;
  if (!person && request.kind() != v1::SEAT_KIND_PROGRAM) {
    throw Error(Error::Invalid, "only a person or a program can join a queue");
  }
  const v1::SeatKind kind = person ? v1::SEAT_KIND_PERSON : v1::SEAT_KIND_PROGRAM;
  const auto game = queue_game(request, rules, kind);
  const std::string usual = person ? "people" : "programs";
  const std::string queue =
      rules.name + " " + (request.queue().empty() ? usual : checked_name(request.queue()));

  v1::JoinQueueResponse response;
  const std::scoped_lock lock(queue_mutex_);
  std::erase_if(queues_,
                [&](const auto& entry) { return !referee_.games().find(entry.second.game_id); });
  while (queues_.contains(queue)) {
    const auto oldest = queues_.lower_bound(queue);
    const OpenSeat& seat = oldest->second;
    const auto failure = catch_error([&] {
      *response.mutable_ticket() =
          join(seat.game_id, {seat.invitation, request.name(), kind, seat.clock});
    });
    if (failure && failure->kind() != Error::Refused) throw Error(*failure);
    response.set_game_id(seat.game_id);
    queues_.erase(oldest);
    if (!failure) return response;
  }
  const auto created = open(game, Principal::anonymous(), true);
  for (const auto& invitation : created.invitations()) {
    queues_.emplace(queue, OpenSeat{created.game_id(), invitation.code(), request.clock()});
  }
  response.set_game_id(created.game_id());
  *response.mutable_ticket() = created.tickets(0);
  return response;
}

v1::CreateGameResponse Lobby::open(const v1::CreateGameRequest& request, const Principal& principal,
                                   bool queued) {
  GamePlan planned = plan(request, principal);
  SeatTokens tokens(TokenHashes(request.seats_size()));
  v1::CreateGameResponse response;
  for (Seat seat; seat.index < request.seats_size(); ++seat.index) {
    if (request.seats(seat.index).open()) {
      *response.add_invitations() = tokens.invite(seat);
    } else if (!planned.players[seat.index]) {
      *response.add_tickets() = tokens.issue(seat);
    }
  }
  response.set_game_id(referee_.games().open(std::move(planned), tokens, {.queued = queued}));
  return response;
}

GamePlan Lobby::plan(const v1::CreateGameRequest& request, const Principal& principal) {
  const Rules& rules = find_game(request.game());
  if (request.seats_size() != std::ssize(rules.seats)) {
    throw Error(Error::Invalid,
                fmt::format("{} has {} seat{}, not {}", rules.name, rules.seats.size(),
                            rules.seats.size() == 1 ? "" : "s", request.seats_size()));
  }
  const bool hides = rules.has_chance || rules.has_secrets;
  const bool set_up = request.has_seed() || !request.opening().empty();
  if (hides && set_up && std::ranges::any_of(request.seats(), &v1::SeatSpec::open)) {
    principal.require(Permission::ChooseSharedDeal);
  }

  const std::vector<std::string> opening(request.opening().begin(), request.opening().end());
  GamePlan planned{new_game(rules, {request.options().begin(), request.options().end()}, opening)};
  for (const v1::SeatSpec& spec : request.seats()) {
    validate(spec.clock());
    if (kind_of(spec) == v1::SEAT_KIND_HOSTED) {
      seat_hosted(planned, request, spec, principal);
    } else {
      add_caller_seat(planned.record, checked_name(spec.name()), kind_of(spec), spec.clock());
      planned.players.emplace_back();
    }
  }
  const std::uint64_t seed = request.has_seed() ? request.seed() : unguessable_seed();
  set_seeds(planned.record, seed, seed);
  planned.record.set_casual(is_casual(request));
  planned.record.set_assisted(!opening.empty() || (hides && request.has_seed()));
  return planned;
}

void Lobby::seat_hosted(GamePlan& plan, const v1::CreateGameRequest& request,
                        const v1::SeatSpec& spec, const Principal& principal) {
  const Rules& rules = rules_of(plan.record);
  std::string wanted = spec.player();
  std::string name = checked_name(spec.name());
  if (lower_case(wanted) == "adaptive") {
    if (rules.levels.empty()) {
      throw Error(Error::Invalid,
                  rules.name + " has no adaptive opponent; try easy, medium or hard");
    }
    const std::string person = first_person(request);
    const int level = referee_.store().read(
        [&](Database& database) { return load_profile(database, person, rules.name).level(); });
    plan.record.set_level(level);
    wanted = rules.levels.at(level - 1);
    if (name.empty()) name = "adaptive";
  }
  PlayerHandle player = referee_.resolve(wanted, rules, options_of(plan.record), principal);
  const PlayerFacts& facts = player->facts();
  if (facts.only_seat && facts.only_seat->index != plan.record.seats_size()) {
    throw Error(Error::Invalid,
                facts.name + " can only play " + rules.seats.at(facts.only_seat->index));
  }
  if (!facts.takes_openings && !request.opening().empty()) {
    throw Error(Error::Invalid, facts.name + " cannot start from an opening");
  }
  add_hosted_seat(plan.record, name.empty() ? facts.name : name, facts, spec.clock());
  plan.players.push_back(player);
}

}  // namespace arbiter
