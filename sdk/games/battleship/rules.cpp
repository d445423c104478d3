#include "rules.hpp"

#include <arbiter/battleship/view.hpp>

#include "games/common_rules.hpp"

namespace arbiter::battleship {
namespace {

constexpr std::array<std::string_view, 5> ship_names{"carrier", "battleship", "cruiser",
                                                     "submarine", "destroyer"};

std::string navy_name(Seat seat) { return seat.index == 0 ? "First" : "Second"; }

struct Navy {
  std::vector<Ship> fleet;
  Sea sea;
  std::optional<Square> last_shot;  // at this navy
  std::string last_report;

  [[nodiscard]] bool is_placed() const { return fleet.size() == ship_lengths.size(); }
  [[nodiscard]] bool is_sunk() const { return sea.sunk.size() == ship_lengths.size(); }
  [[nodiscard]] int damage() const { return static_cast<int>((sea.shots() ^ sea.misses).count()); }

  // These three are for a navy that is not yet placed.
  [[nodiscard]] int next_length() const { return ship_lengths[fleet.size()]; }
  [[nodiscard]] std::string next_name() const { return std::string(ship_names[fleet.size()]); }
  [[nodiscard]] std::vector<Ship> berths() const {
    return placements(next_length(), squares_of(fleet));
  }

  std::string place(std::string_view move) {
    const auto ship = Ship::parse(move);
    if (!ship || ship->length != next_length()) {
      throw illegal_move(quote(move) + " is not the two ends of a ship of " +
                         std::to_string(next_length()) + ", such as " + to_string(berths()[0]));
    }
    if ((ship->squares() & squares_of(fleet)).any()) {
      throw illegal_move(to_string(*ship) + " overlaps another ship");
    }
    fleet.push_back(*ship);
    return to_string(*ship);
  }

  std::string take_shot(std::string_view move) {
    const auto square = Square::parse(move);
    if (!square) throw illegal_move(quote(move) + " is not a square from a1 to j10");
    if (sea.shots()[square->index]) throw illegal_move(to_string(*square) + " was already tried");
    last_shot = square;
    last_report = to_string(*square) + ": " + strike(*square) + ".";
    return to_string(*square);
  }

  std::string strike(Square square) {
    for (std::size_t number = 0; number < fleet.size(); ++number) {
      const Squares hull = fleet[number].squares();
      if (!hull[square.index]) continue;
      sea.hits.set(square.index);
      if ((hull & sea.hits) != hull) return "hit";
      sea.hits ^= hull;
      sea.sunk.push_back(fleet[number]);
      return "the " + std::string(ship_names[number]) + " is sunk";
    }
    sea.misses.set(square.index);
    return "miss";
  }
};

scene::Cell sea_cell(Square square, char symbol, bool shows_ship) {
  const auto cell = [&](scene::Piece piece, const std::string& description) {
    return scene::Cell{.piece = piece, .name = to_string(square), .description = description};
  };
  if (symbol == 'o') return cell(scene::Piece::Miss, "miss");
  if (symbol == 'x') return cell(scene::Piece::Hit, "hit");
  if (symbol == '#') return cell(scene::Piece::Sunk, "sunk");
  return shows_ship ? cell(scene::Piece::Ship, "ship") : cell(scene::Piece::None, "not tried");
}

scene::Grid sea_grid(const Navy& navy, bool shows_fleet) {
  scene::Grid grid{.style = scene::GridStyle::Sea};
  for (int index = 0; index < side; ++index) {
    grid.column_labels.emplace_back(1, static_cast<char>('a' + index));
    grid.row_labels.push_back(std::to_string(index + 1));
  }
  const std::string chart = navy.sea.chart();
  const Squares ships = shows_fleet ? squares_of(navy.fleet) : Squares{};
  for (int index = 0; index < square_count; ++index) {
    grid.cells.push_back(sea_cell({index}, chart[index], ships[index]));
    grid.cells.back().last = navy.last_shot == Square{index};
  }
  return grid;
}

void offer_shots(scene::Grid& grid) {
  for (scene::Cell& cell : grid.cells) {
    if (cell.piece == scene::Piece::None) {
      cell.choices = {{cell.name, cell.name}};
    } else {
      cell.refusal = "You have already fired at " + cell.name + ".";
    }
  }
}

void offer_berths(scene::Grid& grid, const Navy& navy) {
  for (const Ship& ship : navy.berths()) {
    scene::Choice choice{to_string(ship), (ship.down ? "down " : "across ") + to_string(ship)};
    for (int step = 0; step < ship.length; ++step) choice.covers.push_back(ship.at(step).index);
    grid.cells[ship.bow.index].choices.push_back(std::move(choice));
  }
  for (scene::Cell& cell : grid.cells) {
    if (!cell.choices.empty()) continue;
    cell.refusal =
        cell.piece == scene::Piece::Ship
            ? "There is already a ship on " + cell.name + "."
            : "Your " + navy.next_name() + " does not fit across or down from " + cell.name + ".";
  }
}

class BattleshipState final : public State {
 public:
  [[nodiscard]] Mover mover() const override {
    return is_over() ? Mover{Mover::Nobody} : Mover{Mover::Player, turn_};
  }

