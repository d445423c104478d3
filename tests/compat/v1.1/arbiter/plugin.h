/* The plugin ABI: all that passes between Arbiter and a plugin. Plain C99.
 *
 * A struct begins with its own size and only ever grows at the end, so read a field that a later
 * version added only if `size` covers it. Every pointer is borrowed for the length of the call
 * unless its comment says otherwise. The host calls a plugin from one thread, one call at a time.
 */
#ifndef ARBITER_PLUGIN_H
#define ARBITER_PLUGIN_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ARBITER_ABI_VERSION 1

/* A time that has no limit. */
#define ARBITER_UNLIMITED (-1)

/* UTF-8. It need not end in a NUL. */
typedef struct ArbiterText {
  const char* data;
  uint64_t size;
} ArbiterText;

typedef struct ArbiterOption {
  ArbiterText key;
  ArbiterText value;
} ArbiterOption;

struct ArbiterRules; /* in <arbiter/rules.h> */

/* The host's services. Valid until `destroy` returns; any thread may call them during a turn.
 * The host copies each text before it returns. */
typedef struct ArbiterHost {
  uint32_t size;
  void* context;
  /* The move for this turn. Call it before `choose` returns; the last call counts. */
  void (*answer)(void* context, ArbiterText move);
  /* The move to play if the limit for this move passes before `choose` returns. */
  void (*best_so_far)(void* context, ArbiterText move);
  /* Non-zero once this turn's fair share of the clock is used up. */
  int32_t (*should_stop)(void* context);
  /* A line for the log that is kept with the game. */
  void (*log)(void* context, ArbiterText line);
  /* Says why the call under way cannot succeed. What it returns is then ignored. */
  void (*fail)(void* context, ArbiterText reason);
  /* How much of the clock this turn has used. Time spent waiting for a core is not counted. */
  int64_t (*time_used_us)(void* context);
  /* The referee's own rules of this game, for a search, or NULL if the game has secrets. The first
   * call loads them, so make it in `create`, which is not on the clock. */
  const struct ArbiterRules* (*rules)(void* context);
  /* A figure to store with this turn's move: "depth", "nodes", "score" or one of the player's own.
   * The last value of each name counts. */
  void (*report)(void* context, ArbiterText name, double value);
  /* The moves that the player expects, starting with its own. The last call counts. */
  void (*report_line)(void* context, const ArbiterText* moves, uint64_t count);
} ArbiterHost;

typedef struct ArbiterSetup {
  uint32_t size;
  uint32_t seat; /* from 0 */
  ArbiterText game;
  const ArbiterOption* game_options; /* with the defaults, but for those of variants */
  uint64_t game_option_count;
  const ArbiterOption* options; /* from NAME:key=value,... */
  uint64_t option_count;
  ArbiterText data_directory; /* NAME.data beside NAME.so, which need not exist */
} ArbiterSetup;

/* A turn stands alone: a player may be created in the middle of a game, and moves may be undone. */
typedef struct ArbiterTurn {
  uint32_t size;
  ArbiterText view;           /* what this seat may know of the position */
  const ArbiterText* history; /* every move so far, as this seat saw it */
  uint64_t history_count;
  const ArbiterText* legal_moves; /* never empty */
  uint64_t legal_move_count;
  int64_t time_left_us;  /* in the bank as the turn began, or ARBITER_UNLIMITED */
  int64_t increment_us;  /* added to the bank after the move */
  int64_t move_limit_us; /* for this move, or ARBITER_UNLIMITED */
  uint64_t seed;         /* this seat's own, the same for every turn of a game */
} ArbiterTurn;

typedef struct ArbiterPlugin {
  uint32_t size;
  uint32_t abi_version; /* ARBITER_ABI_VERSION */
  /* Names with spaces between them, or "*" for every game. "reversi+" includes its variants. */
  ArbiterText games;
  ArbiterText description; /* one line; may be empty */
  /* Makes the player of one seat in one game. The result is passed back as `player`, and may be
   * NULL. `create` and `destroy` may themselves be NULL. */
  void* (*create)(const ArbiterSetup* setup, const ArbiterHost* host);
  void (*destroy)(void* player);
  void (*choose)(void* player, const ArbiterTurn* turn, const ArbiterHost* host);
  /* The named extension's struct, which lives as long as the library, or NULL. May be NULL. */
  const void* (*extension)(ArbiterText name);
} ArbiterPlugin;

/* The one symbol that a plugin exports. The result lives as long as the library. */
__attribute__((visibility("default"))) const ArbiterPlugin* arbiter_plugin(void);

/* An extension: a score for every legal move. */
#define ARBITER_ANALYSIS "arbiter.analysis/1"

typedef struct ArbiterScoreSink {
  uint32_t size;
  void* context;
  /* `score` is the final lead that the mover can expect, in the game's own points. */
  void (*add)(void* context, ArbiterText move, double score, int32_t exact);
} ArbiterScoreSink;

typedef struct ArbiterAnalysis {
  uint32_t size;
  void (*analyze)(void* player, const ArbiterTurn* turn, const ArbiterHost* host,
                  const ArbiterScoreSink* sink);
} ArbiterAnalysis;

#ifdef __cplusplus
}
#endif

#endif /* ARBITER_PLUGIN_H */
