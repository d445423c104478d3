#include "champion/tool/ggf.hpp"

#include <cmath>
#include <utility>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "notation/positions.hpp"

namespace arbiter::champion {
namespace {

// The part of "a/b/c" with that index. It may be empty or missing.
std::string_view slashed_part(std::string_view text, int index) {
  for (; index > 0; --index) {
    const auto slash = text.find('/');
    text = slash == std::string_view::npos ? "" : text.substr(slash + 1);
  }
  return text.substr(0, text.find('/'));
}

// "[[HOURS:]MINUTES:]SECONDS". Anything else counts as zero, so that the game can still be read.
Seconds ggf_time(std::string_view text) {
  double seconds = 0;
  for (const std::string_view part : split(trim(text), ":")) {
    const auto number = parse_number<double>(part);
    if (!number || *number < 0) return {};
    seconds = 60 * seconds + *number;
  }
  return Seconds(std::isfinite(seconds) ? seconds : 0);
}

}  // namespace

// After a comma come the rules for counting moves. Taking the bank to be for the whole game, and
// such an increment to be nothing, errs on the safe side.
GgfGame::Clock GgfGame::Clock::parse(std::string_view text) {
  const auto before_comma = [](std::string_view part) { return part.substr(0, part.find(',')); };
  return {ggf_time(before_comma(slashed_part(text, 0))), ggf_time(slashed_part(text, 1)),
          ggf_time(before_comma(slashed_part(text, 2)))};
}

GgfGame GgfGame::parse(std::string_view text) {
  if (!trim(text).starts_with("(;") || !trim(text).ends_with(";)")) {
    throw Error(Error::BadData, "a GGF game begins with (; and ends with ;)");
  }
  GgfGame game;
  for (const std::string_view property : split(trim(text).substr(2), "]")) {
    const auto bracket = property.find('[');
    if (bracket == std::string_view::npos) continue;
    game.apply(trim(property.substr(0, bracket)), trim(property.substr(bracket + 1)));
  }
  return game;
}

void GgfGame::apply(std::string_view property, std::string_view value) {
  if (property == "TI" || property == "TB") clocks_[0] = Clock::parse(value);
  if (property == "TI" || property == "TW") clocks_[1] = Clock::parse(value);
  if (property == "B" || property == "W") play(value);
  if (property == "BO") {
    if (!value.starts_with("8 ")) throw Error(Error::BadData, "the board must be 8 by 8");
    game_ = Game(notation::parse_position(value));
  }
}

void GgfGame::play(std::string_view move) {
  game_.play(parse_move(slashed_part(move, 0)));
  Clock& clock = clocks_[static_cast<int>(game_.plies().back().before.mover)];
  clock.bank -= ggf_time(slashed_part(move, 2));
  if (clock.bank <= Seconds{}) clock.bank += std::exchange(clock.extension, {});
  if (clock.bank > Seconds{}) clock.bank += clock.increment;
}

TimeLeft GgfGame::time_left() const {
  const Clock& clock = clocks_[static_cast<int>(game_.now().mover)];
  return clock.bank > Seconds{} ? TimeLeft{clock.bank, clock.increment} : TimeLeft{};
}

}  // namespace arbiter::champion
