// The one header that a library of rules includes. Write a State and a function that describes the
// game, as <arbiter/rules.hpp> explains, and end the file with
//
//   ARBITER_RULES(rules)
#pragma once

#include <algorithm>
#include <deque>
#include <exception>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <arbiter/detail/abi.hpp>
#include <arbiter/detail/scene_items.hpp>
#include <arbiter/fields.hpp>
#include <arbiter/rules.h>
#include <arbiter/rules.hpp>

namespace arbiter::detail {

// Offers the rules that `Describe` gives through the C ABI.
template <Rules (*Describe)()>
class ExportedRules {
 public:
  static const ArbiterRules* abi() { return &instance().abi_; }

 private:
  ExportedRules() : rules_(Describe()), people_options_(borrow_options(rules_.people_options)) {
    for (const std::string& seat : rules_.seats) seats_.push_back(borrow(seat));
    for (const std::string& level : rules_.levels) levels_.push_back(borrow(level));
    for (const GameOption& option : rules_.options) {
      options_.push_back({borrow(option.key), borrow(option.fallback), borrow(option.help),
                          option.variant ? 1 : 0});
    }
    for (const Role& role : rules_.roles) {
      const auto& options = role_options_.emplace_back(borrow_options(role.options));
      roles_.push_back({borrow(role.name), role.seat.index, options.data(), options.size()});
    }
    abi_ = {.size = sizeof(ArbiterRules),
            .abi_version = ARBITER_RULES_ABI_VERSION,
            .start = rules_.start ? start : nullptr,
            .copy = copy,
            .destroy = [](void* state) { delete static_cast<State*>(state); },
            .mover = mover,
            .legal_moves = legal_moves,
            .draw = draw,
            .apply = apply,
            .view = view,
            .scene = scene,
            .outcome = outcome,
            .extension = nullptr,
            .name = borrow(rules_.name),
            .title = borrow(rules_.title),
            .how_to_play = borrow(rules_.how_to_play),
            .version = rules_.version,
            .has_chance = rules_.has_chance ? 1 : 0,
            .has_secrets = rules_.has_secrets ? 1 : 0,
            .seats = seats_.data(),
            .seat_count = seats_.size(),
            .options = options_.data(),
            .option_count = options_.size(),
            .roles = roles_.data(),
            .role_count = roles_.size(),
            .people_options = people_options_.data(),
            .people_option_count = people_options_.size(),
            .default_openings = borrow(rules_.default_openings),
            .easy = borrow(rules_.easy),
            .medium = borrow(rules_.medium),
            .hard = borrow(rules_.hard),
            .variant_hard = borrow(rules_.variant_hard),
            .levels = levels_.data(),
            .level_count = levels_.size(),
            .analyst = borrow(rules_.analyst),
            .unit = borrow(rules_.unit),
            .notation = borrow(rules_.notation)};
  }

  // It is never destroyed, since other threads may still be playing when the program exits.
  static const ExportedRules& instance() {
    static const auto* const made = new ExportedRules();
    return *made;
  }

  static const State& state_of(const void* state) { return *static_cast<const State*>(state); }

  // The texts of this thread's last answer.
  static Played& kept() {
    thread_local Played texts;
    return texts;
  }

  static ArbiterText keep(std::string text) { return borrow(kept().text = std::move(text)); }

  // No exception may cross the ABI.
  template <typename Body>
  static std::int32_t guarded(ArbiterAnswer* answer, const Body& body) noexcept {
    try {
      body();
      return ARBITER_DONE;
    } catch (const Error& error) {
      answer->text = keep(error.what());
      return error.kind() == Error::Invalid ? ARBITER_REFUSED : ARBITER_FAILED;
    } catch (const std::exception& error) {
      answer->text = keep(std::string("it threw an exception: ") + error.what());
    } catch (...) {
      answer->text = borrow("it threw an exception that is not a std::exception");
    }
    return ARBITER_FAILED;
  }

