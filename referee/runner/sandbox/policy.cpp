#include "sandbox/policy.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "files/files.hpp"

namespace arbiter {
namespace {

namespace fs = std::filesystem;

using Paths = std::vector<std::string>;

// Neither /usr nor /etc as a whole: /usr/src is where containers keep the operator's own work.
Paths list_system_files() {
  Paths paths{"/bin",           "/lib",          "/lib64",          "/etc/ld.so.cache",
              "/etc/localtime", "/dev/zero",     "/dev/random",     "/dev/urandom",
              "/proc/cpuinfo",  "/proc/meminfo", "/etc/os-release", "/sys/devices/system/cpu"};
  for (const fs::path prefix : {"/usr", "/usr/local"}) {
    for (const char* part : {"bin", "games", "include", "lib", "lib64", "libexec", "share"}) {
      paths.push_back(prefix / part);
    }
  }
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator("/etc", unreadable)) {
    const std::string name = entry.path().filename();
    if (name.starts_with("java") || name.starts_with("python")) paths.push_back(entry.path());
  }
  return paths;
}

Paths with_system_files(Paths paths) {
  static const Paths system_files = list_system_files();
  paths.insert(paths.end(), system_files.begin(), system_files.end());
  return paths;
}

SandboxPolicy with_preload(SandboxPolicy policy) {
  policy.preload = preload_library();
  policy.readable.push_back(policy.preload);
  return policy;
}

Paths with_sdk(Paths paths) {
  paths.push_back(installation() / "lib/cmake/Arbiter/exports.map");
  // One by one, since in a build folder each is a link.
  for (const auto& part : fs::directory_iterator(installation() / "include/arbiter")) {
    paths.push_back(part.path());
  }
  return paths;
}

}  // namespace

std::string bundled_libraries() { return installation() / "lib/arbiter/libraries"; }

const std::string& library_path() {
  static const std::string path = [] {
    const char* given = std::getenv("LD_LIBRARY_PATH");
    std::vector<std::string_view> folders = split(given != nullptr ? given : "", ":");
    std::erase_if(folders, [](std::string_view folder) { return !folder.starts_with('/'); });
    return join(folders, ":");
  }();
  return path;
}

SandboxPolicy plugin_policy(const PlayerLimits& limits, const std::string& data_folder) {
  return {.confined = true,
          .readable = {data_folder},
          .memory_mb = limits.memory_mb,
          .max_threads = limits.threads};
}

void add_scratch_folder(SandboxPolicy& policy, const std::string& own_folder) {
  std::error_code failure;
  const fs::path parent = fs::temp_directory_path(failure);
  if (failure) throw Error(Error::Failed, "TMPDIR is not a folder: " + failure.message());
  policy.scratch_parent = fs::absolute(parent);
  policy.own_folder = own_folder;
  policy.file_mb = max_scratch_file_mb;
  policy.scratch_mb = max_scratch_mb;
}

SandboxPolicy program_policy(const PlayerLimits& limits, const std::string& own_folder,
                             Paths readable) {
  SandboxPolicy policy{.confined = true,
                       .readable = with_system_files(std::move(readable)),
                       .memory_mb = limits.memory_mb,
                       .may_start_processes = true,
                       .max_threads = std::max(limits.threads, max_program_threads)};
  add_scratch_folder(policy, own_folder);
  return with_preload(std::move(policy));
}

void allow_runtime(SandboxPolicy& policy, const std::string& program) {
  std::error_code absent;
  policy.readable.push_back(program);
  for (const fs::path& path : {fs::path(program), fs::canonical(program, absent)}) {
    if (path.parent_path().filename() != "bin") continue;
    const fs::path prefix = path.parent_path().parent_path();
    for (const char* part : {"bin", "conf", "lib", "lib64", "libexec", "pyvenv.cfg"}) {
      policy.readable.push_back(prefix / part);
    }
    policy.readable.push_back(prefix / "share" / path.filename());
  }
}

SandboxPolicy build_policy(const std::string& folder, Paths readable, std::uint64_t memory_mb) {
  return with_preload({.working_folder = folder,
                       .scratch_folder = folder,
                       .confined = true,
                       .readable = with_system_files(with_sdk(std::move(readable))),
                       .file_mb = 256,
                       .scratch_mb = 2048,
                       .memory_mb = memory_mb,
                       .may_start_processes = true,
                       .max_threads = max_program_threads});
}

std::string preload_library() { return installation() / "lib/arbiter/arbiter-preload.so"; }

std::string symbolizer_program() { return installation() / "lib/arbiter/arbiter-symbolize"; }

SandboxPolicy symbolizer_policy(const SandboxPolicy& traced, const std::string& scratch_folder) {
  Paths readable = traced.is_tree() ? traced.readable : with_system_files({});
  readable.insert(readable.end(), {scratch_folder, symbolizer_program(), bundled_libraries()});
  for (const std::string_view folder : split(library_path(), ":")) readable.emplace_back(folder);
  return {.working_folder = scratch_folder,
          .environment = {"LD_LIBRARY_PATH=" + library_path()},
          .own_folder = traced.own_folder,
          .own_files = traced.own_files,
          .confined = traced.confined,
          .readable = std::move(readable),
          .memory_mb = 512,
          .may_start_processes = true,
          .max_threads = 1};
}

SandboxPolicy compiler_policy(Paths sources, const std::string& scratch_folder,
                              std::uint64_t memory_mb) {
  return {.scratch_folder = scratch_folder,
          .confined = true,
          .readable = with_system_files(with_sdk(std::move(sources))),
          .file_mb = 256,
          .memory_mb = memory_mb,
          .may_start_processes = true};
}

}  // namespace arbiter
