// What the referee and arbiter-host say to each other.
//
// The referee starts arbiter-host once, as a launcher, and sends it LaunchRequests. For StartHost
// and StartProgram the launcher forks, and the child sends a LaunchReply on the channel that came
// with the request. A host is a child that runs a plugin. It answers each Request with any number
// of Best, Score and Trace reports and then one report of another kind. A trace may also follow a
// fault.
#pragma once

#include <array>
#include <csignal>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>

#include "sandbox/host/frame.hpp"
#include "sandbox/policy.hpp"

namespace arbiter::host {

// Where the launcher finds its socket, and a host its channel.
inline constexpr int channel_descriptor = 3;
// Where a confined host finds the copy of its plugin.
inline constexpr int library_descriptor = 4;
// Where a host or a program finds the copy of its game's rules, if the game has no secrets.
inline constexpr int rules_descriptor = 5;

// Why a process cannot be confined, if the one seccomp listener that Linux allows is another's.
inline constexpr std::string_view listener_is_taken = "seccomp has a listener already";

// A confined host parks after each reply: it makes an ioctl with this request, which its filter
// passes to the referee, and in which the kernel holds it until the referee lets it go. The call
// returns `park_no_more` if the referee means to stop the host by signal from now on.
inline constexpr unsigned long park_request = 0xa4b1;
inline constexpr int park_no_more = 1;

// A service manager or a batch system sends these to every process of a job. Hosts and
// compilers ignore them, so that no author is blamed, and end with the referee instead. A tree of
// processes needs SIGTERM for its own children; its death by that signal is nobody's fault.
inline constexpr std::array requests_to_end{SIGHUP, SIGINT, SIGTERM};

// Comes with the channel, the end of a pipe for output and, if confined, the library.
struct StartHost {
  SandboxPolicy policy;
  bool has_rules = false;  // as one more descriptor, the last
  auto fields() { return std::tie(policy, has_rules); }
};

// Comes with the channel, the program's standard input, output and error and, if it is traced, its
// ends of the pipes of sandbox/trace_protocol.hpp.
struct StartProgram {
  Texts arguments;
  SandboxPolicy policy;
  bool has_rules = false;  // as one more descriptor, the last
  bool is_traced = false;
  auto fields() { return std::tie(arguments, policy, has_rules, is_traced); }
};

// Comes with a channel, for the Status.
struct AskStatus {
  std::int32_t pid = 0;
  auto fields() { return std::tie(pid); }
};

// Kills the child's process group, and then removes its scratch folder. Until then the child is
// not reaped, so its pid stays its own.
struct Release {
  std::int32_t pid = 0;
  auto fields() { return std::tie(pid); }
};

using LaunchRequest = std::variant<StartHost, StartProgram, AskStatus, Release>;

// From a supervised process it comes with the listener of its filter.
struct Started {
  std::int32_t pid = 0;
  bool can_park = false;  // no signal frees it from parking, as from Linux 5.19 on
  std::string scratch_folder{};
  auto fields() { return std::tie(pid, can_park, scratch_folder); }
};

struct Failed {
  std::string_view reason;
  auto fields() { return std::tie(reason); }
};

// `code` and `value` are those of siginfo_t. `code` is 0 for a child that still runs.
struct Status {
  std::int32_t code = 0;
  std::int32_t value = 0;
  std::int64_t peak_memory_kb = 0;
  auto fields() { return std::tie(code, value, peak_memory_kb); }
};

using LaunchReply = std::variant<Started, Failed, Status>;

struct Load {
  std::string_view path;
  auto fields() { return std::tie(path); }
};

// Destroys the player of the last game, if any, and creates one. Options are key, value, key, ...
struct Begin {
  std::uint32_t seat = 0;
  std::string_view game;
  Texts game_options;
  Texts options;
  std::string_view data_directory;
  auto fields() { return std::tie(seat, game, game_options, options, data_directory); }
};

// Cuts the host's history to `kept` moves and adds to it.
struct HistoryDelta {
  std::uint32_t kept = 0;
  Texts added;
  auto fields() { return std::tie(kept, added); }
};

struct Ask {
  HistoryDelta history;
  bool analysis = false;
  std::string_view view;
  Texts legal_moves;
  std::int64_t time_left_us = 0;
  std::int64_t increment_us = 0;
  std::int64_t move_limit_us = 0;
  std::uint64_t seed = 0;
  auto fields() {
    return std::tie(history, analysis, view, legal_moves, time_left_us, increment_us, move_limit_us,
                    seed);
  }
};

using Request = std::variant<Load, Begin, HistoryDelta, Ask>;

struct Loaded {
  std::string_view games;
  std::string_view description;
  bool analyses = false;
  auto fields() { return std::tie(games, description, analyses); }
};

struct Done {
  static auto fields() { return std::tie(); }
};

// `report` is what the plugin has reported in this turn, as read_report reads it.
struct Move {
  std::string_view text;
  std::string_view report{};
  auto fields() { return std::tie(text, report); }
};

struct Best {
  std::string_view text;
  std::string_view report{};
  auto fields() { return std::tie(text, report); }
};

struct Score {
  std::string_view move;
  double score = 0;
  bool exact = false;
  auto fields() { return std::tie(move, score, exact); }
};

// The plugin called `fail`, or let an exception escape.
struct Threw {
  std::string_view text;
  auto fields() { return std::tie(text); }
};

struct OutOfMemory {
  static auto fields() { return std::tie(); }
};

// The host is about to die of this signal. It says so first, so that writing its trace is not
// timed.
struct Crashed {
  std::int32_t signal = 0;
  auto fields() { return std::tie(signal); }
};

// A sanitizer has found a bug, and the host is about to end.
struct Found {
  std::string_view reason;
  auto fields() { return std::tie(reason); }
};

// Whole lines, as in sandbox/trace_protocol.hpp.
struct Trace {
  std::string_view lines;
  auto fields() { return std::tie(lines); }
};

// Plugin code can write these, so the referee believes none of them.
using Report = std::variant<Loaded, Done, Move, Best, Score, Threw, Failed, OutOfMemory, Crashed,
                            Found, Trace>;

}  // namespace arbiter::host
