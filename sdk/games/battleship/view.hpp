#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/battleship/ship.hpp>
#include <arbiter/fields.hpp>
#include <arbiter/seat.hpp>

namespace arbiter::battleship {

// What everybody knows of one seat's waters.
struct Sea {
  Squares misses;
  Squares hits;  // on ships that are still afloat
  std::vector<Ship> sunk;

  [[nodiscard]] Squares shots() const { return misses | hits | squares_of(sunk); }

  [[nodiscard]] std::vector<Square> untried() const {
    const Squares tried = shots();
    std::vector<Square> squares;
    for (int index = 0; index < square_count; ++index) {
      if (!tried[index]) squares.push_back({index});
    }
    return squares;
  }

  // The lengths of the ships that are not sunk, longest first.
  [[nodiscard]] std::vector<int> afloat() const {
    std::vector<int> lengths(ship_lengths.begin(), ship_lengths.end());
    for (const Ship& ship : sunk) {
      const auto found = std::ranges::find(lengths, ship.length);
      if (found != lengths.end()) lengths.erase(found);
    }
    return lengths;
  }

  // A character a square: - not tried, o a miss, x a hit, # part of a sunk ship.
  [[nodiscard]] std::string chart() const {
    const Squares wrecks = squares_of(sunk);
    std::string text(square_count, '-');
    for (int index = 0; index < square_count; ++index) {
      if (misses[index]) text[index] = 'o';
      if (hits[index]) text[index] = 'x';
      if (wrecks[index]) text[index] = '#';
    }
    return text;
  }
};

struct View {
  static constexpr std::string_view game = "battleship";

  Viewer seat;
  std::vector<Ship> fleet;  // the viewer's own, as far as it is placed
  std::array<Sea, 2> seas;  // where each seat's ships lie

  static View parse(std::string_view text) {
    const Fields fields(text);
    View view{fields.seat("seat"), fields.list<Ship>("fleet", ship_lengths.size())};
    for (const int owner : {0, 1}) {
      const std::string number = std::to_string(owner);
      const std::string_view chart = fields.symbols("sea" + number, "-ox#", square_count);
      Sea& sea = view.seas[owner];
      sea.sunk = fields.list<Ship>("sunk" + number, ship_lengths.size());
      for (int index = 0; index < square_count; ++index) {
        sea.misses[index] = chart[index] == 'o';
        sea.hits[index] = chart[index] == 'x';
      }
    }
    return view;
  }

  // The length of the ship to place next, or 0 when it is time to shoot.
  [[nodiscard]] int length_to_place() const {
    return fleet.size() < ship_lengths.size() ? ship_lengths[fleet.size()] : 0;
  }

  // The sea that the viewer shoots at.
  [[nodiscard]] const Sea& target() const { return seas[seat == Seat{1} ? 0 : 1]; }
};

inline std::string to_string(const View& view) {
  return write_fields({{"seat", view.seat},
                       {"fleet", view.fleet},
                       {"sea0", view.seas[0].chart()},
                       {"sunk0", view.seas[0].sunk},
                       {"sea1", view.seas[1].chart()},
                       {"sunk1", view.seas[1].sunk}});
}

}  // namespace arbiter::battleship
