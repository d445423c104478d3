#pragma once

#include <string>
#include <vector>

#include "terminal/canvas.hpp"

namespace arbiter::v1 {
class Scene;
}

namespace arbiter::terminal {

// All that is on the screen, from the top down.
struct Page {
  std::string title{};
  const v1::Scene* scene = nullptr;  // without one, `side` takes the whole width
  std::vector<Line> side{};          // beside the scene, or below it where the scene is wide
  Line notice{};                     // below the scene's news
  std::vector<Offer> buttons{};      // after the notice: the answers to a question
  std::string prompt{};              // before what is being typed; by default the scene's
  std::vector<Offer> commands{};     // along the bottom, on F1, F2 and so on
};

// The scene's panels and the side lines, as large as fits. The result is larger than `room` if
// nothing does.
Canvas draw_body(const Page& page, Size room);

}  // namespace arbiter::terminal
