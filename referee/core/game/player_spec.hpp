#pragma once

#include <string>
#include <string_view>

#include <arbiter/options.hpp>

namespace arbiter {

// A player as a user writes it: NAME[:key=value,...], where NAME may be the path of a plugin, a
// source file, a folder or an archive.
struct PlayerSpec {
  std::string name;
  OptionMap options;

  // Throws Error::Invalid.
  static PlayerSpec parse(std::string_view text);

  [[nodiscard]] bool is_path() const;
};

// Identical C++ files share a build, in which the file is called `lone_source_stem`. This option of
// a built player gives its author's name for the file. The player itself is not told of it.
inline constexpr const char* source_name_option = "source-name";
inline constexpr const char* lone_source_stem = "submitted";

std::string to_string(const PlayerSpec& spec);

// For results: the file's name without its extension, or the folder's, and the player's own
// options.
std::string name_of_path_player(PlayerSpec spec);

// With a path made absolute, for a referee that runs in another folder.
std::string absolute_player(std::string_view text);
std::string absolute_path(std::string_view path);

}  // namespace arbiter
