#include "cli/reviewer.hpp"

#include <algorithm>
#include <optional>
#include <sstream>

#include <fmt/format.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/util/delimited_message_util.h>

#include <arbiter/v1/record_service.pb.h>

#include "cli/output.hpp"
#include "cli/referee_link.hpp"
#include "cli/stored_record.hpp"
#include "crypto/digest.hpp"
#include "errors/catch_error.hpp"
#include "files/files.hpp"
#include "game/replay.hpp"
#include "messages/game_spec.hpp"

namespace arbiter::cli {
namespace {

using ReviewedTurns = std::vector<v1::ReviewGameResponse>;

constexpr std::size_t max_cached_bytes = 64 << 20;

std::string game_and_options(const v1::GameRecord& record) {
  std::string text = fmt::format("{} {}\n", game_spec(record), record.rules_version());
  for (const auto& [key, value] : options_of(record)) text += fmt::format("{}={}\n", key, value);
  return text;
}

// A file is the hash of its turns and then the turns, so that a damaged one is simply made again.
std::optional<ReviewedTurns> cached_turns(const std::filesystem::path& file) {
  std::string bytes;
  if (catch_error([&] { bytes = read_file(file, max_cached_bytes); })) return std::nullopt;
  const std::size_t start = bytes.find('\n') + 1;
  const std::string_view body = std::string_view(bytes).substr(start);
  if (bytes.substr(0, start) != digest(body) + '\n') return std::nullopt;
  google::protobuf::io::ArrayInputStream input(body.data(), static_cast<int>(body.size()));
  ReviewedTurns turns;
  while (google::protobuf::util::ParseDelimitedFromZeroCopyStream(&turns.emplace_back(), &input,
                                                                  nullptr)) {
  }
  turns.pop_back();
  return turns;
}

}  // namespace

Reviewer::Reviewer(Connection connection, std::stop_token stop)
    : connection_(std::move(connection)), stop_(std::move(stop)) {
  catch_error([&] { cache_ = data_folder() / "reviews"; });
}

v1::GameRecord Reviewer::record(std::int64_t id) const { return stored_record(connection_, id); }

const v1::GetAnalystResponse& Reviewer::analyst(const v1::GameRecord& record) {
  const std::string key = game_and_options(record);
  const std::scoped_lock lock(mutex_);
  if (const auto known = analysts_.find(key); known != analysts_.end()) return known->second;
  v1::GetAnalystRequest request;
  request.set_game(game_spec(record));
  *request.mutable_options() = record.options();
  return analysts_.emplace(key, connection_.call<v1::GetAnalystResponse>(request)).first->second;
}

SeatReview Reviewer::review(const v1::GameRecord& record, int seat) {
  const auto is_own = [&](const v1::MoveRecord& move) {
    return is_chosen(move) && move.seat() == seat;
  };
  std::string key = analyst(record).version() + game_and_options(record);
  for (const v1::MoveRecord& move : record.moves())
    key += move.text() + (is_own(move) ? '\n' : ' ');
  key = digest(key);
  const auto first = std::ranges::find_if(record.moves(), is_own);
  if (first == record.moves().end()) return {{}, true};
  if (auto turns = cache_.empty() ? std::nullopt : cached_turns(cache_ / key)) {
    return {std::move(*turns), true};
  }

  v1::ReviewGameRequest request;
  request.set_game_id(record.id());
  request.set_seat(seat);
  request.set_first_move(static_cast<int>(first - record.moves().begin()));
  SeatReview review;
  const auto take = [&](const v1::ReviewGameResponse& turn) {
    const int index = turn.move_count();
    if (index < 0 || index >= record.moves_size() || turn.scores().empty()) return;
    if (is_own(record.moves(index))) review.turns.push_back(turn);
  };
  connection_.stream<v1::ReviewGameResponse>(request, take, stop_);
  // A referee that is told to stop may end the stream early.
  if (std::ssize(review.turns) != std::ranges::count_if(record.moves(), is_own)) {
    throw Error(Error::Failed, fmt::format("the review of game {} was cut short", record.id()));
  }
  keep(key, review.turns);
  return review;
}

void Reviewer::keep(const std::string& key, const ReviewedTurns& turns) {
  if (cache_.empty()) return;
  std::ostringstream body;
  for (const auto& turn : turns) google::protobuf::util::SerializeDelimitedToOstream(turn, &body);
  const auto failure = catch_error([&] {
    std::error_code reported_by_the_write;
    std::filesystem::create_directory(cache_, reported_by_the_write);
    replace_file(cache_ / key, digest(body.str()) + '\n' + body.str());
  });
  if (!failure) return;
  std::call_once(warned_, [&] { warn(fmt::format("reviews are not kept: {}", failure->what())); });
}

}  // namespace arbiter::cli
