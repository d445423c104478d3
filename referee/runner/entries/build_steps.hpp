// Building a copy of a submission, in the way that its recipe says.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "entries/compile.hpp"
#include "entries/submission.hpp"
#include "sandbox/tool.hpp"

namespace arbiter::tournament {

// A copy of a submission, in which tools are run confined.
struct BuildFolder {
  const Submission& submission;
  std::filesystem::path path;  // the copy's files, and the only place where a tool may write
  CompileSettings settings;

  // `place` is its working folder, relative to `path`.
  [[nodiscard]] ToolRun run(const std::vector<std::string>& command,
                            const std::filesystem::path& place = {},
                            std::vector<std::string> readable = {}) const;
};

// Both throw as compile_plugin does.

// With the entry's Makefile or CMakeLists.txt if it has one.
void build_plugin(const BuildFolder& build, const std::filesystem::path& library);

// For a recipe that starts a program. The result's folder is relative to the build's.
BuiltEntry build_program(const BuildFolder& build);

}  // namespace arbiter::tournament
