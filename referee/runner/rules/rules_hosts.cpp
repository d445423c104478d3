#include "rules/rules_hosts.hpp"

#include <array>
#include <cstring>
#include <map>

#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>

#include <arbiter/text.hpp>

#include "files/files.hpp"
#include "sandbox/launcher.hpp"
#include "sandbox/trace_protocol.hpp"

namespace arbiter {

using namespace rules_host;

class RulesHosts::Process {
 public:
  explicit Process(const RulesHosts& hosts) : Process(hosts, socket_pair(SOCK_STREAM), memory()) {}

  // After this throws, the process is of no more use.
  Reply ask(const GameLine& line, Request& request) {
    constexpr std::size_t max_states = 256;
    if (moves_held_.size() >= max_states) {
      request.forget_all = true;
      moves_held_.clear();
    }
    request.state = line.number;
    const auto [held, is_new] = moves_held_.try_emplace(line.number, 0);
    if (is_new) request.options = line.options;
    request.missing_moves.assign(line.moves.begin() + held->second, line.moves.end());

    const std::string bytes = send_message(socket_.get(), encode(request))
                                  ? receive_message(socket_.get(), [this] { await_reply(); })
                                  : "";
    if (bytes.empty()) throw ended();
    auto reply = decode<Reply>(bytes);
    if (reply.status == ARBITER_FAILED) {
      std::string cause = printable(reply.text);
      if (cause.ends_with("bad_alloc")) {
        cause += fmt::format("; rules may use {} MB of memory", max_memory_mb);
      }
      throw hosts_.failure(fmt::format("failed in {}: {}", call(), cause));
    }
    const bool played = request.task == Apply && reply.status == ARBITER_DONE;
    held->second = std::ssize(line.moves) + (played ? 1 : 0);
    if (request.task == Copy && reply.number != 0) moves_held_[request.number] = held->second;
    return reply;
  }

  // Whether it has been killed while it had nothing to do.
  [[nodiscard]] bool is_gone() const {
    pollfd entry{socket_.get(), POLLIN, 0};
    return ::poll(&entry, 1, 0) > 0;
  }

 private:
  struct Unmap {
    void operator()(Activity* activity) const { ::munmap(activity, sizeof(Activity)); }
  };

  static Descriptor memory() {
    Descriptor file(::memfd_create("activity", MFD_CLOEXEC));
    if (file && ::ftruncate(file.get(), sizeof(Activity)) == 0) return file;
    throw system_failure("cannot start a process for the rules");
  }

  static Activity* map(const Descriptor& file) {
    void* address = ::mmap(nullptr, sizeof(Activity), PROT_READ, MAP_SHARED, file.get(), 0);
    if (address == MAP_FAILED) throw system_failure("cannot start a process for the rules");
    return static_cast<Activity*>(address);
  }

  Process(const RulesHosts& hosts, std::pair<Descriptor, Descriptor> sockets,
          const Descriptor& shared)
      : hosts_(hosts),
        socket_(std::move(sockets.first)),
        activity_(map(shared)),
        child_({installation() / "lib/arbiter/arbiter-rules-host", rules_path}, SandboxPolicy{},
               std::array{sockets.second.get(), shared.get(), STDERR_FILENO}, hosts.sealed_copy()) {
  }

  [[nodiscard]] std::string call() const {
    const auto& text = activity_->call;
    return printable({text.data(), ::strnlen(text.data(), text.size())});
  }

  // Only the waits that we ask for are added up, so time for which we were suspended is not.
  void await_reply() const {
    constexpr std::chrono::milliseconds slice(100);
    pollfd entry{socket_.get(), POLLIN, 0};
    std::uint64_t steps = activity_->steps;
    std::chrono::milliseconds waited{};
    for (int ready = 0; (ready = ::poll(&entry, 1, slice.count())) <= 0;) {
      if (ready == 0) waited += slice;
      if (const std::uint64_t before = std::exchange(steps, activity_->steps); before != steps) {
        waited = {};
      }
      if (waited < call_timeout) continue;
      if (steps == 0) throw Error(Error::Failed, "the process for the rules did not start in time");
      throw hosts_.failure(fmt::format("hung in {}: it did not return within {} seconds", call(),
                                       call_timeout.count()));
    }
  }

  [[nodiscard]] RulesFailure ended() const {
    const host::Status status = child_.status();
    if (was_killed_from_outside(status)) throw killed_from_outside("the rules' process", status);
    return hosts_.failure(fmt::format("crashed in {}: it {}", call(), describe(status)));
  }

  const RulesHosts& hosts_;
  Descriptor socket_;
  std::unique_ptr<Activity, Unmap> activity_;
  Child child_;
  std::map<std::uint64_t, std::ptrdiff_t> moves_held_;  // by each state that the process has
};

RulesHosts::RulesHosts(std::string file, Descriptor sealed_copy)
    : file_(std::move(file)), sealed_copy_(std::move(sealed_copy)) {}

RulesHosts::~RulesHosts() = default;

Reply RulesHosts::ask(const GameLine& line, Request request) {
  std::unique_ptr<Process> process = borrow();
  try {
    if (!process || process->is_gone()) process = std::make_unique<Process>(*this);
    Reply reply = process->ask(line, request);
    give_back(std::move(process));
    return reply;
  } catch (...) {
    give_back(nullptr);
    throw;
  }
}

RulesFailure RulesHosts::failure(const std::string& what) const {
  return RulesFailure(fmt::format("the rules in {} {}", quote(file_), what));
}

void RulesHosts::rest() {
  const std::scoped_lock lock(mutex_);
  idle_.clear();
}

// Null stands for the right to start one.
std::unique_ptr<RulesHosts::Process> RulesHosts::borrow() {
  constexpr int max_processes = 8;
  std::unique_lock lock(mutex_);
  returned_.wait(lock, [&] { return borrowed_ < max_processes; });
  ++borrowed_;
  if (idle_.empty()) return nullptr;
  std::unique_ptr<Process> process = std::move(idle_.back());
  idle_.pop_back();
  return process;
}

void RulesHosts::give_back(std::unique_ptr<Process> process) {
  const std::scoped_lock lock(mutex_);
  --borrowed_;
  if (process) idle_.push_back(std::move(process));
  returned_.notify_one();
}

}  // namespace arbiter
