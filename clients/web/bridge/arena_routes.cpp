#include "web/bridge/arena_routes.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include <arbiter/text.hpp>
#include <arbiter/v1/arena_service.pb.h>

#include "errors/catch_error.hpp"
#include "messages/json_text.hpp"
#include "messages/methods.hpp"
#include "web/bridge/ask.hpp"
#include "web/bridge/download.hpp"
#include "web/bridge/frames.hpp"
#include "web/bridge/upload_body.hpp"
#include "web/bridge/zip_writer.hpp"

namespace arbiter::web {
namespace {

// One request, and all that it takes to answer it.
struct Exchange {
  const Request& request;
  const Respond& respond;
  Sessions& sessions;
  const BridgeSettings& settings;
  const std::shared_ptr<EventLoop>& loop;

  [[nodiscard]] Connection referee() const { return sessions.as_signed_in(request.client); }

  // A request about the arena that the query names.
  template <typename Message>
  [[nodiscard]] Message about_arena() const {
    Message message;
    message.set_arena(request.parameter("arena"));
    return message;
  }

  // Responds with what `present` makes of the referee's answer, or else with its failure.
  template <typename Answer, typename Present>
  void relay(const Connection& connection, const Connection::Message& call, Present present) const {
    ask<Answer>(connection, call, loop,
                [respond = respond, present](Answer& answer, std::optional<Error> failure) {
                  Response response;
                  if (!failure) failure = catch_error([&] { response = present(answer); });
                  respond(failure ? failure_response(*failure) : std::move(response));
                });
  }
};

Response json_response(const Connection::Message& message) {
  return {.body = json_text(message), .type = "application/json"};
}

void get_session(const Exchange& exchange) {
  const bool may_sign_in = !exchange.sessions.exposure(exchange.request);
  exchange.relay<v1::GetSessionResponse>(exchange.referee(), v1::GetSessionRequest(),
                                         [may_sign_in](v1::GetSessionResponse& session) {
                                           session.set_may_sign_in(may_sign_in);
                                           return json_response(session);
                                         });
}

// The body is a code, or the operator's token. The script is never sent the account's token.
void sign_in(const Exchange& exchange) {
  const Request& request = exchange.request;
  Sessions& sessions = exchange.sessions;
  if (const auto exposure = sessions.exposure(request)) throw Error(*exposure);
  if (!request.client.identity.user.empty()) {
    throw Error(Error::Refused, "you are signed in through the site's own sign-in, with no code");
  }
  if (sessions.is_operator_token(trim(request.body))) {
    Response response = json_response(v1::SignInResponse());
    response.headers.push_back(
        Sessions::set_cookie(request, Sessions::Cookie::Operator, sessions.admit_operator()));
    return exchange.respond(std::move(response));
  }
  v1::SignInRequest call;
  call.set_code(printable(trim(request.body)));
  exchange.relay<v1::SignInResponse>(
      sessions.as_visitor(request.client).as_account(request.client.identity.token), call,
      [request](v1::SignInResponse& answer) {
        const auto cookie =
            Sessions::set_cookie(request, Sessions::Cookie::Account, answer.token());
        answer.clear_token();
        Response response = json_response(answer);
        response.headers.push_back(cookie);
        return response;
      });
}

// The cookies go whatever the referee says, since the computer may be a shared one.
void sign_out(const Exchange& exchange) {
  const Request& request = exchange.request;
  const Identity& identity = request.client.identity;
  exchange.sessions.dismiss_operator(identity.operator_key);
  Response response = json_response(v1::SignOutResponse());
  for (const auto cookie : {Sessions::Cookie::Account, Sessions::Cookie::Operator}) {
    response.headers.push_back(Sessions::set_cookie(request, cookie, ""));
  }
  if (identity.token.empty()) return exchange.respond(std::move(response));
  ask<v1::SignOutResponse>(
      exchange.referee(), v1::SignOutRequest(), exchange.loop,
      [respond = exchange.respond, response](const auto&, const auto&) { respond(response); });
}

void create_arena(const Exchange& exchange) {
  // Reading the file opens those that it names, so the referee's refusal would come too late.
  if (!exchange.referee().has_operator_token()) {
    throw Error(Error::Denied, "only the operator can create an arena");
  }
  v1::CreateArenaRequest call;
  *call.mutable_spec() = exchange.settings.read_arena(exchange.request.body);
  v1::TournamentSpec& tournament = *call.mutable_spec()->mutable_tournament();
  if (tournament.name().empty()) tournament.set_name(exchange.request.parameter("name"));
  exchange.relay<v1::CreateArenaResponse>(exchange.referee(), call, json_response);
}

void load_roster(const Exchange& exchange) {
  auto call = exchange.about_arena<v1::LoadRosterRequest>();
  call.set_csv(exchange.request.body);
  exchange.relay<v1::LoadRosterResponse>(exchange.referee(), call, json_response);
}

void submit(const Exchange& exchange) {
  auto call = exchange.about_arena<v1::SubmitRequest>();
  call.set_id(exchange.request.parameter("id"));
  *call.mutable_upload() = parse_upload(exchange.request.body);
  exchange.relay<v1::SubmitResponse>(exchange.referee(), call, json_response);
}

template <typename Fill>
void respond_with_zip(const Exchange& exchange, const std::string& name, const Fill& fill) {
  const auto download = std::make_shared<Download>(
      exchange.loop, [fill](const Download::Write& write, const std::stop_token& stop) {
        ZipWriter zip(write);
        fill(zip, stop);
        zip.finish();
      });
  exchange.respond({.type = "application/zip", .headers = {save_as(name)}, .download = download});
}

void download_versions(const Exchange& exchange) {
  auto call = exchange.about_arena<v1::DownloadVersionsRequest>();
  call.set_id(exchange.request.parameter("id"));
  call.set_all_versions(!exchange.request.parameter("all").empty());
  const std::string number = exchange.request.parameter("number");
  if (!number.empty() && parse_number<int>(number).value_or(0) < 1) {
    throw Error(Error::Invalid, quote(number) + " is not the number of a version");
  }
  call.set_number(parse_number<int>(number).value_or(0));
  const auto fill = [call, referee = exchange.referee()](ZipWriter& zip,
                                                         const std::stop_token& stop) {
    const auto add = [&](const v1::DownloadVersionsResponse& one) {
      for (const v1::UploadedFile& file : one.upload().files()) {
        zip.add(one.folder() + "/" + file.path(), file.content(), one.version().received_ms());
      }
    };
    referee.stream<v1::DownloadVersionsResponse>(call, add, stop);
  };
  respond_with_zip(exchange, call.arena() + (number.empty() ? "" : "-v" + number) + ".zip", fill);
}

void download_all_feedback(const Exchange& exchange) {
  const auto call = exchange.about_arena<v1::GetOverviewRequest>();
  const auto fill = [call, referee = exchange.referee()](ZipWriter& zip,
                                                         const std::stop_token& stop) {
    const auto add = [&](const v1::GetFinalReportResponse& page) {
      zip.add(page.file_name(), page.content(), calendar_ms());
    };
    const auto add_all = [&](const v1::GetOverviewResponse& overview) {
      if (overview.arena().final().state() != v1::FINAL_STATE_FINISHED) {
        throw Error(Error::Refused, "there is no feedback until the final has been played");
      }
      for (const v1::Entrant& entrant : overview.entrants()) {
        if (!entrant.has_feedback()) continue;
        v1::GetFinalReportRequest page;
        page.set_arena(call.arena());
        page.set_report(v1::FINAL_REPORT_FEEDBACK);
        for (const v1::Account& member : entrant.members()) {
          page.set_id(member.id());
          referee.stream<v1::GetFinalReportResponse>(page, add, stop);
        }
      }
    };
    referee.stream<v1::GetOverviewResponse>(call, add_all, stop);
  };
  respond_with_zip(exchange, call.arena() + "-feedback.zip", fill);
}

// A page of feedback quotes a student's logs, and has its script inline. The sandbox makes it a
// site of its own, with no cookies and no network.
constexpr const char* feedback_policy =
    "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; "
    "style-src 'unsafe-inline'; font-src data:; img-src data:; connect-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

template <v1::FinalReport Report>
void get_report(const Exchange& exchange) {
  auto call = exchange.about_arena<v1::GetFinalReportRequest>();
  call.set_report(Report);
  call.set_id(exchange.request.parameter("id"));
  exchange.relay<v1::GetFinalReportResponse>(
      exchange.referee(), call, [](v1::GetFinalReportResponse& report) -> Response {
        std::string& content = *report.mutable_content();
        if (Report != v1::FINAL_REPORT_FEEDBACK) {
          return {
              200, std::move(content), "application/octet-stream", {save_as(report.file_name())}};
        }
        return {200,
                std::move(content),
                "text/html; charset=utf-8",
                {{"Content-Security-Policy", feedback_policy}}};
      });
}

constexpr std::size_t megabyte = std::size_t{1} << 20U;
constexpr std::size_t largest_upload = largest_message - megabyte / 2;
constexpr std::size_t zip_memory = std::size_t{2} * largest_message;  // a version, and its parse

struct Route {
  std::string_view method;
  std::string_view path;
  void (*answer)(const Exchange&);
  enum { Anyone, SignedIn } open_to = SignedIn;
  std::size_t max_body = 0;
  std::size_t reserve = 0;
};

// tests/e2e/test_who_may.py reads this table, and fails for a route that it does not know.
constexpr std::array<Route, 12> routes{{
    {"GET", "/api/v1/session", get_session, Route::Anyone},
    {"POST", "/api/v1/sign-in", sign_in, Route::Anyone, 1024},
    {"POST", "/api/v1/sign-out", sign_out, Route::Anyone},
    {"POST", "/api/v1/arenas", create_arena, Route::SignedIn, megabyte},
    {"POST", "/api/v1/roster", load_roster, Route::SignedIn, 8 * megabyte},
    {"POST", "/api/v1/versions", submit, Route::SignedIn, largest_upload},
    {"GET", "/api/v1/versions.zip", download_versions, Route::SignedIn, 0, zip_memory},
    {"GET", "/api/v1/feedback.zip", download_all_feedback, Route::SignedIn, 0, zip_memory},
    {"GET", "/api/v1/feedback.html", get_report<v1::FINAL_REPORT_FEEDBACK>},
    {"GET", "/api/v1/gradebook.csv", get_report<v1::FINAL_REPORT_GRADEBOOK>},
    {"GET", "/api/v1/spreadsheet.csv", get_report<v1::FINAL_REPORT_SPREADSHEET>},
    {"GET", "/api/v1/results.json", get_report<v1::FINAL_REPORT_RESULTS>},
}};

const Route* route_of(const Request& request) {
  const auto* route = std::ranges::find(routes, request.path(), &Route::path);
  return route == routes.end() ? nullptr : route;
}

}  // namespace

bool ArenaRoutes::has_path(const Request& request) { return route_of(request) != nullptr; }

void ArenaRoutes::admit(const Request& request, const Admit& admit) const {
  const Route& route = *route_of(request);
  if (request.method != route.method) {
    const std::string method(route.method);
    return admit(
        {Response{.status = 405, .body = "Use " + method + ".\n", .headers = {{"Allow", method}}}});
  }
  if (route.open_to == Route::Anyone) return admit({.max_body = route.max_body});
  if (const auto exposure = sessions_.exposure(request))
    return admit({failure_response(*exposure)});
  ask<v1::GetSessionResponse>(
      sessions_.as_signed_in(request.client), v1::GetSessionRequest(), loop_,
      [admit, &route](const v1::GetSessionResponse& session, std::optional<Error> failure) {
        if (!failure && !session.is_operator() && session.accounts().empty()) {
          failure = Error(Error::Denied, "you are not signed in");
        }
        if (failure) return admit({failure_response(*failure)});
        const std::string account =
            session.is_operator() ? "the operator"
                                  : session.accounts(0).arena() + "/" + session.accounts(0).id();
        admit({.max_body = route.max_body, .account = account, .reserve = route.reserve});
      });
}

void ArenaRoutes::answer(const Request& request, const Respond& respond) const {
  const Respond privately = [respond](Response response) {
    response.headers.emplace_back("Cache-Control", "no-store");
    respond(std::move(response));
  };
  const auto failure = catch_error(
      [&] { route_of(request)->answer({request, privately, sessions_, settings_, loop_}); });
  if (failure) privately(failure_response(*failure));
}

}  // namespace arbiter::web
