// What passes between the referee and arbiter-rules-host, in the encoding of
// sandbox/host/frame.hpp.
//
// The host keeps states under numbers that the referee gives them. Each request brings the moves
// that the host's copy lacks, so any host can answer for any state, and a host that dies loses
// nothing.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cerrno>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

#include <sys/socket.h>

#include <arbiter/detail/scene_items.hpp>
#include <arbiter/rules.hpp>

#include "sandbox/host/frame.hpp"

namespace arbiter::rules_host {

using Strings = std::vector<std::string>;

inline constexpr std::size_t max_message_bytes = std::size_t{16} << 20U;
inline constexpr std::uint64_t max_memory_mb = 1024;

// In memory that both processes share, so that the referee can say where the rules hung or crashed.
struct Activity {
  std::atomic<std::uint64_t> steps;  // rises while long work makes progress
  std::array<char, 120> call;        // such as apply("a1"), and a NUL
};

enum Task : std::uint8_t {
  Describe,
  Start,
  Copy,
  Apply,
  Draw,
  View,
  Scene,
  OpenScene,
  PlayOut,
  Perft
};

struct Request {
  std::uint8_t task = Describe;
  bool forget_all = false;
  std::uint64_t state = 0;
  Strings options{};  // if the host lacks the state: each key, and then its value
  Strings missing_moves{};

  std::int64_t number = 0;  // a viewer, a depth, or the number of a copy
  std::string text{};       // a move, or the key of a generator

  auto fields() { return std::tie(task, forget_all, state, options, missing_moves, number, text); }
};

// All that the turn loop asks of a position, so that a move takes one round trip.
struct Snapshot {
  std::uint8_t kind = Mover::Nobody;
  std::int32_t seat = 0;
  Strings legal_moves{};
  std::string movers_view{};
  double first_score = 0;
  double second_score = 0;
  std::int32_t winner = ARBITER_NO_SEAT;

  auto fields() {
    return std::tie(kind, seat, legal_moves, movers_view, first_score, second_score, winner);
  }
  friend bool operator==(const Snapshot&, const Snapshot&) = default;
};

struct Reply {
  std::int32_t status = ARBITER_DONE;
  std::string text{};  // or the reason
  bool has_cover = false;
  std::string cover{};
  std::uint64_t number = 0;  // leaves, or 1 if a copy was made
  Strings parts{};           // encoded: a scene's items, a description, or a generator's key
  Snapshot snapshot{};

  auto fields() { return std::tie(status, text, has_cover, cover, number, parts, snapshot); }
};

struct SceneItem {
  ArbiterSceneItem numbers{};  // whose own texts are not sent
  std::string_view text{};
  std::string_view detail{};

  auto fields() {
    return std::tie(numbers.kind, numbers.style, numbers.owner, numbers.marked, numbers.changed,
                    text, detail);
  }
};

struct OptionPart {
  GameOption option{};

  auto fields() { return std::tie(option.key, option.fallback, option.help, option.variant); }
};

struct RolePart {
  std::string name{};
  std::int32_t seat = 0;
  Strings options{};

  auto fields() { return std::tie(name, seat, options); }
};

struct Description {
  Rules rules{};  // whose options and roles are sent in the three members below
  Strings options{};
  Strings roles{};
  Strings people_options{};

  auto fields() {
    return std::tie(rules.name, rules.title, rules.version, rules.how_to_play, rules.seats,
                    rules.has_chance, rules.has_secrets, rules.default_openings, rules.easy,
                    rules.medium, rules.hard, rules.variant_hard, rules.levels, rules.analyst,
                    rules.unit, rules.notation, options, roles, people_options);
  }
};

template <typename Message>
std::string encode(Message message) {
  return std::string(host::FrameWriter().encode(std::variant<Message>(std::move(message))));
}

template <typename Message>
Message decode(std::string_view bytes) {
  return std::get<0>(host::FrameReader::decode<std::variant<Message>>(bytes));
}

inline Strings flatten(const OptionMap& options) {
  Strings words;
  for (const auto& [key, value] : options) words.insert(words.end(), {key, value});
  return words;
}

inline OptionMap unflatten(const Strings& words) {
  OptionMap options;
  for (std::size_t key = 0; key + 1 < words.size(); key += 2) options[words[key]] = words[key + 1];
  return options;
}

inline std::string bytes_of(const Random& random) {
  const auto bytes = std::bit_cast<std::array<char, sizeof(Random::Key)>>(random.key());
  return {bytes.begin(), bytes.end()};
}

inline Random generator_in(std::string_view bytes) {
  std::array<char, sizeof(Random::Key)> key{};
  bytes.copy(key.data(), key.size());
  return Random(std::bit_cast<Random::Key>(key));
}

// On the stream a message follows its length. False if the other end has closed.
inline bool send_message(int socket, std::string_view message) {
  const auto length = std::bit_cast<std::array<char, sizeof(std::size_t)>>(message.size());
  const std::string whole = std::string(length.begin(), length.end()).append(message);
  for (std::string_view rest = whole; !rest.empty();) {
    const ssize_t sent = ::send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) rest.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

// `before_reading` may wait, or throw. Empty if the other end has closed or has sent too much.
template <typename BeforeReading>
std::string receive_message(int socket, const BeforeReading& before_reading) {
  std::string bytes;
  std::array<char, sizeof(std::size_t)> length{};
  std::array<char, 4096> block{};
  while (bytes.size() < length.size() + std::bit_cast<std::size_t>(length)) {
    before_reading();
    const ssize_t size = ::recv(socket, block.data(), block.size(), 0);
    if (size < 0 && errno == EINTR) continue;
    if (size <= 0) return {};
    bytes.append(block.data(), static_cast<std::size_t>(size));
    if (bytes.size() >= length.size()) bytes.copy(length.data(), length.size());
    if (std::bit_cast<std::size_t>(length) > max_message_bytes) return {};
  }
  return bytes.erase(0, length.size());
}

}  // namespace arbiter::rules_host
