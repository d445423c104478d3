#include "course/client.hpp"

#include <algorithm>

#include <arbiter/text.hpp>

namespace arbiter::course {
namespace {

// For a greeting, an answer or an opening that some servers never send.
constexpr std::chrono::seconds answer_timeout(3);

// A whole game with a board after every move is about 25 KB.
constexpr std::size_t max_bytes = std::size_t{1} << 20U;

// On the board or off it, as z9 is.
bool looks_like_move(std::string_view word) {
  return word.size() >= 2 && word.size() <= 3 && word[0] >= 'a' && word[0] <= 'z' &&
         parse_number<unsigned>(word.substr(1));
}

bool is_server_word(std::string_view word) {
  return word == "ok" || word == "illegal" || word == "white" || word == "black" ||
         looks_like_move(word);
}

// The words of a line that mean something, in lower case. A line of other text has none.
std::vector<std::string> server_words(std::string_view line) {
  const std::string text = lower_case(without_comment(line));
  for (const char* opening : {"welcome", "illegal"}) {
    if (text.starts_with(opening)) return {opening};
  }
  const std::vector<std::string_view> words = split(text, " \t>");
  if (!std::ranges::all_of(words, is_server_word)) return {};
  return {words.begin(), words.end()};
}

bool is_whole_answer(std::string_view text) {
  return text.find(';') == std::string_view::npos && !server_words(text).empty();
}

}  // namespace

Client::Client(GameRequest request, Instant now)
    : request_(std::move(request)),
      steps_{Step::Greeting},
      now_(now),
      step_deadline_(now + answer_timeout) {
  if (!request_.name.empty()) steps_.push_back(Step::Name);
  // Two AIs start at once, so theirs is the one mode that the difficulty must come before.
  if (request_.mode == Mode::RemoteAi) steps_.push_back(Step::Difficulty);
  steps_.push_back(Step::Mode);
  if (request_.mode == Mode::LocalAi)
    steps_.insert(steps_.end(), {Step::Difficulty, Step::Opening});
  steps_.push_back(Step::Play);
}

void Client::receive(std::string_view bytes, Instant now) {
  now_ = now;
  received_ += bytes.size();
  if (received_ > max_bytes) return fail({"sent more than 1 MiB in one game"});
  const TelnetFilter::Filtered filtered = telnet_.feed(bytes);
  output_ += filtered.answers;
  for (const Line& line : reader_.feed(filtered.text, now)) hear(line);
}

void Client::connection_closed() {
  if (const auto line = reader_.take_rest()) hear(*line);
  if (game_.is_over()) unconfirmed_ = false;
  fail({"closed the connection"});
}

void Client::advance(Instant now) {
  now_ = now;
  if (const auto line = reader_.take_after_silence(now, is_whole_answer)) hear(*line);
  if (now < step_deadline_) return;
  if (step() == Step::Opening) game_ = Game(Color::Black);
  next_step();
}

Instant Client::deadline() const { return std::min(step_deadline_, reader_.deadline()); }

bool Client::our_turn() const {
  return step() == Step::Play && request_.mode != Mode::RemoteAi && color_ == game_.mover() &&
         !unconfirmed_ && !game_.is_over() && !failure_;
}

void Client::play(Square square) {
  game_.play(square);
  unconfirmed_ = true;
  send(to_string(square));
}

void Client::leave() {
  if (dialect_ == Dialect::Of2013) return send("EXIT");
  if (!game_.is_over()) send("abort");
}

void Client::hear(const Line& line) {
  for (const std::string& word : server_words(line.text)) {
    if (failure_) break;
    last_comment_.clear();
    hear_word(word);
  }
  const std::size_t semicolon = line.text.find(';');
  if (semicolon == std::string::npos) return;
  comments_.push_back(printable(std::string_view(line.text).substr(semicolon + 1)));
  // A named player's standing follows the result.
  if (!last_comment_.starts_with("Game over")) last_comment_ = trim(comments_.back());
}

void Client::hear_word(std::string_view word) {
  if (word == "ok") return hear_ok();
  if (word == "illegal") return hear_refusal();
  if (word == "white") return hear_color(Color::White);
  if (word == "black") return hear_color(Color::Black);
  if (step() == Step::Greeting && word == "welcome") return next_step();
  if (looks_like_move(word)) hear_move(word);
}

void Client::hear_ok() {
  unconfirmed_ = false;
  if (step() == Step::Mode && request_.mode == Mode::LocalAi) return hear_color(Color::White);
  const bool relaying = step() == Step::Mode && request_.mode == Mode::RemoteAi;
  if (relaying || step() == Step::Name || step() == Step::Difficulty) next_step();
}

void Client::hear_refusal() {
  if (step() == Step::Greeting) return;
  if (step() == Step::Difficulty && request_.difficulty != adaptive_difficulty) return next_step();
  if (step() == Step::Mode && dialect_ == Dialect::Of2010 && request_.mode != Mode::WaitHuman) {
    dialect_ = Dialect::Of2013;
    return ask_for_mode();
  }
  const bool white_opening = unconfirmed_ && confirmed() == 0 && game_.first() == Color::White;
  if (white_opening && request_.mode == Mode::LocalAi) {
    game_ = game_.mirrored();
    color_ = Color::Black;
    return send(to_string(game_.moves().front()));
  }
  fail({(unconfirmed_ ? "refused the legal move " : "refused ") + quote(last_command_),
        unconfirmed_});
}

void Client::hear_color(Color color) {
  if (!game_.moves().empty() || step() == Step::Greeting) return;
  color_ = color;
  if (step() == Step::Mode) next_step();
}

void Client::hear_move(std::string_view word) {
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
  if (step() == Step::Opening) next_step();
}

void Client::next_step() {
  steps_.pop_front();
  step_deadline_ = never;
  if (step() == Step::Name) return send("name " + request_.name);
  if (step() == Step::Mode) return ask_for_mode();
  if (step() == Step::Difficulty) {
    if (request_.difficulty.empty()) return next_step();
    send(dialect_ == Dialect::Of2010 ? request_.difficulty : upper_case(request_.difficulty));
    step_deadline_ = now_ + answer_timeout;
  } else if (step() == Step::Opening) {
    if (color_ == Color::White || !game_.moves().empty()) return next_step();
    step_deadline_ = now_ + answer_timeout;
  }
}

void Client::ask_for_mode() {
  const std::string remote =
      " " + request_.remote.host + " " + std::to_string(request_.remote.port);
  if (dialect_ == Dialect::Of2010) {
    return send(mode_word(request_.mode) + (request_.mode == Mode::RemoteAi ? remote : ""));
  }
  // That dialect has no default difficulty.
  if (request_.difficulty.empty()) request_.difficulty = "medium";
  const std::string level = " " + upper_case(request_.difficulty);
  send(request_.mode == Mode::RemoteAi ? "AI-AI" + remote + level + level : "HUMAN-AI");
}

void Client::send(const std::string& command) {
  last_command_ = command;
  output_ += command + "\r\n";
}

void Client::fail(Failure failure) {
  step_deadline_ = never;
  if (!failure_ && !finished()) failure_ = std::move(failure);
}

}  // namespace arbiter::course
