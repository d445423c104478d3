#include "terminal/play/game_setup.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include <arbiter/text.hpp>
#include <arbiter/v1/game_service.pb.h>
#include <arbiter/v1/profile_service.pb.h>
#include <arbiter/v1/record_service.pb.h>

#include "api/name_refusal.hpp"
#include "messages/game_spec.hpp"
#include "terminal/play/save_file.hpp"
#include "terminal/play/token_files.hpp"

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

v1::SeatSpec opponent_seat(const PlayOptions& wanted, const std::string& usual) {
  constexpr std::string_view named = "human:name=";
  if (wanted.against == "human") return person_seat("", wanted.clock);
  if (wanted.against.starts_with(named)) {
    return person_seat(wanted.against.substr(named.size()), wanted.clock);
  }
  if (wanted.against.starts_with("human:")) {
    throw Error(Error::Invalid, "a second person is human or human:name=NAME");
  }
  v1::SeatSpec seat;
  seat.set_player(wanted.against.empty() ? usual : wanted.against);
  return seat;
}

LocalSeats create(const Context& context, v1::CreateGameRequest request) {
  for (const v1::SeatSpec& seat : request.seats()) context.keyring.add_key(request, seat.name());
  const auto created = context.referee.call<v1::CreateGameResponse>(request);
  return save_tokens(context, created.game_id(), created.tickets());
}

LocalSeats start_game(const Context& context, const PlayOptions& wanted) {
  const v1::GameType type = game_type(context, wanted.game);
  const v1::Role& role = role_named(type, wanted.role);
  if (type.seats_size() == 1 && !wanted.against.empty()) {
    throw Error(Error::Invalid, type.name() + " has one seat, so --against has no meaning");
  }
  v1::CreateGameRequest request;
  request.set_game(game_spec(type.name(), type.rules_hash()));
  *request.mutable_options() = role.options();
  if (opponent_seat(wanted, "").kind() == v1::SEAT_KIND_PERSON) {
    for (const auto& [key, value] : type.people_options()) {
      (*request.mutable_options())[key] = value;
    }
  }
  for (const auto& [key, value] : wanted.options) (*request.mutable_options())[key] = value;
  for (int seat = 0; seat < type.seats_size(); ++seat) {
    *request.add_seats() = seat == role.seat() ? person_seat(wanted.name, wanted.clock)
                                               : opponent_seat(wanted, usual_opponent(type));
  }
  if (wanted.seed) request.set_seed(*wanted.seed);
  context.keyring.claim_for_play(context.referee, wanted.name);
  return create(context, request);
}

// The newest of the person's games in that state that is `suitable`, or 0.
std::int64_t newest_game(const Context& context, const PlayOptions& wanted, v1::Status status,
                         const std::function<bool(const v1::GameSummary&)>& suitable) {
  v1::ListGamesRequest request;
  request.set_status(status);
  request.set_name(wanted.name);
  request.set_game(wanted.game);
  std::int64_t id = 0;
  context.referee.list<v1::ListGamesResponse>(request, [&](const v1::ListGamesResponse& page) {
    const auto found = std::ranges::find_if(page.games(), suitable);
    if (found != page.games().end()) id = found->id();
    return id == 0;
  });
  return id;
}

v1::GameView fetch_game(const Context& context, std::int64_t game_id) {
  v1::GetGameRequest request;
  request.set_game_id(game_id);
  return context.referee.call<v1::GetGameResponse>(request).game();
}

std::int64_t newest_unfinished_game(const Context& context, const PlayOptions& wanted) {
  const auto ours = [&](const v1::GameSummary& game) {
    if (std::ranges::count(game.kinds(), v1::SEAT_KIND_PERSON) == 0) return false;  // imported
    if (!fetch_game(context, game.id()).casual()) return false;  // against somebody elsewhere
    return context.referee.has_operator_token() || context.token_folder.empty() ||
           !load_tokens(context, game.id()).tokens.empty();
  };
  // A remote referee may not have noticed yet that the last connection was lost.
  const std::int64_t id = std::max(newest_game(context, wanted, v1::STATUS_SUSPENDED, ours),
                                   newest_game(context, wanted, v1::STATUS_PLAYING, ours));
  if (id == 0) throw Error(Error::NotFound, quote(wanted.name) + " has no game to resume");
  return id;
}

