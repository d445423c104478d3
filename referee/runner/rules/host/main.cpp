// arbiter-rules-host: runs an operator's library of rules, so that the referee outlives a crash or
// a hang in it. Its standard input is a socket to the referee, and its standard output is the
// memory of an Activity. The one argument is the library.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <map>
#include <memory>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "rules/host/protocol.hpp"
#include "rules/open_library.hpp"
#include "rules/perft.hpp"

namespace arbiter::rules_host {
namespace {

void require_sendable(std::size_t bytes) {
  if (bytes <= max_message_bytes) return;
  throw Error(Error::Failed, "its answer is over the limit of " +
                                 std::to_string(max_message_bytes >> 20U) + " MB");
}

class Host {
 public:
  Host(std::string library, Activity& activity)
      : library_(std::move(library)), activity_(activity) {}

  // The encoded Reply.
  std::string answer(const Request& request) {
    try {
      std::string bytes = encode(reply_to(request));
      require_sendable(bytes.size());
      return bytes;
    } catch (const std::exception& error) {
      states_.erase(request.state);
      return encode(Reply{.status = ARBITER_FAILED, .text = error.what()});
    }
  }

 private:
  Reply reply_to(const Request& request) {
    if (!rules_.start) {
      enter("arbiter_rules()");
      rules_ = open_rules_library(library_);
    }
    if (request.forget_all) states_.clear();
    if (request.task == Describe) return describe();
    if (request.task == Start) return start(request);
    return perform(request, caught_up(request));
  }

  void enter(std::string_view call) {
    activity_.call.at(call.copy(activity_.call.data(), activity_.call.size() - 1)) = '\0';
    ++activity_.steps;
  }

  // Only `start` and `apply` may refuse. For any other call that is a failure.
  template <typename Call>
  static Reply refusable(const Call& call) {
    try {
      return call();
    } catch (const Error& error) {
      if (error.kind() != Error::Invalid) throw;
      return {.status = ARBITER_REFUSED, .text = error.what()};
    }
  }

  [[nodiscard]] Reply describe() const {
    Description description{.rules = rules_, .people_options = flatten(rules_.people_options)};
    for (const GameOption& option : rules_.options) {
      description.options.push_back(encode(OptionPart{option}));
    }
    for (const Role& role : rules_.roles) {
      description.roles.push_back(
          encode(RolePart{role.name, role.seat.index, flatten(role.options)}));
    }
    return {.parts = {encode(description)}};
  }

  State& create(const Request& request) {
    enter("start()");
    Options options(unflatten(request.options));
    auto state = rules_.start(options);
    return *(states_[request.state] = std::move(state));
  }

  Reply start(const Request& request) {
    Reply reply = refusable([&] {
      create(request);
      return Reply{};
    });
    if (reply.status == ARBITER_DONE) reply.snapshot = snapshot_of(*states_.at(request.state));
    return reply;
  }

  Played apply(State& state, std::string_view move) {
    enter("apply(" + quote(move) + ")");
    return state.apply(move);
  }

  State& caught_up(const Request& request) {
    const auto found = states_.find(request.state);
    try {
      State& state = found == states_.end() ? create(request) : *found->second;
      for (const std::string& move : request.missing_moves) apply(state, move);
      return state;
    } catch (const Error& error) {
      throw error.at("it could not play the same game again");
    }
  }

  Snapshot snapshot_of(const State& state) {
    enter("mover()");
    const Mover mover = state.mover();
    const bool has_seat = mover.kind == Mover::Player || mover.kind == Mover::Forced;
    Snapshot snapshot{.kind = static_cast<std::uint8_t>(mover.kind),
                      .seat = has_seat ? mover.seat.index : 0};
    if (snapshot.seat < 0 || snapshot.seat >= std::ssize(rules_.seats)) {
      throw Error(Error::Failed, "there is no seat " + std::to_string(snapshot.seat));
    }
    enter("legal_moves()");
    if (mover.kind != Mover::Chance) snapshot.legal_moves = state.legal_moves();
    std::size_t listed_bytes = 0;
    for (const std::string& move : snapshot.legal_moves) listed_bytes += move.size();
    require_sendable(listed_bytes);
    enter("view()");
    snapshot.movers_view = state.view(Seat{snapshot.seat});
    require_sendable(snapshot.movers_view.size());
    enter("outcome()");
    const Outcome outcome = state.outcome();
    snapshot.first_score = outcome.scores.front();
    snapshot.second_score = outcome.scores.back();
    snapshot.winner = detail::seat_number(outcome.winner);
    return snapshot;
  }

