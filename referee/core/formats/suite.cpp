#include "formats/suite.hpp"

#include <algorithm>
#include <cmath>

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

bool is_obf(const std::filesystem::path& path) {
  return lower_case(path.extension().native()) == ".obf";
}

TestPosition position_of(const Rules& rules, notation::Problem problem) {
  TestPosition position{fmt::format("line {}", problem.line),
                        blank_record(rules, notation::options_starting_at(problem.board)),
                        std::move(problem.scores)};
  const std::size_t mark = problem.comment.find(moves_mark);
  if (mark == std::string::npos) return position;
  // Anybody's comment may have that word in it, so moves that lead elsewhere are no error.
  catch_error([&] {
    v1::GameRecord game = blank_record(rules, {});
    const auto moves =
        notation::split_othello_moves(problem.comment.substr(mark + moves_mark.size()));
    if (transcribe(rules, game, moves)->view(spectator) != to_string(problem.board)) return;
    position.game = std::move(game);
    position.source = printable(problem.comment.substr(0, mark));
  });
  return position;
}

std::string tag_of(const v1::GameRecord& game, const std::string& name) {
  const auto tag = game.tags().find(name);
  return tag == game.tags().end() ? "" : tag->second;
}

// Other programs read only whole numbers in an .obf file.
std::string obf_line(const Rules& rules, const TestPosition& position) {
  std::string line = replay(rules, position.game)->view(spectator) + ';';
  for (const auto& [move, score] : position.scores) {
    line += fmt::format(" {}:{:+};", upper_case(move), std::lround(score));
  }
  line += " % " + position.source;
  if (notation::starting_board(options_of(position.game)) == reversi::Board{}) {
    line += moves_mark;
    for (const v1::MoveRecord& move : position.game.moves()) {
      if (move.text() != "pass") line += move.text();
    }
  }
  return line + '\n';
}

// It has nothing but the moves, so that a suite can be shared.
std::string game_line(const Rules& rules, const TestPosition& position) {
  v1::GameRecord game = blank_record(rules, options_of(position.game));
  for (std::size_t seat = 0; seat < rules.seats.size(); ++seat) game.add_seats();
  for (const v1::MoveRecord& move : position.game.moves()) {
    v1::MoveRecord& copy = *game.add_moves();
    copy.set_text(move.text());
    copy.set_seat(move.seat());
    copy.set_source(is_chosen(move) ? v1::MOVE_SOURCE_OPENING : move.source());
  }
  game.set_status(v1::STATUS_SUSPENDED);
  (*game.mutable_tags())["Source"] = position.source;
  for (const auto& [move, score] : position.scores) {
    (*game.mutable_tags())["Scores"] += fmt::format("{}:{:+.2f}; ", move, score);
  }
  return write_json_line(game);
}

}  // namespace

Suite read_suite(const RulesRegistry& registry, const std::filesystem::path& path) {
  Suite suite;
  const auto add = [&](TestPosition position) {
    if (suite.positions.size() == max_suite_positions) {
      throw Error(Error::OverLimit, fmt::format("{} has over {} positions",
                                                printable(path.native()), max_suite_positions));
    }
    suite.positions.push_back(std::move(position));
  };
  if (!readable_format(path)) {
    const Rules& othello = othello_rules(registry);
    for (notation::Problem& problem : notation::read_problems(path)) {
      if (problem.board.position.legal_moves().empty()) {
        ++suite.left_out;
      } else {
        add(position_of(othello, std::move(problem)));
      }
    }
    return suite;
  }
  read_games(registry, path, [&](v1::GameRecord game) {
    if (replay(rules_of(registry, game), game)->mover().kind != Mover::Player) {
      ++suite.left_out;
      return;
    }
    std::string source = printable(tag_of(game, "Source"));
    if (source.empty())
      source = fmt::format("game {}", suite.positions.size() + suite.left_out + 1);
    auto scores = notation::parse_scored_moves(tag_of(game, "Scores"));
    add({std::move(source), std::move(game), std::move(scores)});
  });
  return suite;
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
    require_suite_format(registry, path, &position.game);
    text += (is_obf(path) ? obf_line : game_line)(rules_of(registry, position.game), position);
  }
  replace_file(path, text);
}

}  // namespace arbiter::formats
