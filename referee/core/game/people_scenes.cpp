#include "game/people_scenes.hpp"

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "game/replay.hpp"
#include "messages/scene_proto.hpp"

namespace arbiter {
namespace {

// A program's options may name a file or a host, which a visitor is not told.
std::string short_name(const v1::GameRecord& record, const v1::SeatRecord& seat) {
  if (seat.kind() != v1::SEAT_KIND_HOSTED) return seat.name();
  if (record.level() > 0) return fmt::format("Level {}", record.level());
  return seat.name().substr(0, seat.name().find(':'));
}

// Puts the players in place of the seats that a text names, as <arbiter/scene.hpp> describes.
class SeatNamer {
 public:
  SeatNamer(const Game& game, Viewer viewer) : roles_(game.rules().seats) {
    const v1::GameRecord& record = game.record();
    for (const v1::SeatRecord& seat : record.seats()) names_.push_back(short_name(record, seat));
    const std::vector<std::string> given = names_;
    for (std::size_t seat = 0; seat < given.size(); ++seat) {
      if (given[seat].empty() || std::ranges::count(given, given[seat]) > 1) {
        names_[seat] = roles_[seat];
      }
    }
    const auto people =
        std::ranges::count(record.seats(), v1::SEAT_KIND_PERSON, &v1::SeatRecord::kind);
    const bool one_keyboard = record.casual() && people > 1;
    if (!one_keyboard) you_ = viewer;
  }

  [[nodiscard]] std::string named(std::string_view text, bool is_news) const {
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
      const std::string_view before = text.substr(0, at);
      const bool opens = before.empty() || before.ends_with(". ");
      const Viewer seat = opens || before.ends_with(' ') ? seat_at(text.substr(at)) : spectator;
      const std::size_t end = at + (seat ? roles_[seat->index].size() : 0);
      if (seat && text.substr(end).starts_with("'s")) {
        result += seat != you_ ? names_[seat->index] + "'s" : opens ? "Your" : "your";
        at = end + 2;
      } else if (seat && opens && is_news) {
        result += seat == you_ ? "You" : names_[seat->index];
        at = end;
      } else {
        result += text[at++];
      }
    }
    return result;
  }

 private:
  // The seat whose name is the first word of `text`.
  [[nodiscard]] Viewer seat_at(std::string_view text) const {
    for (Seat seat; seat.index < std::ssize(roles_); ++seat.index) {
      const std::string& role = roles_[seat.index];
      if (role.empty() || !text.starts_with(role)) continue;
      const std::string_view rest = text.substr(role.size());
      if (rest.empty() || std::isalnum(static_cast<unsigned char>(rest[0])) == 0) return seat;
    }
    return spectator;
  }

  std::vector<std::string> roles_;
  std::vector<std::string> names_;
  Viewer you_;
};

v1::Scene with_names(scene::Scene scene, const SeatNamer& namer) {
  scene.news = namer.named(scene.news, true);
  scene.prompt = namer.named(scene.prompt, false);
  for (scene::Panel& panel : scene.panels) panel.title = namer.named(panel.title, false);
  return scene_to_proto(scene);
}

// A scene offers moves to the seat that is to move, even if the game has stopped.
void withdraw_moves(v1::Scene& scene) {
  scene.clear_prompt();
  scene.clear_typed_move();
  auto& panels = *scene.mutable_panels();
  panels.erase(std::remove_if(panels.begin(), panels.end(),
                              [](const v1::Panel& panel) { return panel.has_buttons(); }),
               panels.end());
  for (v1::Panel& panel : panels) {
    if (panel.has_grid()) {
      for (v1::Cell& cell : *panel.mutable_grid()->mutable_cells()) cell.clear_choices();
    } else if (panel.has_cards()) {
      for (v1::Card& card : *panel.mutable_cards()->mutable_cards()) card.clear_move();
    }
  }
}

}  // namespace

v1::Scene scene_for(const Game& game, Viewer viewer) {
  const State& state = game.state();
  v1::Scene scene = with_names(game.is_over() ? state.open_scene(viewer) : state.scene(viewer),
                               SeatNamer(game, viewer));
  if (!game.is_playing()) withdraw_moves(scene);
  return scene;
}

std::vector<v1::Pause> pauses_for(const Game& game, Seat seat) {
  // A pause would hide that somebody has resigned or run out of time.
  if (game.is_over() && game.record().result().ending() != v1::ENDING_FINISHED) return {};
  const auto& moves = game.record().moves();
  const auto is_own = [&](const v1::MoveRecord& move) {
    return is_chosen(move) && move.seat() == seat.index;
  };
  const auto is_draw = [](const v1::MoveRecord& move) {
    return move.source() == v1::MOVE_SOURCE_CHANCE;
  };
  const auto unseen = std::find_if(moves.rbegin(), moves.rend(), is_own).base();
  if (std::none_of(unseen, moves.end(), is_draw)) return {};

  std::vector<v1::Pause> pauses;
  const SeatNamer namer(game, seat);
  int count = static_cast<int>(unseen - moves.begin());
  for (const auto state = replay(game.rules(), game.record(), count); count < moves.size();
       ++count) {
    if (const auto scene = is_draw(moves[count]) ? state->scene(seat) : scene::Scene{};
        scene.pause) {
      pauses.emplace_back().set_move_count(count);
      *pauses.back().mutable_scene() = with_names(scene, namer);
    }
    state->apply(moves[count].text());
  }
  return pauses;
}

}  // namespace arbiter
