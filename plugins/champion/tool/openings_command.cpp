#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <utility>

#include <fmt/format.h>

#include <arbiter/error.hpp>

#include "champion/notation.hpp"
#include "champion/tool/commands.hpp"

namespace arbiter::champion {
namespace {

constexpr int max_fruitless_tries = 100'000;

using Identity = std::pair<Bitboard, Bitboard>;

// A key that is the same for all eight symmetries of a board.
Identity identity(Board board) {
  Identity least{board.own, board.rival};
  for (int symmetry = 1; symmetry < symmetry_count; ++symmetry) {
    const auto [own, rival] = image(board, symmetry);
    least = std::min(least, {own, rival});
  }
  return least;
}

// Quick searches with wider margins reject most positions first.
bool is_balanced(Engine& engine, Board board, const OpeningsRequest& request) {
  const auto is_within = [&](int depth, double margin) {
    const Verdict verdict = engine.choose(board, {.depth = std::min(depth, request.depth)});
    return std::abs(in_discs(verdict.best().score)) <= margin;
  };
  return is_within(4, request.margin + 2) && is_within(10, request.margin + 0.5) &&
         is_within(request.depth, request.margin);
}

}  // namespace

void print_openings(Engine& engine, const OpeningsRequest& request) {
  Random random(request.seed);
  std::set<Identity> seen;
  for (int found = 0, tries = 0; found < request.count; ++tries) {
    if (tries == max_fruitless_tries) {
      throw Error(
          Error::Failed,
          fmt::format("found only {} openings: try more --plies or a wider --margin", found));
    }
    auto position = reversi::Position::start();
    std::string transcript;
    for (int ply = 0; ply < request.plies && !position.legal_moves().empty(); ++ply) {
      const reversi::Square square = random.pick(position.legal_moves());
      transcript += to_string(square);
      position = position.play(square);
    }
    const Board board = Board::of(position);
    if (position.legal_moves().empty() || !seen.insert(identity(board)).second) continue;
    if (!is_balanced(engine, board, request)) continue;
    fmt::print("{}\n", transcript);
    ++found;
    tries = 0;
  }
}

}  // namespace arbiter::champion
