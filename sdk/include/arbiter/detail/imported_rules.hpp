// The rules of a loaded library as C++ objects again, for the referee and for players that search.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/detail/abi.hpp>
#include <arbiter/detail/scene_items.hpp>
#include <arbiter/rules.h>
#include <arbiter/rules.hpp>

namespace arbiter::detail {

// Calls one function of the ABI. Throws Error::Invalid if it refuses and Error::Failed if it fails.
template <typename Function, typename... Arguments>
ArbiterAnswer call_rules(Function function, Arguments... arguments) {
  ArbiterAnswer answer{};
  answer.size = sizeof answer;
  const std::int32_t status = function(arguments..., &answer);
  if (status == ARBITER_DONE) return answer;
  throw Error(status == ARBITER_REFUSED ? Error::Invalid : Error::Failed,
              std::string(text(answer.text)));
}

class ImportedState final : public State {
 public:
  // Takes `state` over.
  ImportedState(const ArbiterRules& abi, void* state) : abi_(&abi), state_(state, abi.destroy) {}

  [[nodiscard]] std::unique_ptr<State> clone() const override {
    void* copy = call_rules(abi_->copy, state_.get()).state;
    return copy == nullptr ? nullptr : std::make_unique<ImportedState>(*abi_, copy);
  }

  [[nodiscard]] Mover mover() const override {
    if (mover_) return *mover_;
    const ArbiterAnswer answer = call_rules(abi_->mover, state_.get());
    if (answer.mover < ARBITER_MOVER_PLAYER || answer.mover > ARBITER_MOVER_NOBODY) {
      throw Error(Error::Failed, "there is no kind of mover " + std::to_string(answer.mover));
    }
    return mover_.emplace(Mover{static_cast<Mover::Kind>(answer.mover), Seat{answer.seat}});
  }

  [[nodiscard]] std::vector<std::string> legal_moves() const override {
    std::string_view list = text(call_rules(abi_->legal_moves, state_.get()).text);
    std::vector<std::string> moves;
    moves.reserve(list.size() / 3 + 1);
    while (!list.empty()) {
      const std::size_t length = moves.emplace_back(list.substr(0, list.find(' '))).size();
      list.remove_prefix(std::min(length + 1, list.size()));
    }
    return moves;
  }

  [[nodiscard]] std::string draw(Random& random) const override {
    Random::Key key = random.key();
    std::string drawn(text(call_rules(abi_->draw, state_.get(), key.data()).text));
    random = Random(key);
    return drawn;
  }

  Played apply(std::string_view move) override {
    mover_.reset();
    const ArbiterAnswer answer = call_rules(abi_->apply, state_.get(), borrow(move));
    Played played{std::string(text(answer.text))};
    if (answer.has_cover != 0) played.cover = text(answer.cover);
    return played;
  }

  [[nodiscard]] std::string view(Viewer viewer) const override {
    return std::string(text(call_rules(abi_->view, state_.get(), seat_number(viewer)).text));
  }

  [[nodiscard]] scene::Scene scene(Viewer viewer) const override { return read_scene(viewer, 0); }

  [[nodiscard]] scene::Scene open_scene(Viewer viewer) const override {
    return read_scene(viewer, 1);
  }

  [[nodiscard]] Outcome outcome() const override {
    const ArbiterAnswer answer = call_rules(abi_->outcome, state_.get());
    const auto scores = std::span(answer.scores).first(abi_->seat_count);
    return {{scores.begin(), scores.end()}, numbered_seat(answer.seat)};
  }

 private:
  [[nodiscard]] scene::Scene read_scene(Viewer viewer, std::int32_t open) const {
    SceneReader reader;
    const ArbiterSceneSink sink = reader.sink();
    call_rules(abi_->scene, state_.get(), seat_number(viewer), open, &sink);
    return reader.take();
  }

  const ArbiterRules* abi_;
  std::unique_ptr<void, void (*)(void*)> state_;
  mutable std::optional<Mover> mover_;  // the referee asks for it many times a move
};

// Throws Error::BadData unless `abi` is one that can be called.
inline void require_callable(const ArbiterRules* abi) {
  const auto require = [](bool holds, const std::string& otherwise) {
    if (!holds) throw Error(Error::BadData, otherwise);
  };
  require(abi != nullptr, "its arbiter_rules() returns NULL");
  require(abi->abi_version == ARBITER_RULES_ABI_VERSION && abi->size >= sizeof(ArbiterRules),
          "it was built for version " + std::to_string(abi->abi_version) +
              " of the rules ABI, which this Arbiter does not have; build it again");
  require(abi->start != nullptr, "its rules have no `start`");
  require(abi->copy != nullptr && abi->destroy != nullptr && abi->mover != nullptr &&
              abi->legal_moves != nullptr && abi->draw != nullptr && abi->apply != nullptr &&
              abi->view != nullptr && abi->scene != nullptr && abi->outcome != nullptr,
          "a function of its ArbiterRules is NULL");
  require(abi->seat_count >= 1 && abi->seat_count <= ARBITER_MAX_SEATS,
          "its `seats` must name one seat or two, not " + std::to_string(abi->seat_count));
}

// The library must stay loaded while the result or any of its states is in use.
inline Rules import_rules(const ArbiterRules* abi) {
  require_callable(abi);
  const auto own = [](ArbiterText borrowed) { return std::string(text(borrowed)); };
  Rules rules{.name = own(abi->name),
              .title = own(abi->title),
              .version = abi->version,
              .how_to_play = own(abi->how_to_play),
              .people_options = options(abi->people_options, abi->people_option_count).take_all(),
              .has_chance = abi->has_chance != 0,
              .has_secrets = abi->has_secrets != 0,
              .default_openings = own(abi->default_openings),
              .easy = own(abi->easy),
              .medium = own(abi->medium),
              .hard = own(abi->hard),
              .variant_hard = own(abi->variant_hard),
              .analyst = own(abi->analyst),
              .unit = own(abi->unit),
              .notation = own(abi->notation)};
  for (const auto seat : std::span(abi->seats, abi->seat_count)) rules.seats.push_back(own(seat));
  for (const auto level : std::span(abi->levels, abi->level_count)) {
    rules.levels.push_back(own(level));
  }
  for (const auto& [key, fallback, help, variant] : std::span(abi->options, abi->option_count)) {
    rules.options.push_back({own(key), own(fallback), own(help), variant != 0});
  }
  for (const ArbiterRole& role : std::span(abi->roles, abi->role_count)) {
    rules.roles.push_back(
        {own(role.name), Seat{role.seat}, options(role.options, role.option_count).take_all()});
  }
  rules.start = [abi](Options& given) -> std::unique_ptr<State> {
    const OptionMap values = given.take_all();
    const std::vector<ArbiterOption> list = borrow_options(values);
    void* state = call_rules(abi->start, list.data(), list.size()).state;
    if (state == nullptr) throw Error(Error::Failed, "it gave no state");
    return std::make_unique<ImportedState>(*abi, state);
  };
  return rules;
}

}  // namespace arbiter::detail
