#include <algorithm>
#include <map>

#include <arbiter/text.hpp>
#include <arbiter/v1/analysis_service.pb.h>

#include "api/services.hpp"
#include "auth/visibility.hpp"
#include "crypto/digest.hpp"
#include "game/replay.hpp"
#include "game/views.hpp"
#include "live/game_manager.hpp"

namespace arbiter {
namespace {

constexpr Duration hint_time = std::chrono::seconds(1);
// For each turn. An analyst searches to a fixed depth, and needs only a sliver of this.
constexpr Duration review_time = std::chrono::seconds(30);

void wait_for_core(CoreBudget::Claim& core, const Call& call) {
  if (!core.wait_for_core(call.stop_token())) throw Error(Error::Cancelled, "the caller has gone");
}

// Finding a player may start it, so do this while holding a core.
PlayerHandle own_player(Referee& referee, const std::string& spec, const v1::GameRecord& record) {
  return referee.resolve(spec, rules_of(referee.registry(), record), options_of(record),
                         Principal::anonymous());
}

// These two put the player in the seat that is to move, with `time` in place of that seat's clock.

SeatAgent adviser_for(const Game& game, const PlayerHandle& player, Duration time) {
  SeatAssignment assignment = assignment_of(game, game.state().mover().seat);
  assignment.clock.Clear();
  assignment.clock.set_move_limit_us(time.count());
  return {player, std::move(assignment)};
}

Question question_for(const Game& game, Duration time) {
  Question question = game.question();
  question.budget = {.move_limit = time};
  return question;
}

v1::GetHintResponse give_hint(Referee& referee, const v1::GetHintRequest& request, Call& call) {
  v1::GameRecord record;
  const auto ask_for_help = [&](const GameAccess& access) {
    if (access.game.to_move() != access.seat()) throw Error(Error::Refused, "it is not your turn");
    if (access.game.state().scene(access.seat()).no_hint) {
      throw Error(Error::Refused, "there is no hint, since only you know the right answer");
    }
    access.game.accept_help();
    record = access.game.record();
  };
  referee.games().access_and_wait(request.game_id(), request.seat_token(), ask_for_help);
  const Game game(rules_of(referee.registry(), record), record);
  CoreBudget::Claim core(referee.cores(), Priority::Hint,
                         call.principal().caller().value_or(Caller{}));
  wait_for_core(core, call);
  const PlayerHandle player = own_player(referee, "hard", record);
  PlainWaiter waiter;
  const Answer answer =
      adviser_for(game, player, hint_time).answer(question_for(game, hint_time), waiter);
  if (answer.fault) throw Error(Error::Failed, player->facts().name + " " + answer.fault->reason);
  v1::GetHintResponse response;
  response.set_move(printable(answer.move));
  return response;
}

v1::ReviewGameResponse review_turn(SeatAgent& analyst, const v1::GameRecord& record,
                                   const Game& then) {
  const int count = then.record().moves_size();
  PlainWaiter waiter;
  std::vector<MoveScore> scores = analyst.analyze(question_for(then, review_time), waiter);
  std::ranges::stable_sort(scores, std::greater(), &MoveScore::score);
  v1::ReviewGameResponse response;
  response.set_move_count(count);
  response.set_seat(then.state().mover().seat.index);
  if (count < record.moves_size()) response.set_played(record.moves(count).text());
  for (const auto& [move, score, exact] : scores) {
    v1::MoveScore& added = *response.add_scores();
    added.set_move(printable(move));
    added.set_score(score);
    added.set_exact(exact);
    if (move == response.played()) response.set_loss(scores.front().score - score);
  }
  return response;
}

void require_analyst(const Rules& rules, const v1::GameRecord& record) {
  if (rules.analyst.empty()) throw Error(Error::Refused, rules.name + " has no analysis");
  const std::string variant = variant_of(rules, options_of(record));
  if (!variant.empty() && !rules.variant_hard.empty()) {
    throw Error(Error::Refused, rules.name + " has no analysis with " + variant);
  }
}

v1::GetAnalystResponse describe_analyst(Referee& referee, const v1::GetAnalystRequest& request,
                                        const Call& call) {
  const Rules& rules = referee.registry().find(request.game());
  const v1::GameRecord record =
      blank_record(rules, OptionMap(request.options().begin(), request.options().end()));
  require_analyst(rules, record);
  CoreBudget::Claim core(referee.cores(), Priority::Review,
                         call.principal().caller().value_or(Caller{}));
  wait_for_core(core, call);
  const PlayerHandle analyst = own_player(referee, rules.analyst, record);
  v1::GetAnalystResponse response;
  response.set_player(rules.analyst);
  response.set_version(digest(rules.analyst + '\n' + analyst->facts().content_hash));
  response.set_unit(rules.unit);
  return response;
}

void review_game(Referee& referee, const v1::ReviewGameRequest& request, Call& call) {
  v1::GameRecord record;
  const auto ask_for_help = [&](const GameAccess& access) {
    Game& game = access.game;
    require_analyst(game.rules(), game.record());
    if (has_private_deal(referee.registry(), game.record())) {
      call.principal().require(Permission::ReadAnyGame);
    }
    if (!game.is_over() && game.record().casual() && !access.viewer) {
      throw Error(Error::Denied, "analysis of a game under way needs its seat token");
    }
    game.accept_help();
    record = game.record();
  };
  referee.games().access_and_wait(request.game_id(), request.seat_token(), ask_for_help);
  const Rules& rules = rules_of(referee.registry(), record);
  CoreBudget::Claim core(referee.cores(), Priority::Review,
                         call.principal().caller().value_or(Caller{}));
  PlayerHandle player;
  std::map<Seat, SeatAgent> analysts;
  int count = request.first_move();
  do {
    const Game then = past_game(rules, record, count);
    const auto seat = then.to_move();
    if (seat && (!request.has_seat() || request.seat() == seat->index)) {
      wait_for_core(core, call);
      if (!player) player = own_player(referee, rules.analyst, record);
      const auto analyst =
          analysts.try_emplace(*seat, adviser_for(then, player, review_time)).first;
      v1::ReviewGameResponse response = review_turn(analyst->second, record, then);
      // Reviews take turns move by move, and one that waits holds no process.
      if (core.is_awaited()) analysts.clear();
      core.release();
      call.send(std::move(response));
    }
  } while (++count <= record.moves_size() && !call.stop_token().stop_requested());
}

}  // namespace

void add_analysis_service(Router& router, Referee& referee) {
  router.unary<v1::GetHintRequest>(
      [&referee](const auto& request, Call& call) { return give_hint(referee, request, call); },
      Router::Thread::Own);
  router.unary<v1::GetAnalystRequest>(
      [&referee](const auto& request, Call& call) {
        return describe_analyst(referee, request, call);
      },
      Router::Thread::Own);
  router.stream<v1::ReviewGameRequest>(
      [&referee](const auto& request, Call& call) { review_game(referee, request, call); });
}

}  // namespace arbiter
