// What AddressSanitizer, UndefinedBehaviorSanitizer and libstdc++'s assertions call when they find
// a bug in a plugin. Each finding ends the game with a plain reason and a trace. The sanitizers'
// own reports would only list addresses, since a confined host can read no file.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include <dlfcn.h>

#include "sandbox/host/reporter.hpp"
#include "sandbox/host/stack_dump.hpp"
#include "sandbox/trace_protocol.hpp"

const char* address_sanitizer_options() asm("__asan_default_options");
const char* behaviour_sanitizer_options() asm("__ubsan_default_options");
void on_bad_access() asm("__asan_on_error");
void on_undefined_behaviour() asm("__ubsan_on_report");
void on_library_assertion(const char* file, int line, const char* function,
                          const char* condition) asm("_ZSt21__glibcxx_assert_failPKciS0_S0_");

namespace arbiter::host {
namespace {

template <typename Function>
Function* of_sanitizer(const char* name) {
  return reinterpret_cast<Function*>(::dlsym(RTLD_DEFAULT, name));
}

struct BadAccess {
  std::string_view kind;  // AddressSanitizer's name for it
  const char* words;
  bool follows_a_verb = true;  // "read" or "wrote"
};

constexpr std::array bad_accesses{
    BadAccess{"heap-buffer-overflow", "outside a vector or another block that it had allocated"},
    BadAccess{"container-overflow", "past the end of a vector"},
    BadAccess{"stack-buffer-overflow", "outside a local array"},
    BadAccess{"stack-buffer-underflow", "outside a local array"},
    BadAccess{"dynamic-stack-buffer-overflow", "outside a local array"},
    BadAccess{"global-buffer-overflow", "outside a global array"},
    BadAccess{"heap-use-after-free", "memory that had been freed"},
    BadAccess{"stack-use-after-return", "a variable of a function that had returned"},
    BadAccess{"stack-use-after-scope", "a variable that no longer existed"},
    BadAccess{"double-free", "freed memory twice", false},
    BadAccess{"bad-free", "freed memory that it had not allocated", false},
    BadAccess{"alloc-dealloc-mismatch", "mixed up new, new[] and malloc in freeing memory", false},
};

// Begins the trace.
void report_finding(const char* verb, const char* words, const char* kind) {
  static std::array<char, 600> reason;
  begin_trace();
  std::snprintf(reason.data(), reason.size(), "%s%.400s (%s%.100s)", verb, words, sanitizer_mark,
                kind);
  report_without_allocating(Found{reason.data()});
  write_own_stack();
}

[[noreturn]] void end_finding() {
  end_trace();
  std::_Exit(EXIT_FAILURE);
}

void write_history(const char* getter, const char* title, void* address) {
  std::array<std::uintptr_t, 30> calls{};
  int thread = 0;
  const std::size_t count = of_sanitizer<std::size_t(void*, void*, std::size_t, int*)>(getter)(
      address, calls.data(), calls.size(), &thread);
  write_trace_line("stack ", title);
  write_addresses(std::span(calls).first(count));
}

const char* container_of(std::string_view function) {
  for (const char* name : {"vector", "array", "deque", "span"}) {
    const auto at = function.find(name);
    if (at != std::string_view::npos && function.substr(0, at).ends_with("std::")) return name;
  }
  return function.find("basic_string") != std::string_view::npos ? "string" : "container";
}

}  // namespace
}  // namespace arbiter::host

// The host handles signals itself. A leak is no fault, and looking for one needs ptrace.
const char* address_sanitizer_options() {
  return "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0:symbolize=0:"
         "detect_leaks=0:detect_odr_violation=0:detect_stack_use_after_return=1:"
         "allocator_may_return_null=1:quarantine_size_mb=64";
}

const char* behaviour_sanitizer_options() {
  return "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0:symbolize=0";
}

void on_bad_access() {
  using namespace arbiter::host;
  const char* kind = of_sanitizer<const char*()>("__asan_get_report_description")();
  const bool wrote = of_sanitizer<int()>("__asan_get_report_access_type")() != 0;
  void* address = of_sanitizer<void*()>("__asan_get_report_address")();
  const std::string_view name = kind;
  if (name == "out-of-memory" || name == "allocation-size-too-big") {
    begin_trace();
    report_without_allocating(OutOfMemory{});
    write_own_stack();
    end_finding();
  }
  const auto* known = std::ranges::find(bad_accesses, name, &BadAccess::kind);
  if (known == bad_accesses.end()) {
    report_finding("", "misused memory", kind);
  } else {
    report_finding(!known->follows_a_verb ? ""
                   : wrote                ? "wrote to "
                                          : "read from ",
                   known->words, kind);
  }
  if (name.starts_with("heap-") || name == "double-free") {
    write_history("__asan_get_free_stack", "The memory was freed in", address);
    write_history("__asan_get_alloc_stack", "The memory was allocated in", address);
  }
  end_finding();
}

void on_undefined_behaviour() {
  using namespace arbiter::host;
  const char* kind = "";
  const char* message = "";
  const char* file = "";
  unsigned line = 0;
  unsigned column = 0;
  char* address = nullptr;
  of_sanitizer<void(const char**, const char**, const char**, unsigned*, unsigned*, char**)>(
      "__ubsan_get_current_report_data")(&kind, &message, &file, &line, &column, &address);
  report_finding("has undefined behaviour: ", message, kind);
  end_finding();
}

void on_library_assertion(const char* /*file*/, int /*line*/, const char* function,
                          const char* condition) {
  using namespace arbiter::host;
  const std::string_view name = function != nullptr ? function : "";
  const std::string_view rule = condition != nullptr ? condition : "an assertion";
  if (name.find("operator[]") != std::string_view::npos &&
      rule.find('<') != std::string_view::npos) {
    report_finding("used an index past the end of a std::", container_of(name), rule.data());
  } else if (rule.find("empty()") != std::string_view::npos) {
    report_finding("took an element of an empty std::", container_of(name), rule.data());
  } else {
    report_finding("", "broke a rule of the standard library", rule.data());
  }
  end_finding();
}
