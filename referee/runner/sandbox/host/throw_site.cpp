// The two functions of the C++ runtime that this file stands in front of get their names from
// `asm`, because the compiler declares them already.
#include "sandbox/host/throw_site.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <exception>
#include <utility>

#include <dlfcn.h>
#include <unwind.h>

void throw_and_note(void* object, void* type, void (*destroy)(void*)) asm("__cxa_throw");
_Unwind_Reason_Code find_handler_and_note(int version, _Unwind_Action actions,
                                          _Unwind_Exception_Class kind,
                                          _Unwind_Exception* exception,
                                          _Unwind_Context* frame) asm("__gxx_personality_v0");

namespace arbiter::host {
namespace {

// A place in the code, and the type of an exception that was caught there.
using Catch = std::pair<std::uintptr_t, const void*>;

// Reading the stack would double the cost of a throw. But the SDK's handler ends the game, so one
// that has been used before is the plugin's own, and the stack is read only for a new one.
struct Throws {
  const void* object = nullptr;  // that has been thrown and has no handler yet
  const void* type = nullptr;
  std::array<Catch, 16> caught{};
  std::size_t catches = 0;
};

Throws& own_throws() {
  thread_local constinit Throws throws;
  return throws;
}

// Shared by all threads, since a std::future hands an exception from one to another.
struct Site {
  std::atomic<const void*> object = nullptr;
  std::atomic<bool> is_in_use = false;
  CallStack stack;
};

Site& last_site() {
  static constinit Site site;
  return site;
}

void note_handler(std::uintptr_t place) {
  Throws& throws = own_throws();
  const void* const object = std::exchange(throws.object, nullptr);
  const Catch found{place, throws.type};
  if (object == nullptr || std::ranges::count(throws.caught, found) > 0) return;
  throws.caught[throws.catches++ % throws.caught.size()] = found;
  Site& site = last_site();
  if (site.is_in_use.exchange(true)) return;
  site.stack.capture(false);
  site.object = object;
  site.is_in_use = false;
}

}  // namespace

const CallStack* throw_site() {
  // An exception_ptr is the address of the object that was thrown.
  const std::exception_ptr current = std::current_exception();
  const void* object = nullptr;
  std::memcpy(static_cast<void*>(&object), static_cast<const void*>(&current), sizeof object);
  Site& site = last_site();
  if (object == nullptr || site.object != object) return nullptr;
  site.is_in_use = true;  // for good, since the game is over
  return &site.stack;
}

}  // namespace arbiter::host

void throw_and_note(void* object, void* type, void (*destroy)(void*)) {
  using namespace arbiter::host;
  static const auto original =
      reinterpret_cast<decltype(&throw_and_note)>(::dlsym(RTLD_NEXT, "__cxa_throw"));
  if (last_site().object == object) last_site().object = nullptr;  // its memory is used again
  own_throws().object = object;
  own_throws().type = type;
  original(object, type, destroy);
}

_Unwind_Reason_Code find_handler_and_note(int version, _Unwind_Action actions,
                                          _Unwind_Exception_Class kind,
                                          _Unwind_Exception* exception, _Unwind_Context* frame) {
  static const auto original = reinterpret_cast<decltype(&find_handler_and_note)>(
      ::dlsym(RTLD_NEXT, "__gxx_personality_v0"));
  const _Unwind_Reason_Code result = original(version, actions, kind, exception, frame);
  if (result == _URC_HANDLER_FOUND) arbiter::host::note_handler(_Unwind_GetIP(frame));
  return result;
}
