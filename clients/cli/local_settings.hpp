// Where a user's files are kept, and the settings of a referee or a resolver in this process.
#pragma once

#include <filesystem>

#include "cli/referee_flags.hpp"

namespace arbiter::cli {

// $XDG_DATA_HOME/arbiter. Empty if the user has no home.
std::filesystem::path data_folder_path();

// The same, made if need be.
std::filesystem::path data_folder();

// Where the keys of names are kept for that referee's host. Empty if there is no data folder.
std::filesystem::path name_key_folder(const RefereeFlags& flags);

// Where source is built, beside the database or, if that is empty, the default one.
std::filesystem::path build_cache(const std::filesystem::path& database);

// Those of `settings`, under which the path of a source file, a folder or an archive is a player.
ResolverSettings resolver_settings(const RefereeSettings& settings);

// With the default database filled in, and the kinds of player that the clients provide.
RefereeSettings complete(RefereeSettings settings);

}  // namespace arbiter::cli
