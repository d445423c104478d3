// A session with a pretend clock, socket and referee.
#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gateway/session.hpp"

namespace arbiter::gateway::testing {

struct Write {
  Instant time;
  std::string bytes;
};

// Its AI plays f3 when it can, as the brief's does, and otherwise its first legal move.
class Rig {
 public:
  explicit Rig(const Limits& limits = {}) : session(limits, now) { run(); }

  // Sends the bytes as one read, and returns what is written before the clock moves.
  std::string feed(std::string_view bytes) {
    session.receive(bytes, now);
    return run();
  }

  // Returns what is written within a second.
  std::string send(std::string_view bytes) {
    const std::string at_once = feed(bytes);
    return at_once + wait(std::chrono::seconds(1));
  }

  std::string wait(course::Clock::duration time) {
    const Instant until = now + time;
    std::string written = run();
    while (now < until) {
      now = std::max(now, std::min({until, session.deadline(), session.outbox().deadline()}));
      written += run();
    }
    return written;
  }

  void seat(Color first, Color color) {
    position = Snapshot{course::Game(first), color};
    publish();
  }

  void play(std::string_view move) {
    position.game.play(*Square::parse(move));
    publish();
  }

  void publish() {
    position.our_turn = !position.game.is_over() && position.game.mover() == position.color;
    if (position.game.is_over()) position.ending = Ending{Ending::Finished, position.game.leader()};
    session.update(position);
  }

  [[nodiscard]] std::optional<Leaving> leaving() const {
    const auto found = std::ranges::find(requests, Request::Leave, &Request::kind);
    return found == requests.end() ? std::nullopt : std::optional(found->leaving);
  }

  Instant now = Instant() + std::chrono::hours(1);
  Session session;
  Snapshot position;
  bool ai_answers = true;
  std::vector<Request> requests;
  std::vector<Write> writes;

 private:
  std::string run() {
    std::string written;
    for (bool busy = true; busy;) {
      session.advance(now);
      const std::vector<Request> asked = session.take_requests();
      for (const Request& request : asked) serve(request);
      const std::string bytes = session.outbox().take(now);
      if (!bytes.empty()) {
        session.outbox().written(now);
        writes.push_back({now, bytes});
        written += bytes;
      }
      busy = !asked.empty() || !bytes.empty();
    }
    return written;
  }

  void serve(const Request& request) {
    requests.push_back(request);
    if (request.kind == Request::Leave) return session.has_left();
    Reply reply{.standing = {"Level 1."}, .plugins = {{"Ladder", "Nine levels"}}};
    if (request.kind == Request::PlayAi) {
      against_ai_ = true;
      seat(request.color, request.color);
    } else if (request.kind == Request::Move &&
               position.game.legal_moves().contains(request.square)) {
      play(to_string(request.square));
      let_ai_play();
    } else if (request.kind == Request::Move || request.kind == Request::Undo ||
               request.kind == Request::Redo) {
      reply.error = Error(Error::Invalid, "no");
    }
    session.reply(reply);
  }

  void let_ai_play() {
    while (against_ai_ && ai_answers && !position.ending && !position.our_turn) {
      const auto legal = position.game.legal_moves();
      play(legal.contains(*Square::parse("f3")) ? "f3" : to_string(*legal.begin()));
    }
  }

  bool against_ai_ = false;
};

}  // namespace arbiter::gateway::testing
