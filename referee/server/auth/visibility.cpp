#include "auth/visibility.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include <arbiter/v1/game.pb.h>
#include <arbiter/v1/match_service.pb.h>
#include <arbiter/v1/plugin_service.pb.h>
#include <arbiter/v1/tournament_service.pb.h>

#include "game/move_report.hpp"
#include "log/log.hpp"
#include "messages/game_spec.hpp"
#include "tournament/public_results.hpp"

namespace arbiter {
namespace {

using google::protobuf::Message;

// What a visitor has shown to be theirs.
struct Owned {
  const Principal& principal;
  Viewer seat{};
  bool match = false;  // they started the match that the reply is about

  // Whether the player in that seat of a record or a view is an arena's, and theirs to look into.
  template <typename Game>
  [[nodiscard]] bool has_entrant(const Game& game, int index) const {
    if (index < 0 || index >= game.seats_size() || !game.seats(index).has_owner()) return false;
    const v1::SeatOwner& owner = game.seats(index).owner();
    return principal.may_see_entrant(owner.arena(), owner.entrant());
  }
};

// A path may hold spaces, so everything from the first absolute one onwards goes.
std::string cut_at_path(const std::string& text) {
  for (auto slash = text.find('/'); slash != std::string::npos; slash = text.find('/', slash + 1)) {
    const bool starts_word =
        slash == 0 || std::string_view(" \"'=(").find(text[slash - 1]) != std::string_view::npos;
    if (starts_word && slash + 1 < text.size() && text[slash + 1] != ' ') {
      return text.substr(0, slash) + "...";
    }
  }
  return text;
}

// The referee's own failures may quote anything, so a visitor is told only of these familiar ones.
std::optional<std::string> familiar_failure(const std::string& text) {
  constexpr std::array<std::pair<const char*, const char*>, 6> public_words{{
      {"disk is full", "the referee's disk is full"},
      {"disk may be full", "the referee's disk may be full"},
      {"locked by another program", "the referee's database is locked by another program"},
      {"The referee was stopped", "The referee was stopped"},
      {"the rules in '", "The rules of the game failed"},
      {"The match was stopped", "The match was stopped"},
  }};
  for (const auto& [mark, words] : public_words) {
    if (text.find(mark) != std::string::npos) return words;
  }
  return std::nullopt;
}

using arbiter::library_hash;
std::string library_hash(const v1::GameView& view) { return view.rules_hash(); }

// Any tournament can be run again with new submissions, so its deals stay private for good. A game
// whose rules are unknown here might have some.
template <typename Game>
bool is_dealt_by_tournament(const RulesRegistry& registry, const Game& game) {
  if (game.event().empty()) return false;
  const auto is_open = [&](const Rules& rules) {
    return rules.name == game.game() && !rules.has_chance && !rules.has_secrets;
  };
  if (library_hash(game).empty()) return std::ranges::none_of(registry.shipped(), is_open);
  const Rules* library = registry.loaded(library_hash(game));
  return library == nullptr || !is_open(*library);
}

// `hosted_loser` is the name of the seat that lost, if the referee ran its player.
void redact_result(v1::Result& result, const std::string* hosted_loser, Viewer seat) {
  if (result.ending() == v1::ENDING_VOID) {
    result.set_reason(familiar_failure(result.reason()).value_or("The referee failed"));
  } else if (result.ending() == v1::ENDING_ABORTED) {
    result.set_reason(cut_at_path(result.reason()));
  } else if (hosted_loser != nullptr) {
    result.set_reason(tournament::public_forfeit_reason(*hosted_loser, result.ending()));
  }
  if (!result.has_fault()) return;
  result.mutable_fault()->clear_replay_command();
  if (seat == Seat{result.loser()}) return;
  result.mutable_fault()->clear_log_tail();
  result.mutable_fault()->clear_backtrace();
}

// What an arena's player reports is as private as its log.
template <typename Game>
void redact_entrants_reports(Game& game, const Owned& owned) {
  const auto clear = [&](auto& moves) {
    for (v1::MoveRecord& move : moves) {
      const int seat = move.seat();
      if (seat >= 0 && seat < game.seats_size() && game.seats(seat).has_owner() &&
          !owned.has_entrant(game, seat)) {
        move.clear_report();
        move.clear_log_begin();
        move.clear_log_end();
      }
    }
  };
  clear(*game.mutable_moves());
  if constexpr (requires { game.undone(); }) clear(*game.mutable_undone());
}

// For a record or a view.
template <typename Game>
void redact_names_and_result(const RulesRegistry& registry, Game& game, const Owned& owned) {
  const Viewer seat = owned.seat;
  const std::string* hosted_loser = nullptr;
  for (int index = 0; index < game.seats_size(); ++index) {
    if (game.seats(index).kind() != v1::SEAT_KIND_HOSTED) continue;
    tournament::make_name_public(*game.mutable_seats(index)->mutable_name());
    if (game.result().has_loser() && game.result().loser() == index) {
      hosted_loser = &game.seats(index).name();
    }
  }
  if (game.result().has_fault() && owned.has_entrant(game, game.result().loser())) {
    game.mutable_result()->mutable_fault()->clear_replay_command();
  } else if (game.has_result()) {
    redact_result(*game.mutable_result(), hosted_loser, seat);
  }
  redact_entrants_reports(game, owned);
  // Reports would help an opponent, and show how a tournament's entries work and which are alike.
  if (game.status() != v1::STATUS_OVER || !game.event().empty()) clear_reports(game, seat);
  if (!is_dealt_by_tournament(registry, game)) return;
  game.clear_moves();
  if (game.result().has_fault()) game.mutable_result()->clear_fault();
}

// An entry's player, hash and seed would each show which entries of a tournament are identical.
void redact_record(const RulesRegistry& registry, v1::GameRecord& record, const Owned& owned) {
  redact_names_and_result(registry, record, owned);
  const bool in_tournament = !record.event().empty();
  const bool keeps_seeds = !in_tournament && (owned.seat || owned.match);
  if (!keeps_seeds) record.clear_chance_seed();
  if (in_tournament) record.clear_event_key();
  for (Seat index; index.index < record.seats_size(); ++index.index) {
    v1::SeatRecord& seat = *record.mutable_seats(index.index);
    seat.clear_content_hash();
    const bool is_theirs = owned.has_entrant(record, index.index);
    if (!keeps_seeds && !is_theirs) seat.clear_seed();
    if (index != owned.seat && !is_theirs) seat.clear_log();
    seat.clear_owner();
    if (in_tournament || tournament::names_a_resource(seat.player())) seat.clear_player();
  }
}

void redact_view(const RulesRegistry& registry, v1::GameView& view, const Principal& principal) {
  redact_names_and_result(registry, view,
                          {principal, view.has_viewer() ? Viewer(Seat{view.viewer()}) : spectator});
  for (v1::SeatView& seat : *view.mutable_seats()) seat.clear_owner();
  if (!is_dealt_by_tournament(registry, view)) return;
  view.clear_view();
  view.clear_pauses();
  if (!view.has_scene()) return;
  view.mutable_scene()->Clear();
  view.mutable_scene()->set_news("The deals of a tournament are shown only to its operator.");
}

void redact_summary(v1::GameSummary& summary) {
  const std::string* hosted_loser = nullptr;
  for (int index = 0; index < summary.names_size(); ++index) {
    if (summary.kinds(index) != v1::SEAT_KIND_HOSTED) continue;
    tournament::make_name_public(*summary.mutable_names(index));
    if (summary.result().has_loser() && summary.result().loser() == index) {
      hosted_loser = &summary.names(index);
    }
  }
  if (summary.has_result()) redact_result(*summary.mutable_result(), hosted_loser, spectator);
}

void redact_at_any_depth(const RulesRegistry& registry, Message& message, Owned owned) {
  if (auto* view = dynamic_cast<v1::GameView*>(&message)) {
    return redact_view(registry, *view, owned.principal);
  }
  if (auto* record = dynamic_cast<v1::GameRecord*>(&message)) {
    return redact_record(registry, *record, owned);
  }
  if (auto* summary = dynamic_cast<v1::GameSummary*>(&message)) {
    return redact_summary(*summary);
  }
  if (auto* standings = dynamic_cast<v1::Tournament*>(&message)) {
    return tournament::make_public(*standings);
  }
  if (auto* plugin = dynamic_cast<v1::Plugin*>(&message)) {
    if (!plugin->problem().empty()) plugin->set_problem("it does not load");
    return;
  }
  owned.match |= message.GetDescriptor() == v1::PlayMatchResponse::descriptor();
  const auto& reflection = *message.GetReflection();
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const auto* field : fields) {
    if (field->message_type() == nullptr || field->is_map()) continue;
    if (!field->is_repeated()) {
      redact_at_any_depth(registry, *reflection.MutableMessage(&message, field), owned);
      continue;
    }
    for (int index = 0; index < reflection.FieldSize(message, field); ++index) {
      redact_at_any_depth(registry, *reflection.MutableRepeatedMessage(&message, field, index),
                          owned);
    }
  }
}

}  // namespace

void redact(const RulesRegistry& registry, Message& reply, const Principal& principal,
            Viewer seat) {
  if (!principal.is_operator()) redact_at_any_depth(registry, reply, {principal, seat});
}

Error redacted(const Error& error, const Principal& principal) {
  if (principal.is_operator()) return error;
  if (const auto words = familiar_failure(error.what())) return {error.kind(), *words};
  if (error.kind() == Error::Failed) return {Error::Failed, "the referee failed; its log says why"};
  return {error.kind(), cut_at_path(error.what())};
}

Error redacted_player_error(const Error& error, const Principal& principal) {
  if (principal.is_operator() || error.kind() != Error::BadData) return error;
  log_warning("{}", error.what());
  return {Error::BadData, "a player does not load or start; the referee's log says why"};
}

bool has_private_deal(const RulesRegistry& registry, const v1::GameRecord& record) {
  return is_dealt_by_tournament(registry, record);
}

SharedReply::SharedReply(const RulesRegistry& registry, Message& reply)
    : whole_(reply.SerializeAsString()) {
  redact(registry, reply, Principal::anonymous());
  public_ = reply.SerializeAsString();
}

}  // namespace arbiter
