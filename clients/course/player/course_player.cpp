#include "course/player/course_player.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "agents/player_resolver.hpp"
#include "course/socket_client.hpp"
#include "game/stopwatch.hpp"
#include "time/cpu_time.hpp"

namespace arbiter::course {
namespace {

using ConnectionHandle = std::unique_ptr<SocketClient>;

struct CourseServer {
  Endpoint endpoint;
  std::string difficulty;
  std::chrono::seconds set_up_time{};
};

// Waits for the server, and counts its time. A stall of the referee is not counted.
class TimeLimit final : public Waiter {
 public:
  TimeLimit(Duration allowed, Waiter& waiter)
      : allowed_(allowed), waiter_(waiter), stopwatch_({now(), thread_cpu_time()}, true) {
    stopwatch_.told(now());
  }

  bool wait(std::span<pollfd> descriptors, arbiter::Instant until) override {
    while (true) {
      const auto next_look = std::min(until, now() + Stopwatch::poll_interval);
      const bool ready = waiter_.wait(descriptors, next_look);
      stopwatch_.sample({now(), thread_cpu_time()});
      if (ready || next_look == until) return ready;
    }
  }

  [[nodiscard]] Timing timing() const { return stopwatch_.read(now()); }
  [[nodiscard]] bool has_run_out() const { return timing().charged >= allowed_; }
  // A stall moves it later.
  [[nodiscard]] Instant deadline() const { return now() + (allowed_ - timing().charged); }

 private:
  Duration allowed_;
  Waiter& waiter_;
  Stopwatch stopwatch_;
};

Poll poll_through(Waiter& waiter) {
  return [&waiter](std::span<pollfd> descriptors, Instant deadline) {
    waiter.wait(descriptors, std::chrono::ceil<Duration>(deadline));
  };
}

// A game in which either the server has opened or it is for us to open. Throws Error::Unavailable.
ConnectionHandle connect_and_set_up(const CourseServer& server, Waiter& waiter) {
  TimeLimit limit(server.set_up_time, waiter);
  const Poll poll = poll_through(limit);
  auto connection = std::make_unique<SocketClient>(
      server.endpoint, GameRequest{.difficulty = server.difficulty}, limit.deadline(), poll);
  const Client& client = connection->client();
  while (!client.our_turn()) {
    if (client.failure() || limit.has_run_out()) {
      throw Error(Error::Unavailable,
                  "the server at " + printable(to_string(server.endpoint)) + " " +
                      (client.failure() ? client.failure()->reason
                                        : "started no game in time" + client.not_understood()));
    }
    connection->exchange(limit.deadline(), poll);
  }
  return connection;
}

// A server that exits after each game may be starting again, so it gets until the deadline.
ConnectionHandle reconnect(const CourseServer& server, Waiter& waiter) {
  TimeLimit limit(server.set_up_time, waiter);
  while (true) {
    try {
      return connect_and_set_up(server, limit);
    } catch (const Error& error) {
      if (error.kind() != Error::Unavailable || limit.has_run_out()) throw;
    }
    limit.wait({}, now() + std::chrono::milliseconds(200));
  }
}

// If the server's game and the referee's are opened by different colours, moves are mirrored.
class CourseAgent final : public Agent {
 public:
  CourseAgent(CourseServer server, ConnectionHandle connection)
      : server_(std::move(server)), connection_(std::move(connection)) {}

  ~CourseAgent() override {
    if (connection_) send_our_moves(final_moves_, plain_poll);
  }

  std::optional<Fault> start(const SeatAssignment& assignment, Waiter& waiter) override {
    first_ = lower_case(assignment.options.at("first")) == "black" ? Color::Black : Color::White;
    if (connection_) connection_->exchange(Clock::now());
    try {
      if (!connection_ || connection_->client().failure()) connection_ = reconnect(server_, waiter);
    } catch (const Error& error) {
      if (error.kind() != Error::Unavailable) throw;
      return Fault{v1::ENDING_CRASH, std::string("could not start: ") + error.what()};
    }
    const bool opens = assignment.seat.index == static_cast<int>(first_);
    if (opens == (client().confirmed() > 0)) return std::nullopt;
    return Fault{v1::ENDING_CRASH, opens ? "did not open the game" : "opened out of turn"};
  }

  // The server's clock starts when it has been sent our move. Waiting for a late OK costs it
  // nothing.
  Answer answer(const Question& question, Waiter& waiter) override {
    const std::vector<Square> moves = squares(question.history);
    send_our_moves(moves, poll_through(waiter));
    TimeLimit limit(question.budget.allowance().value_or(std::chrono::hours(1)), waiter);
    Answer answer = await_move(moves.size(), limit);
    answer.timing = limit.timing();
    return answer;
  }

  // The last moves are sent as the agent is destroyed, since each must wait for an OK.
  bool finish(std::span<const std::string> history) override {
    final_moves_ = squares(history);
    return false;
  }

  std::string take_log() override { return std::exchange(log_, {}); }

