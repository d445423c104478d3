// Results as students may read them. Both the replies to visitors (server/auth/visibility.hpp) and
// the HTML report are made with these.
#pragma once

#include <string>
#include <string_view>

#include <arbiter/v1/record.pb.h>
#include <arbiter/v1/tournament_service.pb.h>

namespace arbiter::tournament {

// Whether a player, or one of its options, names a file, a command or a host.
bool names_a_resource(std::string_view player);

// A program's name is by default NAME:key=value,... This removes the options that name a resource,
// and then adds a short tag, so that names that differed only in those still differ.
void make_name_public(std::string& name);

// "NAME crashed", for a hosted player's forfeit. The stored reason quotes the player, and may name
// its files.
std::string public_forfeit_reason(const std::string& name, v1::Ending ending);

// Removes the seed, paths and commands, why an entry was excluded, and whatever says that two
// entries are identical.
void make_public(v1::Tournament& tournament);

}  // namespace arbiter::tournament
