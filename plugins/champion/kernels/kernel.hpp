#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "champion/board.hpp"
#include "champion/search/worker.hpp"

namespace arbiter::champion {

// The engine as compiled for one family of processors.
struct Kernel {
  std::string_view name;
  Bitboard (*moves)(Board);
  Bitboard (*flips)(Board, int square);
  Features (*features)(const Outlook&);
  // Counts the leaves at a depth. A pass is a ply, and a finished game a leaf.
  std::uint64_t (*perft)(Board, int depth);
  std::unique_ptr<Worker> (*make_worker)(Shared&);

  [[nodiscard]] Board play(Board board, int square) const {
    return square == no_square ? board.passed() : board.after(square, flips(board, square));
  }

  [[nodiscard]] Outlook outlook(Board board) const {
    return {board, moves(board), moves(board.passed())};
  }

  [[nodiscard]] bool is_over(Board board) const {
    return moves(board) == 0 && moves(board.passed()) == 0;
  }
};

extern const Kernel portable_kernel;
extern const Kernel avx2_kernel;
extern const Kernel avx512_kernel;

// The kernels that this processor can run, fastest first.
std::vector<const Kernel*> usable_kernels();

const Kernel& fastest_kernel();

// Throws `Error` unless this processor can run a kernel of that name.
const Kernel& find_kernel(std::string_view name);

}  // namespace arbiter::champion
