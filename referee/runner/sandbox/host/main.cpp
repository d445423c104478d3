// arbiter-host: the launcher, from which every host, engine and compiler is forked. It ends, and
// takes them all with it, when the referee's end of its socket closes.
#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <vector>

#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "sandbox/host/child.hpp"
#include "sandbox/host/confinement.hpp"
#include "sandbox/host/reporter.hpp"
#include "sandbox/host/socket.hpp"

namespace arbiter::host {
namespace {

void kill_group(pid_t leader) {
  ::kill(leader, SIGKILL);  // it may not have made its group yet
  ::kill(-leader, SIGKILL);
}

class Launcher {
 public:
  void serve() {
    static std::array<char, largest_frame> buffer;
    while (auto received = receive_frame(channel_descriptor, buffer)) {
      descriptors_ = std::move(received->descriptors);
      try {
        std::visit([this](const auto& request) { handle(request); },
                   FrameReader::decode<LaunchRequest>(received->frame));
      } catch (const Error& error) {
        if (!descriptors_.empty()) send_launch_reply(descriptors_[0].get(), Failed{error.what()});
        if (::getpid() != pid_) std::_Exit(EXIT_FAILURE);
      }
      descriptors_.clear();
      std::fill_n(buffer.begin(), received->frame.size(), 0);  // the next child must not read it
      reap_until_next_request();
    }
    for (const pid_t child : living_) kill_group(child);
    while (::wait(nullptr) > 0) continue;
  }

 private:
  void handle(const StartHost& request) {
    const bool confined = request.policy.confined;
    expect_descriptors(confined ? 3 : 2);
    if (confined && !host_filter_) host_filter_.emplace(request.policy);
    if (fork_child(request.policy)) {
      become_host(request, descriptors_, confined ? &*host_filter_ : nullptr);
    }
  }

  void handle(const StartProgram& request) {
    expect_descriptors(4);
    if (fork_child(request.policy)) become_program(request, descriptors_);
  }

  void handle(const AskStatus& request) {
    expect_descriptors(1);
    siginfo_t info{};
    rusage usage{};  // which the C library's waitid does not give
    ::syscall(SYS_waitid, P_PID, request.pid, &info, WEXITED | WNOHANG | WNOWAIT, &usage);
    send_launch_reply(descriptors_[0].get(), Status{info.si_code, info.si_status, usage.ru_maxrss});
  }

  void handle(const Release& request) {
    if (std::erase(living_, request.pid) == 0) return;
    kill_group(request.pid);
    dying_.push_back(request.pid);
  }

  // Never waits for one child, which may have a gigabyte to give back.
  void reap_until_next_request() {
    constexpr int poll_interval_ms = 20;
    pollfd requests{channel_descriptor, POLLIN, 0};
    do {
      std::erase_if(dying_, [](pid_t child) { return ::waitpid(child, nullptr, WNOHANG) != 0; });
    } while (!dying_.empty() && ::poll(&requests, 1, poll_interval_ms) == 0);
  }

  void expect_descriptors(std::size_t count) const {
    if (descriptors_.size() != count) throw system_failure("arbiter-host", EMFILE);
  }

  // What is the same for every confined process is done once, here, and inherited.
  void prepare_to_confine() {
    ::clearenv();
    drop_privileges();
    limit_resource(RLIMIT_CORE, 1);  // 0 would still run a crash handler that takes cores by pipe
    limit_resource(RLIMIT_MEMLOCK, 0);
    limit_resource(RLIMIT_SIGPENDING, 64);
    // Each arena would take 64 MB of the limit on address space.
    ::mallopt(M_ARENA_MAX, 2);
    prepared_to_confine_ = true;
  }

  // True in the child.
  bool fork_child(const SandboxPolicy& policy) {
    if (policy.confined && !prepared_to_confine_) prepare_to_confine();
    const pid_t child = ::fork();
    if (child < 0) throw system_failure("fork");
    if (child > 0) {
      living_.push_back(child);
      return false;
    }
    ::prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
    if (::getppid() != pid_) std::_Exit(EXIT_FAILURE);
    ::setpgid(0, 0);
    return true;
  }

  pid_t pid_ = ::getpid();
  bool prepared_to_confine_ = false;
  std::optional<CallFilter> host_filter_;
  std::vector<Descriptor> descriptors_;  // that came with the current request
  std::vector<pid_t> living_;
  std::vector<pid_t> dying_;
};

}  // namespace
}  // namespace arbiter::host

int main(int argc, char** argv) {
  using namespace arbiter::host;
  if (argc != 2 || std::string_view(argv[1]) != "--launcher" ||
      ::fcntl(channel_descriptor, F_SETFD, FD_CLOEXEC) != 0) {
    std::cerr
        << "arbiter-host runs plugins for `arbiter`, which starts it. Try `arbiter --help`.\n";
    return 2;
  }
  ::closefrom(channel_descriptor + 1);
  // Keeps the number free, so that no descriptor that comes with a request gets it.
  ::dup3(STDIN_FILENO, library_descriptor, O_CLOEXEC);
  std::ignore = std::setvbuf(stdout, nullptr, _IOLBF, 0);
  for (const int signal : requests_to_end) std::signal(signal, SIG_IGN);
  report_crashes();
  Launcher().serve();
}
