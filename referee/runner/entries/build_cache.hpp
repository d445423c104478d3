#pragma once

#include <filesystem>
#include <string>

#include "entries/compile.hpp"
#include "entries/submission.hpp"

namespace arbiter::tournament {

// How a program in the cache is started. It is kept in a file beside the program's own.
struct ProgramManifest {
  static constexpr const char* file_name = "entry.program";

  std::string hash;      // the submission's
  std::string identity;  // the recipe's
  Language language = Language::Other;
  BuiltEntry entry;

  static ProgramManifest read(const std::filesystem::path& file);
  void write(const std::filesystem::path& file) const;
};

// A folder that holds the build and the data of each version of an entry. Games are played from
// here, so an author who hands in again changes nothing that is under way. Several threads and
// processes may share it.
class BuildCache {
 public:
  explicit BuildCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // The path of the submission's plugin or manifest. It is built unless an undamaged build is here.
  // Throws as compile_plugin does.
  [[nodiscard]] std::filesystem::path player_for(const Submission& submission,
                                                 CompileSettings settings) const;

  // Whether a player from player_for, or its files, no longer match the checksum beside it.
  static bool is_damaged(const std::filesystem::path& player);

 private:
  std::filesystem::path folder_;
};

}  // namespace arbiter::tournament
