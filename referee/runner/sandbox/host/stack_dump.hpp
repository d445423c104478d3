// How a player's process writes down the addresses on its stack when it crashes, or when the
// referee asks. It is part of arbiter-host and of arbiter-preload.so, so it needs only the C
// library. It allocates nothing, since the heap may be what is broken.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace arbiter::host {

// The calls that a thread is in, the innermost first. Of a deep stack it keeps both ends.
class CallStack {
 public:
  // With `from_signal`, it begins where the last signal interrupted the thread.
  void capture(bool from_signal);

  // For a trace that has been begun.
  void write() const;

 private:
  static constexpr std::size_t inner_calls = 200;
  static constexpr std::size_t outer_calls = 56;

  [[nodiscard]] static std::size_t slot_of(std::size_t call);

  std::array<std::uintptr_t, inner_calls + outer_calls> addresses_{};
  std::size_t depth_ = 0;
};

inline constexpr std::size_t largest_trace_piece = 1800;

struct DumpSettings {
  // Is given whole lines, up to largest_trace_piece bytes of them.
  void (*send)(std::string_view lines) = nullptr;
  // If it is given, it is called once the trace has been begun and before the stack is read.
  void (*announce_crash)(int signal) = nullptr;
  // Reading a stack takes time, which a player's clock counts unless the crash has been announced.
  std::size_t max_depth = 0;
  // The program's own file. If it is empty, the calls in it are left out.
  std::string_view (*executable)() = nullptr;
  // Writes the last lines of each trace.
  void (*write_more)() = nullptr;
};

// From now on a crash in any thread writes a trace, and so does trace_signal. A signal that has a
// handler already is left alone.
void dump_stacks_on_signals(const DumpSettings& settings);

// A trace is written by one thread at a time, between these two. The second also flushes what the
// player has printed.
void begin_trace();
void end_trace();

// In place of `end_trace`, for a player that goes on: sends the lines as a part of its next trace.
void pause_trace();

// A line of two parts, such as "title " and its text.
void write_trace_line(std::string_view start, std::string_view rest = {});

// Each address lies in a call instruction.
void write_addresses(std::span<const std::uintptr_t> addresses);

void write_own_stack();

}  // namespace arbiter::host
