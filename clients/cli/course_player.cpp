#include "cli/course_player.hpp"

#include <mutex>
#include <utility>

#include "course/link.hpp"

namespace arbiter::cli {
namespace {

using course::Square;
using LinkHandle = std::unique_ptr<course::Link>;

struct CourseServer {
  Endpoint endpoint;
  std::string difficulty;
  std::chrono::seconds set_up_time{};
};

course::Poll poll_through(Waiter& waiter) {
  return [&waiter](std::span<pollfd> descriptors, course::Instant deadline) {
    waiter.wait(descriptors, std::chrono::ceil<Duration>(deadline));
  };
}

// A game in which either the server has opened or it is for us to open. Throws Error::Unavailable.
LinkHandle call_server(const CourseServer& server, Waiter& waiter) {
  const course::Instant deadline = course::Clock::now() + server.set_up_time;
  const course::Poll poll = poll_through(waiter);
  auto link = std::make_unique<course::Link>(
      server.endpoint, course::Wishes{.difficulty = server.difficulty}, deadline, poll);
  const course::Client& client = link->client();
  while (!client.our_turn()) {
    if (client.failure() || course::Clock::now() >= deadline) {
      throw Error(Error::Unavailable,
                  "the server at " + printable(to_string(server.endpoint)) + " " +
                      (client.failure() ? client.failure()->reason : "started no game in time"));
    }
    link->exchange(deadline, poll);
  }
  return link;
}

// Whichever colour opens there, a mirror makes it the one that opens here.
class CourseAgent final : public Agent {
 public:
  CourseAgent(CourseServer server, LinkHandle link)
      : server_(std::move(server)), link_(std::move(link)) {}

  std::optional<Fault> start(const SeatAssignment& assignment, Waiter& waiter) override {
    first_ = lower_case(assignment.options.at("first")) == "black" ? course::Color::Black
                                                                   : course::Color::White;
    if (link_) link_->exchange(course::Clock::now());
    try {
      if (!link_ || link_->client().failure()) link_ = call_server(server_, waiter);
    } catch (const Error& error) {
      if (error.kind() != Error::Unavailable) throw;
      return Fault{v1::ENDING_CRASH, std::string("could not start: ") + error.what()};
    }
    const bool opens = assignment.seat.index == static_cast<int>(first_);
    if (opens == (client().settled() > 0)) return std::nullopt;
    return Fault{v1::ENDING_CRASH, opens ? "did not open the game" : "opened out of turn"};
  }

  Answer answer(const Question& question, Waiter& waiter) override {
    const Instant asked = now();
    const Instant deadline = asked + question.budget.allowance().value_or(std::chrono::hours(1));
    Answer answer = await_move(squares(question.history), deadline, waiter);
    answer.timing.wall = answer.timing.charged = now() - asked;
    return answer;
  }

  bool finish(std::span<const std::string> history) override {
    if (!link_) return false;
    for (const std::vector<Square> moves = squares(history); has_unsent(moves);) send_next(moves);
    link_->flush();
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

  Answer await_move(const std::vector<Square>& moves, Instant deadline, Waiter& waiter) {
    while (client().game().moves().size() <= moves.size()) {
      if (const auto& failure = client().failure()) return answer_for(*failure);
      if (now() >= deadline) return {.fault = Fault{v1::ENDING_TIMEOUT, "sent no move in time"}};
      if (client().our_turn() && has_unsent(moves)) send_next(moves);
      link_->exchange(deadline, poll_through(waiter));
      keep_comments();
    }
    return {to_string(across(client().game().moves()[moves.size()]))};
  }

  Answer answer_for(const course::Failure& failure) {
    if (const auto square = Square::parse(failure.illegal_move)) {
      return {to_string(across(*square))};
    }
    return {.fault = Fault{failure.broke_rules ? v1::ENDING_ILLEGAL_MOVE : v1::ENDING_CRASH,
                           failure.reason}};
  }

  bool has_unsent(const std::vector<Square>& moves) {
    const course::Game& game = client().game();
    return game.moves().size() < moves.size() && client().color() == game.mover() &&
           game.legal_moves().contains(across(moves[game.moves().size()]));
  }

  void send_next(const std::vector<Square>& moves) {
    client().play(across(moves[client().game().moves().size()]));
  }

  // From the referee's board to the server's, or back.
  Square across(Square square) {
    return client().game().first() == first_ ? square : square.mirrored();
  }

  void keep_comments() {
    constexpr std::size_t max_logged = 16'384;
    for (const std::string& comment : client().take_comments()) {
      logged_ += comment.size() + 1;
      if (logged_ <= max_logged) log_ += comment + "\n";
    }
  }

  course::Client& client() { return link_->client(); }

  CourseServer server_;
  LinkHandle link_;
  course::Color first_ = course::Color::Black;
  std::string log_;
  std::size_t logged_ = 0;
};

// The first game goes on with the first call, since a server may not survive an abandoned one.
struct FirstCall {
  std::mutex mutex;
  LinkHandle link;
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
  CourseServer server = read_course_server(spec);
  PlainWaiter waiter;
  LinkHandle link = call_server(server, waiter);
  const bool opens = link->client().settled() > 0;
  const bool black_first = lower_case(options.at("first")) == "black";
  PlayerFacts facts{.name = printable(to_string(spec)),
                    .spec = to_string(spec),
                    .only_seat = Seat{opens == black_first ? 0 : 1},
                    .takes_openings = false};
  const auto first_call = std::make_shared<FirstCall>();
  first_call->link = std::move(link);
  return make_player(std::move(facts), [server, first_call] {
    const std::scoped_lock lock(first_call->mutex);
    return std::make_unique<CourseAgent>(server, std::move(first_call->link));
  });
} catch (const Error& error) {
  throw error.at("player " + quote(to_string(spec)));
}

}  // namespace arbiter::cli
