// arbiter-host: the launcher, from which every host, engine and compiler is forked. It ends, and
// takes them all with it, when the referee's end of its socket closes.
#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <map>
#include <string>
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
#include "sandbox/host/scratch.hpp"
#include "sandbox/host/socket.hpp"

namespace arbiter::host {
namespace {

void kill_group(pid_t leader) {
  ::kill(leader, SIGKILL);  // one that is not confined may have left its group
  ::kill(-leader, SIGKILL);
}

// A child, which leads a process group, and the folder that was made for it.
struct Group {
  pid_t leader = 0;
  std::string scratch_folder;
};

// True once none of it is left, and its folder is gone too.
bool reap(const Group& group, int options) {
  pid_t reaped = 0;
  while ((reaped = ::waitpid(-group.leader, nullptr, options)) > 0) continue;
  if (reaped < 0 && !group.scratch_folder.empty()) remove_scratch_folder(group.scratch_folder);
  return reaped < 0;
}

class Launcher {
 public:
  void serve() {
    static std::array<char, largest_frame> buffer;
    while (auto received = receive_frame(channel_descriptor, buffer)) {
      descriptors_ = std::move(received->descriptors);
      try {
        std::visit([this](auto request) { handle(request); },
                   FrameReader::decode<LaunchRequest>(received->frame));
      } catch (const Error& error) {
        if (!descriptors_.empty()) send_launch_reply(descriptors_[0].get(), Failed{error.what()});
        if (::getpid() != pid_) std::_Exit(EXIT_FAILURE);
      }
      descriptors_.clear();
      std::fill_n(buffer.begin(), received->frame.size(), 0);  // the next child must not read it
      reap_until_next_request();
    }
    for (const Group& group : living_) kill_group(group.leader);
    for (const Group& group : living_) reap(group, 0);
    for (const Group& group : dying_) reap(group, 0);
  }

 private:
  void handle(StartHost& request) {
    expect_descriptors((request.policy.confined ? 3 : 2) + (request.has_rules ? 1 : 0));
    CallFilter* filter = filter_for(request.policy);
    if (fork_child(request.policy)) become_host(request, descriptors_, filter);
  }

  void handle(StartProgram& request) {
    expect_descriptors(4 + (request.is_traced ? 2 : 0) + (request.has_rules ? 1 : 0));
    CallFilter* filter = filter_for(request.policy);
    if (fork_child(request.policy)) become_program(request, descriptors_, filter);
  }

  CallFilter* filter_for(const SandboxPolicy& policy) {
    if (!policy.confined) return nullptr;
    const std::array kind{policy.is_supervised(), policy.may_write(), policy.may_start_processes};
    return &filters_.try_emplace(kind, policy).first->second;
  }

  void handle(const AskStatus& request) {
    expect_descriptors(1);
    siginfo_t info{};
    rusage usage{};  // which the C library's waitid does not give
    ::syscall(SYS_waitid, P_PID, request.pid, &info, WEXITED | WNOHANG | WNOWAIT, &usage);
    send_launch_reply(descriptors_[0].get(), Status{info.si_code, info.si_status, usage.ru_maxrss});
  }

  void handle(const Release& request) {
    const auto group = std::ranges::find(living_, request.pid, &Group::leader);
    if (group == living_.end()) return;
    kill_group(request.pid);
    dying_.push_back(std::move(*group));
    living_.erase(group);
  }

  // Never waits for one child, which may have a gigabyte to give back.
  void reap_until_next_request() {
    constexpr int poll_interval_ms = 20;
    pollfd requests{channel_descriptor, POLLIN, 0};
    do {
      std::erase_if(dying_, [](const Group& group) { return reap(group, WNOHANG); });
    } while (!dying_.empty() && ::poll(&requests, 1, poll_interval_ms) == 0);
  }

  void expect_descriptors(std::size_t count) const {
    if (descriptors_.size() != count) throw system_failure("arbiter-host", EMFILE);
  }

  // What is the same for every confined process is done once, here, and inherited.
  void prepare_to_confine() {
    ::clearenv();
    drop_privileges();
    // A process that outlives its parent becomes our child, so we know when a group has ended.
    ::prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
    limit_resource(RLIMIT_CORE, 1);  // 0 would still run a crash handler that takes cores by pipe
    limit_resource(RLIMIT_MEMLOCK, 0);
    limit_resource(RLIMIT_SIGPENDING, 64);
    // Each arena would take 64 MB of the limit on address space.
    ::mallopt(M_ARENA_MAX, 2);
    prepared_to_confine_ = true;
  }

  // True in the child, whose policy then names any scratch folder that was made for it.
  bool fork_child(SandboxPolicy& policy) {
    if (policy.confined && !prepared_to_confine_) prepare_to_confine();
    std::string scratch;
    if (!policy.scratch_parent.empty()) {
      policy.working_folder = policy.scratch_folder = scratch = make_scratch_folder(policy);
    }
    const pid_t child = ::fork();
    if (child < 0) {
      const int failure = errno;
      ::rmdir(scratch.c_str());
      throw system_failure("fork", failure);
    }
    if (child > 0) {
      ::setpgid(child, child);  // as it does too, since either of us may need the group first
      living_.push_back({child, std::move(scratch)});
      return false;
    }
    ::prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
    if (::getppid() != pid_) std::_Exit(EXIT_FAILURE);
    ::setpgid(0, 0);
    return true;
  }

  pid_t pid_ = ::getpid();
  bool prepared_to_confine_ = false;
  std::map<std::array<bool, 3>, CallFilter> filters_;
  std::vector<Descriptor> descriptors_;  // that came with the current request
  std::vector<Group> living_;
  std::vector<Group> dying_;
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
  ::dup2(STDOUT_FILENO, STDERR_FILENO);  // until now it led to the referee, for the loader's errors
  ::closefrom(channel_descriptor + 1);
  // Keeps the numbers free, so that no descriptor that comes with a request gets one.
  ::dup3(STDIN_FILENO, library_descriptor, O_CLOEXEC);
  ::dup3(STDIN_FILENO, rules_descriptor, O_CLOEXEC);
  std::ignore = std::setvbuf(stdout, nullptr, _IOLBF, 0);
  for (const int signal : requests_to_end) std::signal(signal, SIG_IGN);
  report_crashes();
  Launcher().serve();
}
