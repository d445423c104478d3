#include <semaphore>
#include <thread>

#include <arbiter/v1/analysis_service.pb.h>

#include "api/services.hpp"
#include "game/replay.hpp"
#include "game/views.hpp"
#include "live/game_manager.hpp"
#include "system/resources.hpp"

namespace arbiter {
namespace {

constexpr Duration hint_time = std::chrono::seconds(1);
// For each turn. An analyst sets itself a far shorter time, so that a busy machine does not fail
// it.
constexpr Duration review_time = std::chrono::seconds(5);

using Slots = std::counting_semaphore<>;

// One of the referee's own players, asked about positions outside any game. Advisers take turns,
// a few at a time, so that they cannot crowd out the games.
class Adviser {
 public:
  Adviser(Slots& slots, PlayerHandle player, Duration time, const std::stop_token& stop)
      : slot_(acquire(slots, stop), [](Slots* held) { held->release(); }),
        player_(std::move(player)),
        time_(time) {}

  std::string choose(const Game& game) {
    const Answer answer = agent(game).answer(question(game), waiter_);
    if (answer.fault) throw failed(*answer.fault);
    return printable(answer.move);
  }

  std::vector<MoveScore> analyze(const Game& game) {
    return agent(game).analyze(question(game), waiter_);
  }

 private:
  static Slots* acquire(Slots& slots, const std::stop_token& stop) {
    while (!slots.try_acquire()) {
      if (stop.stop_requested()) throw Error(Error::Cancelled, "the caller has gone");
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return &slots;
  }

  [[nodiscard]] Error failed(const Fault& fault) const {
    return {Error::Failed, player_->facts().name + " " + fault.reason};
  }

  [[nodiscard]] Question question(const Game& game) const {
    Question asked = game.question();
    asked.budget = {.move_limit = time_};
    return asked;
  }

  Agent& agent(const Game& game) {
    const Seat seat = game.state().mover().seat;
    std::unique_ptr<Agent>& found = agents_[seat];
    if (found) return *found;
    SeatAssignment assignment = assignment_of(game, seat);
    assignment.clock.Clear();
    assignment.clock.set_move_limit_us(time_.count());
    found = player_->make_agent();
    if (const auto fault = found->start(assignment, waiter_)) throw failed(*fault);
    return *found;
  }

  std::unique_ptr<Slots, void (*)(Slots*)> slot_;
  PlayerHandle player_;
  Duration time_;
  PlainWaiter waiter_;
  std::map<Seat, std::unique_ptr<Agent>> agents_;
};

v1::ReviewGameResponse review_turn(Adviser& adviser, const v1::GameRecord& record,
                                   const Game& then) {
  const int count = then.record().moves_size();
  std::vector<MoveScore> scores = adviser.analyze(then);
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

class AnalysisService {
 public:
  explicit AnalysisService(Referee& referee) : referee_(referee) {}

  v1::GetHintResponse hint(const v1::GetHintRequest& request, Call& call) {
    v1::GameRecord record;
    referee_.games().access_and_wait(request.game_id(), request.seat_token(),
                                     [&](const GameAccess& access) {
                                       if (access.game.to_move() != access.seat()) {
                                         throw Error(Error::Refused, "it is not your turn");
                                       }
                                       access.game.accept_help();
                                       record = access.game.record();
                                     });
    const Game game(record);
    v1::GetHintResponse response;
    response.set_move(
        Adviser(hints_, resolve(game.rules().hard, record), hint_time, call.stop_token())
            .choose(game));
    return response;
  }

  void review(const v1::ReviewGameRequest& request, Call& call) {
    v1::GameRecord record;
    referee_.games().access_and_wait(
        request.game_id(), request.seat_token(), [&](const GameAccess& access) {
          const Rules& rules = access.game.rules();
          if (rules.analyst.empty()) throw Error(Error::Refused, rules.name + " has no analysis");
          if (has_private_deal(access.game.record()))
            call.principal().require(Permission::ReadAnyGame);
          if (!access.game.is_over() && access.game.record().casual() && !access.viewer) {
            throw Error(Error::Denied, "analysis of a game under way needs its seat token");
          }
          access.game.accept_help();
          record = access.game.record();
        });
    Adviser adviser(reviews_, resolve(rules_of(record).analyst, record), review_time,
                    call.stop_token());
    int count = request.first_move();
    do {
      const Game then = past_game(record, count);
      if (then.to_move()) call.send(review_turn(adviser, record, then));
    } while (++count <= record.moves_size() && !call.stop_token().stop_requested());
  }

 private:
  PlayerHandle resolve(const std::string& player, const v1::GameRecord& record) {
    return referee_.resolve(player, rules_of(record), options_of(record), Principal::anonymous());
  }

  Referee& referee_;
  Slots hints_{std::max(core_count(), 2)};
  Slots reviews_{std::max(core_count(), 2)};
};

}  // namespace

void add_analysis_service(Router& router, Referee& referee) {
  const auto service = std::make_shared<AnalysisService>(referee);
  router.unary<v1::GetHintRequest>(
      [service](const auto& request, Call& call) { return service->hint(request, call); },
      Router::Thread::Own);
  router.stream<v1::ReviewGameRequest>(
      [service](const auto& request, Call& call) { service->review(request, call); });
}

}  // namespace arbiter
