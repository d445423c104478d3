// What `make` says of a Makefile without running it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace arbiter::tournament {

// The compiler's commands among those that `make -n` or `bash -x` prints.
class MakeCommands {
 public:
  using Words = std::vector<std::string>;

  explicit MakeCommands(std::string dry_run);

  [[nodiscard]] bool links_a_library() const;

  // The macros and the folders of headers with which `source` is compiled, for a library rather
  // than for a test, if it is compiled at all. Each flag is one word. `make` runs in `place`.
  [[nodiscard]] std::optional<Words> flags_of(const std::filesystem::path& source,
                                              const std::filesystem::path& place) const;

 private:
  std::vector<Words> commands_;
};

// The targets that make a shared library, in what `make -p` prints.
std::vector<std::string> library_targets(const std::string& database);

}  // namespace arbiter::tournament
