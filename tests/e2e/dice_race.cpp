// A game for the tests of searching, with chance, a forced move and options. A seat walks one step,
// or leaps by a die. The first to `goal` wins, and a leap that passes it costs the next turn.
#include <array>
#include <csignal>
#include <thread>

#include <arbiter/rules_library.hpp>

namespace {

using namespace arbiter;

#ifdef ALONE
constexpr int seats = 1;
#else
constexpr int seats = 2;
#endif

class DiceRace final : public Copyable<DiceRace> {
 public:
  explicit DiceRace(Options& options)
      : goal_(options.integer("goal", 0, 1, 99)),
        fault_(
            options.choice("fault", {"none", "throws", "refuses", "crashes", "hangs", "lists"})) {}

  [[nodiscard]] Mover mover() const override {
    if (places_[0] == goal_ || places_[1] == goal_ || turns_ == 200) return {Mover::Nobody};
    if (leaping_) return {Mover::Chance};
    return {resting_[turns_ % seats] ? Mover::Forced : Mover::Player, Seat{turns_ % seats}};
  }

  [[nodiscard]] std::vector<std::string> legal_moves() const override {
    if (turns_ == 3 && fault_ == "lists") throw illegal_move("the fourth turn");
    if (mover().kind == Mover::Forced) return {"rest"};
    if (mover().kind == Mover::Player) return {"walk", "leap"};
    return {};
  }

  [[nodiscard]] std::string draw(Random& random) const override {
    return std::to_string(1 + random.below(6));
  }

  Played apply(std::string_view text) override {
    const int seat = turns_ % seats;
    if (leaping_) {
      const int pips = parse_number<int>(text).value_or(0);
      if (pips < 1 || pips > 6) throw illegal_move("a die shows 1 to 6");
      resting_[seat] = places_[seat] + pips > goal_;
      places_[seat] += resting_[seat] ? 0 : pips;
      leaping_ = false;
      ++turns_;
      return {std::to_string(pips)};
    }
    const std::string move = listed_move(*this, text);
    if (turns_ == 3 && fault_ == "throws") throw std::out_of_range("the fourth turn");
    if (turns_ == 3 && fault_ == "refuses") throw illegal_move("the fourth turn");
    // Random moves would not find these.
    walks_ = move == "walk" ? walks_ + 1 : 0;
    if (walks_ == 30 && fault_ == "crashes") std::raise(SIGSEGV);
    while (walks_ == 30 && fault_ == "hangs") std::this_thread::yield();
    leaping_ = move == "leap";
    resting_[seat] = false;
    places_[seat] += move == "walk" ? 1 : 0;
    turns_ += leaping_ ? 0 : 1;
    return {move};
  }

  [[nodiscard]] std::string view(Viewer /*viewer*/) const override {
    return write_fields({{"places", places_}, {"goal", goal_}});
  }

  [[nodiscard]] Outcome outcome() const override {
    if (seats == 1) return {{static_cast<double>(-turns_)}};
    return higher_wins(places_[0], places_[1], mover().kind == Mover::Nobody);
  }

 private:
  int goal_;
  std::string fault_;
  std::array<int, 2> places_{};
  std::array<bool, 2> resting_{};
  int turns_ = 0;
  int walks_ = 0;  // in a row
  bool leaping_ = false;
};

Rules rules() {
  return {.name = "dice-race",
          .title = "Dice race",
          .seats = seats == 1 ? std::vector<std::string>{"Hare"}
                              : std::vector<std::string>{"Hare", "Fox"},
          .options = {{"goal", "20", "The length of the track"}, {"fault", "none", "For tests"}},
          .has_chance = true,
          .start = [](Options& options) { return std::make_unique<DiceRace>(options); }};
}

}  // namespace

ARBITER_RULES(rules)
