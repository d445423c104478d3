#include "formats/suite.hpp"

#include <cmath>
#include <set>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "errors/catch_error.hpp"
#include "files/files.hpp"
#include "formats/codecs.hpp"
#include "formats/format.hpp"
#include "formats/reader.hpp"
#include "game/replay.hpp"
#include "notation/moves.hpp"
#include "notation/positions.hpp"

namespace arbiter::formats {
namespace {

// In an .obf file's comment, before the moves that lead to the position. With them, a player that
// cannot be given a position can take the test too.
constexpr std::string_view moves_mark = ", after ";

constexpr std::size_t max_suite_megabytes = 16;

bool is_obf(const std::filesystem::path& path) {
  return lower_case(path.extension().native()) == ".obf";
}

std::vector<std::string> first_moves(const v1::GameRecord& game, int count) {
  std::vector<std::string> moves;
  moves.reserve(count);
  for (int index = 0; index < count; ++index) moves.push_back(game.moves(index).text());
  return moves;
}

TestPosition position_of(const Rules& rules, notation::Problem problem) {
  TestPosition position{fmt::format("line {}", problem.line),
                        &rules,
                        notation::options_starting_at(problem.board),
                        {},
                        std::move(problem.scores)};
  const std::size_t mark = problem.comment.find(moves_mark);
  if (mark == std::string::npos) return position;
  // Anybody's comment may have that word in it, so moves that lead elsewhere are no error.
  catch_error([&] {
    v1::GameRecord game = blank_record(rules, {});
    const auto moves =
        notation::split_othello_moves(problem.comment.substr(mark + moves_mark.size()));
    if (transcribe(rules, game, moves)->view(spectator) != to_string(problem.board)) return;
    position.options = options_of(game);
    position.moves = first_moves(game, game.moves_size());
    position.source = printable(problem.comment.substr(0, mark));
  });
  return position;
}

std::string tag_of(const v1::GameRecord& game, const std::string& name) {
  const auto tag = game.tags().find(name);
  return tag == game.tags().end() ? "" : tag->second;
}

// A score for a move that nobody can play would make every real move look like a loss.
void require_legal(std::span<const notation::ScoredMove> scores, const State& state) {
  if (scores.empty()) return;
  std::set<std::string> legal;
  for (const std::string& move : state.legal_moves()) legal.insert(lower_case(move));
  for (const notation::ScoredMove& scored : scores) {
    if (legal.contains(scored.move)) continue;
    throw Error(Error::BadData, quote(scored.move) + " has a score, but is not a legal move");
  }
}

class SuiteReader {
 public:
  SuiteReader(const RulesRegistry& registry, const std::filesystem::path& path)
      : registry_(registry), name_(printable(path.native())) {}

  void add_problem(notation::Problem problem) {
    if (problem.board.position.legal_moves().empty()) {
      ++suite_.left_out;
      return;
    }
    const Rules& othello = othello_rules(registry_);
    try {
      require_legal(problem.scores,
                    *start_game(othello, notation::options_starting_at(problem.board)));
    } catch (const Error& error) {
      throw error.at(fmt::format("{}: line {}", name_, problem.line));
    }
    add(position_of(othello, std::move(problem)));
  }

  void add_game(const v1::GameRecord& game) {
    const auto state = replay(rules_of(registry_, game), game);
    if (state->mover().kind != Mover::Player) {
      ++suite_.left_out;
      return;
    }
    const std::string place = fmt::format("game {}", suite_.positions.size() + suite_.left_out + 1);
    const std::string source = tag_of(game, "Source");
    const std::string scores = tag_of(game, "Scores");
    TestPosition position = position_after(registry_, game, game.moves_size());
    position.source = source.empty() ? place : printable(source);
    try {
      position.scores = notation::parse_scored_moves(scores);
      require_legal(position.scores, *state);
    } catch (const Error& error) {
      throw error.at(name_ + ": " + place);
    }
    bytes_ += source.size() + scores.size() + join(position.moves, "").size();
    if (bytes_ > max_suite_megabytes << 20) {
      throw Error(Error::OverLimit, fmt::format("{} has over {} MB of moves, scores and sources",
                                                name_, max_suite_megabytes));
    }
    add(std::move(position));
  }

  Suite take() { return std::move(suite_); }

 private:
  void add(TestPosition position) {
    if (suite_.positions.size() == max_suite_positions) {
      throw Error(Error::OverLimit,
                  fmt::format("{} has over {} positions", name_, max_suite_positions));
    }
    suite_.positions.push_back(std::move(position));
  }

  const RulesRegistry& registry_;
  std::string name_;
  Suite suite_;
  std::size_t bytes_ = 0;
};

// Other programs read only whole numbers in an .obf file.
std::string obf_line(const TestPosition& position, const State& state) {
  std::string line = state.view(spectator) + ';';
  for (const auto& [move, score] : position.scores) {
    line += fmt::format(" {}:{:+};", upper_case(move), std::lround(score));
  }
  line += " % " + position.source;
  if (notation::starting_board(position.options) == reversi::Board{}) {
    line += moves_mark;
    for (const std::string& move : position.moves) {
      if (move != "pass") line += move;
    }
  }
  return line + '\n';
}

// It names no player, so that a suite can be shared.
std::string game_line(const TestPosition& position, v1::GameRecord game) {
  for (std::size_t seat = 0; seat < position.rules->seats.size(); ++seat) game.add_seats();
  game.set_status(v1::STATUS_SUSPENDED);
  (*game.mutable_tags())["Source"] = position.source;
  for (const auto& [move, score] : position.scores) {
    (*game.mutable_tags())["Scores"] += fmt::format("{}:{:+.2f}; ", move, score);
  }
  return write_json_line(game);
}

}  // namespace

TestPosition position_after(const RulesRegistry& registry, const v1::GameRecord& game, int count) {
  return {"", &rules_of(registry, game), options_of(game), first_moves(game, count), {}};
}

Suite read_suite(const RulesRegistry& registry, const std::filesystem::path& path) {
  SuiteReader reader(registry, path);
  if (readable_format(path)) {
    read_games(registry, path, [&](const v1::GameRecord& game) { reader.add_game(game); });
  } else {
    for (notation::Problem& problem : notation::read_problems(path)) {
      reader.add_problem(std::move(problem));
    }
  }
  return reader.take();
}

void require_suite_format(const RulesRegistry& registry, const std::filesystem::path& path,
                          const v1::GameRecord* game) {
  if (lower_case(path.extension().native()) == ".jsonl") return;
  if (!is_obf(path)) {
    throw Error(Error::Invalid,
                printable(path.native()) + ": a suite's name ends in .obf or .jsonl");
  }
  if (game != nullptr && !can_hold(registry, Format::Pgn, *game)) {
    throw Error(Error::Invalid, "an .obf file holds only standard " +
                                    othello_rules(registry).title + "; write a .jsonl file");
  }
}

void write_suite(const RulesRegistry& registry, const std::filesystem::path& path,
                 std::span<const TestPosition> positions) {
  std::string text;
  for (const TestPosition& position : positions) {
    v1::GameRecord game = blank_record(*position.rules, position.options);
    require_suite_format(registry, path, &game);
    const auto state = transcribe(*position.rules, game, position.moves, v1::MOVE_SOURCE_OPENING);
    text += is_obf(path) ? obf_line(position, *state) : game_line(position, game);
  }
  replace_file(path, text);
}

}  // namespace arbiter::formats
