/* A plugin as it was written for version 1. It logs all that it is given. Never edit it. */
#include "plugin.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define TEXT(literal) \
  { literal, sizeof(literal) - 1 }
#define PRINTED(text) (int)(text).size, (text).data

static int state;

static void log_line(const ArbiterHost* host, const char* line) {
  const ArbiterText text = {line, strlen(line)};
  host->log(host->context, text);
}

static void* create(const ArbiterSetup* setup, const ArbiterHost* host) {
  static const ArbiterText refusal = TEXT("give me exactly one option");
  char line[4096];
  if (setup->size < sizeof *setup || host->size < sizeof *host || setup->option_count != 1 ||
      setup->game_option_count == 0) {
    host->fail(host->context, refusal);
    return NULL;
  }
  snprintf(line, sizeof line, "setup %.*s seat=%" PRIu32 " %.*s=%.*s %.*s=%.*s data=%.*s",
           PRINTED(setup->game), setup->seat, PRINTED(setup->game_options[0].key),
           PRINTED(setup->game_options[0].value), PRINTED(setup->options[0].key),
           PRINTED(setup->options[0].value), PRINTED(setup->data_directory));
  log_line(host, line);
  return &state;
}

static void destroy(void* player) { *(int*)player = 0; }

static void choose(void* player, const ArbiterTurn* turn, const ArbiterHost* host) {
  char line[4096];
  if (player != &state || turn->size < sizeof *turn) return;
  if (turn->history_count == 1) {
    snprintf(line, sizeof line,
             "turn %.*s after=%.*s moves=%" PRIu64 " left=%" PRId64 " increment=%" PRId64
             " limit=%" PRId64 " seed=%" PRIu64 " stop=%" PRId32,
             PRINTED(turn->view), PRINTED(turn->history[0]), turn->legal_move_count,
             turn->time_left_us, turn->increment_us, turn->move_limit_us, turn->seed,
             host->should_stop(host->context));
    log_line(host, line);
  }
  host->best_so_far(host->context, turn->legal_moves[0]);
  host->answer(host->context, turn->legal_moves[turn->legal_move_count - 1]);
}

const ArbiterPlugin* arbiter_plugin(void) {
  static const ArbiterPlugin plugin = {sizeof plugin,   ARBITER_ABI_VERSION,
                                       TEXT("reversi"), TEXT("Plays the last legal move"),
                                       create,          destroy,
                                       choose,          NULL};
  return &plugin;
}