  static std::int32_t start(const ArbiterOption* given, std::uint64_t count,
                            ArbiterAnswer* answer) {
    return guarded(answer, [&] {
      OptionMap all = options(given, count).take_all();
      for (const GameOption& option : instance().rules_.options) {
        all.emplace(option.key, option.fallback);
      }
      Options values(std::move(all));
      auto state = instance().rules_.start(values);
      values.refuse_unknown();
      answer->state = state.release();
    });
  }

  static std::int32_t copy(const void* state, ArbiterAnswer* answer) {
    return guarded(answer, [&] { answer->state = state_of(state).clone().release(); });
  }

  static std::int32_t mover(const void* state, ArbiterAnswer* answer) {
    return guarded(answer, [&] {
      const Mover next = state_of(state).mover();
      answer->mover = next.kind;
      answer->seat = next.seat.index;
    });
  }

  static std::int32_t legal_moves(const void* state, ArbiterAnswer* answer) {
    return guarded(answer, [&] {
      const std::vector<std::string> moves = state_of(state).legal_moves();
      std::string& list = kept().text;
      list.clear();
      for (const std::string& move : moves) {
        if (move.empty() || std::ranges::any_of(move, [](char c) { return c == ' '; })) {
          throw Error(Error::Failed, "the move " + quote(move) + " is not one word");
        }
        if (!list.empty()) list += ' ';
        list += move;
      }
      answer->text = borrow(list);
    });
  }

  static std::int32_t draw(const void* state, std::uint64_t* words, ArbiterAnswer* answer) {
    return guarded(answer, [&] {
      Random random(Random::Key{words[0], words[1], words[2], words[3]});
      answer->text = keep(state_of(state).draw(random));
      std::ranges::copy(random.key(), words);
    });
  }

  static std::int32_t apply(void* state, ArbiterText move, ArbiterAnswer* answer) {
    return guarded(answer, [&] {
      const Played& played = kept() = static_cast<State*>(state)->apply(text(move));
      answer->text = borrow(played.text);
      answer->has_cover = played.cover ? 1 : 0;
      if (played.cover) answer->cover = borrow(*played.cover);
    });
  }

  static std::int32_t view(const void* state, std::int32_t viewer, ArbiterAnswer* answer) {
    return guarded(answer,
                   [&] { answer->text = keep(state_of(state).view(numbered_seat(viewer))); });
  }

  static std::int32_t scene(const void* state, std::int32_t viewer, std::int32_t open,
                            const ArbiterSceneSink* sink, ArbiterAnswer* answer) {
    return guarded(answer, [&] {
      const auto draw_scene = open != 0 ? &State::open_scene : &State::scene;
      SceneWriter(*sink).write((state_of(state).*draw_scene)(numbered_seat(viewer)));
    });
  }

  static std::int32_t outcome(const void* state, ArbiterAnswer* answer) {
    return guarded(answer, [&] {
      const Outcome result = state_of(state).outcome();
      const std::size_t seats = instance().seats_.size();
      if (result.scores.size() != seats || seats > ARBITER_MAX_SEATS) {
        throw Error(Error::Failed, "it must give one score for each seat, and it gave " +
                                       std::to_string(result.scores.size()));
      }
      std::ranges::copy(result.scores, std::begin(answer->scores));
      answer->seat = seat_number(result.winner);
    });
  }

  Rules rules_;
  std::vector<ArbiterOption> people_options_;
  std::vector<ArbiterText> seats_;
  std::vector<ArbiterText> levels_;
  std::vector<ArbiterGameOption> options_;
  std::deque<std::vector<ArbiterOption>> role_options_;
  std::vector<ArbiterRole> roles_;
  ArbiterRules abi_{};
};

}  // namespace arbiter::detail

#define ARBITER_RULES(function)                               \
  extern "C" const ArbiterRules* arbiter_rules() {            \
    return ::arbiter::detail::ExportedRules<function>::abi(); \
  }
