// The `cmd`, `dir` and `read` of an engine: what is run, where, and the files that make up its
// version.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "agents/line_process.hpp"
#include "game/player_spec.hpp"

namespace arbiter {

// The words of a command, which white space separates unless it is in quotes or after a backslash.
// Throws Error::Invalid.
std::vector<std::string> split_command(std::string_view command);

// Makes an engine's `dir` and `read` absolute, and its program too if that is a path. The first two
// start from `base`, and a relative program from `dir` or, without one, from `base`.
void make_engine_paths_absolute(PlayerSpec& spec, const std::filesystem::path& base = {});

struct EngineCommand {
  std::vector<std::string> words;
  std::filesystem::path folder;         // empty for the referee's own
  std::vector<std::string> readable{};  // what `read` names

  // Looks the program up, and writes what it found back into the spec. Throws Error::Invalid.
  static EngineCommand resolve(PlayerSpec& spec);

  [[nodiscard]] std::string name() const { return std::filesystem::path(words.front()).filename(); }

  // How to start it. A trusted engine runs in its folder itself. Any other runs in a scratch copy
  // of it or, if it has none, of those files in the referee's folder that belong to it.
  [[nodiscard]] LineProcess::Launch launch(const PlayerLimits& limits, bool trusted) const;

  // Changes with the files that it may use and that EngineFiles leaves out: those beside its
  // program or script, and those that `read` names. It goes by their dates, so it is quick.
  [[nodiscard]] std::string version_of_companions() const;
};

// The files that an engine may read: its program, those that its arguments name, and those in its
// folder and on its class path. Make it before the engine's trial run and hash it afterwards, so
// that the files which the engine writes itself can be left out.
class EngineFiles {
 public:
  explicit EngineFiles(const EngineCommand& command);

  [[nodiscard]] std::string hash() const;
  [[nodiscard]] std::vector<std::filesystem::path> paths() const;

 private:
  struct File {
    std::filesystem::path path;
    std::string name;  // within its folder; empty for a file that the command names
    std::filesystem::file_time_type written;
  };

  void add_file(const std::filesystem::path& path, const std::string& name = {});
  void add_folder(const std::filesystem::path& folder);

  std::vector<File> files_;
};

}  // namespace arbiter
