#include "sandbox/host/watched_rules.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <new>
#include <string_view>
#include <utility>

#include <dlfcn.h>

#include <arbiter/rules.h>

#include "sandbox/host/stack_dump.hpp"
#include "sandbox/trace_protocol.hpp"

namespace arbiter::host {
namespace {

// States share the moves that they have in common, so a large tree of them takes little memory.
// The move's text follows it.
struct PlayedMove {
  PlayedMove* earlier;
  std::atomic<std::uint32_t> users;
  std::uint32_t size;
};

struct WatchedState {
  void* state;
  PlayedMove* last;  // null at the start
};

struct RulesCall {
  const WatchedState* watched;
  std::string_view move;  // if it is being applied
};

ArbiterRules& real_rules() {
  static constinit ArbiterRules rules{};
  return rules;
}

// A signal handler reads this, so it must be reached without allocating.
const RulesCall*& call_under_way() {
  [[gnu::tls_model("initial-exec")]] static constinit thread_local const RulesCall* call = nullptr;
  return call;
}

std::string_view text_of(ArbiterText text) { return {text.data, text.size}; }

void* allocate(std::size_t bytes) {
  void* const memory = std::malloc(bytes);  // NOLINT(*-no-malloc)
  if (memory == nullptr) std::abort();
  return memory;
}

void release(void* memory) { std::free(memory); }  // NOLINT(*-no-malloc)

void add_move(WatchedState& watched, std::string_view text) {
  auto* move = new (allocate(sizeof(PlayedMove) + text.size()))
      PlayedMove{watched.last, 1, static_cast<std::uint32_t>(text.size())};
  std::ranges::copy(text, reinterpret_cast<char*>(move + 1));
  watched.last = move;
}

void watch_new_state(ArbiterAnswer& answer, PlayedMove* last) {
  if (last != nullptr) ++last->users;
  answer.state = new (allocate(sizeof(WatchedState))) WatchedState{answer.state, last};
}

void write_search(const RulesCall& call) {
  write_trace_line(trace_search);
  if (!call.move.empty()) write_trace_line(trace_move, call.move);
  for (const PlayedMove* move = call.watched->last; move != nullptr; move = move->earlier) {
    write_trace_line(trace_move, {reinterpret_cast<const char*>(move + 1), move->size});
  }
}

// The player may go on, so this is said at once. A few such reports are enough.
void report_failure(const RulesCall& call) {
  constexpr int max_reports = 4;
  static constinit std::atomic<int> reports = 0;
  if (reports >= max_reports) return;
  ++reports;
  begin_trace();
  write_search(call);
  pause_trace();
}

const WatchedState& watched_state(const void* state) {
  return *static_cast<const WatchedState*>(state);
}

template <typename Function, typename... Arguments>
std::int32_t call_rules(const RulesCall& call, Function function, Arguments... arguments) {
  call_under_way() = &call;
  const std::int32_t status = function(call.watched->state, arguments...);
  call_under_way() = nullptr;
  if (status == ARBITER_FAILED) report_failure(call);
  return status;
}

// For the functions that only ask about a state, and so may not refuse.
template <auto Member, typename... Arguments>
std::int32_t ask_rules(const void* state, Arguments... arguments) {
  const RulesCall call{&watched_state(state)};
  const std::int32_t status = call_rules(call, real_rules().*Member, arguments...);
  if (status == ARBITER_REFUSED) report_failure(call);
  return status;
}

std::int32_t start_state(const ArbiterOption* options, std::uint64_t count, ArbiterAnswer* answer) {
  const std::int32_t status = real_rules().start(options, count, answer);
  if (status == ARBITER_DONE) watch_new_state(*answer, nullptr);
  return status;
}

std::int32_t copy_state(const void* state, ArbiterAnswer* answer) {
  const WatchedState& watched = watched_state(state);
  const std::int32_t status = ask_rules<&ArbiterRules::copy>(state, answer);
  if (status != ARBITER_DONE) return status;
  if (answer->state == nullptr) {
    report_failure({&watched});
  } else {
    watch_new_state(*answer, watched.last);
  }
  return status;
}

void destroy_state(void* state) {
  auto* watched = static_cast<WatchedState*>(state);
  call_rules({watched}, [](void* real) { return real_rules().destroy(real), ARBITER_DONE; });
  for (PlayedMove* move = watched->last; move != nullptr && --move->users == 0;) {
    release(std::exchange(move, move->earlier));
  }
  release(watched);
}

std::int32_t list_moves(const void* state, ArbiterAnswer* answer) {
  const std::int32_t status = ask_rules<&ArbiterRules::legal_moves>(state, answer);
  if (status != ARBITER_DONE || answer->text.size != 0) return status;
  ArbiterAnswer next{.size = sizeof next};
  if (ask_rules<&ArbiterRules::mover>(state, &next) == ARBITER_DONE &&
      next.mover <= ARBITER_MOVER_FORCED) {
    report_failure({&watched_state(state)});
  }
  return status;
}

bool is_offered(const void* state, std::string_view move) {
  ArbiterAnswer legal{.size = sizeof legal};
  if (ask_rules<&ArbiterRules::legal_moves>(state, &legal) != ARBITER_DONE) return false;
  for (std::string_view rest = text_of(legal.text); !rest.empty();) {
    const std::string_view first(rest.begin(), std::ranges::find(rest, ' '));
    if (first == move) return true;
    rest.remove_prefix(std::min(first.size() + 1, rest.size()));
  }
  return false;
}

std::int32_t apply_move(void* state, ArbiterText move, ArbiterAnswer* answer) {
  auto& watched = *static_cast<WatchedState*>(state);
  const RulesCall call{&watched, text_of(move)};
  const std::int32_t status = call_rules(call, real_rules().apply, move, answer);
  if (status == ARBITER_DONE) add_move(watched, text_of(answer->text));
  if (status != ARBITER_REFUSED) return status;
  // The reason lasts only until the next call of the rules, so it is asked for again.
  if (is_offered(state, call.move)) report_failure(call);
  return call_rules(call, real_rules().apply, move, answer);
}

const ArbiterRules* load_and_watch() {
  void* library = ::dlopen(rules_path, RTLD_NOW);
  void* entry = library != nullptr ? ::dlsym(library, "arbiter_rules") : nullptr;
  if (entry == nullptr) return nullptr;
  const ArbiterRules* given = reinterpret_cast<const ArbiterRules* (*)()>(entry)();
  std::memcpy(&real_rules(), given, std::min<std::size_t>(given->size, sizeof *given));

  static constinit ArbiterRules watched{};
  watched = real_rules();
  watched.size = sizeof watched;
  watched.start = start_state;
  watched.copy = copy_state;
  watched.destroy = destroy_state;
  watched.mover = ask_rules<&ArbiterRules::mover>;
  watched.legal_moves = list_moves;
  watched.draw = ask_rules<&ArbiterRules::draw>;
  watched.apply = apply_move;
  watched.view = ask_rules<&ArbiterRules::view>;
  if (watched.scene != nullptr) watched.scene = ask_rules<&ArbiterRules::scene>;
  watched.outcome = ask_rules<&ArbiterRules::outcome>;
  watched.extension = nullptr;  // its functions would not know our states
  return &watched;
}

}  // namespace

const ArbiterRules* load_watched_rules() {
  static constinit std::atomic<const ArbiterRules*> loaded = nullptr;
  if (loaded == nullptr) loaded = load_and_watch();
  return loaded;
}

void write_search_under_way() {
  if (call_under_way() != nullptr) write_search(*call_under_way());
}

}  // namespace arbiter::host
