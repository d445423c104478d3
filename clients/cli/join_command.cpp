#include <cstdio>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "cli/commands.hpp"
#include "cli/flag_values.hpp"
#include "cli/game_flags.hpp"
#include "cli/interrupt.hpp"
#include "cli/known_rules.hpp"
#include "cli/referee_link.hpp"
#include "crypto/digest.hpp"
#include "errors/catch_error.hpp"
#include "game/status.hpp"
#include "games/registry.hpp"
#include "join/remote_seat.hpp"
#include "messages/game_spec.hpp"
#include "terminal/play/name_keys.hpp"
#include "threads/thread_group.hpp"

namespace arbiter::cli {
namespace {

struct JoinFlags {
  std::string player;
  std::string name;
  std::string queue;
  std::string against;
  std::string invitation;
  std::int64_t game_id = 0;
  int games = 1;
  int jobs = 1;
  std::string client_id = unguessable_token();  // so that its jobs do not meet each other
  GameFlags game;
  RefereeFlags referee;
};

struct Admission {
  std::int64_t game_id = 0;
  v1::Ticket ticket;
};

std::string rules_spec(const Rules& rules) { return game_spec(rules.name, library_hash(rules)); }

void add_name_key(auto& request, const JoinFlags& flags) {
  play::NameKeyring{name_key_folder(flags.referee)}.add_key(request, flags.name);
}

Admission join_queue(const Connection& connection, const JoinFlags& flags) {
  const OptionMap options = flags.game.options();
  v1::JoinQueueRequest request;
  request.set_queue(printable(flags.queue));
  request.set_game(rules_spec(flags.game.rules()));
  request.set_kind(v1::SEAT_KIND_PROGRAM);
  request.set_client_id(flags.client_id);
  request.set_name(flags.name);
  request.mutable_options()->insert(options.begin(), options.end());
  *request.mutable_clock() = flags.game.clock();
  add_name_key(request, flags);
  const auto response = connection.call<v1::JoinQueueResponse>(request);
  return {response.game_id(), response.ticket()};
}

// The player takes each seat in turn, round by round.
Admission challenge(const Connection& connection, const JoinFlags& flags, std::size_t round) {
  const Rules& rules = flags.game.rules();
  const OptionMap options = flags.game.options();
  v1::CreateGameRequest request;
  request.set_game(rules_spec(rules));
  request.mutable_options()->insert(options.begin(), options.end());
  for (std::size_t seat = 0; seat < rules.seats.size(); ++seat) {
    v1::SeatSpec& spec = *request.add_seats();
    *spec.mutable_clock() = flags.game.clock();
    if (seat == round % rules.seats.size()) {
      spec.set_kind(v1::SEAT_KIND_PROGRAM);
      spec.set_name(flags.name);
    } else {
      spec.set_player(printable(absolute_player(flags.against)));
    }
  }
  add_name_key(request, flags);
  const auto response = connection.call<v1::CreateGameResponse>(request);
  if (response.tickets().empty()) throw Error(Error::BadData, "the referee gave no seat");
  return {response.game_id(), response.tickets(0)};
}

Admission accept_invitation(const Connection& connection, const JoinFlags& flags) {
  v1::JoinGameRequest request;
  request.set_game_id(flags.game_id);
  request.set_invitation(printable(flags.invitation));
  request.set_name(flags.name);
  add_name_key(request, flags);
  return {flags.game_id, connection.call<v1::JoinGameResponse>(request).ticket()};
}

Admission take_seat(const Connection& connection, const JoinFlags& flags, std::size_t round) {
  if (!flags.invitation.empty()) return accept_invitation(connection, flags);
  if (!flags.against.empty()) return challenge(connection, flags, round);
  return join_queue(connection, flags);
}

// An invitation decides the game.
GameFlags invited_game(const Connection& connection, std::int64_t game_id) {
  v1::GetGameRequest request;
  request.set_game_id(game_id);
  const v1::GameView view = connection.call<v1::GetGameResponse>(request).game();
  GameFlags game{.game = game_spec(view.game(), view.rules_hash())};
  for (const auto& option : view.options()) {
    game.settings.push_back(option.first + "=" + option.second);
  }
  return game;
}

std::string outcome_for(const v1::GameView& view, int seat) {
  const v1::Result& result = view.result();
  std::vector<std::string> others;
  std::vector<std::string> scores;
  for (int index = 0; index < view.seats_size(); ++index) {
    if (index != seat) others.push_back(view.seats(index).name());
    if (index >= result.scores_size()) continue;
    scores.insert(index == seat ? scores.begin() : scores.end(),
                  fmt::format("{}", result.scores(index)));
  }
  const char* verdict = others.empty() ? "scored" : "drew";
  if (!is_decided(result.ending())) {
    verdict = "had no result";
  } else if (result.has_winner() || result.has_loser()) {
    verdict = result.has_winner() && result.winner() == seat ? "won" : "lost";
  }
  return printable(fmt::format("{} {} as {}{}{}: {}", view.seats(seat).name(), verdict,
                               view.seats(seat).role(), others.empty() ? "" : " against ",
                               join(others, ", "),
                               result.reason().empty() ? join(scores, "-") : result.reason()));
}

void play_one(const Connection& connection, const PlayerHandle& player, const JoinFlags& flags,
              std::size_t round, const std::stop_token& stop_waiting) {
  const std::stop_token stop = interrupt_token();
  const auto [game_id, ticket] = take_seat(connection, flags, round);
  fmt::print(stderr, "Seated in game {}\n", game_id);
  RemoteSeat seat(connection, flags.game.rules(), player, game_id, ticket, stop);
  try {
    const v1::GameView view = seat.play(stop_waiting);
    fmt::print(stderr, "{}", seat.finish());
    fmt::print("Game {}: {}\n", game_id, outcome_for(view, ticket.seat()));
    std::fflush(stdout);
  } catch (const Error& error) {
    const bool gave_up = stop_waiting.stop_requested() && error.kind() == Error::Cancelled;
    if (!stop.stop_requested() && !gave_up) throw;
    fmt::print("Game {}: left\n", game_id);
  }
}

void join_games(JoinFlags flags) {
  const std::string spec = flags.game.player(flags.player);
  const RefereeLink link(flags.referee);
  const Connection& connection = link.connection();
  if (!flags.invitation.empty()) flags.game = invited_game(connection, flags.game_id);
  flags.game.learned = &rules_at(connection, flags.game.game);
  const PlayerHandle player = PlayerResolver(resolver_settings(flags.referee.local))
                                  .resolve(spec, flags.game.rules(), flags.game.options());
  flags.name = flags.name.empty() ? player->facts().name : printable(flags.name);

  // After one job's failure the others leave the queue, but finish the games that have begun, since
  // leaving those would be resigning.
  std::stop_source failed;
  run_in_parallel(flags.games, std::min(flags.jobs, flags.games), [&](std::size_t round) {
    if (interrupt_token().stop_requested() || failed.stop_requested()) return;
    const auto failure =
        catch_error([&] { play_one(connection, player, flags, round, failed.get_token()); });
    if (!failure) return;
    failed.request_stop();
    throw Error(*failure);
  });
}

}  // namespace

void add_join_command(CLI::App& app) {
  const auto flags = std::make_shared<JoinFlags>();
  CLI::App& command = *app.add_subcommand("join", "Seat a player from here at a running referee");
  command.footer(
      "By default it waits in the queue \"programs\", and plays the next program to join.\n"
      "Example: arbiter join ./mine.so --referee 127.0.0.1:7050 --against medium");
  command
      .add_option("PLAYER", flags->player,
                  "NAME[:key=value,...], or the path of a source file, folder or plugin")
      ->required();
  flags->referee.add_remote_to(command);
  command.get_option("--referee")->required();
  command.add_option("--as", flags->name, "The name to play under")->type_name("NAME");
  auto* queue = command.add_option("--queue", flags->queue, "The queue to wait in [programs]")
                    ->type_name("NAME");
  auto* against = command.add_option("--against", flags->against, "Play one of the referee's own")
                      ->type_name("PLAYER")
                      ->excludes(queue);
  auto* games = command.add_option("--games", flags->games, "Games to play [as many as --jobs]")
                    ->type_name("N")
                    ->check(CLI::Range(1, 100'000'000).description(""));
  auto* jobs = command.add_option("--jobs", flags->jobs, "Games to play at once [1]")
                   ->type_name("N")
                   ->check(CLI::Range(1, 256).description(""));
  auto* game_id = command.add_option("--game-id", flags->game_id, "The game of an invitation")
                      ->type_name("ID")
                      ->check(CLI::Range(std::int64_t{1}, largest_game_id).description(""));
  game_id->needs(
      command.add_option("--invitation", flags->invitation, "Take the seat that this names")
          ->type_name("CODE")
          ->needs(game_id)
          ->excludes(queue, against, games, jobs));
  flags->game.add_to(command);
  add_resolver_flags(command, flags->referee.local.resolver);
  command.callback([flags, games] {
    if (games->empty()) flags->games = flags->jobs;
    join_games(*flags);
  });
}

}  // namespace arbiter::cli
