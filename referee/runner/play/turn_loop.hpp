// The one loop that plays a game. It asks each seat's agent for its move and has the Game judge the
// answer. It stores nothing and knows of no network: all of that is the observer's business.
#pragma once

#include <span>

#include <arbiter/error.hpp>

#include "play/seat_agent.hpp"

namespace arbiter {

// Follows a game on the thread that plays it. It is also the Waiter in which the agents block, so
// it can do other work while a player thinks.
//
// An observer may change the game, and aborts it by ending or interrupting it. If it does so while
// an agent thinks, `wait` must throw Error::Cancelled.
class GameObserver : public Waiter {
 public:
  // Calls Game::begin, once everyone is there.
  virtual void begin() = 0;

  // An agent is about to be asked. Like `wait`, it may throw Error::Cancelled.
  virtual void before_move() {}

  // The agent has answered, and has not yet been judged.
  virtual void after_thinking(Seat /*seat*/, const SeatAgent& /*agent*/) {}

  // An agent's answer has been judged. Returns whether to go on.
  virtual bool after_move(const Answer& answer) = 0;

  // The seat to move has no agent. This is called again and again until its turn has passed.
  // Returns whether to go on. If not, the agents are let go, and `play_game` can be called again.
  virtual bool await_move(Seat /*seat*/) { throw Error(Error::Failed, "a seat has no player"); }

  // The referee, and no player, has failed. The loop ends after this call.
  virtual void failed(const Error& cause) { throw Error(cause); }
};

// Plays until the game is over or suspended or the observer stops it, and then adds the players'
// logs to its record.
// `players` has an element for each seat, which is null if the observer makes that seat's moves.
void play_game(Game& game, std::span<const PlayerHandle> players, GameObserver& observer,
               AgentPool* pool = nullptr);

// If the game is over, adds the time of its end, and the report of a forfeit.
void finish_record(Game& game);

}  // namespace arbiter