  Reply play(State& state, std::string_view move) {
    Reply reply = refusable([&] {
      const Played played = apply(state, move);
      return Reply{.text = played.text,
                   .has_cover = played.cover.has_value(),
                   .cover = played.cover.value_or("")};
    });
    reply.snapshot = snapshot_of(state);
    return reply;
  }

  Reply copy(const State& state, std::uint64_t number) {
    enter("clone()");
    auto made = state.clone();
    if (!made) return {};
    return {.number = 1, .snapshot = snapshot_of(*(states_[number] = std::move(made)))};
  }

  // Random games from `state` on, as a player's search makes them.
  void play_out(const State& state) {
    constexpr int max_plies = 20'000;
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    Random random(0);
    std::unique_ptr<State> game;
    for (int ply = 0; ply < max_plies && std::chrono::steady_clock::now() < end; ++ply) {
      enter("clone()");
      if (!game) game = state.clone();
      if (!game) return;
      const Snapshot now = snapshot_of(*game);
      if (now.kind == Mover::Nobody) {
        game = nullptr;
      } else if (now.kind == Mover::Chance) {
        enter("draw()");
        apply(*game, game->draw(random));
      } else if (now.legal_moves.empty()) {
        enter("legal_moves()");
        throw Error(Error::Failed, "it is empty, though mover() names a seat");
      } else {
        apply(*game, random.pick(now.legal_moves));
      }
    }
  }

  static Reply reply_with(const scene::Scene& scene) {
    Reply reply;
    const auto add = [](void* parts, const ArbiterSceneItem* item) {
      static_cast<Strings*>(parts)->push_back(
          encode(SceneItem{*item, detail::text(item->text), detail::text(item->detail)}));
    };
    const ArbiterSceneSink sink{sizeof sink, &reply.parts, add};
    detail::SceneWriter(sink).write(scene);
    return reply;
  }

  Reply perform(const Request& request, State& state) {
    const auto number = static_cast<std::int32_t>(request.number);
    switch (request.task) {
      case Copy:
        return copy(state, static_cast<std::uint64_t>(request.number));
      case Apply:
        return play(state, request.text);
      case Draw: {
        enter("draw()");
        Random random = generator_in(request.text);
        return {.text = state.draw(random), .parts = {bytes_of(random)}};
      }
      case View:
        enter("view()");
        return {.text = state.view(detail::numbered_seat(number))};
      case Scene:
        enter("scene()");
        return reply_with(state.scene(detail::numbered_seat(number)));
      case OpenScene:
        enter("open_scene()");
        return reply_with(state.open_scene(detail::numbered_seat(number)));
      case PlayOut:
        play_out(state);
        return {};
      default:
        enter("perft");
        return {.number = perft(state, number, [&] { ++activity_.steps; })};
    }
  }

  std::string library_;
  Activity& activity_;
  Rules rules_;
  std::map<std::uint64_t, std::unique_ptr<State>> states_;
};

void limit(int resource, rlim_t value) {
  const rlimit both{value, value};
  ::setrlimit(resource, &both);
}

}  // namespace
}  // namespace arbiter::rules_host

int main(int argc, char** argv) {
  using namespace arbiter::rules_host;
  void* shared =
      ::mmap(nullptr, sizeof(Activity), PROT_READ | PROT_WRITE, MAP_SHARED, STDOUT_FILENO, 0);
  if (argc != 2 || shared == MAP_FAILED) {
    std::cerr << "arbiter-rules-host runs rules for `arbiter`, which starts it.\n";
    return 2;
  }
  // What the rules print or read must not mix with the messages.
  const int socket = ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
  ::dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  std::ignore = std::setvbuf(stdout, nullptr, _IOLBF, 0);
  limit(RLIMIT_AS, max_memory_mb << 20U);
  limit(RLIMIT_CORE, 1);  // 0 would still run a crash handler that takes cores by pipe

  Host host(argv[1], *static_cast<Activity*>(shared));
  while (true) {
    const std::string request = receive_message(socket, [] {});
    if (request.empty() || !send_message(socket, host.answer(decode<Request>(request)))) {
      std::_Exit(EXIT_SUCCESS);
    }
  }
}
