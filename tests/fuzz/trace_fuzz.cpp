// What a player says of where it was, on its way to a fault report.
#include <arbiter/text.hpp>

#include "fuzz.hpp"
#include "traces/backtrace.hpp"

void fuzz(std::string_view input) {
  using namespace arbiter::traces;
  TraceBuffer buffer;
  buffer.add(input);
  const std::string text = backtrace_text(read_trace(buffer.lines()).stacks, {"/scratch"});
  require(text.size() <= max_backtrace_bytes && arbiter::printable(text, "\n") == text);
}
