#include "sandbox/launcher.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <mutex>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <arbiter/text.hpp>

#include "errors/doctor.hpp"
#include "files/files.hpp"
#include "sandbox/host/socket.hpp"
#include "sandbox/waiter.hpp"
#include "system/resources.hpp"

namespace arbiter {
namespace {

// In a process group of its own, so that neither Ctrl-C nor Ctrl-Z reaches a player. A session of
// its own would also be a scheduling group, which makes each turn dearer and undoes `nice`.
pid_t spawn_launcher(const Descriptor& socket, const SandboxPolicy& policy) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, socket.get(), host::channel_descriptor);
  posix_spawn_file_actions_adddup2(&files, host::channel_descriptor, STDERR_FILENO);
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO}) {
    posix_spawn_file_actions_addopen(&files, standard, "/dev/null", O_RDWR, 0);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  std::string program = installation() / "bin/arbiter-host";
  std::string flag = "--launcher";
  std::string binding = "LD_BIND_NOW=1";  // once here, and not again in every host
  const std::array<char*, 3> arguments{program.data(), flag.data(), nullptr};
  // AddressSanitizer must be loaded before the C library, so a plugin cannot bring it along.
  std::string runtimes = "LD_PRELOAD=libasan.so.8 libubsan.so.1";
  std::string libraries = "LD_LIBRARY_PATH=" + library_path();
  const std::array<char*, 3> bare{(policy.sanitized ? runtimes : binding).data(),
                                  library_path().empty() ? nullptr : libraries.data(), nullptr};
  const bool with_environment = !policy.confined && !policy.sanitized;
  pid_t pid = 0;
  const int failure = ::posix_spawn(&pid, program.c_str(), &files, &attributes, arguments.data(),
                                    with_environment ? environ : bare.data());
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
  if (failure != 0) {
    throw Error(Error::Failed, system_failure("cannot run " + program, failure).what());
  }
  return pid;
}

void require_descriptors_to_launch() {
  if (descriptor_limit() > max_plugin_descriptors) return;
  throw Error(Error::Failed,
              fmt::format("the limit on open files (ulimit -n) is {}, too low for any game; raise "
                          "it to 64 for --jobs 1",
                          descriptor_limit()));
}

struct ReceivedReply {
  host::LaunchReply reply;
  std::vector<Descriptor> descriptors;
};

// Empty if the channel closed. A failure's text is valid until this thread's next call.
std::optional<ReceivedReply> receive_reply(const Descriptor& channel) {
  thread_local std::array<char, 8192> buffer;
  auto received = host::receive_frame(channel.get(), buffer);
  if (!received) return std::nullopt;
  return ReceivedReply{host::FrameReader::decode<host::LaunchReply>(received->frame),
                       std::move(received->descriptors)};
}

Error cannot_start(std::string_view reason, bool confined) {
  const bool lacking =
      confined && (reason.starts_with("Landlock") || reason.starts_with("seccomp"));
  if (!lacking) return {Error::Failed, "cannot start a process: " + printable(reason)};
  const char* remedy =
      reason == host::listener_is_taken
          ? "another program watches the system calls here, as WSL2 does with mirrored "
            "networking. Set networkingMode=NAT in .wslconfig, and run `wsl --shutdown`"
          : "it takes Linux 5.13 with Landlock and seccomp turned on, which gVisor, RHEL 8 and "
            "early RHEL 9 lack";
  return {Error::Refused,
          fmt::format("this kernel cannot confine untrusted code ({}); {}. To run code that you "
                      "trust, pass --trusted{}",
                      printable(reason), remedy, see_the_doctor)};
}

}  // namespace

// A running `arbiter-host --launcher`.
class Launcher {
 public:
  // Confined processes come from a launcher of their own, which never saw the environment, and so
  // do sanitized ones.
  static std::shared_ptr<Launcher> get(const SandboxPolicy& policy) {
    static std::mutex mutex;
    static std::array<std::shared_ptr<Launcher>, 4> launchers;
    const std::scoped_lock lock(mutex);
    auto& launcher = launchers.at((policy.confined ? 1 : 0) + (policy.sanitized ? 2 : 0));
    if (!launcher || launcher->has_ended()) {
      require_descriptors_to_launch();
      launcher = std::make_shared<Launcher>(policy);
    }
    return launcher;
  }

  explicit Launcher(const SandboxPolicy& policy) {
    auto [ours, theirs] = socket_pair(SOCK_SEQPACKET);
    pid_ = spawn_launcher(theirs, policy);
    socket_ = std::move(ours);
  }
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;
  ~Launcher() {
    socket_ = {};
    ::waitpid(pid_, nullptr, 0);
  }

  [[nodiscard]] bool tell(const host::LaunchRequest& request) const {
    return host::send_frame(socket_.get(), host::FrameWriter().encode(request));
  }

  // Returns the channel on which the answer comes.
  [[nodiscard]] Descriptor ask(const host::LaunchRequest& request, std::span<const int> descriptors,
                               int rules = -1) const {
    auto [ours, theirs] = socket_pair(SOCK_SEQPACKET);
    std::vector<int> all{theirs.get()};
    all.insert(all.end(), descriptors.begin(), descriptors.end());
    if (rules >= 0) all.push_back(rules);
    if (!host::send_frame(socket_.get(), host::FrameWriter().encode(request), all)) {
      const Error failure = system_failure("cannot reach arbiter-host");
      throw has_ended() ? gone() : failure;
    }
    return std::move(ours);
  }

