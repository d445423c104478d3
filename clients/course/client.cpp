#include "course/client.hpp"

#include <algorithm>

#include <arbiter/text.hpp>

namespace arbiter::course {
namespace {

// For a greeting, an OK or an opening, which some servers never send.
constexpr std::chrono::seconds answer_timeout(3);

// A whole game with a board after every move is about 25 KB.
constexpr std::size_t max_bytes = std::size_t{1} << 20U;

bool is_whole_answer(std::string_view text) {
  const ServerLine line = parse_server_line(text);
  return !line.comment && !line.words.empty();
}

}  // namespace

Client::Client(GameRequest request, Instant now)
    : request_(std::move(request)),
      steps_{Step::Greeting},
      now_(now),
      step_deadline_(now + answer_timeout) {
  if (!request_.name_key.empty()) steps_.push_back(Step::NameKey);
  if (!request_.name.empty()) steps_.push_back(Step::Name);
  // Two AIs start at once, so theirs is the one mode that the difficulty must come before.
  if (request_.mode == Mode::RemoteAi) steps_.push_back(Step::Difficulty);
  steps_.push_back(Step::Mode);
  if (request_.mode == Mode::LocalAi) {
    steps_.insert(steps_.end(), {Step::Difficulty, Step::Color, Step::Opening});
  }
  steps_.push_back(Step::Play);
}

void Client::receive(std::string_view bytes, Instant now) {
  now_ = now;
  received_ += bytes.size();
  if (received_ > max_bytes) return fail({"sent more than 1 MiB in one game"});
  const TelnetFilter::Filtered filtered = telnet_.feed(bytes);
  output_ += filtered.answers;
  if (step() == Step::Greeting && filtered.text.ends_with('\0')) wants_nul_ = true;
  on_lines(reader_.feed(filtered.text, now));
}

void Client::connection_closed() {
  if (const auto line = reader_.take_rest()) on_lines({*line});
  if (game_.is_over()) unconfirmed_ = false;
  fail({"closed the connection" + not_understood()});
}

void Client::advance(Instant now) {
  now_ = now;
  if (const auto line = reader_.take_after_silence(now, is_whole_answer)) on_lines({*line});
  if (now >= step_deadline_) on_timeout();
}

Instant Client::deadline() const { return std::min(step_deadline_, reader_.deadline()); }

bool Client::our_turn() const {
  return step() == Step::Play && request_.mode != Mode::RemoteAi && color_ == game_.mover() &&
         !game_.is_over() && !failure_;
}

bool Client::server_is_to_move() const {
  return !game_.is_over() && color_ == opposite(game_.mover());
}

std::string Client::not_understood() const {
  if (first_unknown_line_.empty() || game_.moves().size() > 1) return {};
  return " after saying " + quote(first_unknown_line_) + ", which is not in the protocol";
}

void Client::play(Square square, Instant now) {
  now_ = now;
  before_our_moves_.push_back(game_);
  undone_.clear();
  game_.play(square);
  unconfirmed_ = true;
  steps_.push_front(Step::Move);
  begin_step();
}

void Client::ask(const Command& command, Instant now) {
  asked_ = command.kind;
  steps_.push_front(Step::Request);
  step_deadline_ = now + answer_timeout;
  if (asked_ != Command::ChooseDifficulty) return send(asked_ == Command::Undo ? "UNDO" : "REDO");
  send(wants_capitals_ ? upper_case(command.difficulty) : command.difficulty);
}

void Client::leave(Instant now) {
  const bool outstanding = step() == Step::Move && !failure_;
  steps_ = {step(), Step::Left};
  step_deadline_ = now + std::chrono::seconds(1);
  if (!outstanding) next_step();
}

void Client::on_lines(const std::vector<Line>& lines) {
  const bool awaited_answer_to_move = step() == Step::Move;
  std::vector<ServerLine> parsed;
  for (const Line& line : lines) {
    parsed.push_back(parse_server_line(line.text));
    if (std::ranges::any_of(parsed.back().words, looks_like_move)) sends_bare_moves_ = true;
  }
  for (const ServerLine& line : parsed) on_line(line);
  // From a server that sends no OK, any line shows that it has read our move.
  const bool answered = awaited_answer_to_move && !lines.empty();
  if (answered && !sends_ok_ && step() == Step::Move && !server_is_to_move() && !failure_)
    on_timeout();
}

void Client::on_line(const ServerLine& line) {
  for (const std::string& word : line.words) {
    if (failure_) break;
    last_comment_.clear();
    on_word(word);
  }
  if (line.last_square && !sends_bare_moves_ && !failure_ && server_is_to_move() &&
      game_.legal_moves().contains(*line.last_square)) {
    on_move(to_string(*line.last_square));
  } else if (first_unknown_line_.empty()) {
    first_unknown_line_ = line.other_text;
  }
  if (!line.comment) return;
  comments_.push_back(*line.comment);
  // A named player's standing follows the result.
  if (!last_comment_.starts_with("Game over")) last_comment_ = trim(*line.comment);
}

void Client::on_word(std::string_view word) {
  if (word == "ok") return on_ok();
  if (word == "illegal") return on_refusal();
  if (word == "white") return on_color(Color::White);
  if (word == "black") return on_color(Color::Black);
  if (looks_like_move(word)) return on_move(word);
  if (step() != Step::Greeting) return;
  first_unknown_line_.clear();
  next_step();
}

void Client::on_ok() {
  if (step() == Step::Greeting || step() == Step::Opening || step() == Step::Left) return;
  sends_ok_ = true;
  if (step() == Step::Request) return finish_request(Answer::Accepted);
  if (step() == Step::Play || (step() == Step::Mode && request_.mode == Mode::WaitHuman)) return;
  if (step() == Step::Move) unconfirmed_ = false;
  if (step() == Step::Mode && request_.mode == Mode::LocalAi) {
    expect_2013_difficulty();  // OK is that dialect's answer, even to local-AI
    return on_color(Color::White);
  }
  next_step();
}

void Client::on_refusal() {
  if (step() == Step::Greeting || step() == Step::Left) return;
  if (step() == Step::Request) return finish_request(Answer::Refused);
  if (retry_without_nul()) return;
  if (step() == Step::Difficulty && wants_capitals_ && dialect_ == Dialect::Of2010) {
    wants_capitals_ = false;
    return begin_step();
  }
  const bool optional = step() == Step::Difficulty && request_.difficulty != adaptive_difficulty;
  if (optional || step() == Step::Color) return next_step();
  if (step() == Step::Mode && dialect_ == Dialect::Of2010 && request_.mode != Mode::WaitHuman) {
    dialect_ = Dialect::Of2013;
    return begin_step();
  }
  const bool opening = unconfirmed_ && confirmed() == 0 && request_.mode == Mode::LocalAi;
  if (opening && ++refused_openings_ < 4) return retry_opening();
  fail({(unconfirmed_ ? "refused the legal move " : "refused ") + quote(last_command_),
        unconfirmed_});
}

void Client::on_timeout() {
  if (step() == Step::Request) return finish_request(Answer::Unanswered);
  if (step() == Step::Mode) {
    // A prompt has no line ending.
    if (const auto rest = reader_.take_rest()) return on_lines({*rest});
    step_deadline_ = now_ + answer_timeout;
    if (first_unknown_line_.empty()) return;
    if (dialect_ == Dialect::Of2010) return on_refusal();
    return fail({"started no game" + not_understood()});
  }
  if (step() == Step::Opening) game_ = Game(Color::Black);
  if (step() == Step::Difficulty || step() == Step::Move) sends_ok_ = false;
  if (step() == Step::Move) unconfirmed_ = false;
  next_step();
}

void Client::on_color(Color color) {
  if (!game_.moves().empty() || step() == Step::Greeting) return;
  color_ = color;
  if (step() == Step::Mode) next_step();
}

void Client::on_move(std::string_view word) {
  const bool watching = request_.mode == Mode::RemoteAi;
  if (game_.is_over() || (watching ? step() != Step::Play : !color_)) return;
  unconfirmed_ = false;
  const auto square = Square::parse(word);
  if (square && game_.moves().empty()) game_ = Game(Game::opener(*square).value_or(game_.first()));
  if (!watching && color_ == game_.mover()) {
    return fail({"played " + std::string(word) + " out of turn", true});
  }
  if (!square || !game_.legal_moves().contains(*square)) {
    return fail({"played the illegal move " + std::string(word), true, std::string(word)});
  }
  game_.play(*square);
  // The server that spells moves "d 3" plays again after our pass only if it is sent a comment.
  if (move_style_.spaced && game_.passer() == color_) send("; pass");
  if (step() == Step::Opening) next_step();
  if (step() == Step::Move) time_answer_to_move();
}

// A server that writes NULs may still read lines. It then takes the NUL after our first command
// for the start of the second. So a refused second command is sent twice more without a NUL, the
// first time only to use up the NUL that is already there.
bool Client::retry_without_nul() {
  if (wants_nul_ && commands_sent_ == 2) {
    wants_nul_ = false;
    tries_without_nul_ = 1;
  } else if (tries_without_nul_ == 1) {
    tries_without_nul_ = 2;
  } else {
    if (std::exchange(tries_without_nul_, 0) == 2) wants_nul_ = true;
    return false;
  }
  begin_step();
  return true;
}

void Client::retry_opening() {
  game_ = game_.mirrored();
  color_ = game_.first();
  before_our_moves_ = {Game(game_.first())};
  move_style_.spaced = refused_openings_ >= 2;
  steps_.push_front(Step::Color);
  begin_step();
}

void Client::finish_request(Answer answer) {
  if (answer == Answer::Accepted && asked_ != Command::ChooseDifficulty) {
    std::vector<Game>& from = asked_ == Command::Undo ? before_our_moves_ : undone_;
    std::vector<Game>& to = asked_ == Command::Undo ? undone_ : before_our_moves_;
    to.push_back(std::exchange(game_, from.back()));
    from.pop_back();
  }
  answer_ = answer;
  next_step();
}

void Client::next_step() {
  tries_without_nul_ = 0;
  steps_.pop_front();
  begin_step();
}

void Client::begin_step() {
  step_deadline_ = never;
  switch (step()) {
    case Step::NameKey:
      return send("key " + request_.name_key);
    case Step::Name:
      return send("name " + request_.name);
    case Step::Mode:
      return ask_for_mode();
    case Step::Difficulty:
      if (request_.difficulty.empty()) return next_step();
      send(wants_capitals_ ? upper_case(request_.difficulty) : request_.difficulty);
      break;
    case Step::Color:
      if (dialect_ == Dialect::Of2010) return next_step();
      send(color_ == Color::Black ? "BLACK" : "WHITE");
      break;
    case Step::Opening:
      if (color_ == Color::White || !game_.moves().empty()) return next_step();
      break;
    case Step::Move:
      first_unknown_line_.clear();
      send(spell(game_.moves().back(), move_style_));
      return time_answer_to_move();
    case Step::Left:
      if (dialect_ == Dialect::Of2013) return send("EXIT");
      if (!game_.is_over()) send("abort");
      return;
    default:
      return;
  }
  step_deadline_ = now_ + answer_timeout;
}

void Client::ask_for_mode() {
  // A person, or the other server, may take any time to come.
  if (request_.mode == Mode::LocalAi) step_deadline_ = now_ + answer_timeout;
  const std::string remote =
      " " + request_.remote.host + " " + std::to_string(request_.remote.port);
  if (dialect_ == Dialect::Of2010) {
    return send(mode_word(request_.mode) + (request_.mode == Mode::RemoteAi ? remote : ""));
  }
  expect_2013_difficulty();
  const std::string level = " " + upper_case(request_.difficulty);
  send(request_.mode == Mode::RemoteAi ? "AI-AI" + remote + level + level : "HUMAN-AI");
}

// In the 2013 dialect the difficulty is in capitals, and has no default.
void Client::expect_2013_difficulty() {
  wants_capitals_ = true;
  if (request_.difficulty.empty()) request_.difficulty = "medium";
}

// A server may think before it sends OK, so the OK is timed only once no move of its own is due.
void Client::time_answer_to_move() {
  if (!server_is_to_move()) step_deadline_ = std::min(step_deadline_, now_ + answer_timeout);
}

void Client::send(const std::string& command) {
  ++commands_sent_;
  last_command_ = command;
  output_ += command + "\r\n";
  if (wants_nul_) output_ += '\0';
}

void Client::fail(Failure failure) {
  step_deadline_ = never;
  if (!failure_ && !finished()) failure_ = std::move(failure);
}

}  // namespace arbiter::course
