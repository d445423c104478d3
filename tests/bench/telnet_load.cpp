// Many clients play `easy` at once, over loopback, at an `arbiter serve` of their own.
//
//   telnet_load [CLIENTS [THINK_MS]]
//
// Each waits a random time, THINK_MS on average, before each move. A reply is timed from sending a
// move to reading the opponent's, so it includes the protocol's 40 ms pause.
#include <algorithm>
#include <csignal>
#include <cstdio>
#include <deque>
#include <filesystem>
#include <fstream>
#include <map>
#include <random>

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include "course/client.hpp"
#include "files/files.hpp"
#include "files/scratch_folder.hpp"
#include "gateway/event_loop.hpp"
#include "text/shell.hpp"

namespace {

namespace fs = std::filesystem;
using namespace arbiter;
using course::Clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

// The number after `key` in one of a process's files.
long proc_field(const fs::path& file, std::string_view key) {
  std::ifstream stream(file);
  long value = 0;
  for (std::string word; stream >> word;) {
    if (word == key && stream >> value) break;
  }
  return value;
}

class Served {
 public:
  Served() {
    const std::string command =
        "echo $$; exec " + shell_command({installation() / "bin/arbiter", "serve", "--telnet",
                                          "127.0.0.1:0", "--db", folder_.path() / "games.db"});
    output_ = ::popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor)
    pid_ = parse_number<int>(read_line()).value_or(0);
    const std::string line = read_line();
    port_ = Endpoint::parse(line.substr(line.rfind(' ') + 1)).port;
  }

  Served(const Served&) = delete;
  Served& operator=(const Served&) = delete;

  ~Served() {
    if (pid_ > 0) ::kill(pid_, SIGKILL);
    ::pclose(output_);
  }

  [[nodiscard]] std::uint16_t port() const { return port_; }

  // Of the server and all its descendants: their shares of resident pages, and their page tables.
  [[nodiscard]] std::string memory() const {
    std::multimap<long, fs::path> children;
    for (const auto& entry : fs::directory_iterator("/proc")) {
      if (!parse_number<int>(entry.path().filename().string())) continue;
      children.emplace(proc_field(entry.path() / "status", "PPid:"), entry.path());
    }
    std::vector<fs::path> family{fs::path("/proc") / std::to_string(pid_)};
    long kilobytes = 0;
    for (std::size_t index = 0; index < family.size(); ++index) {
      const fs::path process = family[index];
      kilobytes += proc_field(process / "smaps_rollup", "Pss:");
      kilobytes += proc_field(process / "status", "VmPTE:");
      const auto [first, last] = children.equal_range(std::stol(process.filename()));
      for (auto child = first; child != last; ++child) family.push_back(child->second);
    }
    return fmt::format("{} MB in {} processes", kilobytes / 1024, family.size());
  }

 private:
  std::string read_line() {
    std::array<char, 256> line{};
    if (output_ == nullptr || std::fgets(line.data(), line.size(), output_) == nullptr) {
      throw Error(Error::Failed, "arbiter serve did not start");
    }
    return std::string(trim(line.data()));
  }

  ScratchFolder folder_;
  std::FILE* output_ = nullptr;
  int pid_ = 0;
  std::uint16_t port_ = 0;
};

class Crowd {
 public:
  Crowd(const Served& server, int clients, Milliseconds think)
      : server_(server), think_(think), players_(clients), playing_(clients), early_(clients) {}

  // Returns whether every game was played to its end.
  bool run() {
    const auto started = Clock::now();
    for (Player& player : players_) connect(player);
    const auto watchdog = loop_.make_timer([this] { loop_.stop(); });
    watchdog->wake_by(
        started +
        std::chrono::ceil<Clock::duration>(think_ * 80 + Milliseconds(80) * players_.size()) +
        std::chrono::seconds(10));
    loop_.run();
    const auto finished = std::ranges::count_if(
        players_, [](const Player& player) { return player.client && player.client->finished(); });
    fmt::print("games finished  {} of {}, in {:.1f} s\nmemory          {}\n", finished,
               players_.size(), Milliseconds(Clock::now() - started).count() / 1000, memory_);
    report("first replies", first_replies_);
    report("later replies", later_replies_);
    later_replies_.insert(later_replies_.end(), first_replies_.begin(), first_replies_.end());
    report("all replies", later_replies_);
    return finished == std::ssize(players_);
  }