  [[nodiscard]] std::vector<std::string> legal_moves() const override {
    if (is_over()) return {};
    if (!navy(turn_).is_placed()) return texts_of(navy(turn_).berths());
    return texts_of(navy(other(turn_)).sea.untried());
  }

  Played apply(std::string_view move) override {
    Navy& own = navies_[turn_.index];
    Played played = own.is_placed() ? Played{navies_[other(turn_).index].take_shot(trim(move))}
                                    : Played{own.place(trim(move)), "ship"};
    if (own.is_placed()) turn_ = other(turn_);
    return played;
  }

  [[nodiscard]] std::string view(Viewer viewer) const override {
    return to_string(View{viewer,
                          viewer ? navy(*viewer).fleet : std::vector<Ship>{},
                          {navies_[0].sea, navies_[1].sea}});
  }

  [[nodiscard]] scene::Scene scene(Viewer viewer) const override {
    if (is_over()) return open_scene(viewer);
    scene::Scene scene = both_seas(viewer, false);
    if (!is_to_move(*this, viewer)) return scene;
    const Navy& own = navy(turn_);
    if (own.is_placed()) {
      offer_shots(std::get<scene::Grid>(scene.panels.front().content));
      for (scene::Cell& cell : std::get<scene::Grid>(scene.panels.back().content).cells) {
        cell.refusal = "That is your own fleet. Shoot at the other one.";
      }
      scene.prompt = "Shoot at a square";
    } else {
      scene.panels.erase(scene.panels.begin());
      offer_berths(std::get<scene::Grid>(scene.panels.front().content), own);
      scene.prompt = "Place your " + own.next_name() + " (" + std::to_string(own.next_length()) +
                     " squares) by its top left end, or as " + legal_moves().front();
    }
    return scene;
  }

  [[nodiscard]] scene::Scene open_scene(Viewer viewer) const override {
    return both_seas(viewer, true);
  }

  [[nodiscard]] Outcome outcome() const override {
    return higher_wins(navies_[1].damage(), navies_[0].damage(), is_over());
  }

 private:
  [[nodiscard]] const Navy& navy(Seat seat) const { return navies_[seat.index]; }
  [[nodiscard]] bool is_over() const { return navies_[0].is_sunk() || navies_[1].is_sunk(); }

  [[nodiscard]] std::string tally(Seat seat) const {
    return std::to_string(navy(seat).sea.afloat().size()) + " afloat";
  }

  [[nodiscard]] std::string title(Seat seat) const {
    const std::string afloat = join(texts_of(navy(seat).sea.afloat()), " ");
    return navy_name(seat) + "'s fleet: " + (afloat.empty() ? "sunk" : afloat);
  }

  // The far sea, and then the viewer's own.
  [[nodiscard]] scene::Scene both_seas(Viewer viewer, bool open) const {
    const Seat near = viewer.value_or(Seat{1});
    scene::Scene scene{.tallies = {tally({0}), tally({1})}, .news = news()};
    scene.panels.push_back({title(other(near)), sea_grid(navy(other(near)), open)});
    scene.panels.push_back(
        {viewer ? "Your fleet" : title(near), sea_grid(navy(near), open || viewer)});
    return scene;
  }

  // Both last shots, since a program replies before a person has read their own result.
  [[nodiscard]] std::string news() const {
    std::vector<std::string> reports;
    for (const Seat shooter : {turn_, other(turn_)}) {
      const Navy& target = navy(other(shooter));
      if (target.last_shot) {
        reports.push_back(navy_name(shooter) + " fired at " + target.last_report);
      }
    }
    return join(reports, " ");
  }

  std::array<Navy, 2> navies_;
  Seat turn_;
};

std::unique_ptr<State> start(Options& /*options*/) { return std::make_unique<BattleshipState>(); }

}  // namespace

Rules rules() {
  return {
      .name = "battleship",
      .title = "Battleship",
      .how_to_play =
          "Place ships of 5, 4, 3, 3 and 2 squares in secret, each by its two ends, such as a1-e1. "
          "They may touch. Then take turns to shoot at a square, such as c7, and learn whether it "
          "was a miss, a hit or sank a ship. The first to sink the whole other fleet wins.",
      .seats = {navy_name({0}), navy_name({1})},
      .roles = {{"first", Seat{0}}, {"second", Seat{1}}},
      .has_secrets = true,
      .easy = "admiral:level=easy",
      .medium = "admiral:level=medium",
      .hard = "admiral",
      .start = start,
  };
}

}  // namespace arbiter::battleship
