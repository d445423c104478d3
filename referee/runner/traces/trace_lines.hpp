// Reading what a player says of where it was, which may be anything. See
// sandbox/trace_protocol.hpp.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace arbiter::traces {

inline constexpr std::size_t max_trace_bytes = std::size_t{256} * 1024;

// One call on a stack, or a gap in it.
struct Call {
  std::string function{};
  std::string file{};
  int line = 0;
  bool is_library = false;  // the system's code or Arbiter's, and not the author's

  // For machine code: the program or library, and the place in it.
  std::string object{};
  std::uint64_t address = 0;

  bool is_gap = false;
  std::uint64_t omitted = 0;  // how many calls a gap stands for; 0 if that is not known

  bool operator==(const Call&) const = default;
};

struct Stack {
  std::string title{};
  std::vector<Call> calls{};  // the innermost first

  bool operator==(const Stack&) const = default;
};

struct Trace {
  std::string cause;  // "it used a null pointer"
  std::vector<Stack> stacks;
  std::vector<std::vector<std::string>> searches;  // as in Fault
};

// Lines that it does not know are left out.
Trace read_trace(std::string_view lines);

// Whether a source file, a program or a library is the system's or Arbiter's.
bool is_library_file(std::string_view path);

// Keeps, of each run of calls within libraries, only the one that the author's code made. Nothing
// is left of a stack that has no call of the author's.
void drop_library_calls(std::vector<Call>& calls);

// Collects the lines as they arrive, up to max_trace_bytes.
class TraceBuffer {
 public:
  void add(std::string_view bytes);
  void clear();

  [[nodiscard]] const std::string& lines() const { return lines_; }
  [[nodiscard]] int traces_ended() const { return traces_ended_; }
  [[nodiscard]] bool is_listening() const { return is_listening_; }  // which `clear` keeps

 private:
  std::string lines_;
  std::size_t read_ = 0;
  int traces_ended_ = 0;
  bool is_listening_ = false;
};

}  // namespace arbiter::traces
