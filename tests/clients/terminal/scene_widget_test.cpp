#include "terminal/scene_widget.hpp"

#include <set>

#include <gmock/gmock.h>

#include <arbiter/v1/scene.pb.h>

#include "games/shipped.hpp"
#include "messages/scene_proto.hpp"

namespace arbiter::terminal {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr Size classic{80, 24};

std::string text_of(const Canvas& canvas) {
  std::string text;
  for (int y = 0; y < canvas.size().height; ++y) text += canvas.row_text(y) + "\n";
  return text;
}

Page page_of(const v1::Scene& scene) {
  return {.title = "A game",
          .scene = &scene,
          .side = {{},
                   "  ada (First): 12",
                   "  medium (Second): 10",
                   {},
                   "Won 1, lost 2, drawn 0 (ratio 0.50)",
                   "Last ten: W L L"},
          .commands = {{"help", "Help"}, {"quit", "Quit"}}};
}

class ReversiWidget : public testing::Test {
 protected:
  std::string draw(Size size = classic) { return text_of(widget.draw(page_of(scene), size)); }

  std::optional<std::string> press(std::initializer_list<Input> inputs) {
    std::optional<std::string> result;
    for (const Input& input : inputs) {
      draw();
      result = widget.handle(input);
    }
    return result;
  }

  v1::Scene scene = scene_to_proto(start_game(shipped_games().find("reversi"))->scene(Seat{0}));
  SceneWidget widget;
};

TEST_F(ReversiWidget, OnlyAClickOnALegalMoveOrACommandDoesAnything) {
  draw();
  std::map<std::string, int> picked;
  for (int y = -2; y < classic.height + 2; ++y) {
    for (int x = -2; x < classic.width + 2; ++x) {
      if (const auto text = widget.handle({.kind = Input::Click, .point = {x, y}})) ++picked[*text];
    }
  }
  const std::map<std::string, int> expected{{"d3", 3}, {"c4", 3},   {"f5", 3},
                                            {"e6", 3}, {"help", 8}, {"quit", 8}};
  EXPECT_EQ(picked, expected);
}

TEST_F(ReversiWidget, ArrowsMoveOneSquareAndTabMovesToTheNextLegalOne) {
  EXPECT_EQ(press({{Input::Enter}}), std::nullopt);
  EXPECT_EQ(press({{Input::Next}, {Input::Enter}}), "d3");
  EXPECT_EQ(press({{Input::Left}, {Input::Enter}}), std::nullopt);
  EXPECT_EQ(press({{Input::Down}, {Input::Enter}}), "c4");
  EXPECT_EQ(press({{Input::Previous}, {Input::Previous}, {Input::Enter}}), "e6");
}

TEST_F(ReversiWidget, ATypedLineComesBeforeTheCursor) {
  EXPECT_EQ(press({{Input::Next},
                   {Input::Text, "f"},
                   {Input::Text, "é"},
                   {Input::Backspace},
                   {Input::Text, "5"},
                   {Input::Enter}}),
            "f5");
}

TEST_F(ReversiWidget, FunctionKeysGiveTheCommandsInOrder) {
  EXPECT_EQ(press({{.kind = Input::Function, .number = 2}}), "quit");
  EXPECT_EQ(press({{.kind = Input::Function, .number = 3}}), std::nullopt);
}

TEST_F(ReversiWidget, ACellWithSeveralMovesAsksWhich) {
  auto* choice = scene.mutable_panels(0)->mutable_grid()->mutable_cells(19)->add_choices();
  choice->set_move("d3-down");
  choice->set_label("Down");
  EXPECT_EQ(press({{Input::Next}, {Input::Enter}}), std::nullopt);
  EXPECT_THAT(draw(), HasSubstr("[ d3 ] [ Down ]"));
  EXPECT_EQ(press({{Input::Right}, {Input::Enter}}), "d3-down");
}

TEST_F(ReversiWidget, ABoardThatDoesNotFitScrollsToTheCursor) {
  EXPECT_THAT(draw({60, 10}), Not(HasSubstr(" 6  ")));
  widget.point_at("e6");
  EXPECT_THAT(draw({60, 10}), HasSubstr(" 6  "));
  EXPECT_EQ(widget.handle({Input::Enter}), "e6");
}

TEST_F(ReversiWidget, ItCanBePlayedAtAnySize) {
  for (const int width : {0, 1, 7, 30, 200}) {
    for (const int height : {0, 1, 5, 70}) {
      draw({width, height});
      widget.point_at("f5");
      draw({width, height});
      EXPECT_EQ(widget.handle({Input::Enter}), "f5") << width << 'x' << height;
    }
  }
}

TEST_F(ReversiWidget, NothingUnprintableReachesTheTerminal) {
  scene.set_news("\x1b[2J");
  EXPECT_THAT(draw(), HasSubstr("\\x1b[2J"));
}

// Plays at random, and draws every few positions as the seat to move sees them.
void expect_to_fit(const Rules& rules, const OptionMap& options) {
  const auto state = start_game(rules, options);
  Random random(7);
  for (int ply = 0; ply < 120 && state->mover().kind != Mover::Nobody; ++ply) {
    if (state->mover().kind == Mover::Chance) {
      state->apply(state->draw(random));
      continue;
    }
    if (ply % 3 != 0) {
      const v1::Scene scene = scene_to_proto(state->scene(state->mover().seat));
      const Canvas body = draw_body(page_of(scene), {78, 19});
      ASSERT_LE(body.size().width, 78) << rules.name << '\n' << text_of(body);
      ASSERT_LE(body.size().height, 19) << rules.name << '\n' << text_of(body);
    }
    state->apply(random.pick(state->legal_moves()));
  }
}

TEST(SceneWidget, EveryGameFitsEightyByTwentyFourWithoutScrolling) {
  for (const Rules& rules : shipped_games().all()) {
    for (const Role& role : rules.roles) expect_to_fit(rules, role.options);
  }
}

TEST(Canvas, WrapsBetweenWords) {
  EXPECT_EQ(text_of(wrap({"one two three", {}, "four"}, 7)), "one two\nthree\n\nfour\n");
}

TEST(Canvas, KeepsCharactersOfEveryLength) { EXPECT_EQ(text_of(wrap({"aé●𝄞"}, 9)), "aé●𝄞\n"); }

}  // namespace
}  // namespace arbiter::terminal
