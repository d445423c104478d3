// A game of taking stones, with the fault that the option `fault` names. Most show once four stones
// are gone. It has no scene of its own unless the fault is in one.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include <unistd.h>

#include <arbiter/rules_library.hpp>

namespace {

using namespace arbiter;

class Stones final : public State {
 public:
  explicit Stones(std::string fault) : fault_(std::move(fault)) {}

  [[nodiscard]] std::unique_ptr<State> clone() const override {
    return fault_ == "no-copy" ? nullptr : std::make_unique<Stones>(*this);
  }

  [[nodiscard]] Mover mover() const override {
    if (has("third-seat")) return {Mover::Player, Seat{2}};
    return {left_ <= 0 && fault_ != "endless" ? Mover::Nobody : Mover::Player, next_};
  }

  [[nodiscard]] std::vector<std::string> legal_moves() const override {
    if (mover().kind == Mover::Nobody || has("no-moves")) return {};
    if (has("two-words")) return {"take one"};
    if (has("command")) return {"Discard"};
    if (has("question-mark")) return {"?"};
    if (has("many-moves")) return std::vector<std::string>(10'000, "one");
    return {"one", "two"};
  }

  Played apply(std::string_view text) override {
    if (has("throws")) throw std::logic_error("out of stones");
    if (has("crashes")) std::raise(SIGSEGV);
    if (has("eats-memory")) fault_.reserve(std::size_t{2} << 30U);
    if (has("exits")) std::_Exit(0);
    if (has("refuses")) throw illegal_move("not now");
    if (fault_ == "prints") std::puts("a line from the rules");
    if (fault_ == "changes-first" && text == "?") --left_;
    while (has("hangs")) ::pause();
    const std::string move = fault_ == "accepts-all" ? std::string(text) : listed_move(*this, text);
    left_ -= move == "one" ? 1 : 2;
    next_ = other(next_);
    return {move, fault_ == "covers" ? std::optional<std::string>("?") : std::nullopt};
  }

  [[nodiscard]] std::string view(Viewer viewer) const override {
    static int calls = 0;
    if (fault_ == "global") return "calls=" + std::to_string(calls += left_ == 0 ? 1 : 0);
    if (has("huge-view")) return std::string(17 << 20, '-').append("=");
    if (fault_ == "peeks" && viewer) return "secret=1";
    return write_fields({{"left", left_}}) + (has("two-lines") ? "\n" : "");
  }

  [[nodiscard]] scene::Scene scene(Viewer viewer) const override {
    if (has("scene-throws")) throw std::logic_error("no brush");
    scene::Scene drawn = State::scene(viewer);
    if (has("bad-grid")) drawn.panels.push_back({"", scene::Grid{.column_labels = {"a"}}});
    if (has("offers-more")) drawn.panels.push_back({"", scene::Buttons{{{"three", "Three"}}}});
    return drawn;
  }

  [[nodiscard]] Outcome outcome() const override {
    if (left_ > 0) return {{0, 0}};
    Outcome result = higher_wins(next_.index, 1 - next_.index, true);
    if (fault_ == "loser-wins") result.winner = next_;
    return result;
  }

 private:
  [[nodiscard]] bool has(std::string_view fault) const { return fault_ == fault && left_ <= 8; }

  std::string fault_;
  int left_ = 12;
  Seat next_{0};
};

Rules rules() {
  if (std::getenv("RULES_CRASH_WHILE_LOADING") != nullptr) std::abort();
  return {
      .name = "stones",
      .seats = {"First", "Second"},
      .options = {{"fault", "none", "What goes wrong"}},
      .start = [](Options& options) { return std::make_unique<Stones>(options.text("fault")); }};
}

}  // namespace

ARBITER_RULES(rules)
