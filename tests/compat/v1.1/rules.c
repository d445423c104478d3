/* A library of rules as it was written for version 1.1. Never edit it.
 * The seats take 1 or 2 stones in turn, and whoever takes the last one wins. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <arbiter/rules.h>

#define TEXT(literal) \
  { literal, sizeof(literal) - 1 }

typedef struct Heap {
  int left;
  int next;
} Heap;

static ArbiterText text_of(const char* text) {
  const ArbiterText whole = {text, strlen(text)};
  return whole;
}

static int32_t copy(const void* state, ArbiterAnswer* answer) {
  answer->state = memcpy(malloc(sizeof(Heap)), state, sizeof(Heap));
  return ARBITER_DONE;
}

static int32_t start(const ArbiterOption* options, uint64_t count, ArbiterAnswer* answer) {
  Heap heap = {7, 0};
  if (count > 0) heap.left = options[0].value.data[0] - '0';
  return copy(&heap, answer);
}

static int32_t mover(const void* state, ArbiterAnswer* answer) {
  const Heap* heap = state;
  answer->mover = heap->left > 0 ? ARBITER_MOVER_PLAYER : ARBITER_MOVER_NOBODY;
  answer->seat = heap->next;
  return ARBITER_DONE;
}

static int32_t legal_moves(const void* state, ArbiterAnswer* answer) {
  const int left = ((const Heap*)state)->left;
  answer->text = text_of(left > 1 ? "1 2" : left == 1 ? "1" : "");
  return ARBITER_DONE;
}

static int32_t draw(const void* state, uint64_t* random, ArbiterAnswer* answer) {
  answer->text = text_of("there is no chance");
  return ARBITER_FAILED;
}

static int32_t apply(void* state, ArbiterText move, ArbiterAnswer* answer) {
  Heap* heap = state;
  const int take = move.size == 1 ? move.data[0] - '0' : 0;
  if (take < 1 || take > 2 || take > heap->left) {
    answer->text = text_of("take 1 or 2 of the stones that are left");
    return ARBITER_REFUSED;
  }
  heap->left -= take;
  heap->next = 1 - heap->next;
  answer->text = text_of(take == 1 ? "1" : "2");
  return ARBITER_DONE;
}

static int32_t view(const void* state, int32_t viewer, ArbiterAnswer* answer) {
  static __thread char line[32];
  snprintf(line, sizeof line, "left=%d", ((const Heap*)state)->left);
  answer->text = text_of(line);
  return ARBITER_DONE;
}

static int32_t scene(const void* state, int32_t viewer, int32_t open, const ArbiterSceneSink* sink,
                     ArbiterAnswer* answer) {
  static const ArbiterSceneItem line = {sizeof line, ARBITER_SCENE_LINE, TEXT("A heap of stones")};
  sink->add(sink->context, &line);
  return ARBITER_DONE;
}

static int32_t outcome(const void* state, ArbiterAnswer* answer) {
  const Heap* heap = state;
  answer->seat = heap->left > 0 ? ARBITER_NO_SEAT : 1 - heap->next;
  if (heap->left == 0) answer->scores[answer->seat] = 1;
  return ARBITER_DONE;
}

const ArbiterRules* arbiter_rules(void) {
  static const ArbiterText seats[] = {TEXT("First"), TEXT("Second")};
  static const ArbiterGameOption stones = {TEXT("stones"), TEXT("7"), TEXT("From 1 to 9"), 0};
  static const ArbiterRules rules = {.size = sizeof rules,
                                     .abi_version = ARBITER_RULES_ABI_VERSION,
                                     .start = start,
                                     .copy = copy,
                                     .destroy = free,
                                     .mover = mover,
                                     .legal_moves = legal_moves,
                                     .draw = draw,
                                     .apply = apply,
                                     .view = view,
                                     .scene = scene,
                                     .outcome = outcome,
                                     .name = TEXT("heap"),
                                     .version = 1,
                                     .seats = seats,
                                     .seat_count = 2,
                                     .options = &stones,
                                     .option_count = 1};
  return &rules;
}
