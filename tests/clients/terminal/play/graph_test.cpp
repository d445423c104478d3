#include <gmock/gmock.h>

#include "terminal/play/review.hpp"

namespace arbiter::play {
namespace {

TEST(Graph, RisesForALeadAndFallsForADeficitOnOneScale) {
  EXPECT_THAT(draw_graph({0, 5, 30, -10, -25}, false),
              testing::ElementsAre("+30   #  ",  //
                                   "      #  ",  //
                                   "     .#  ",  //
                                   "  0 -----",  //
                                   "       ##",  //
                                   "        #",  //
                                   "-30     '"));
}

}  // namespace
}  // namespace arbiter::play
