#include "sandbox/host/child.hpp"

#include <array>
#include <cstdlib>
#include <string>
#include <vector>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include "sandbox/host/confinement.hpp"
#include "sandbox/host/plugin_runner.hpp"
#include "sandbox/host/reporter.hpp"
#include "sandbox/host/socket.hpp"

namespace arbiter::host {
namespace {

void place(int descriptor, int number) {
  if (::dup2(descriptor, number) < 0) throw system_failure("dup2");
}

void confine_host(const SandboxPolicy& policy, CallFilter& filter) {
  limit_memory_and_files(policy);
  place(channel_descriptor, passing_descriptor);
  const auto [listener, can_park] = filter.install();
  send_launch_reply(passing_descriptor, Started{::getpid(), can_park}, std::array{listener.get()});
  ::close(passing_descriptor);
  limit_resource(RLIMIT_NOFILE, max_plugin_descriptors);
  begin_parking();
}

void confine_program(const SandboxPolicy& policy) {
  ::setenv("PATH", "/usr/bin:/bin:/usr/local/bin", 1);
  ::setenv("LC_ALL", "C.UTF-8", 1);
  CallFilter filter(policy);
  limit_memory_and_files(policy);
  filter.install();
}

}  // namespace

void send_launch_reply(int channel, const LaunchReply& reply, std::span<const int> descriptors) {
  const std::string frame(FrameWriter().encode(reply));
  // sendmsg, which can pass descriptors, is forbidden to a confined program.
  if (descriptors.empty()) {
    ::send(channel, frame.data(), frame.size(), MSG_NOSIGNAL);
  } else {
    send_frame(channel, frame, descriptors);
  }
}

void become_host(const StartHost& request, std::span<Descriptor> descriptors, CallFilter* filter) {
  place(descriptors[0].get(), channel_descriptor);
  place(descriptors[1].get(), STDOUT_FILENO);
  place(descriptors[1].get(), STDERR_FILENO);
  if (filter != nullptr) {
    place(descriptors[2].get(), library_descriptor);
    confine_host(request.policy, *filter);
    for (Descriptor& descriptor : descriptors) descriptor = {};
  } else {
    ::prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY, 0, 0, 0);
    ::closefrom(library_descriptor);
    send_launch_reply(channel_descriptor, Started{::getpid()});
  }
  run_plugin();
}

void become_program(const StartProgram& request, std::span<Descriptor> descriptors) {
  place(descriptors[1].get(), STDIN_FILENO);
  place(descriptors[2].get(), STDOUT_FILENO);
  place(descriptors[3].get(), STDERR_FILENO);
  const std::string& folder = request.policy.working_folder;
  if (!folder.empty() && ::chdir(folder.c_str()) != 0)
    throw system_failure("cannot enter " + folder);
  if (!request.policy.scratch_folder.empty()) {
    ::setenv("TMPDIR", request.policy.scratch_folder.c_str(), 1);
  }
  if (request.policy.confined) {
    confine_program(request.policy);
  } else {
    for (const int signal : requests_to_end) std::signal(signal, SIG_DFL);
  }

  std::vector<std::string> words(request.arguments.begin(), request.arguments.end());
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  send_launch_reply(descriptors[0].get(), Started{::getpid()});
  ::execvp(arguments.front(), arguments.data());
  throw system_failure("cannot run " + words.front());
}

}  // namespace arbiter::host
