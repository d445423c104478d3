#pragma once

#include <array>
#include <string>
#include <vector>

#include <arbiter/cribbage/scoring.hpp>
#include <arbiter/cribbage/view.hpp>
#include <arbiter/scene.hpp>

namespace arbiter::cribbage {

// A hand or crib that was counted in the show.
struct Shown {
  Seat owner;
  Show show;
  CardSet cards;
  Card starter;
};

// What is on the table, beyond a view.
struct Commentary {
  std::array<CardSet, 2> hands{};
  CardSet crib{};
  bool open = false;          // whether their faces may be shown
  std::vector<Shown> show{};  // from the last card of a deal until the next deal
  std::string news{};
  bool over = false;
};

std::string seat_name(Seat seat);

// Such as "North laid 5H: 15 and a pair, for 4 points.", where `count` is the pile's new count.
std::string describe_lay(Seat seat, Card card, int count, const PegScore& score);

// Such as "North's crib scored 6".
std::string describe_show(const Shown& shown);

scene::Scene draw_scene(const View& view, const Commentary& commentary, bool to_move);

}  // namespace arbiter::cribbage
