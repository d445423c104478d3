#include "web/bridge/frames.hpp"

#include <algorithm>
#include <vector>

#include <google/protobuf/util/json_util.h>

#include <arbiter/text.hpp>
#include <arbiter/v1/analysis_service.pb.h>
#include <arbiter/v1/arena_service.pb.h>
#include <arbiter/v1/game_service.pb.h>
#include <arbiter/v1/plugin_service.pb.h>
#include <arbiter/v1/profile_service.pb.h>
#include <arbiter/v1/record_service.pb.h>
#include <arbiter/v1/tournament_service.pb.h>

#include "messages/json_text.hpp"

namespace arbiter::web {
namespace {

namespace protobuf = google::protobuf;

struct Method {
  const protobuf::Message* request;
  CallKind kind;
  Audience audience = Audience::Anyone;
};

template <typename Request>
Method allow(CallKind kind = CallKind::Plain) {
  return {&Request::default_instance(), kind};
}

template <typename Request>
Method allow_own(CallKind kind = CallKind::Plain) {
  return {&Request::default_instance(), kind, Audience::Caller};
}

// SignIn is not here, since its token must reach no script.
const Method& allowed_method(std::string_view name) {
  static const std::vector<Method> methods = {
      allow<v1::ListGameTypesRequest>(),
      allow<v1::GetGameTypeRequest>(),
      allow<v1::CreateGameRequest>(CallKind::Costly),
      allow<v1::JoinGameRequest>(CallKind::Costly),
      allow<v1::JoinQueueRequest>(CallKind::Costly),
      allow<v1::RematchRequest>(CallKind::Costly),
      allow<v1::GetRematchRequest>(CallKind::Shared),
      allow<v1::WatchGameRequest>(CallKind::Shared),
      allow_own<v1::GetGameRequest>(),
      allow<v1::ListGamesRequest>(CallKind::Shared),
      allow<v1::MakeMoveRequest>(),
      allow<v1::UndoMoveRequest>(),
      allow<v1::RedoMoveRequest>(),
      allow<v1::ResignGameRequest>(),
      allow<v1::AbortGameRequest>(),
      allow<v1::LeaveGameRequest>(),
      allow<v1::ResumeGameRequest>(CallKind::Costly),
      allow<v1::GetHintRequest>(CallKind::Costly),
      allow<v1::ReviewGameRequest>(CallKind::Costly),
      allow<v1::GetProfileRequest>(),
      allow<v1::ClaimNameRequest>(),
      allow<v1::ListPluginsRequest>(),
      allow<v1::ListTournamentsRequest>(CallKind::Shared),
      allow<v1::WatchTournamentRequest>(CallKind::Shared),
      allow<v1::ListArenasRequest>(CallKind::Shared),
      allow<v1::GetLeaderboardRequest>(CallKind::Shared),
      allow_own<v1::GetRecordRequest>(),
      allow_own<v1::SignOutRequest>(),
      allow_own<v1::IssueCodeRequest>(),
      allow_own<v1::GetArenaRequest>(),
      allow_own<v1::UpdateArenaRequest>(),
      allow_own<v1::UpdateAccountRequest>(),
      allow_own<v1::GetOverviewRequest>(),
      allow_own<v1::GetVersionRequest>(),
      allow_own<v1::ListVersionsRequest>(),
      allow_own<v1::ListPairingsRequest>(),
      allow_own<v1::ChallengeRequest>(),
      allow_own<v1::StartFinalRequest>(),
      allow_own<v1::PlayOwnBotRequest>(CallKind::Costly),
  };
  const std::string type = std::string(name) + "Request";
  for (const Method& method : methods)
    if (method.request->GetDescriptor()->name() == type) return method;
  throw Error(Error::Denied, quote(name) + " is not a method that the page may call");
}

// Otherwise a stranger could keep the referee's cores busy with programs that think for hours.
void require_own_game(const v1::CreateGameRequest& request) {
  const auto hosted = [](const v1::SeatSpec& seat) {
    return seat.kind() == v1::SEAT_KIND_HOSTED || !seat.player().empty();
  };
  const auto& seats = request.seats();
  if (std::ranges::all_of(seats, [&](const auto& seat) { return hosted(seat) || seat.open(); })) {
    throw Error(Error::Denied, "a visitor can start only a game in which they take a seat");
  }
  if (std::ranges::any_of(seats,
                          [&](const auto& seat) { return hosted(seat) && seat.has_clock(); }))
    throw Error(Error::Denied, "a visitor cannot set a program's clock");
}

// Removes the word and one space from `text`.
std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

const char* kind_name(Error::Kind kind) {
  switch (kind) {
    case Error::Invalid:
      return "invalid";
    case Error::BadData:
      return "bad-data";
    case Error::NotFound:
      return "not-found";
    case Error::Refused:
      return "refused";
    case Error::Denied:
      return "denied";
    case Error::OverLimit:
      return "over-limit";
    case Error::Unavailable:
      return "unavailable";
    case Error::Cancelled:
      return "cancelled";
    case Error::Failed:
      break;
  }
  return "failed";
}

}  // namespace

Frame parse_frame(std::string_view text) {
  const auto id = parse_number<CallId>(take_word(text));
  const std::string_view verb = take_word(text);
  if (!id || verb.empty()) throw Error(Error::BadData, "a frame is ID METHOD JSON, or ID cancel");
  return {*id, verb, text};
}

PageCall parse_call(std::string_view method, std::string_view json) {
  const Method& allowed = allowed_method(method);
  PageCall call{std::unique_ptr<protobuf::Message>(allowed.request->New()), allowed.kind,
                allowed.audience};
  const auto status = protobuf::util::JsonStringToMessage(std::string(json), call.request.get());
  if (!status.ok()) {
    throw Error(Error::Invalid, "not the JSON of a " + std::string(method) +
                                    " request: " + quote(std::string(status.message())));
  }
  if (const auto* create = dynamic_cast<const v1::CreateGameRequest*>(call.request.get())) {
    require_own_game(*create);
  }
  const auto* watch = dynamic_cast<const v1::WatchGameRequest*>(call.request.get());
  if (watch != nullptr && !watch->seat_token().empty()) call.kind = CallKind::Seated;
  return call;
}

std::string response_text(const protobuf::Message& response) {
  try {
    return "response " + json_text(response);
  } catch (const Error& error) {
    return end_text(error);
  }
}

std::string end_text(const std::optional<Error>& failure) {
  if (!failure) return "end";
  return std::string("error ") + kind_name(failure->kind()) + " " +
         printable(failure->what(), "\n");
}

}  // namespace arbiter::web
