#include "fuzz.hpp"
#include "game/time_control.hpp"

void fuzz(std::string_view input) {
  const auto clock = arbiter::parse_clock(input);
  arbiter::validate(clock);
  const arbiter::Duration bank(clock.bank_us());
  require(arbiter::parse_duration(arbiter::format_duration(bank)) == bank);
}
