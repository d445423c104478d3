// The C++ layer over the plugin ABI. A plugin is one function,
//
//   Move choose(const View& view, arbiter::Turn& turn);
//   ARBITER_PLAYER(choose, "What it does")
//
// or, to take options or keep state through a game, a class with such a `choose`:
//
//   ARBITER_PLAYER_CLASS(Mine, "What it does")
//
// The class is made from a Setup& or from nothing, and may also have
//
//   std::vector<MoveScore> analyze(const View& view, arbiter::Turn& turn);
//
// The type of the view tells which game the plugin plays.
#pragma once

#include <exception>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <arbiter/detail/abi.hpp>
#include <arbiter/plugin.h>
#include <arbiter/setup.hpp>
#include <arbiter/turn.hpp>

namespace arbiter {

// The view for a player of every game.
struct AnyView {
  static constexpr std::string_view game = "*";
  static AnyView parse(std::string_view text) { return {text}; }

  std::string_view text;
};

struct MoveScore {
  std::string move;
  double score = 0;  // the final lead that the mover can expect, in the game's own points
  bool exact = false;
};

namespace detail {

template <typename Move, typename View, typename... Rest>
std::remove_cvref_t<View> view_of(Move (*)(View, Rest...));
template <typename Move, typename Class, typename View, typename... Rest>
std::remove_cvref_t<View> view_of(Move (Class::*)(View, Rest...));
template <typename Move, typename Class, typename View, typename... Rest>
std::remove_cvref_t<View> view_of(Move (Class::*)(View, Rest...) const);

template <auto Choose>
struct FunctionPlayer {
  static auto choose(const decltype(view_of(Choose))& view, Turn& turn) {
    return Choose(view, turn);
  }
};

// No exception may cross the ABI.
template <typename Body>
void report_exceptions(const ArbiterHost& host, const Body& body) noexcept {
  try {
    body();
  } catch (const std::exception& error) {
    host.fail(host.context, borrow(error.what()));
  } catch (...) {
    host.fail(host.context, borrow("an exception that is not a std::exception"));
  }
}

// Gives a player its view of each turn of one game. <arbiter/search.hpp> has one that needs more
// than the view's text.
template <typename View>
class ViewReader {
 public:
  ViewReader(const ArbiterSetup& /*setup*/, const ArbiterHost& /*host*/) {}
  [[nodiscard]] View read(const ArbiterTurn& turn) const { return View::parse(text(turn.view)); }
};

template <typename Player>
struct Adapter {
  using View = decltype(view_of(&Player::choose));

  struct Seated {
    ViewReader<View> views;
    std::unique_ptr<Player> player{};
  };

  static void* create(const ArbiterSetup* given, const ArbiterHost* host) {
    std::unique_ptr<Seated> seated;
    report_exceptions(*host, [&] {
      seated = std::make_unique<Seated>(Seated{{*given, *host}});
      Setup setup{std::string(text(given->game)), Seat{static_cast<int>(given->seat)},
                  options(given->game_options, given->game_option_count),
                  options(given->options, given->option_count),
                  std::string(text(given->data_directory))};
      if constexpr (std::is_constructible_v<Player, Setup&>) {
        seated->player = std::make_unique<Player>(setup);
      } else {
        seated->player = std::make_unique<Player>();
      }
      setup.options.refuse_unknown();
    });
    return seated.release();
  }

  static void destroy(void* seated) { delete static_cast<Seated*>(seated); }

  static void choose(void* seated, const ArbiterTurn* given, const ArbiterHost* host) {
    report_exceptions(*host, [&] {
      Turn turn(*given, *host);
      const auto& [views, player] = *static_cast<Seated*>(seated);
      const View view = views.read(*given);
      const std::string move = move_text(player->choose(view, turn));
      host->answer(host->context, borrow(move));
    });
  }

  static void analyze(void* seated, const ArbiterTurn* given, const ArbiterHost* host,
                      const ArbiterScoreSink* sink) {
    report_exceptions(*host, [&] {
      Turn turn(*given, *host);
      const auto& [views, player] = *static_cast<Seated*>(seated);
      const View view = views.read(*given);
      for (const MoveScore& found : player->analyze(view, turn)) {
        sink->add(sink->context, borrow(found.move), found.score, found.exact ? 1 : 0);
      }
    });
  }

  static const void* extension([[maybe_unused]] ArbiterText name) {
    if constexpr (requires { &Player::analyze; }) {
      static constexpr ArbiterAnalysis analysis{sizeof(ArbiterAnalysis), analyze};
      if (text(name) == ARBITER_ANALYSIS) return &analysis;
    }
    return nullptr;
  }

  static constexpr ArbiterPlugin plugin(std::string_view description = {}) {
    return {sizeof(ArbiterPlugin),
            ARBITER_ABI_VERSION,
            borrow(View::game),
            borrow(description),
            create,
            destroy,
            choose,
            extension};
  }
};

}  // namespace detail
}  // namespace arbiter

#define ARBITER_PLAYER_CLASS(Class, ...)                        \
  extern "C" const ArbiterPlugin* arbiter_plugin() {            \
    static constexpr ArbiterPlugin plugin =                     \
        ::arbiter::detail::Adapter<Class>::plugin(__VA_ARGS__); \
    return &plugin;                                             \
  }

#define ARBITER_PLAYER(function, ...) \
  ARBITER_PLAYER_CLASS(::arbiter::detail::FunctionPlayer<function>, __VA_ARGS__)