LocalSeats resume_game(const Context& context, std::int64_t game_id) {
  const v1::GameView game = fetch_game(context, game_id);
  if (game.status() == v1::STATUS_OVER) {
    throw Error(Error::Refused, fmt::format("game {} is over", game_id));
  }
  if (!game.casual()) {
    throw Error(Error::Refused, fmt::format("game {} is not played at one keyboard", game_id));
  }
  LocalSeats kept = load_tokens(context, game_id);
  v1::ResumeGameRequest request;
  request.set_game_id(game_id);
  if (!kept.tokens.empty()) request.set_seat_token(kept.tokens.begin()->second);
  const auto resumed = context.referee.call<v1::ResumeGameResponse>(request);
  if (!kept.tokens.empty()) return kept;
  if (resumed.tickets().empty()) {
    throw Error(Error::Refused, fmt::format("game {} has no free seat for a person", game_id));
  }
  return save_tokens(context, game_id, resumed.tickets());
}

void replace_holder(v1::SeatRecord& seat, const v1::SeatSpec& holder) {
  // A path or a command can be longer than a name may be.
  constexpr std::size_t max_shown_bytes = 48;
  const std::string& player = holder.player();
  seat.set_player(player);
  seat.set_name(printable(player.substr(player.rfind('/') + 1, max_shown_bytes)));
  seat.clear_content_hash();
  if (holder.kind() != v1::SEAT_KIND_PERSON) return;
  seat.set_kind(holder.kind());
  seat.set_name(holder.name());
  seat.clear_clock();
}

// In a game that someone else saved, the person at this keyboard plays under their own name.
void seat_under_usable_names(const Context& context, const PlayOptions& wanted,
                             v1::RestoreGameRequest& request) {
  for (v1::SeatRecord& seat : *request.mutable_record()->mutable_seats()) {
    if (seat.kind() == v1::SEAT_KIND_HOSTED || trim(seat.name()).empty()) continue;
    v1::GetProfileRequest question;
    question.set_name(seat.name());
    context.keyring.add_key(question, seat.name());
    if (context.referee.call<v1::GetProfileResponse>(question).needs_key()) {
      seat.set_name(wanted.name);
    }
    if (seat.name() == wanted.name) context.keyring.claim_for_play(context.referee, wanted.name);
    context.keyring.add_key(request, seat.name());
  }
}

// A file may come from anyone, so it gets none of the operator's power to run a path or a command.
LocalSeats restore_game(const Context& context, const PlayOptions& wanted,
                        const std::filesystem::path& file) {
  v1::RestoreGameRequest request;
  *request.mutable_record() = read_save(file);
  const bool chosen = !wanted.against.empty();
  for (v1::SeatRecord& seat : *request.mutable_record()->mutable_seats()) {
    if (!chosen || seat.kind() != v1::SEAT_KIND_HOSTED) continue;
    replace_holder(seat, opponent_seat(wanted, ""));
    request.mutable_record()->set_level(0);
  }
  try {
    seat_under_usable_names(context, wanted, request);
    const Connection referee = chosen ? context.referee : context.referee.as_visitor();
    const auto restored = referee.call<v1::RestoreGameResponse>(request);
    return save_tokens(context, restored.game_id(), restored.tickets());
  } catch (const Error& error) {
    const std::string reason =
        error.kind() == Error::Denied && !is_about_a_name(error)
            ? "a saved game may not start a command, nor a plugin's path unless --against names it"
            : error.what();
    throw Error(Error::BadData, reason).at(printable(file.string()));
  }
}

