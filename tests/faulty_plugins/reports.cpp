// Reports with each move, and prints the number of the turn. With target=1 it reports far more than
// is kept. With target=2 it gives its best move between reports, and never returns.
#include <cmath>

#include "faulty.hpp"

void misbehave(const Scene& scene) {
  const ArbiterHost& host = scene.host;
  const auto report = [&](const char* name, double value) {
    host.report(host.context, {name, std::strlen(name)}, value);
  };
  std::printf("turn %d\n\nunfinished", static_cast<int>(scene.turn.history_count));
  if (scene.number() == 1) {
    report("not a\nname\xff that is far too long to keep", -1.2345678901234567e-300);
    report("nothing", NAN);
    char name[] = "a_name_of_just_24_bytes_";
    for (name[0] = 'a'; name[0] <= 'z'; ++name[0]) report(name, -1.2345678901234567e-300);
    ArbiterText line[1000];
    for (ArbiterText& move : line) move = {"}{", 2};
    host.report_line(host.context, line, 1000);
  } else {
    report("table hits", 0.25);
    host.report_line(host.context, scene.turn.legal_moves, 1);
  }
  report("depth", 1);
  if (scene.number() == 2) host.best_so_far(host.context, scene.turn.legal_moves[0]);
  report("depth", 6);
  report("nodes", 5120);
  report("score", -2.5);
  if (scene.number() != 2) return;
  host.best_so_far(host.context, scene.turn.legal_moves[0]);
  report("depth", 7);
  spin_forever();
}
