#include "sandbox/policy.hpp"

#include <filesystem>

#include "files/files.hpp"

namespace arbiter {

SandboxPolicy plugin_policy(const PlayerLimits& limits, const std::string& data_folder) {
  return {.confined = true,
          .readable = {data_folder},
          .memory_mb = limits.memory_mb,
          .max_threads = limits.threads};
}

SandboxPolicy compiler_policy(std::vector<std::string> sources, const std::string& scratch_folder,
                              std::uint64_t memory_mb) {
  std::vector<std::string> readable = std::move(sources);
  readable.insert(readable.end(), {"/bin", "/lib", "/lib64", "/etc/ld.so.cache",
                                   installation() / "lib/cmake/Arbiter/exports.map"});
  for (const std::filesystem::path prefix : {"/usr", "/usr/local"}) {
    for (const char* part : {"bin", "include", "lib", "lib64", "libexec"}) {
      readable.push_back(prefix / part);
    }
  }
  // One by one, since in a build folder each is a link.
  for (const auto& part : std::filesystem::directory_iterator(installation() / "include/arbiter")) {
    readable.push_back(part.path());
  }
  return {.confined = true,
          .readable = std::move(readable),
          .scratch_folder = scratch_folder,
          .file_mb = 256,
          .memory_mb = memory_mb,
          .may_start_processes = true};
}

}  // namespace arbiter
