// From a record to a scoresheet.
#include <ctime>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <arbiter/reversi/square.hpp>

#include "formats/scoresheet.hpp"

namespace arbiter::formats {
namespace {

std::string result_text(const v1::Result& result) {
  if (result.ending() == v1::ENDING_FINISHED && result.scores_size() == 2) {
    return to_string(Score{result.scores(0), result.scores(1)});
  }
  if (!result.has_winner()) return "*";
  return to_string(result.winner() == 0 ? Score{64, 0} : Score{0, 64});
}

// "10+0.1", in seconds. Empty where there is no bank.
std::string clock_text(const v1::TimeControl& clock) {
  if (clock.bank_us() == 0) return {};
  return fmt::format("{}+{}", seconds_text(Duration(clock.bank_us())),
                     seconds_text(Duration(clock.increment_us())));
}

// What an imported file said stands before what the record implies.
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
  }
  const v1::SeatRecord& black = record.seats(0);
  const v1::SeatRecord& white = record.seats(1);
  imply("Black", black.name().empty() ? black.player() : black.name());
  imply("White", white.name().empty() ? white.player() : white.name());
  if (clock_text(black.clock()) == clock_text(white.clock())) {
    imply("TimeControl", clock_text(black.clock()));
  } else {
    imply("BlackTimeControl", clock_text(black.clock()));
    imply("WhiteTimeControl", clock_text(white.clock()));
  }
  imply("Result", result_text(record.result()));
  imply("Termination", termination_of(record.result().ending()));
  imply("Reason", record.result().reason());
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
  for (WrittenMove move : sheet.moves) {
    if (const auto square = reversi::Square::parse(move.text)) {
      move.text = to_string(square->mirrored());
    }
    move.seat = Seat{move.seat == Seat{0} ? 1 : 0};
    image.moves.push_back(std::move(move));
  }
  return image;
}

}  // namespace

Scoresheet scoresheet_of(const v1::GameRecord& record) {
  Scoresheet sheet{.tags = tags_of(record)};
  for (const v1::MoveRecord& move : record.moves()) {
    sheet.moves.push_back({move.text(), Seat{move.seat()}, Duration(move.charged_us())});
  }
  const auto first = record.options().find("first");
  return first != record.options().end() && first->second == "white" ? mirrored(sheet) : sheet;
}

}  // namespace arbiter::formats
