#pragma once

#include "champion/engine.hpp"
#include "champion/training/sample.hpp"

namespace arbiter::champion {

struct SelfPlay {
  int depth = 4;
  int exact_empties = 12;  // Positions with no more empty squares than this are solved.
  // The share of a label that comes from the rest of the game, not from the position's own search.
  // At 1, for a network that knows nothing yet, the label is the outcome, random moves and all.
  float hindsight = 0.75F;
};

// Plays one game of the engine against itself, with some random moves, and adds its positions to
// `samples` with their labels.
void play_labelled_game(Engine& engine, SelfPlay rules, Random& random, Samples& samples);

}  // namespace arbiter::champion
