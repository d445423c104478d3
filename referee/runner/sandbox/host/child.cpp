#include "sandbox/host/child.hpp"

#include <array>
#include <cstdlib>
#include <string>
#include <vector>

#include <sys/prctl.h>
#include <sys/resource.h>

#include "sandbox/host/confinement.hpp"
#include "sandbox/host/plugin_runner.hpp"
#include "sandbox/host/reporter.hpp"
#include "sandbox/host/socket.hpp"

namespace arbiter::host {
namespace {

constexpr int max_descriptors = 32;

void place(int descriptor, int number) {
  if (::dup2(descriptor, number) < 0) throw system_failure("dup2");
}

void confine_host(const StartHost& request, CallFilter& filter) {
  limit_resource(RLIMIT_AS, request.memory_bytes);
  limit_files({request.data_directory});
  place(channel_descriptor, passing_descriptor);
  const auto [listener, can_park] = filter.install();
  send_launch_reply(passing_descriptor, Started{::getpid(), can_park}, std::array{listener.get()});
  ::close(passing_descriptor);
  limit_resource(RLIMIT_NOFILE, max_descriptors);
  begin_parking();
}

void confine_program(const StartProgram& request) {
  drop_privileges();
  limit_resource(RLIMIT_AS, request.memory_bytes);
  limit_resource(RLIMIT_FSIZE, request.file_bytes);
  limit_resource(RLIMIT_CORE, 0);
  limit_files(request.readable, request.workspace);
  ::setenv("TMPDIR", std::string(request.workspace).c_str(), 1);
}

}  // namespace

void send_launch_reply(int channel, const LaunchReply& reply, std::span<const int> descriptors) {
  send_frame(channel, FrameWriter().encode(reply), descriptors);
}

void become_host(const StartHost& request, std::span<Descriptor> descriptors, CallFilter* filter) {
  place(descriptors[0].get(), channel_descriptor);
  place(descriptors[1].get(), STDOUT_FILENO);
  place(descriptors[1].get(), STDERR_FILENO);
  if (filter != nullptr) {
    place(descriptors[2].get(), library_descriptor);
    confine_host(request, *filter);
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
  for (const int signal : requests_to_end) std::signal(signal, SIG_DFL);
  if (request.confined) confine_program(request);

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