v1::GameRecord fetch_record(const Context& context, std::int64_t game_id) {
  v1::GetRecordRequest request;
  request.set_game_id(game_id);
  return context.referee.call<v1::GetRecordResponse>(request).record();
}

// With the record's people, and `hard` for a program that the referee did not run itself.
v1::CreateGameRequest rematch(const v1::GameRecord& record, int moves) {
  v1::CreateGameRequest request;
  request.set_game(game_spec(record));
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

v1::GameType game_type(const Context& context, const std::string& name) {
  v1::GetGameTypeRequest request;
  request.set_game(printable(name));
  return context.referee.call<v1::GetGameTypeResponse>(request).game_type();
}

v1::GameType game_type(const Context& context, const v1::GameView& game) {
  return game_type(context, game_spec(game.game(), game.rules_hash()));
}

LocalSeats open_game(const Context& context, const PlayOptions& wanted) {
  if (!wanted.resume) return start_game(context, wanted);
  const auto id = parse_number<std::int64_t>(*wanted.resume);
  if (!id && !wanted.resume->empty()) return restore_game(context, wanted, *wanted.resume);
  if (!wanted.against.empty()) {
    throw Error(Error::Invalid, "a resumed game keeps its opponent, so leave out --against");
  }
  return resume_game(context, id ? *id : newest_unfinished_game(context, wanted));
}

LocalSeats start_rematch(const Context& context, std::int64_t game_id, int moves) {
  return create(context, rematch(fetch_record(context, game_id), moves));
}

LocalSeats start_from_position(const Context& context, const PlayOptions& wanted,
                               std::int64_t game_id, int moves, int seat) {
  v1::CreateGameRequest request = rematch(fetch_record(context, game_id), moves);
  auto& seats = *request.mutable_seats();
  auto own = std::ranges::find_if(seats, [&](const v1::SeatSpec& spec) {
    return spec.kind() == v1::SEAT_KIND_PERSON &&
           lower_case(spec.name()) == lower_case(wanted.name);
  });
  const bool played = own != seats.end();
  if (!played) *(own = seats.begin() + seat) = person_seat(wanted.name, {});
  for (auto other = seats.begin(); other != seats.end(); ++other) {
    const bool stranger = !played && other->kind() == v1::SEAT_KIND_PERSON;
    if (other == own || (wanted.against.empty() && !stranger)) continue;
    *other = opponent_seat(wanted, "hard");
  }
  context.keyring.claim_for_play(context.referee, wanted.name);
  // A record may come from anyone, like a saved game.
  Context asker = context;
  if (wanted.against.empty()) asker.referee = context.referee.as_visitor();
  try {
    return create(asker, request);
  } catch (const Error& error) {
    if (error.kind() != Error::Denied || is_about_a_name(error) || !wanted.against.empty()) throw;
    throw Error(Error::Denied, fmt::format("the opponent in game {} is a command or a plugin's "
                                           "path, which is started only if --against names it",
                                           game_id));
  }
}

std::int64_t game_to_review(const Context& context, const PlayOptions& wanted) {
  if (!wanted.review->empty()) {
    const auto id = parse_number<std::int64_t>(*wanted.review);
    if (!id) {
      throw Error(Error::Invalid, "--review takes a game's id, not " + quote(*wanted.review));
    }
    if (fetch_game(context, *id).status() == v1::STATUS_OVER) return *id;
    throw Error(Error::Refused, fmt::format("game {} is not over yet", *id));
  }
  const std::int64_t id = newest_game(context, wanted, v1::STATUS_OVER, [&](const auto& game) {
    return game_type(context, game_spec(game.game(), game.rules_hash())).has_analysis();
  });
  if (id == 0) throw Error(Error::NotFound, quote(wanted.name) + " has no game to review");
  return id;
}

}  // namespace arbiter::play
