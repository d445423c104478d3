#include "sandbox/host/child.hpp"

#include <array>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include "sandbox/host/confinement.hpp"
#include "sandbox/host/plugin_runner.hpp"
#include "sandbox/host/reporter.hpp"
#include "sandbox/host/scratch.hpp"
#include "sandbox/host/socket.hpp"
#include "sandbox/trace_protocol.hpp"

namespace arbiter::host {
namespace {

void place(int descriptor, int number) {
  if (::dup2(descriptor, number) < 0) throw system_failure("dup2");
}

void confine_host(const SandboxPolicy& policy, CallFilter& filter) {
  limit_memory_and_files(policy);
  place(channel_descriptor, passing_descriptor);
  const auto [listener, can_park] = filter.install();
  send_launch_reply(passing_descriptor, Started{::getpid(), can_park, policy.scratch_folder},
                    std::array{listener.get()});
  ::close(passing_descriptor);
  limit_resource(RLIMIT_NOFILE, max_plugin_descriptors);
  begin_parking();
}

void enter_working_folder(const SandboxPolicy& policy) {
  const std::string folder =
      policy.scratch_parent.empty() ? policy.working_folder : copy_own_files(policy);
  if (!folder.empty() && ::chdir(folder.c_str()) != 0) {
    throw system_failure("cannot enter " + folder);
  }
  // A write past the limit then fails, and does not kill a player whose log has grown long.
  if (policy.is_supervised()) std::signal(SIGXFSZ, SIG_IGN);
}

void set_variable(const std::string& name, const std::string& value) {
  ::setenv(name.c_str(), value.c_str(), 1);
}

// A child may not inherit the descriptor, but can open a pipe again by this path.
void share_with_tree(const Descriptor& pipe, int number, const char* variable) {
  place(pipe.get(), number);
  set_variable(variable, "/proc/" + std::to_string(::getpid()) + "/fd/" + std::to_string(number));
}

// LD_PRELOAD cannot hold a path that has a space.
void preload(const std::filesystem::path& library) {
  const bool has_space = library.native().find(' ') != std::string::npos;
  if (has_space) set_variable("LD_LIBRARY_PATH", library.parent_path());
  set_variable("LD_PRELOAD", has_space ? library.filename() : library);
}

void set_environment(const SandboxPolicy& policy) {
  if (!policy.scratch_folder.empty()) set_variable("TMPDIR", policy.scratch_folder);
  if (policy.confined) {
    set_variable("PATH", "/usr/bin:/bin:/usr/local/bin:/usr/games");
    set_variable("LC_ALL", "C.UTF-8");
  }
  if (policy.is_tree()) {
    set_variable("HOME", policy.scratch_folder);
    set_variable("USER", "player");
    // Otherwise importing numpy starts a thread for each core, and they spin.
    set_variable("OPENBLAS_NUM_THREADS", "1");
    preload(policy.preload);
  }
  for (const std::string& variable : policy.environment) {
    const std::size_t equals = variable.find('=');
    set_variable(variable.substr(0, equals), variable.substr(equals + 1));
  }
}

}  // namespace

void send_launch_reply(int channel, const LaunchReply& reply, std::span<const int> descriptors) {
  const std::string frame(FrameWriter().encode(reply));
  // sendmsg, which can pass descriptors, is forbidden to the compiler.
  if (descriptors.empty()) {
    ::send(channel, frame.data(), frame.size(), MSG_NOSIGNAL);
  } else {
    send_frame(channel, frame, descriptors);
  }
}

void become_host(const StartHost& request, std::span<Descriptor> descriptors, CallFilter* filter) {
  enter_working_folder(request.policy);
  place(descriptors[0].get(), channel_descriptor);
  place(descriptors[1].get(), STDOUT_FILENO);
  place(descriptors[1].get(), STDERR_FILENO);
  ::close(rules_descriptor);
  if (request.has_rules) place(descriptors.back().get(), rules_descriptor);
  if (filter != nullptr) {
    place(descriptors[2].get(), library_descriptor);
    confine_host(request.policy, *filter);
    for (Descriptor& descriptor : descriptors) descriptor = {};
  } else {
    ::prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY, 0, 0, 0);
    ::close(library_descriptor);
    ::closefrom(rules_descriptor + 1);
    send_launch_reply(channel_descriptor,
                      Started{::getpid(), false, request.policy.scratch_folder});
  }
  run_plugin();
}

void become_program(const StartProgram& request, std::span<Descriptor> descriptors,
                    CallFilter* filter) {
  const SandboxPolicy& policy = request.policy;
  place(descriptors[1].get(), STDIN_FILENO);
  place(descriptors[2].get(), STDOUT_FILENO);
  place(descriptors[3].get(), STDERR_FILENO);
  if (request.has_rules) place(descriptors.back().get(), rules_descriptor);
  enter_working_folder(policy);
  set_environment(policy);
  if (request.is_traced) {
    share_with_tree(descriptors[4], trace_descriptor, trace_variable);
    share_with_tree(descriptors[5], trace_request_descriptor, trace_request_variable);
  }
  if (policy.is_tree()) std::signal(SIGTERM, SIG_DFL);
  Descriptor listener;
  if (filter != nullptr) {
    limit_memory_and_files(policy);
    listener = filter->install().listener;
  } else {
    for (const int signal : requests_to_end) std::signal(signal, SIG_DFL);
  }
  const std::array passed{listener.get()};
  send_launch_reply(descriptors[0].get(), Started{::getpid(), false, policy.scratch_folder},
                    std::span(passed).first(listener ? 1 : 0));

  std::vector<std::string> words(request.arguments.begin(), request.arguments.end());
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  if (policy.is_tree()) limit_resource(RLIMIT_NOFILE, max_program_descriptors);
  ::execvp(arguments.front(), arguments.data());
  throw system_failure("cannot run " + words.front());
}

}  // namespace arbiter::host
