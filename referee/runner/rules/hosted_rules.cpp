#include "rules/hosted_rules.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <optional>

#include <fmt/format.h>

#include "game/replay.hpp"
#include "messages/terminal_commands.hpp"
#include "rules/perft.hpp"
#include "rules/rules_hosts.hpp"
#include "rules/scene_shape.hpp"

namespace arbiter {
namespace {

using rules_host::Reply;
using rules_host::Request;
using rules_host::Snapshot;

// A turn must fit in one message to a player.
constexpr std::size_t max_view_bytes = 16 << 10;
constexpr std::size_t max_listed_bytes = 48 << 10;
constexpr std::size_t max_draw_bytes = 4 << 10;

using Flaw = std::optional<std::string>;

// `what` is "move", "draw" or "cover".
Flaw flaw_in_word(std::string_view what, std::string_view text, std::size_t max_bytes) {
  const bool is_word = !text.empty() && text.size() <= max_bytes &&
                       std::ranges::all_of(text, [](char c) { return c > ' ' && c < 0x7f; });
  if (is_word) return std::nullopt;
  return fmt::format("the {} {} is not one word of at most {} printable ASCII characters", what,
                     quote(text), max_bytes);
}

Flaw flaw_in_view(const std::string& view) {
  if (view.size() <= max_view_bytes && printable(view) == view) return std::nullopt;
  return fmt::format("view() must give one printable line of at most {} bytes, not {}",
                     max_view_bytes, quote(view));
}

Flaw flaw_in_moves(const Snapshot& now) {
  std::size_t bytes = 0;
  for (const std::string& move : now.legal_moves) {
    bytes += move.size() + sizeof(std::uint32_t);
    if (terminal_command(move)) {
      return fmt::format("the move {} is also a command in the terminal, so it needs another name",
                         quote(move));
    }
    if (Flaw flaw = flaw_in_word("move", move, max_move_bytes)) return flaw;
  }
  if (bytes > max_listed_bytes) {
    return fmt::format("legal_moves() gives {} moves in {} bytes, and a player is sent {} at most",
                       now.legal_moves.size(), bytes, max_listed_bytes);
  }
  if (now.kind == Mover::Player && now.legal_moves.empty()) {
    return "mover() names a seat, but legal_moves() is empty";
  }
  if (now.kind == Mover::Forced && now.legal_moves.size() != 1) {
    return fmt::format("the move is forced, but legal_moves() gives {}", now.legal_moves.size());
  }
  return std::nullopt;
}

Flaw flaw_in_outcome(const Snapshot& now, int seats) {
  if (!std::isfinite(now.first_score) || !std::isfinite(now.second_score)) {
    return "outcome() gives a score that is not a finite number";
  }
  if (now.winner == ARBITER_NO_SEAT) return std::nullopt;
  if (now.winner < 0 || now.winner >= seats) {
    return fmt::format("outcome() names the winner {}, which is not a seat", now.winner);
  }
  const double lead = (now.first_score - now.second_score) * (now.winner == 0 ? 1 : -1);
  if (now.kind != Mover::Nobody || lead >= 0) return std::nullopt;
  return fmt::format("the scores are {} and {}, but outcome() says that seat {} won",
                     now.first_score, now.second_score, now.winner);
}

std::uint64_t new_state_number() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

// What all the states of one library share.
struct HostedGame {
  std::shared_ptr<RulesHosts> hosts;
  int seats = 0;
  bool has_chance = false;
  bool has_secrets = false;
};

class HostedState final : public State {
 public:
  HostedState(HostedGame game, const OptionMap& options)
      : game_(std::move(game)), line_{new_state_number(), rules_host::flatten(options)} {
    Reply reply = ask({.task = rules_host::Start});
    if (reply.status == ARBITER_REFUSED) throw Error(Error::Invalid, printable(reply.text));
    check(flaw_in(reply.snapshot));
    now_ = std::move(reply.snapshot);
  }

  [[nodiscard]] std::unique_ptr<State> clone() const override {
    auto copy = std::make_unique<HostedState>(*this);
    copy->line_.number = new_state_number();
    const Reply reply =
        ask({.task = rules_host::Copy, .number = static_cast<std::int64_t>(copy->line_.number)});
    if (reply.number == 0) return nullptr;
    if (reply.snapshot != now_) check("clone() gives a state that differs from the original");
    return copy;
  }

  [[nodiscard]] Mover mover() const override {
    return {static_cast<Mover::Kind>(now_.kind), Seat{now_.seat}};
  }

  [[nodiscard]] std::vector<std::string> legal_moves() const override { return now_.legal_moves; }

  [[nodiscard]] std::string draw(Random& random) const override {
    const Reply reply = ask({.task = rules_host::Draw, .text = rules_host::bytes_of(random)});
    random = rules_host::generator_in(reply.parts.at(0));
    return drawn_.emplace(reply.text);
  }

  Played apply(std::string_view move) override {
    Reply reply = ask({.task = rules_host::Apply, .text = std::string(move)});
    if (const Flaw flaw = flaw_in_answer(move, reply)) {
      line_.number = new_state_number();  // the host's copy has gone astray
      check(flaw);
    }
    if (reply.status == ARBITER_REFUSED) {
      throw illegal_move(reply.text.empty() ? quote(move) + " is not a legal move"
                                            : printable(reply.text));
    }
    line_.moves.push_back(reply.text);
    now_ = std::move(reply.snapshot);
    drawn_.reset();
    return {std::move(reply.text), reply.has_cover ? std::optional(reply.cover) : std::nullopt};
  }

  [[nodiscard]] std::string view(Viewer viewer) const override {
    if (viewer == Seat{now_.seat}) return now_.movers_view;
    std::string text = show(rules_host::View, viewer).text;
    check(flaw_in_view(text));
    return text;
  }

