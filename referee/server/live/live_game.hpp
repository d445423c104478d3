// A game that was opened through the lobby. Its seats may be held by callers, who are people or
// programs that move through gRPC. To a RunningGame it adds their tokens, the wait for them to
// come, their clocks, and what happens when they drop out.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "auth/seat_tokens.hpp"
#include "game/stopwatch.hpp"
#include "live/presence_tracker.hpp"
#include "live/referee.hpp"
#include "live/visitor_quotas.hpp"
#include "play/core_budget.hpp"
#include "running/running_game.hpp"

namespace arbiter {

// Someone who takes an open seat. Without a name or a kind, the seat keeps the one it has.
struct Newcomer {
  std::string invitation;
  std::string name;
  v1::SeatKind kind = v1::SEAT_KIND_UNSPECIFIED;
  v1::TimeControl clock{};  // goes with `kind`
};

struct LiveGameSettings {
  bool queued = false;       // it waits in a queue, and only for as long as its opener does
  bool gathering = false;    // it is being resumed, and goes on once every caller has come back
  Instant (*clock)() = now;  // times the callers' turns and absences; any thread may call it
  std::optional<Caller> caller{};  // whose quotas it counts against
};

class LiveGame final : public RunningGame {
 public:
  LiveGame(const RulesRegistry& registry, v1::GameRecord record, SeatTokens tokens, Store& store,
           CoreBudget& cores, const GameLimits& limits, const LiveGameSettings& settings);

  // Before it is played. Throws Error::OverLimit. The game is interrupted if it must later make
  // room for another's.
  void take_room(VisitorQuotas& quotas, std::span<const PlayerHandle> players);

  // Whether its players should come from the hosts that the games of a crowd share. Only Arbiter's
  // own plugins do, since they are known to keep nothing from one game for another.
  [[nodiscard]] bool shares_hosts() const;

  // After play_game has returned with the game still live. Returns true if the thread must now
  // leave the game alone, and then the next call to reach the game runs `wake`: see Inbox::park.
  bool park(std::function<bool()> wake);

  // For any thread, like `access`.
  bool join(Newcomer newcomer, std::function<void(const v1::Ticket&)> seated, Store::Done done);

 private:
  void begin() override;
  void before_move() override;
  void after_thinking(Seat seat, const SeatAgent& agent) override;
  bool await_move(Seat seat) override;
  bool poll(std::span<pollfd> descriptors, Instant deadline) override;
  void publish_changes() override;
  void save(Store::Change change, Store::Done done) override;
  Viewer admit(const std::string& seat_token) override;
  void set_watching(Seat seat, bool watching) override;
  [[nodiscard]] Instant read_clock() const override { return settings_.clock(); }
  [[nodiscard]] Timing timing(Instant when) const override;
  [[nodiscard]] v1::GameView view(Viewer viewer, bool with_scene,
                                  int moves_left_out) const override;

  [[nodiscard]] bool must_give_back(Seat seat);
  [[nodiscard]] bool can_park(Seat seat);
  void set_idle_at(Instant when);
  [[nodiscard]] bool waits_for_cores() const;
  void begin_if_complete();
  void handle_absences();
  Instant sample_clock();
  [[nodiscard]] bool counts_absence() const;

  SeatTokens tokens_;
  bool tokens_changed_ = false;
  Duration open_seat_timeout_;
  LiveGameSettings settings_;
  PresenceTracker presence_;
  CoreBudget::Claim core_;                // held while a hosted player thinks
  std::int64_t timed_turn_ = -1;          // the turn that the stopwatch times
  std::shared_ptr<Stopwatch> stopwatch_;  // null unless a caller is to move

  Quota::Handle place_;  // both null unless it is a visitor's, and live
  Quota::Handle memory_;
  Quota::Handle unparkable_;         // taken beside `place_` if it cannot give its players back
  Residents* residents_ = nullptr;   // null unless it is a visitor's, and can give its players back
  std::shared_ptr<void> residence_;  // lets it keep its thread and players while a caller thinks
  bool can_share_hosts_ = false;
  bool has_agents_ = false;
  std::map<Seat, std::int64_t> memory_mb_;  // of each hosted player, after its last move
  std::int64_t awaited_turn_ = -1;          // the last in which a caller was to move
};

}  // namespace arbiter
