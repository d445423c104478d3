#include "cli/arena_output.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <arbiter/text.hpp>

#include "reports/results_json.hpp"
#include "tournament/deadline.hpp"

namespace arbiter::cli {
namespace {

// An enum's value without the first `prefix_words` words, which are those of its type.
std::string words_after_type(const std::string& name, int prefix_words = 2) {
  const std::string lower = lower_case(name);
  auto words = split(lower, "_");
  words.erase(words.begin(),
              words.begin() + std::min<std::ptrdiff_t>(prefix_words, std::ssize(words)));
  return join(words, " ");
}

template <typename Value>
boost::json::value null_unless(bool is_known, const Value& value) {
  return is_known ? boost::json::value(value) : nullptr;
}

boost::json::value time_json(std::int64_t time_ms) {
  return null_unless(time_ms != 0, tournament::format_time(time_ms));
}

void add_rating(boost::json::object& object, const v1::ArenaRating& rating) {
  object["rating"] = null_unless(rating.has_rating(), rating.rating());
  object["rating_low"] = null_unless(rating.has_low(), rating.low());
  object["rating_high"] = null_unless(rating.has_high(), rating.high());
  object["games"] = rating.games();
  object["forfeits"] = rating.forfeits();
}

}  // namespace

boost::json::object arena_json(const v1::Arena& arena) {
  const v1::Final& final = arena.final();
  const bool has_final = final.state() != v1::FINAL_STATE_UNSPECIFIED;
  return {{"name", arena.name()},
          {"game", arena.settings().game()},
          {"interface", null_unless(!arena.interface().empty(), arena.interface())},
          {"deadline", time_json(arena.deadline_ms())},
          {"baselines", boost::json::array(arena.baselines().begin(), arena.baselines().end())},
          {"final", null_unless(has_final, words_after_type(v1::FinalState_Name(final.state())))},
          {"published", final.published()}};
}

boost::json::object arena_json(const v1::Account& account) {
  return {{"arena", account.arena()},
          {"id", account.id()},
          {"name", account.name()},
          {"role", words_after_type(v1::AccountRole_Name(account.role()))},
          {"team", null_unless(!account.team().empty(), account.team())},
          {"pseudonym", null_unless(!account.pseudonym().empty(), account.pseudonym())},
          {"deadline", time_json(account.deadline_ms())},
          {"dropped", account.dropped()},
          {"has_signed_in", account.has_signed_in()},
          {"code", null_unless(!account.code().empty(), account.code())}};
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
  boost::json::object object{{"rank", null_unless(row.rank() != 0, row.rank())},
                             {"name", row.real_name().empty() ? row.name() : row.real_name()},
                             {"pseudonym", null_unless(!row.baseline(), row.name())},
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
          {"latest", null_unless(entrant.has_latest(), arena_json(entrant.latest()))},
          {"playing", null_unless(entrant.has_playing(), arena_json(entrant.playing()))},
          {"rank", null_unless(entrant.rank() != 0, entrant.rank())},
          {"final_rank", null_unless(entrant.final_rank() != 0, entrant.final_rank())},
          {"grade", null_unless(entrant.has_grade(), reports::json_of(entrant.grade()))}};
}

boost::json::object arena_json(const v1::Pairing& pairing) {
  boost::json::array games;
  for (const v1::PairingGame& game : pairing.games()) {
    games.push_back(boost::json::object{{"id", game.game_id()},
                                        {"seat", null_unless(game.has_seat(), game.seat())},
                                        {"outcome", pairing_outcome(game)}});
  }
  return {{"version", pairing.version()},
          {"opponent", pairing.opponent()},
          {"challenge", pairing.challenge()},
          {"waiting", pairing.waiting()},
          {"time", time_json(pairing.time_ms())},
          {"score", null_unless(!games.empty(), pairing.score())},
          {"games", games}};
}

std::string words_of(v1::EntrantStatus status) {
  return words_after_type(v1::EntrantStatus_Name(status));
}

std::string words_of(v1::VersionState state) {
  return words_after_type(v1::VersionState_Name(state));
}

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
                              : " (" + words_after_type(v1::Ending_Name(game.ending()), 1) + ")";
  if (game.scores_size() != 2) {
    return fmt::format("{} {}{}", game.has_seat() ? "scored" : "the opponent scored",
                       fmt::join(game.scores(), ""), how);
  }
  const char* result = !game.has_winner() ? "drew" : game.winner() == game.seat() ? "won" : "lost";
  const int own = game.seat() == 0 ? 0 : 1;
  return fmt::format("{} {}-{}{}", result, game.scores(own), game.scores(1 - own), how);
}

}  // namespace arbiter::cli