 private:
  static std::vector<Square> squares(std::span<const std::string> history) {
    std::vector<Square> moves;
    for (const std::string& move : history) {
      if (const auto square = Square::parse(move)) moves.push_back(*square);
    }
    return moves;
  }

  // Waits for the move that has this index in the game.
  Answer await_move(std::size_t index, TimeLimit& limit) {
    while (client().game().moves().size() <= index) {
      if (const auto& failure = client().failure()) return answer_for(*failure);
      if (limit.has_run_out()) {
        const bool we_passed =
            client().game().passer() && client().game().passer() == client().color();
        const std::string when =
            we_passed ? " after its opponent had to pass" : client().not_understood();
        return {.fault = Fault{v1::ENDING_TIMEOUT, "sent no move in time" + when}};
      }
      connection_->exchange(limit.deadline(), poll_through(limit));
      keep_comments();
    }
    return {to_string(translate(client().game().moves()[index]))};
  }

  Answer answer_for(const Failure& failure) {
    if (const auto square = Square::parse(failure.illegal_move)) {
      return {to_string(translate(*square))};
    }
    if (!failure.broke_rules) return {.fault = Fault{v1::ENDING_CRASH, failure.reason}};
    const std::string note =
        is_mirrored() ? " on its own board, which has files a to h reversed" : "";
    return {.fault = Fault{v1::ENDING_ILLEGAL_MOVE, failure.reason + note}};
  }

  bool has_unsent(const std::vector<Square>& moves) {
    const Game& game = client().game();
    return game.moves().size() < moves.size() && client().color() == game.mover() &&
           game.legal_moves().contains(translate(moves[game.moves().size()]));
  }

  // No move of the server's is due meanwhile, so the client's own timeout bounds each wait.
  void send_our_moves(const std::vector<Square>& moves, const Poll& poll) {
    while (has_unsent(moves) && !client().failure()) {
      if (client().our_turn()) {
        client().play(translate(moves[client().game().moves().size()]), Clock::now());
      } else {
        connection_->exchange(never, poll);
      }
    }
  }

  // From the referee's board to the server's, or back.
  Square translate(Square square) { return is_mirrored() ? square.mirrored() : square; }
  bool is_mirrored() { return client().game().first() != first_; }

  void keep_comments() {
    constexpr std::size_t max_logged = 16'384;
    for (const std::string& comment : client().take_comments()) {
      logged_ += comment.size() + 1;
      if (logged_ <= max_logged) log_ += comment + "\n";
    }
  }

  Client& client() { return connection_->client(); }

  CourseServer server_;
  ConnectionHandle connection_;
  Color first_ = Color::Black;
  std::vector<Square> final_moves_;
  std::string log_;
  std::size_t logged_ = 0;
};

// The connection that checked the server plays the first game, because some servers exit when a
// game is abandoned.
struct FirstConnection {
  std::mutex mutex;
  ConnectionHandle connection;
};

CourseServer read_course_server(const PlayerSpec& spec) {
  Options options(spec.options);
  CourseServer server;
  server.endpoint.host = options.text("host", "127.0.0.1");
  if (options.text("port").empty()) {
    throw Error(Error::Invalid, "it needs a port, as in course:host=localhost,port=4000");
  }
  server.endpoint.port = static_cast<std::uint16_t>(options.integer("port", 0, 1, 65'535));
  server.difficulty = options.choice("difficulty", {"medium", "easy", "hard"});
  server.set_up_time = std::chrono::seconds(options.integer("wait", 15, 1, 3600));
  options.refuse_unknown();
  return server;
}

}  // namespace

PlayerHandle make_course_player(const PlayerSpec& spec, const Rules& rules,
                                const OptionMap& options) try {
  if (rules.name != "reversi") throw Error(Error::Invalid, "a course server plays only reversi");
  if (!rules.source.path.empty()) {
    throw Error(Error::Invalid, "a course server plays only standard reversi, and not a library's");
  }
  require_plays({rules.name}, {&rules, options}, "a course server");
  if (options.contains("position") && !options.at("position").empty()) {
    throw Error(Error::Invalid, "a course server cannot start from a set position");
  }
  CourseServer server = read_course_server(spec);
  PlainWaiter waiter;
  ConnectionHandle connection = connect_and_set_up(server, waiter);
  const bool opens = connection->client().confirmed() > 0;
  const bool black_first = lower_case(options.at("first")) == "black";
  PlayerFacts facts{.name = printable(to_string(spec)),
                    .spec = to_string(spec),
                    .only_seat = Seat{opens == black_first ? 0 : 1},
                    .takes_openings = false};
  const auto first_connection = std::make_shared<FirstConnection>();
  first_connection->connection = std::move(connection);
  return make_player(std::move(facts), [server, first_connection] {
    const std::scoped_lock lock(first_connection->mutex);
    return std::make_unique<CourseAgent>(server, std::move(first_connection->connection));
  });
} catch (const Error& error) {
  throw error.at("player " + quote(to_string(spec)));
}

}  // namespace arbiter::course
