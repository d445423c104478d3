// A course's interface: a folder with interface.toml and an adapter, which says how to find, build,
// start and speak to the programs that the course's students write. docs/interfaces.md has the
// keys.
//
// A user names one as NAME[:key=value,...], where NAME is a shipped one or a folder. It reaches the
// code that builds and plays entries as the player's own options: PATH:interface=NAME,key=value.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <arbiter/v1/tournament_service.pb.h>

#include "entries/recipe.hpp"

namespace arbiter::tournament {

// The text again, with a folder made absolute from `base`. It is empty for "" and "none". Throws
// one clear Error unless the interface can be read and takes those options.
std::string locate_interface(std::string_view text, const std::filesystem::path& base = {});

// The player's options that a located interface stands for. There are none for "".
OptionMap interface_options(std::string_view located);

// A player that is given by path gains the interface, unless it is a compiled plugin or names one
// of its own. Its own options come before the interface's.
std::string with_interface(const std::string& player, std::string_view located);

// The course's own clock. It has no limits if the interface gives none, or `located` is empty.
v1::TimeControl interface_clock(std::string_view located);

// Gives the interface to each entry that could follow it and names none of its own.
void set_interface(v1::TournamentSpec& spec, const std::string& located);

// Fills in the clock and the openings that suit the entries' interfaces, unless they were chosen.
// Throws if an interface cannot be read, or cannot play the chosen openings.
void suit_settings_to_interfaces(v1::TournamentSpec& spec);

// Every program can read its interface's folder. So these two throw Error::Refused if that holds
// the entry, or what is the course's to keep.
void require_outside_its_interface(const PlayerSpec& source);

// `options` are a player's, with `interface` among them.
Recipe interface_recipe(const OptionMap& options);

}  // namespace arbiter::tournament
