#include "host/child.hpp"

#include <array>
#include <cstdlib>
#include <string>
#include <vector>

#include <sys/prctl.h>
#include <sys/resource.h>

#include "host/confinement.hpp"
#include "host/plugin_runner.hpp"
#include "host/reporter.hpp"
#include "host/socket.hpp"

namespace arbiter::host {
namespace {

constexpr int most_descriptors = 32;

void place(int descriptor, int number) {
  if (::dup2(descriptor, number) < 0) throw system_failure("dup2");
}

void confine_host(const StartHost& order, CallFilter& filter) {
  limit_resource(RLIMIT_AS, order.memory_bytes);
  limit_files({order.data_directory});
  place(channel_descriptor, passing_descriptor);
  const auto [listener, can_park] = filter.install();
  send_birth(passing_descriptor, Started{::getpid(), can_park}, std::array{listener.get()});
  ::close(passing_descriptor);
  limit_resource(RLIMIT_NOFILE, most_descriptors);
  begin_parking();
}

void confine_program(const StartProgram& order) {
  drop_privileges();
  limit_resource(RLIMIT_AS, order.memory_bytes);
  limit_resource(RLIMIT_FSIZE, order.file_bytes);
  limit_resource(RLIMIT_CORE, 0);
  limit_files(order.readable, order.workspace);
  ::setenv("TMPDIR", std::string(order.workspace).c_str(), 1);
}

}  // namespace

void send_birth(int channel, const Birth& birth, std::span<const int> descriptors) {
  send_frame(channel, FrameWriter().encode(birth), descriptors);
}

void become_host(const StartHost& order, std::span<Descriptor> descriptors, CallFilter* filter) {
  place(descriptors[0].get(), channel_descriptor);
  place(descriptors[1].get(), STDOUT_FILENO);
  place(descriptors[1].get(), STDERR_FILENO);
  if (filter != nullptr) {
    place(descriptors[2].get(), library_descriptor);
    confine_host(order, *filter);
    for (Descriptor& descriptor : descriptors) descriptor = {};
  } else {
    ::prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY, 0, 0, 0);
    ::closefrom(library_descriptor);
    send_birth(channel_descriptor, Started{::getpid()});
  }
  run_plugin();
}

void become_program(const StartProgram& order, std::span<Descriptor> descriptors) {
  place(descriptors[1].get(), STDIN_FILENO);
  place(descriptors[2].get(), STDOUT_FILENO);
  place(descriptors[3].get(), STDERR_FILENO);
  for (const int signal : requests_to_end) std::signal(signal, SIG_DFL);
  if (order.confined) confine_program(order);

  std::vector<std::string> words(order.arguments.begin(), order.arguments.end());
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  send_birth(descriptors[0].get(), Started{::getpid()});
  ::execvp(arguments.front(), arguments.data());
  throw system_failure("cannot run " + words.front());
}

}  // namespace arbiter::host
