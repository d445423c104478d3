#pragma once

#include <filesystem>

#include "entries/compile.hpp"
#include "entries/submission.hpp"

namespace arbiter::tournament {

// A folder that holds the plugin and the data of each version of an entry. Games are played from
// here, so an author who hands in again changes nothing that is under way. Several threads and
// processes may share it.
class BuildCache {
 public:
  explicit BuildCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // The path of the submission's plugin, which is built unless an undamaged build is here. Throws
  // as compile_plugin does.
  [[nodiscard]] std::filesystem::path plugin_for(const Submission& submission,
                                                 CompileSettings settings) const;

  // Whether a plugin from plugin_for, or its data, no longer matches the checksum beside it.
  static bool is_damaged(const std::filesystem::path& plugin);

 private:
  std::filesystem::path folder_;
};

}  // namespace arbiter::tournament