  // With what the loader said, if it could not start.
  [[nodiscard]] Error gone() const {
    std::array<char, 1024> said{};
    const auto peek = [&] {
      return ::recv(socket_.get(), said.data(), said.size(), MSG_DONTWAIT | MSG_PEEK);
    };
    ssize_t size = peek();
    if (size < 0 && errno == ECONNRESET) size = peek();
    if (size <= 0) return {Error::Failed, "arbiter-host ended unexpectedly"};
    return {Error::Failed,
            fmt::format("arbiter-host cannot start: {}{}",
                        printable(trim({said.data(), static_cast<std::size_t>(size)})),
                        see_the_doctor)};
  }

 private:
  [[nodiscard]] bool has_ended() const {
    pollfd entry{socket_.get(), 0, 0};
    return ::poll(&entry, 1, 0) > 0;
  }

  Descriptor socket_;
  pid_t pid_ = 0;
};

Child::Child(const host::LaunchRequest& request, const SandboxPolicy& policy,
             std::span<const int> descriptors, int rules)
    : launcher_(Launcher::get(policy)), channel_(launcher_->ask(request, descriptors, rules)) {
  auto answer = receive_reply(channel_);
  if (!answer) throw launcher_->gone();
  if (const auto* failed = std::get_if<host::Failed>(&answer->reply)) {
    throw cannot_start(failed->reason, policy.confined);
  }
  started_ = std::get<host::Started>(answer->reply);
  if (!answer->descriptors.empty()) listener_ = std::move(answer->descriptors.front());
}

Child::Child(const SandboxPolicy& policy, std::span<const int> descriptors, int rules)
    : Child(host::StartHost{policy, rules >= 0}, policy, descriptors, rules) {
  if (policy.confined && !listener_) throw system_failure("cannot start a process", EMFILE);
}

Child::Child(const std::vector<std::string>& command, const SandboxPolicy& policy,
             std::span<const int> descriptors, int rules)
    : Child(
          host::StartProgram{
              {command.begin(), command.end()}, policy, rules >= 0, descriptors.size() > 3},
          policy, descriptors, rules) {
  if (const auto answer = receive_reply(channel_)) {
    throw Error(Error::NotFound, printable(std::get<host::Failed>(answer->reply).reason));
  }
  channel_ = {};
  if (policy.is_supervised() && !listener_) throw system_failure("cannot start a process", EMFILE);
}

// A launcher that has been killed takes only its own children with it, and not theirs.
Child::~Child() {
  if (!launcher_->tell(host::Release{pid()})) ::kill(-pid(), SIGKILL);
}

Descriptor Child::watch_for_end() const {
  Descriptor process(static_cast<int>(::syscall(SYS_pidfd_open, pid(), 0)));
  if (!process) throw errno == ESRCH ? launcher_->gone() : system_failure("cannot watch a process");
  return process;
}

host::Status Child::status() const {
  const Descriptor process = watch_for_end();
  std::array watched{pollfd{process.get(), POLLIN, 0}};
  PlainWaiter().wait(watched, now() + time_to_end);
  const auto answer = receive_reply(launcher_->ask(host::AskStatus{pid()}, {}));
  const auto* status = answer ? std::get_if<host::Status>(&answer->reply) : nullptr;
  if (status == nullptr) throw launcher_->gone();
  return *status;
}

std::string describe(const host::Status& status) {
  if (status.code == 0) return "closed its connection to the referee";
  if (status.code == CLD_EXITED) return fmt::format("exited with status {}", status.value);
  const char* name = ::sigabbrev_np(status.value);
  if (name == nullptr) return fmt::format("was killed by signal {}", status.value);
  return fmt::format("was killed by SIG{} ({})", name, lower_case(::sigdescr_np(status.value)));
}

bool was_killed_from_outside(const host::Status& status) {
  constexpr std::array signals{SIGKILL, SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2};
  return (status.code == CLD_KILLED || status.code == CLD_DUMPED) &&
         std::ranges::count(signals, status.value) > 0;
}

Error killed_from_outside(const std::string& subject, const host::Status& status) {
  const std::string what =
      subject + " " + describe(status) + (status.code == CLD_EXITED ? "" : " from outside");
  const std::uint64_t held_mb = static_cast<std::uint64_t>(status.peak_memory_kb) >> 10U;
  const std::uint64_t machine_mb = available_resources().memory_mb;
  if (status.value != SIGKILL || held_mb < machine_mb / 4) return {Error::Failed, what};
  return {Error::Refused,
          fmt::format("{} while it held {} MB of the {} MB that there are; lower --max-memory "
                      "or --jobs, or give Arbiter more memory",
                      what, held_mb, machine_mb)};
}

std::pair<Descriptor, Descriptor> socket_pair(int type) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw system_failure("cannot make a socket for a player");
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw system_failure("cannot make a pipe for a player");
  reader = Descriptor(ends[0]);
  writer = Descriptor(ends[1]);
  if (::fcntl(reader.get(), F_SETFL, O_NONBLOCK) != 0) throw system_failure("cannot set up a pipe");
}

}  // namespace arbiter
