#include "arena/settings.hpp"

#include <algorithm>
#include <cctype>

#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "entries/arena_file.hpp"
#include "entries/interface.hpp"
#include "tournament/conditions.hpp"
#include "tournament/deadline.hpp"
#include "tournament/public_results.hpp"
#include "tournament/tournament_state.hpp"

namespace arbiter::arena {
namespace {

// It goes into addresses, commands and the names of files.
void require_arena_name(const std::string& name) {
  constexpr std::size_t max_bytes = 64;
  const auto is_letter = [](unsigned char c) { return c >= 0x80 || std::isalnum(c) != 0; };
  const auto is_allowed = [&](char c) {
    return is_letter(c) || std::string_view(" ._-").find(c) != std::string_view::npos;
  };
  if (!name.empty() && name.size() <= max_bytes && is_letter(name.front()) && name.back() != ' ' &&
      std::ranges::all_of(name, is_allowed) && printable(name) == name) {
    return;
  }
  throw Error(Error::Invalid,
              "an arena's name has up to 64 letters, digits, spaces and '._-', and begins with a "
              "letter or a digit, unlike " +
                  quote(name) + "; give the file a key `name`");
}

}  // namespace

void set_spec(Referee& referee, v1::ArenaSpec spec, ArenaRow& arena) {
  v1::TournamentSpec& tournament = *spec.mutable_tournament();
  require_arena_name(tournament.name());
  tournament::require_deadline(spec.deadline_ms());
  tournament::complete(*spec.mutable_limits());
  spec.set_interface(tournament::locate_interface(spec.interface()));
  referee.pin_rules(*tournament.mutable_settings(), Principal::the_operator());
  tournament.clear_roster();
  for (v1::Entry& entry : *tournament.mutable_entries()) {
    entry.set_baseline(true);
    entry.clear_problem();
  }

  // The final must be playable once two students have uploaded.
  v1::TournamentSpec sample = tournament;
  for (int student = 0; student < 2; ++student) {
    v1::Entry& entry = *sample.add_entries();
    entry.set_name(unguessable_token());
    entry.set_path("upload");
    entry.set_interface(spec.interface());
  }
  tournament::suit_settings_to_interfaces(sample);
  *tournament.mutable_settings() = sample.settings();
  const tournament::Conditions conditions(referee.registry(), sample.settings());
  tournament::validate(sample, conditions);

  v1::Tournament shown;
  *shown.mutable_settings() = conditions.settings();
  tournament::make_public(shown);
  *arena.stored.mutable_public_settings() = shown.settings();
  *arena.stored.mutable_spec() = std::move(spec);
}

}  // namespace arbiter::arena
