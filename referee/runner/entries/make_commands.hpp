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

  // Whether `source` is at most compiled straight into a program, such as a test.
  [[nodiscard]] bool makes_only_a_program(const std::filesystem::path& source) const;

  // Whether `source` is made into several libraries, with different macros.
  [[nodiscard]] bool makes_rival_libraries(const std::filesystem::path& source) const;

  // The macros and the folders of headers with which `source` is compiled, for a library rather
  // than for a test, if it is compiled at all. Each flag is one word. `make` runs in `place`.
  [[nodiscard]] std::optional<Words> flags_of(const std::filesystem::path& source,
                                              const std::filesystem::path& place) const;

 private:
  [[nodiscard]] std::vector<Words> commands_for(const std::filesystem::path& source) const;

  std::vector<Words> commands_;
};

// The targets that make a shared library, in what `make -p` prints.
std::vector<std::string> library_targets(const std::string& database);

}  // namespace arbiter::tournament
