#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "files/descriptor.hpp"
#include "files/file_tree.hpp"
#include "traces/symbolizer.hpp"

namespace arbiter {

// A plugin's file as it was at one moment. Confined hosts load a sealed copy, so that building the
// plugin again changes no game that is under way.
struct Library {
  std::filesystem::path path;
  std::filesystem::path data_directory;  // which need not exist
  bool has_data = false;
  std::filesystem::path own_folder;  // NAME.files, which it finds in its working folder, if any
  bool uses_files = false;           // if not, it needs no working folder
  bool is_sanitized = false;
  std::string content_hash;
  Descriptor copy;
  std::shared_ptr<traces::Symbolizer> symbolizer = std::make_shared<traces::Symbolizer>();

  // Throws an Error if it cannot be read or is over a limit. A folder beside it that is a link
  // could lead anywhere, so it is refused unless links may lead anywhere.
  static Library read(const std::filesystem::path& path, Links links);

  // What `read` would give as `is_sanitized`.
  static bool has_sanitizers(const std::filesystem::path& path);

  // Changes when the file or its data does, and is quick to work out.
  static std::string version_of(const std::filesystem::path& path, Links links);
};

}  // namespace arbiter
