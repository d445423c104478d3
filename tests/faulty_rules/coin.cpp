// One seat hides a coin, the other guesses, and chance then says whether the guess counts. With
// `leak=yes` the view gives the coin away.
#include <arbiter/rules_library.hpp>

namespace {

using namespace arbiter;

class Coin final : public State {
 public:
  explicit Coin(bool leaks) : leaks_(leaks) {}

  [[nodiscard]] Mover mover() const override {
    if (moves_.size() < 2) return {Mover::Player, Seat{static_cast<int>(moves_.size())}};
    return {moves_.size() == 2 ? Mover::Chance : Mover::Nobody};
  }

  [[nodiscard]] std::vector<std::string> legal_moves() const override {
    if (mover().kind == Mover::Nobody) return {};
    return {"heads", "tails"};
  }

  [[nodiscard]] std::string draw(Random& random) const override {
    return random.pick(legal_moves());
  }

  Played apply(std::string_view text) override {
    moves_.push_back(listed_move(*this, text));
    return {moves_.back(), moves_.size() == 1 ? std::optional<std::string>("?") : std::nullopt};
  }

  [[nodiscard]] std::string view(Viewer viewer) const override {
    const bool sees = !moves_.empty() && (leaks_ || viewer == Seat{0});
    return "coin=" + (sees ? moves_.front() : "");
  }

  [[nodiscard]] Outcome outcome() const override {
    if (moves_.size() < 3 || moves_[2] == "tails") return {{0, 0}};
    return moves_[0] == moves_[1] ? higher_wins(0, 1, true) : higher_wins(1, 0, true);
  }

 private:
  bool leaks_;
  std::vector<std::string> moves_;
};

Rules rules() {
  return {.name = "coin",
          .seats = {"Hider", "Guesser"},
          .options = {{"leak", "no", "Whether the view shows the coin"}},
          .has_chance = true,
          .has_secrets = true,
          .start = [](Options& options) {
            return std::make_unique<Coin>(options.choice("leak", {"no", "yes"}) == "yes");
          }};
}

}  // namespace

ARBITER_RULES(rules)
