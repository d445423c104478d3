// From a record to a scoresheet.
#include <algorithm>
#include <ctime>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <arbiter/reversi/square.hpp>

#include "formats/scoresheet.hpp"
#include "game/replay.hpp"
#include "notation/positions.hpp"

namespace arbiter::formats {
namespace {

std::string result_text(const v1::Result& result) {
  if (is_scored(result.ending()) && result.scores_size() == 2) {
    return to_string(Score{result.scores(0), result.scores(1)});
  }
  if (!result.has_winner()) return "*";
  return to_string(result.winner() == 0 ? Score{64, 0} : Score{0, 64});
}

// In seconds: "10+0.1", or "5/move" where each move has a limit and there is no bank.
std::string clock_text(const v1::TimeControl& clock) {
  if (clock.bank_us() > 0) {
    return fmt::format("{}+{}", seconds_text(Duration(clock.bank_us())),
                       seconds_text(Duration(clock.increment_us())));
  }
  return clock.move_limit_us() > 0 ? seconds_text(Duration(clock.move_limit_us())) + "/move" : "";
}

// TimeControl cannot hold both a bank and a limit for each move, so the limit has its own tag.
std::string move_time_text(const v1::TimeControl& clock) {
  const bool has_both = clock.bank_us() > 0 && clock.move_limit_us() > 0;
  return has_both ? seconds_text(Duration(clock.move_limit_us())) : "";
}

// A tag that an imported file brought is preferred to the value that the record implies.
Tags tags_of(const v1::GameRecord& record) {
  Tags tags(record.tags().begin(), record.tags().end());
  const auto imply = [&](const std::string& name, const std::string& value) {
    if (!value.empty()) tags.emplace(name, value);
  };
  imply("Event", record.event());
  if (record.started_ms() > 0 && !tags.contains("Date")) {
    const std::tm start = fmt::gmtime(static_cast<std::time_t>(record.started_ms() / 1000));
    imply("Date", fmt::format("{:%Y.%m.%d}", start));
    imply("Time", fmt::format("{:%H:%M:%S}.UTC", start));
    imply("Round", "-");  // PGN's word for a game that is in no round
  }
  const v1::SeatRecord& black = record.seats(0);
  const v1::SeatRecord& white = record.seats(1);
  imply("Black", black.name().empty() ? black.player() : black.name());
  imply("White", white.name().empty() ? white.player() : white.name());
  const auto imply_clocks = [&](const std::string& name, auto text_of) {
    if (text_of(black.clock()) == text_of(white.clock()))
      return imply(name, text_of(black.clock()));
    imply("Black" + name, text_of(black.clock()));
    imply("White" + name, text_of(white.clock()));
  };
  imply_clocks("TimeControl", clock_text);
  imply_clocks("MoveTime", move_time_text);
  imply("Result", result_text(record.result()));
  imply("Termination", termination_of(record.result().ending()));
  imply("Reason", record.result().reason());
  standardize_date(tags);
  return tags;
}

std::string for_other_color(const std::string& tag) {
  if (tag.starts_with("Black")) return "White" + tag.substr(5);
  if (tag.starts_with("White")) return "Black" + tag.substr(5);
  return tag;
}

// The same game with files a to h reversed and the colours exchanged.
Scoresheet mirrored(const Scoresheet& sheet) {
  Scoresheet image;
  for (const auto& [name, value] : sheet.tags) image.tags.emplace(for_other_color(name), value);
  if (const auto score = Score::parse(sheet.tag("Result")); score && score->lead() != 0) {
    image.tags["Result"] = to_string(Score{score->white, score->black});
  }
  const auto mirror = [](std::string& move) {
    if (const auto square = reversi::Square::parse(move)) move = to_string(square->mirrored());
  };
  for (WrittenMove move : sheet.moves) {
    mirror(move.text);
    if (move.report) std::ranges::for_each(*move.report->mutable_line(), mirror);
    move.seat = Seat{move.seat == Seat{0} ? 1 : 0};
    image.moves.push_back(std::move(move));
  }
  return image;
}

}  // namespace

Scoresheet scoresheet_of(const v1::GameRecord& record) {
  Scoresheet sheet{.tags = tags_of(record), .start = notation::starting_board(options_of(record))};
  for (const v1::MoveRecord& move : record.moves()) {
    sheet.moves.push_back({move.text(), Seat{move.seat()}, Duration(move.charged_us())});
    if (move.has_report()) sheet.moves.back().report = move.report();
  }
  return sheet.start == reversi::Board::start(reversi::Color::White) ? mirrored(sheet) : sheet;
}

}  // namespace arbiter::formats