 private:
  struct Player {
    std::unique_ptr<gateway::Socket> socket;
    std::unique_ptr<gateway::Timer> timer;
    std::optional<course::Client> client;
    std::optional<course::Instant> moved_at;
    std::size_t moves_then = 0;
    bool thinking = false;
    bool arrived = false;
  };

  void connect(Player& player) {
    player.socket = loop_.make_socket();
    player.timer = loop_.make_timer([this, &player] { move(player); });
    player.socket->connect({"127.0.0.1"}, server_.port(), [this, &player](const auto& problem) {
      if (!problem.empty()) return leave(player);
      player.client.emplace(course::GameRequest{.difficulty = "easy"}, Clock::now());
      read(player);
    });
  }

  void read(Player& player) {
    player.socket->read([this, &player](std::string_view bytes, gateway::Socket::State state) {
      if (state != gateway::Socket::State::Open) return leave(player);
      course::Client& client = *player.client;
      client.receive(bytes, Clock::now());
      if (player.moved_at &&
          (client.confirmed() > player.moves_then || client.our_turn() || client.finished())) {
        (player.moves_then == 1 ? first_replies_ : later_replies_)
            .emplace_back(Clock::now() - *std::exchange(player.moved_at, std::nullopt));
      }
      flush(player);
      const bool midgame = client.confirmed() >= 20;
      if (client.our_turn()) midgame && !player.arrived ? arrive(player) : think(player);
      read(player);
    });
  }

  // All wait for each other once, so that every game is under way when the memory is measured.
  void arrive(Player& player) {
    if (std::exchange(player.arrived, true) || --early_ > 0) return;
    memory_ = server_.memory();
    for (Player& waiting : players_) {
      if (waiting.client && waiting.client->our_turn()) think(waiting);
    }
  }

  void think(Player& player) {
    if (std::exchange(player.thinking, true)) return;
    const auto time = think_ * std::uniform_real_distribution(0.0, 2.0)(random_);
    player.timer->wake_by(Clock::now() + std::chrono::duration_cast<Clock::duration>(time));
  }

  void move(Player& player) {
    player.thinking = false;
    const auto legal = player.client->game().legal_moves();
    player.client->play(*std::next(legal.begin(), static_cast<int>(random_() % legal.size())),
                        Clock::now());
    player.moved_at = Clock::now();
    player.moves_then = player.client->game().moves().size();
    flush(player);
  }

  // Each command waits for the answer to the one before, so no two writes overlap.
  static void flush(Player& player) {
    std::string output = player.client->take_output();
    if (!output.empty()) player.socket->write(std::move(output), [](bool /*sent*/) {});
  }

  void leave(Player& player) {
    if (player.client && !player.client->finished()) {
      fmt::print(stderr, "unfinished: {}\n", player.client->last_comment());
    }
    player.timer = loop_.make_timer([] {});
    player.socket->close();
    arrive(player);
    if (--playing_ == 0) loop_.stop();
  }

  static void report(std::string_view title, std::vector<Milliseconds>& times) {
    if (times.empty()) return;
    std::ranges::sort(times);
    fmt::print("{:15} median {:.0f} ms, 99th percentile {:.0f} ms, worst {:.0f} ms, of {}\n", title,
               times[times.size() / 2].count(), times[times.size() * 99 / 100].count(),
               times.back().count(), times.size());
  }

  const Served& server_;
  Milliseconds think_;
  gateway::EventLoop loop_;
  std::deque<Player> players_;
  int playing_;
  int early_;  // how many have yet to reach the middle of their game
  std::mt19937 random_{1};
  std::vector<Milliseconds> first_replies_;
  std::vector<Milliseconds> later_replies_;
  std::string memory_;
};

}  // namespace

int main(int argc, char** argv) try {
  const int clients = argc > 1 ? parse_number<int>(argv[1]).value_or(0) : 1000;
  const int think_ms = argc > 2 ? parse_number<int>(argv[2]).value_or(-1) : 1000;
  if (clients < 1 || think_ms < 0 || argc > 3) {
    fmt::print(stderr, "usage: telnet_load [CLIENTS [THINK_MS]]\nExample: telnet_load 1000 0\n");
    return 2;
  }
  rlimit descriptors{};
  ::getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &descriptors);
  const Served server;
  return Crowd(server, clients, Milliseconds(think_ms)).run() ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "telnet_load: {}\n", error.what());
  return 1;
}
