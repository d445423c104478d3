// Reads an interface's folder.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/v1/record.pb.h>

#include "entries/recipe.hpp"

namespace arbiter::tournament {

inline constexpr const char* interface_file_name = "interface.toml";

struct InterfaceOption {
  std::string standard;                // its default
  std::vector<std::string> choices{};  // empty if it may be any text or any whole number
  bool whole_number = false;
};

struct InterfaceFile {
  Recipe recipe;  // without its identity and `start`
  std::filesystem::path adapter;
  bool start_only = false;
  v1::TimeControl clock;
  Duration least_startup_time{};
  std::map<std::string, InterfaceOption> options;

  // With the defaults added. Throws Error::Invalid for an unknown key or a wrong value.
  [[nodiscard]] OptionMap completed(const OptionMap& given) const;
};

// The files that the text names must be in `folder`. Throws Error::BadData, naming the line.
InterfaceFile parse_interface_file(std::string_view text, const std::filesystem::path& folder);

}  // namespace arbiter::tournament
