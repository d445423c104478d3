/* The rules ABI: all that passes between Arbiter and a library of rules. Plain C99.
 * <arbiter/rules.hpp> is the C++ layer over it, and says what each function must do.
 *
 * A struct that begins with its own size only ever grows at the end. What a library is given is
 * borrowed for the length of the call. A text that it gives back must stay valid until the same
 * thread next calls the library. One thread at a time uses a state, but different states may be in
 * use at once.
 */
#ifndef ARBITER_RULES_H
#define ARBITER_RULES_H

#include <arbiter/plugin.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ARBITER_RULES_ABI_VERSION 1

/* In place of a seat: a spectator, or nobody. */
#define ARBITER_NO_SEAT (-1)

#define ARBITER_MAX_SEATS 2

/* What a call returns. Unless it is ARBITER_DONE, the answer's `text` is the reason. */
#define ARBITER_DONE 0
#define ARBITER_REFUSED 1 /* an illegal move or a bad option; nothing has changed */
#define ARBITER_FAILED 2  /* a fault in the rules */

#define ARBITER_MOVER_PLAYER 0
#define ARBITER_MOVER_FORCED 1
#define ARBITER_MOVER_CHANCE 2
#define ARBITER_MOVER_NOBODY 3

/* The caller sets `size` and zeroes the rest. Each function says what it fills in. */
typedef struct ArbiterAnswer {
  uint32_t size;
  int32_t mover;
  int32_t seat;
  int32_t has_cover;
  void* state;
  ArbiterText text;
  ArbiterText cover;
  double scores[ARBITER_MAX_SEATS];
} ArbiterAnswer;

/* A scene is a run of items, which mirror <arbiter/scene.hpp>. A part belongs to the panel before
 * it. A reader skips kinds that it does not know. */
#define ARBITER_SCENE_TALLY 0   /* text */
#define ARBITER_SCENE_NEWS 1    /* text; `marked` for a pause */
#define ARBITER_SCENE_PROMPT 2  /* text; `marked` if the move is typed, `changed` for no hint */
#define ARBITER_SCENE_LINE 3    /* text */
#define ARBITER_SCENE_GRID 4    /* a panel: its title as text, and its style */
#define ARBITER_SCENE_CARDS 5   /* a panel: its title as text */
#define ARBITER_SCENE_TABLE 6   /* a panel: its title as text */
#define ARBITER_SCENE_BUTTONS 7 /* a panel: its title as text */
#define ARBITER_SCENE_COLUMN 8  /* of a grid or a table: its label as text */
#define ARBITER_SCENE_ROW 9     /* of a grid: its label as text. Of a table: `marked` */
/* Of a grid: its name as text, its description as detail, its piece as style, `owner`, `marked` if
 * the last move was made there, and `changed`. Of a table's last row: text. */
#define ARBITER_SCENE_CELL 10
#define ARBITER_SCENE_CARD 11 /* its face as text, its move as detail, and `marked` */
#define ARBITER_SCENE_CHOICE \
  12 /* a button, or of the last cell: a move as text, a label as detail */
#define ARBITER_SCENE_COVERS 13  /* of the last choice: the index of a cell as style */
#define ARBITER_SCENE_REFUSAL 14 /* of the last cell: text */

typedef struct ArbiterSceneItem {
  uint32_t size;
  int32_t kind;
  ArbiterText text;
  ArbiterText detail;
  int32_t style;
  int32_t owner;
  int32_t marked;
  int32_t changed;
} ArbiterSceneItem;

typedef struct ArbiterSceneSink {
  uint32_t size;
  void* context;
  void (*add)(void* context, const ArbiterSceneItem* item); /* copies the item */
} ArbiterSceneSink;

typedef struct ArbiterGameOption {
  ArbiterText key;
  ArbiterText fallback;
  ArbiterText help;
  int32_t variant;
} ArbiterGameOption;

typedef struct ArbiterRole {
  ArbiterText name;
  int32_t seat;
  const ArbiterOption* options;
  uint64_t option_count;
} ArbiterRole;

typedef struct ArbiterRules {
  uint32_t size;
  uint32_t abi_version; /* ARBITER_RULES_ABI_VERSION */

  /* `state`. An option that is not given has its fallback. */
  int32_t (*start)(const ArbiterOption* options, uint64_t count, ArbiterAnswer* answer);
  /* `state`, which may stay NULL in a game with secrets. */
  int32_t (*copy)(const void* state, ArbiterAnswer* answer);
  void (*destroy)(void* state);
  /* `mover` and `seat`. */
  int32_t (*mover)(const void* state, ArbiterAnswer* answer);
  /* `text`: the moves, with a space between each two. */
  int32_t (*legal_moves)(const void* state, ArbiterAnswer* answer);
  /* `text`. `random` is the four words of a xoshiro256** generator, which the call may advance. */
  int32_t (*draw)(const void* state, uint64_t* random, ArbiterAnswer* answer);
  /* `text`, the standard spelling, and for a hidden move `has_cover` and `cover`. */
  int32_t (*apply)(void* state, ArbiterText move, ArbiterAnswer* answer);
  /* `text`. The viewer is a seat or ARBITER_NO_SEAT. */
  int32_t (*view)(const void* state, int32_t viewer, ArbiterAnswer* answer);
  /* `open` asks for the scene with the secrets laid open, since the game has ended. */
  int32_t (*scene)(const void* state, int32_t viewer, int32_t open, const ArbiterSceneSink* sink,
                   ArbiterAnswer* answer);
  /* `scores`, and the winner or ARBITER_NO_SEAT as `seat`. */
  int32_t (*outcome)(const void* state, ArbiterAnswer* answer);
  /* The named extension's struct, which lives as long as the library, or NULL. May be NULL. */
  const void* (*extension)(ArbiterText name);

  /* As in arbiter::Rules. Only `name`, `version` and `seats` are needed. */
  ArbiterText name;
  ArbiterText title;
  ArbiterText how_to_play;
  int32_t version;
  int32_t has_chance;
  int32_t has_secrets;
  const ArbiterText* seats;
  uint64_t seat_count;
  const ArbiterGameOption* options;
  uint64_t option_count;
  const ArbiterRole* roles;
  uint64_t role_count;
  const ArbiterOption* people_options;
  uint64_t people_option_count;
  ArbiterText default_openings;
  ArbiterText easy;
  ArbiterText medium;
  ArbiterText hard;
  ArbiterText variant_hard;
  const ArbiterText* levels;
  uint64_t level_count;
  ArbiterText analyst;
  ArbiterText unit;
  ArbiterText notation;
} ArbiterRules;

/* The one symbol that a library exports. The result lives as long as the library. */
__attribute__((visibility("default"))) const ArbiterRules* arbiter_rules(void);

#ifdef __cplusplus
}
#endif

#endif /* ARBITER_RULES_H */
