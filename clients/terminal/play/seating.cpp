#include "terminal/play/seating.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include <arbiter/text.hpp>
#include <arbiter/v1/game_service.pb.h>
#include <arbiter/v1/record_service.pb.h>

#include "terminal/play/save_file.hpp"
#include "terminal/play/tickets.hpp"

namespace arbiter::play {
namespace {

const v1::Role& role_named(const v1::GameType& type, const std::string& name) {
  std::vector<std::string> names;
  for (const v1::Role& role : type.roles()) {
    if (name.empty() || role.name() == lower_case(name)) return role;
    names.push_back(role.name());
  }
  throw Error(Error::Invalid, fmt::format("{} has no role {}; it has {}", type.name(), quote(name),
                                          join(names, ", ")));
}

v1::SeatSpec person_seat(const std::string& name, const v1::TimeControl& clock) {
  v1::SeatSpec seat;
  seat.set_kind(v1::SEAT_KIND_PERSON);
  seat.set_name(name);
  *seat.mutable_clock() = clock;
  return seat;
}

// Where luck plays a part, a person has a fair chance against the best player too.
std::string usual_opponent(const v1::GameType& type) {
  if (type.levels() > 0) return "adaptive";
  return type.has_chance() || type.has_secrets() ? "hard" : "medium";
}

v1::SeatSpec opponent_seat(const Wishes& wishes, const std::string& usual) {
  constexpr std::string_view named = "human:name=";
  if (wishes.against == "human") return person_seat("", wishes.clock);
  if (wishes.against.starts_with(named)) {
    return person_seat(wishes.against.substr(named.size()), wishes.clock);
  }
  if (wishes.against.starts_with("human:")) {
    throw Error(Error::Invalid, "a second person is human or human:name=NAME");
  }
  v1::SeatSpec seat;
  seat.set_player(wishes.against.empty() ? usual : wishes.against);
  return seat;
}

Seating create(const Client& client, const v1::CreateGameRequest& request) {
  const auto created = client.referee.call<v1::CreateGameResponse>(request);
  return keep_tickets(client, created.game_id(), created.tickets());
}

Seating start_game(const Client& client, const Wishes& wishes) {
  const v1::GameType type = game_type(client, wishes.game.empty() ? "reversi" : wishes.game);
  const v1::Role& role = role_named(type, wishes.role);
  if (type.seats_size() == 1 && !wishes.against.empty()) {
    throw Error(Error::Invalid, type.name() + " has one seat, so --against has no meaning");
  }
  v1::CreateGameRequest request;
  request.set_game(type.name());
  *request.mutable_options() = role.options();
  for (const auto& [key, value] : wishes.options) (*request.mutable_options())[key] = value;
  for (int seat = 0; seat < type.seats_size(); ++seat) {
    *request.add_seats() = seat == role.seat() ? person_seat(wishes.name, wishes.clock)
                                               : opponent_seat(wishes, usual_opponent(type));
  }
  if (wishes.seed) request.set_seed(*wishes.seed);
  return create(client, request);
}

// The newest of the person's games in that state that is `suitable`, or 0.
std::int64_t newest_game(const Client& client, const Wishes& wishes, v1::Status status,
                         const std::function<bool(const v1::GameSummary&)>& suitable) {
  v1::ListGamesRequest request;
  request.set_status(status);
  request.set_name(wishes.name);
  request.set_game(wishes.game);
  std::int64_t id = 0;
  client.referee.list<v1::ListGamesResponse>(request, [&](const v1::ListGamesResponse& page) {
    const auto found = std::ranges::find_if(page.games(), suitable);
    if (found != page.games().end()) id = found->id();
    return id == 0;
  });
  return id;
}

std::int64_t newest_unfinished_game(const Client& client, const Wishes& wishes) {
  const auto ours = [&](const v1::GameSummary& game) {
    if (std::ranges::count(game.kinds(), v1::SEAT_KIND_PERSON) == 0) return false;  // imported
    return client.referee.has_operator_token() || client.ticket_folder.empty() ||
           !kept_tickets(client, game.id()).tokens.empty();
  };
  // A distant referee may not have noticed yet that the last connection was lost.
  const std::int64_t id = std::max(newest_game(client, wishes, v1::STATUS_SUSPENDED, ours),
                                   newest_game(client, wishes, v1::STATUS_PLAYING, ours));
  if (id == 0) throw Error(Error::NotFound, quote(wishes.name) + " has no game to resume");
  return id;
}

v1::GameView look_at(const Client& client, std::int64_t game_id) {
  v1::GetGameRequest request;
  request.set_game_id(game_id);
  return client.referee.call<v1::GetGameResponse>(request).game();
}

Seating resume_game(const Client& client, std::int64_t game_id) {
  const v1::GameView game = look_at(client, game_id);
  if (game.status() == v1::STATUS_OVER) {
    throw Error(Error::Refused, fmt::format("game {} is over", game_id));
  }
  if (!game.casual()) {
    throw Error(Error::Refused, fmt::format("game {} is not played at one keyboard", game_id));
  }
  Seating kept = kept_tickets(client, game_id);
  v1::ResumeGameRequest request;
  request.set_game_id(game_id);
  if (!kept.tokens.empty()) request.set_seat_token(kept.tokens.begin()->second);
  const auto resumed = client.referee.call<v1::ResumeGameResponse>(request);
  if (!kept.tokens.empty()) return kept;
  if (resumed.tickets().empty()) {
    throw Error(Error::Refused, fmt::format("game {} has no free seat for a person", game_id));
  }
  return keep_tickets(client, game_id, resumed.tickets());
}

void replace_holder(v1::SeatRecord& seat, const v1::SeatSpec& holder) {
  // A path or a command can be longer than a name may be.
  constexpr std::size_t longest_shown = 48;
  const std::string& player = holder.player();
  seat.set_player(player);
  seat.set_name(printable(player.substr(player.rfind('/') + 1, longest_shown)));
  seat.clear_content_hash();
  if (holder.kind() != v1::SEAT_KIND_PERSON) return;
  seat.set_kind(holder.kind());
  seat.set_name(holder.name());
  seat.clear_clock();
}

// A file may come from anyone, so it gets none of the operator's power to run a path or a command.
Seating restore_game(const Client& client, const Wishes& wishes,
                     const std::filesystem::path& file) {
  v1::RestoreGameRequest request;
  *request.mutable_record() = read_save(client.files, file);
  const bool chosen = !wishes.against.empty();
  for (v1::SeatRecord& seat : *request.mutable_record()->mutable_seats()) {
    if (!chosen || seat.kind() != v1::SEAT_KIND_HOSTED) continue;
    replace_holder(seat, opponent_seat(wishes, ""));
    request.mutable_record()->set_level(0);
  }
  try {
    const Connection referee = chosen ? client.referee : client.referee.as_visitor();
    const auto restored = referee.call<v1::RestoreGameResponse>(request);
    return keep_tickets(client, restored.game_id(), restored.tickets());
  } catch (const Error& error) {
    const std::string reason =
        error.kind() == Error::Denied
            ? "a saved game may not start a command, nor a plugin's path unless --against names it"
            : error.what();
    throw Error(Error::BadData, reason).at(printable(file.string()));
  }
}

v1::GameRecord fetch_record(const Client& client, std::int64_t game_id) {
  v1::GetRecordRequest request;
  request.set_game_id(game_id);
  return client.referee.call<v1::GetRecordResponse>(request).record();
}

// With the record's people, and `hard` for a program that the referee did not run itself.
v1::CreateGameRequest rematch(const v1::GameRecord& record, int moves) {
  v1::CreateGameRequest request;
  request.set_game(record.game());
  *request.mutable_options() = record.options();
  for (const v1::SeatRecord& seat : record.seats()) {
    v1::SeatSpec& spec = *request.add_seats();
    if (seat.kind() == v1::SEAT_KIND_PERSON) {
      spec = person_seat(seat.name(), seat.clock());
    } else if (seat.kind() == v1::SEAT_KIND_HOSTED && !seat.player().empty()) {
      spec.set_player(record.level() > 0 ? "adaptive" : seat.player());
    } else {
      spec.set_player("hard");
    }
  }
  for (int index = 0; index < moves; ++index) request.add_opening(record.moves(index).text());
  return request;
}

}  // namespace

v1::GameType game_type(const Client& client, const std::string& name) {
  std::optional<v1::GameType> found;
  std::vector<std::string> names;
  client.referee.list<v1::ListGameTypesResponse>(v1::ListGameTypesRequest{}, [&](const auto& page) {
    for (const v1::GameType& type : page.game_types()) {
      if (type.name() == lower_case(name)) found = type;
      names.push_back(type.name());
    }
    return !found;
  });
  if (found) return *found;
  throw Error(Error::Invalid, "there is no game " + quote(name) + "; try " + join(names, ", "));
}

Seating sit_down(const Client& client, const Wishes& wishes) {
  if (!wishes.resume) return start_game(client, wishes);
  const auto id = parse_number<std::int64_t>(*wishes.resume);
  if (!id && !wishes.resume->empty()) return restore_game(client, wishes, *wishes.resume);
  if (!wishes.against.empty()) {
    throw Error(Error::Invalid, "a resumed game keeps its opponent, so leave out --against");
  }
  return resume_game(client, id ? *id : newest_unfinished_game(client, wishes));
}

Seating sit_again(const Client& client, std::int64_t game_id, int moves) {
  return create(client, rematch(fetch_record(client, game_id), moves));
}

Seating sit_in(const Client& client, const Wishes& wishes, std::int64_t game_id, int moves,
               int seat) {
  v1::CreateGameRequest request = rematch(fetch_record(client, game_id), moves);
  auto& seats = *request.mutable_seats();
  auto own = std::ranges::find_if(seats, [&](const v1::SeatSpec& spec) {
    return spec.kind() == v1::SEAT_KIND_PERSON &&
           lower_case(spec.name()) == lower_case(wishes.name);
  });
  const bool played = own != seats.end();
  if (!played) *(own = seats.begin() + seat) = person_seat(wishes.name, {});
  for (auto other = seats.begin(); other != seats.end(); ++other) {
    const bool stranger = !played && other->kind() == v1::SEAT_KIND_PERSON;
    if (other == own || (wishes.against.empty() && !stranger)) continue;
    *other = opponent_seat(wishes, "hard");
  }
  // A record may come from anyone, like a saved game.
  Client asker = client;
  if (wishes.against.empty()) asker.referee = client.referee.as_visitor();
  try {
    return create(asker, request);
  } catch (const Error& error) {
    if (error.kind() != Error::Denied || !wishes.against.empty()) throw;
    throw Error(Error::Denied, fmt::format("the opponent in game {} is a command or a plugin's "
                                           "path, which is started only if --against names it",
                                           game_id));
  }
}

std::int64_t game_to_review(const Client& client, const Wishes& wishes) {
  if (!wishes.review->empty()) {
    const auto id = parse_number<std::int64_t>(*wishes.review);
    if (!id) {
      throw Error(Error::Invalid, "--review takes a game's id, not " + quote(*wishes.review));
    }
    if (look_at(client, *id).status() == v1::STATUS_OVER) return *id;
    throw Error(Error::Refused, fmt::format("game {} is not over yet", *id));
  }
  const std::int64_t id = newest_game(client, wishes, v1::STATUS_OVER, [&](const auto& game) {
    return game_type(client, game.game()).has_analysis();
  });
  if (id == 0) throw Error(Error::NotFound, quote(wishes.name) + " has no game to review");
  return id;
}

}  // namespace arbiter::play
