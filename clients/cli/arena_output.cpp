#include "cli/arena_output.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <arbiter/text.hpp>

#include "cli/output.hpp"
#include "reports/results_json.hpp"
#include "tournament/deadline.hpp"

namespace arbiter::cli {
namespace {

using reports::or_null;

boost::json::value time_json(std::int64_t time_ms) {
  return or_null(time_ms != 0, tournament::format_time(time_ms));
}

void add_rating(boost::json::object& object, const v1::ArenaRating& rating) {
  object["rating"] = or_null(rating.has_rating(), rating.rating());
  object["rating_low"] = or_null(rating.has_low(), rating.low());
  object["rating_high"] = or_null(rating.has_high(), rating.high());
  object["games"] = rating.games();
  object["forfeits"] = rating.forfeits();
}

}  // namespace

boost::json::object arena_json(const v1::Arena& arena) {
  const v1::Final& final = arena.final();
  const bool has_final = final.state() != v1::FINAL_STATE_UNSPECIFIED;
  return {{"name", arena.name()},
          {"game", arena.settings().game()},
          {"interface", or_null(!arena.interface().empty(), arena.interface())},
          {"deadline", time_json(arena.deadline_ms())},
          {"baselines", boost::json::array(arena.baselines().begin(), arena.baselines().end())},
          {"final", or_null(has_final, enum_words(v1::FinalState_Name(final.state()), 2))},
          {"published", final.published()}};
}

boost::json::object arena_json(const v1::Account& account) {
  return {{"arena", account.arena()},
          {"id", account.id()},
          {"name", account.name()},
          {"role", enum_words(v1::AccountRole_Name(account.role()), 2)},
          {"team", or_null(!account.team().empty(), account.team())},
          {"pseudonym", or_null(!account.pseudonym().empty(), account.pseudonym())},
          {"deadline", time_json(account.deadline_ms())},
          {"dropped", account.dropped()},
          {"has_signed_in", account.has_signed_in()},
          {"code", or_null(!account.code().empty(), account.code())}};
}

boost::json::object arena_json(const v1::Version& version) {
  boost::json::object object{{"version", version.number()},
                             {"accepted", version.state() == v1::VERSION_STATE_ACCEPTED},
                             {"state", words_of(version.state())},
                             {"playing", version.playing()},
                             {"time", time_json(version.received_ms())},
                             {"hash", version.hash()},
                             {"bytes", version.bytes()},
                             {"title", version.title()},
                             {"uploader", version.uploader()},
                             {"problem", version.problem()},
                             {"log", version.log()},
                             {"pruned", version.pruned()}};
  add_rating(object, version.rating());
  return object;
}

boost::json::object arena_json(const v1::LeaderboardRow& row) {
  boost::json::object object{{"rank", or_null(row.rank() != 0, row.rank())},
                             {"name", row.real_name().empty() ? row.name() : row.real_name()},
                             {"pseudonym", or_null(!row.baseline(), row.name())},
                             {"ids", boost::json::array(row.ids().begin(), row.ids().end())},
                             {"version", row.version()},
                             {"baseline", row.baseline()},
                             {"mine", row.mine()},
                             {"provisional", row.provisional()}};
  add_rating(object, row.rating());
  return object;
}

boost::json::object arena_json(const v1::Entrant& entrant) {
  return {{"name", entrant.name()},
          {"pseudonym", entrant.pseudonym()},
          {"members", arena_json_list(entrant.members())},
          {"status", words_of(entrant.status())},
          {"latest", or_null(entrant.has_latest(), arena_json(entrant.latest()))},
          {"playing", or_null(entrant.has_playing(), arena_json(entrant.playing()))},
          {"rank", or_null(entrant.rank() != 0, entrant.rank())},
          {"final_rank", or_null(entrant.final_rank() != 0, entrant.final_rank())},
          {"grade", or_null(entrant.has_grade(), reports::json_of(entrant.grade()))}};
}

boost::json::object arena_json(const v1::Pairing& pairing) {
  boost::json::array games;
  for (const v1::PairingGame& game : pairing.games()) {
    games.push_back(boost::json::object{{"id", game.game_id()},
                                        {"seat", or_null(game.has_seat(), game.seat())},
                                        {"outcome", pairing_outcome(game)}});
  }
  return {{"version", pairing.version()},
          {"opponent", pairing.opponent()},
          {"challenge", pairing.challenge()},
          {"waiting", pairing.waiting()},
          {"time", time_json(pairing.time_ms())},
          {"score", or_null(!games.empty(), pairing.score())},
          {"games", games}};
}

std::string words_of(v1::EntrantStatus status) {
  return enum_words(v1::EntrantStatus_Name(status), 2);
}

std::string words_of(v1::VersionState state) { return enum_words(v1::VersionState_Name(state), 2); }

std::string deadline_text(std::int64_t deadline_ms) {
  return deadline_ms == 0 ? "none" : tournament::format_time(deadline_ms);
}

std::string rating_text(const v1::ArenaRating& rating) {
  return rating.has_rating() ? std::to_string(std::lround(rating.rating())) : "";
}

std::string interval_text(const v1::ArenaRating& rating) {
  const long low = std::lround(rating.low());
  const long high = std::lround(rating.high());
  if (rating.has_low() && rating.has_high()) return fmt::format("{} to {}", low, high);
  if (rating.has_low()) return fmt::format("over {}", low);
  return rating.has_high() ? fmt::format("under {}", high) : "";
}

std::string pairing_outcome(const v1::PairingGame& game) {
  const std::string how = game.ending() == v1::ENDING_FINISHED
                              ? ""
                              : " (" + enum_words(v1::Ending_Name(game.ending())) + ")";
  if (game.scores_size() != 2) {
    return fmt::format("{} {}{}", game.has_seat() ? "scored" : "the opponent scored",
                       fmt::join(game.scores(), ""), how);
  }
  const char* result = !game.has_winner() ? "drew" : game.winner() == game.seat() ? "won" : "lost";
  const int own = game.seat() == 0 ? 0 : 1;
  return fmt::format("{} {}-{}{}", result, game.scores(own), game.scores(1 - own), how);
}

}  // namespace arbiter::cli
