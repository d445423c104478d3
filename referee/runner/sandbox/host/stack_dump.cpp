#include "sandbox/host/stack_dump.hpp"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstring>

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdio_ext.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

#include "sandbox/trace_protocol.hpp"

#pragma GCC visibility push(default)
int start_thread_with_signal_stack(pthread_t* thread, const pthread_attr_t* attributes,
                                   void* (*routine)(void*), void* argument) asm("pthread_create");
// std::cout and std::ostream::flush, in a process that has them.
[[gnu::weak]] extern char standard_output_stream asm("_ZSt4cout");
[[gnu::weak]] void* flush_stream(void* stream) asm("_ZNSo5flushEv");
#pragma GCC visibility pop

namespace arbiter::host {
namespace {

constexpr std::array crash_signals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};

// A handler needs a stack of its own, since the thread's may be what has run out.
using SignalStack = std::array<char, std::size_t{32} * 1024>;

struct Dumper {
  DumpSettings settings;
  std::atomic<pid_t> writer = 0;  // the thread that is writing a trace
  std::atomic<bool> can_recover = false;
  sigjmp_buf recovery{};
  CallStack stack;
  std::array<char, largest_trace_piece> unsent{};
  std::size_t unsent_size = 0;
};

Dumper& dumper() {
  static constinit Dumper only;
  return only;
}

// Runs `step`, and gives it up if it crashes on what the player has broken.
template <typename Step>
void attempt_step(const Step& step) {
  if (sigsetjmp(dumper().recovery, 1) == 0) {
    dumper().can_recover = true;
    step();
  }
  dumper().can_recover = false;
}

void send_unsent() {
  Dumper& state = dumper();
  if (state.unsent_size > 0 && state.settings.send != nullptr) {
    state.settings.send({state.unsent.data(), state.unsent_size});
  }
  state.unsent_size = 0;
}

void write_number_line(std::string_view word, std::uintptr_t number, std::string_view rest = {}) {
  std::array<char, 48> start{};
  char* end = std::ranges::copy(word, start.data()).out;
  end = std::to_chars(end, start.data() + start.size() - 1, number).ptr;
  if (!rest.empty()) *end++ = ' ';
  write_trace_line({start.data(), end}, rest);
}

// What is still buffered goes to the log. On a program's own output it could pass for an answer.
void flush_output() {
  ::dup(STDOUT_FILENO);  // which keeps a reader from seeing its end too soon
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  ::__fsetlocking(stdout, FSETLOCKING_BYCALLER);
  attempt_step([] { ::fflush_unlocked(stdout); });
  if (&standard_output_stream != nullptr && flush_stream != nullptr) {
    attempt_step([] { flush_stream(&standard_output_stream); });
  }
}

#if defined(__x86_64__)
std::uintptr_t stack_pointer(const ucontext_t& context) {
  return static_cast<std::uintptr_t>(context.uc_mcontext.gregs[REG_RSP]);
}

// A call through a bad pointer leaves the thread where there is no code to unwind from.
void return_from_bad_call(ucontext_t& context, std::uintptr_t bad_address) {
  auto& registers = context.uc_mcontext.gregs;
  if (static_cast<std::uintptr_t>(registers[REG_RIP]) != bad_address) return;
  registers[REG_RIP] = *reinterpret_cast<const greg_t*>(registers[REG_RSP]) - 1;
  registers[REG_RSP] += sizeof(greg_t);
}
#elif defined(__aarch64__)
std::uintptr_t stack_pointer(const ucontext_t& context) { return context.uc_mcontext.sp; }

void return_from_bad_call(ucontext_t& context, std::uintptr_t bad_address) {
  if (context.uc_mcontext.pc == bad_address)
    context.uc_mcontext.pc = context.uc_mcontext.regs[30] - 4;
}
#else
std::uintptr_t stack_pointer(const ucontext_t& /*context*/) { return 0; }
void return_from_bad_call(ucontext_t& /*context*/, std::uintptr_t /*bad_address*/) {}
#endif

bool can_read(std::uintptr_t address) {
  volatile bool was_read = false;
  attempt_step([&] {
    static_cast<void>(*reinterpret_cast<const volatile char*>(address));
    was_read = true;
  });
  return was_read;
}

// Empty if the signal does not tell.
std::string_view cause_of(const siginfo_t& info, const ucontext_t& context) {
  constexpr std::uintptr_t near = std::uintptr_t{64} * 1024;
  const auto address = reinterpret_cast<std::uintptr_t>(info.si_addr);
  if (info.si_signo == SIGFPE && info.si_code == FPE_INTDIV) return "it divided by zero";
  if (info.si_signo != SIGSEGV || (info.si_code != SEGV_MAPERR && info.si_code != SEGV_ACCERR)) {
    return {};
  }
  if (address < near) return "it used a null pointer";
  // Either a call found no room below the stack pointer, or that has itself left the stack.
  constexpr std::uintptr_t below = 256;
  const std::uintptr_t innermost = stack_pointer(context);
  const bool is_at_the_end = address + below >= innermost && address < innermost;
  return is_at_the_end || (innermost != 0 && !can_read(innermost)) ? "its stack overflowed" : "";
}

void on_crash(int signal, siginfo_t* info, void* interrupted) {
  Dumper& state = dumper();
  if (state.writer != ::gettid()) {
    begin_trace();
    if (state.settings.announce_crash != nullptr) state.settings.announce_crash(signal);
    auto& context = *static_cast<ucontext_t*>(interrupted);
    const std::string_view cause = cause_of(*info, context);
    if (!cause.empty()) write_trace_line("cause ", cause);
    attempt_step([&] {
      if (signal == SIGSEGV && info->si_code > 0) {
        return_from_bad_call(context, reinterpret_cast<std::uintptr_t>(info->si_addr));
      }
      state.stack.capture(true);
    });
    state.stack.write();
    end_trace();
  } else if (state.can_recover) {
    siglongjmp(state.recovery, 1);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void on_trace_signal(int /*signal*/, siginfo_t* /*info*/, void* /*interrupted*/) {
  if (dumper().writer == ::gettid()) return;
  begin_trace();
  attempt_step([] { dumper().stack.capture(true); });
  dumper().stack.write();
  end_trace();
  while (true) ::pause();
}

void handle_unless_handled(int signal, void (*handler)(int, siginfo_t*, void*)) {
  struct sigaction action{};
  if (::sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) return;
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  sigfillset(&action.sa_mask);
  for (const int crash : crash_signals) sigdelset(&action.sa_mask, crash);
  ::sigaction(signal, &action, nullptr);
}

void use_for_signals(SignalStack* stack) {
  const stack_t given{stack, stack != nullptr ? 0 : SS_DISABLE, sizeof *stack};
  ::sigaltstack(&given, nullptr);
}

// Not on the heap: a thread's first call of free reserves 64 MB of a plugin's address space.
struct ThreadStart {
  std::atomic<bool> is_taken = false;
  void* (*routine)(void*) = nullptr;
  void* argument = nullptr;
};

ThreadStart* take_thread_start() {
  static constinit std::array<ThreadStart, 64> starts;
  auto* const found = std::ranges::find_if(
      starts, [](ThreadStart& start) { return !start.is_taken.exchange(true); });
  return found != starts.end() ? found : nullptr;
}

// The signal stack is the top of the thread's own, so it costs no memory.
void* run_thread(void* given) {
  auto& start = *static_cast<ThreadStart*>(given);
  const auto routine = start.routine;
  void* const argument = start.argument;
  start.is_taken = false;
  SignalStack stack;
  use_for_signals(&stack);
  void* const result = routine(argument);
  use_for_signals(nullptr);
  return result;
}

// A JVM, for one, sees to its own overflows.
bool wants_signal_stack(const pthread_attr_t* attributes) {
  constexpr std::size_t small_stack = 32 * sizeof(SignalStack);
  std::size_t size = 0;
  if (attributes != nullptr && ::pthread_attr_getstacksize(attributes, &size) == 0 &&
      size < small_stack) {
    return false;
  }
  struct sigaction action{};
  return ::sigaction(SIGSEGV, nullptr, &action) == 0 && (action.sa_flags & SA_ONSTACK) != 0;
}

}  // namespace

std::size_t CallStack::slot_of(std::size_t call) {
  return call < inner_calls ? call : inner_calls + (call - inner_calls) % outer_calls;
}

void CallStack::capture(bool from_signal) {
  struct Walk {
    CallStack& stack;
    bool has_begun;
  };
  const auto step = [](_Unwind_Context* frame, void* given) {
    auto& [stack, has_begun] = *static_cast<Walk*>(given);
    int was_interrupted = 0;
    const std::uintptr_t address = _Unwind_GetIPInfo(frame, &was_interrupted);
    has_begun = has_begun || was_interrupted != 0;
    if (has_begun && address != 0) {
      // A return address may already belong to the next line.
      stack.addresses_[slot_of(stack.depth_++)] = was_interrupted != 0 ? address : address - 1;
    }
    return stack.depth_ < dumper().settings.max_depth ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  depth_ = 0;
  Walk walk{*this, !from_signal};
  _Unwind_Backtrace(step, &walk);
}

void CallStack::write() const {
  const std::size_t inner = std::min(depth_, inner_calls);
  const std::size_t outer = std::min(depth_ - inner, outer_calls);
  write_trace_line("stack");
  write_addresses(std::span(addresses_).first(inner));
  if (inner + outer < depth_) write_number_line("omitted ", depth_ - inner - outer);
  for (std::size_t call = depth_ - outer; call < depth_; ++call) {
    write_addresses({&addresses_[slot_of(call)], 1});
  }
  if (depth_ == dumper().settings.max_depth) write_trace_line("omitted");
}

void dump_stacks_on_signals(const DumpSettings& settings) {
  static SignalStack stack;
  dumper().settings = settings;
  use_for_signals(&stack);
  for (const int signal : crash_signals) handle_unless_handled(signal, on_crash);
  handle_unless_handled(trace_signal, on_trace_signal);
}

void begin_trace() {
  constexpr useconds_t a_moment = 1000;
  for (pid_t nobody = 0; !dumper().writer.compare_exchange_strong(nobody, ::gettid()); nobody = 0) {
    ::usleep(a_moment);
  }
}

void end_trace() {
  attempt_step(dumper().settings.write_more);
  send_unsent();
  flush_output();
  write_trace_line(trace_end);
  pause_trace();
}

void pause_trace() {
  send_unsent();
  dumper().writer = 0;
}

void write_trace_line(std::string_view start, std::string_view rest) {
  Dumper& state = dumper();
  const std::size_t size = start.size() + rest.size() + 1;
  if (size > state.unsent.size()) return;
  if (state.unsent_size + size > state.unsent.size()) send_unsent();
  char* const line = state.unsent.data() + state.unsent_size;
  *std::ranges::copy(rest, std::ranges::copy(start, line).out).out = '\n';
  state.unsent_size += size;
}

void write_addresses(std::span<const std::uintptr_t> addresses) {
  for (const std::uintptr_t address : addresses) {
    attempt_step([address] {
      dl_find_object found{};
      if (::_dl_find_object(reinterpret_cast<void*>(address), &found) != 0) return;
      const link_map& object = *found.dlfo_link_map;
      const std::string_view file =
          *object.l_name != '\0' ? object.l_name : dumper().settings.executable();
      if (!file.empty()) write_number_line("address ", address - object.l_addr, file);
    });
  }
}

void write_own_stack() {
  attempt_step([] { dumper().stack.capture(false); });
  dumper().stack.write();
}

}  // namespace arbiter::host

int start_thread_with_signal_stack(pthread_t* thread, const pthread_attr_t* attributes,
                                   void* (*routine)(void*), void* argument) {
  using namespace arbiter::host;
  const auto create = reinterpret_cast<decltype(&start_thread_with_signal_stack)>(
      ::dlsym(RTLD_NEXT, "pthread_create"));
  ThreadStart* const start = wants_signal_stack(attributes) ? take_thread_start() : nullptr;
  if (start == nullptr) return create(thread, attributes, routine, argument);
  start->routine = routine;
  start->argument = argument;
  const int failure = create(thread, attributes, run_thread, start);
  if (failure != 0) start->is_taken = false;
  return failure;
}