  [[nodiscard]] scene::Scene scene(Viewer viewer) const override {
    return scene_in(show(rules_host::Scene, viewer));
  }

  [[nodiscard]] scene::Scene open_scene(Viewer viewer) const override {
    return scene_in(show(rules_host::OpenScene, viewer));
  }

  [[nodiscard]] Outcome outcome() const override {
    Outcome result{{now_.first_score, now_.second_score}, detail::numbered_seat(now_.winner)};
    result.scores.resize(game_.seats);
    return result;
  }

  void play_out() const { std::ignore = ask({.task = rules_host::PlayOut}); }

  [[nodiscard]] std::uint64_t leaves(int depth) const {
    return ask({.task = rules_host::Perft, .number = depth}).number;
  }

 private:
  [[nodiscard]] Reply ask(Request request) const {
    return game_.hosts->ask(line_, std::move(request));
  }

  void check(const Flaw& flaw) const {
    if (flaw) throw game_.hosts->failure("contradicted themselves: " + *flaw);
  }

  // A failure is kept, so that a game does not wait for a scene that hangs after each of its moves.
  [[nodiscard]] Reply show(rules_host::Task task, Viewer viewer) const {
    const std::pair key(task, detail::seat_number(viewer));
    if (const auto known = failed_to_show_.find(key); known != failed_to_show_.end()) {
      throw RulesFailure(known->second);
    }
    try {
      return ask({.task = task, .number = key.second});
    } catch (const RulesFailure& failure) {
      failed_to_show_.emplace(key, failure.what());
      throw;
    }
  }

  [[nodiscard]] scene::Scene scene_in(const Reply& reply) const {
    detail::SceneReader reader;
    for (const std::string& part : reply.parts) {
      auto item = rules_host::decode<rules_host::SceneItem>(part);
      const std::string text = printable(item.text);
      const std::string more = printable(item.detail);
      item.numbers.text = detail::borrow(text);
      item.numbers.detail = detail::borrow(more);
      reader.add(item.numbers);
    }
    scene::Scene scene = reader.take();
    if (scene.tallies.empty()) scene.tallies.resize(game_.seats);
    check(flaw_in_shape(scene, game_.seats));
    return scene;
  }

  [[nodiscard]] Flaw flaw_in(const Snapshot& next) const {
    if (next.kind == Mover::Chance && !game_.has_chance) {
      return "mover() says that chance moves, but has_chance is not set";
    }
    if (Flaw flaw = flaw_in_moves(next)) return flaw;
    if (Flaw flaw = flaw_in_view(next.movers_view)) return flaw;
    return flaw_in_outcome(next, game_.seats);
  }

  [[nodiscard]] bool is_listed(std::string_view move) const {
    return std::ranges::find(now_.legal_moves, move) != now_.legal_moves.end();
  }

  [[nodiscard]] Flaw flaw_in_answer(std::string_view move, const Reply& reply) const {
    const auto said = [&](std::string_view verb) {
      return fmt::format("apply() {} {}", verb, quote(move));
    };
    if (reply.status == ARBITER_REFUSED) {
      if (is_listed(move) || drawn_ == move) {
        return fmt::format("{}, which {} gave: {}", said("refused"),
                           drawn_ == move ? "draw()" : "legal_moves()", printable(reply.text));
      }
      return reply.snapshot == now_ ? Flaw() : said("refused") + ", but changed the position";
    }
    if (now_.kind == Mover::Chance) {
      if (Flaw flaw = flaw_in_word("draw", reply.text, max_draw_bytes)) return flaw;
    } else if (!is_listed(reply.text)) {
      return fmt::format("{} as {}, which legal_moves() does not list", said("accepted"),
                         quote(reply.text));
    } else if (is_listed(move) && reply.text != move) {
      return said("was given") + " and played " + quote(reply.text);
    }
    if (reply.has_cover && !game_.has_secrets) {
      return said("covered") + ", but has_secrets is not set";
    }
    if (reply.has_cover) {
      if (Flaw flaw = flaw_in_word("cover", reply.cover, max_move_bytes)) return flaw;
    }
    return flaw_in(reply.snapshot);
  }

  HostedGame game_;
  GameLine line_;
  Snapshot now_;
  mutable std::optional<std::string> drawn_;
  mutable std::map<std::pair<rules_host::Task, int>, std::string> failed_to_show_;
};

}  // namespace

Rules hosted_rules(const std::shared_ptr<RulesHosts>& hosts) {
  using namespace rules_host;
  auto description = decode<Description>(hosts->ask({}, {.task = Describe}).parts.at(0));
  Rules& rules = description.rules;
  rules.people_options = unflatten(description.people_options);
  for (const std::string& part : description.options) {
    rules.options.push_back(decode<OptionPart>(part).option);
  }
  for (const std::string& part : description.roles) {
    const auto role = decode<RolePart>(part);
    rules.roles.push_back({role.name, Seat{role.seat}, unflatten(role.options)});
  }
  const HostedGame game{hosts, static_cast<int>(rules.seats.size()), rules.has_chance,
                        rules.has_secrets};
  rules.start = [game](Options& options) -> std::unique_ptr<State> {
    return std::make_unique<HostedState>(game, options.take_all());
  };
  rules.source.sealed_copy = [hosts] { return hosts->sealed_copy(); };
  return std::move(rules);
}

void try_random_games(const State& state) {
  if (const auto* hosted = dynamic_cast<const HostedState*>(&state)) hosted->play_out();
}

std::uint64_t count_leaves(const State& state, int depth) {
  const auto* hosted = dynamic_cast<const HostedState*>(&state);
  return hosted != nullptr ? hosted->leaves(depth) : perft(state, depth, [] {});
}

}  // namespace arbiter
