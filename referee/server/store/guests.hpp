// A guest is someone who plays under a name that the web page made up, such as "Guest 12345".
#pragma once

#include <string>

#include "store/store.hpp"

namespace arbiter {

// Gives the guest's profiles, and their seats in stored games, to `name`. Does nothing, and returns
// false, if that name has a profile or is a guest's too. Throws Error::Invalid if `guest` is none.
bool take_over_from_guest(Store& store, const std::string& guest, const std::string& name);

}  // namespace arbiter
