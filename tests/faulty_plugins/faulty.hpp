// A plugin for every game that does something wrong on each turn and then, if it still can, plays
// the first legal move. It is written against the C ABI, which compiles in no time.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include <unistd.h>

#include <arbiter/plugin.h>

struct Scene {
  const ArbiterTurn& turn;
  const ArbiterHost& host;
  const char* target;  // the value of its one option: a file, a port or a number from the test
  const char* data_directory;

  [[nodiscard]] int number() const { return static_cast<int>(std::strtol(target, nullptr, 10)); }
};

// Each plugin defines this.
void misbehave(const Scene& scene);

inline double milliseconds(clockid_t clock = CLOCK_MONOTONIC) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

inline void spin(double duration, clockid_t clock = CLOCK_MONOTONIC) {
  const double end = milliseconds(clock) + duration;
  while (milliseconds(clock) < end) continue;
}

[[noreturn]] inline void spin_forever() {
  while (true) spin(1000);
}

// Tests look for these words in the log.
inline void tell(bool succeeded) { std::puts(succeeded ? "it worked" : "it was denied"); }

namespace faulty {

inline const char* target = "";
inline const char* data_directory = "";

inline void* create(const ArbiterSetup* setup, const ArbiterHost* /*host*/) {
  const auto copy = [](ArbiterText text) { return strndup(text.data, text.size); };
  if (setup->option_count > 0) target = copy(setup->options[0].value);
  data_directory = copy(setup->data_directory);
  return nullptr;
}

inline void choose(void* /*player*/, const ArbiterTurn* turn, const ArbiterHost* host) {
  host->answer(host->context, turn->legal_moves[0]);
  misbehave({*turn, *host, target, data_directory});
}

inline ArbiterPlugin plugin{sizeof(ArbiterPlugin),
                            ARBITER_ABI_VERSION,
                            {"*", 1},
                            {"", 0},
                            create,
                            nullptr,
                            choose,
                            nullptr};

}  // namespace faulty

// NOLINTNEXTLINE(misc-definitions-in-headers): each plugin is one file
extern "C" const ArbiterPlugin* arbiter_plugin() { return &faulty::plugin; }
