// The commands that a student uses. The staff may use each of them for any student.
#include <algorithm>

#include <fmt/format.h>

#include <arbiter/v1/record_service.pb.h>

#include "arena/sign_in.hpp"
#include "cli/arena_actions.hpp"
#include "cli/arena_output.hpp"
#include "cli/interrupt.hpp"
#include "cli/output.hpp"
#include "cli/stored_record.hpp"
#include "entries/upload.hpp"
#include "errors/catch_error.hpp"
#include "reports/wording.hpp"
#include "text/shell.hpp"
#include "threads/periodic_task.hpp"
#include "tournament/deadline.hpp"

namespace arbiter::cli {
namespace {

// Asks again and again, ever less often, until `is_done`.
void poll_referee(const std::function<bool()>& is_done) {
  using namespace std::chrono_literals;
  for (Duration pause = 20ms; !is_done(); pause = std::min<Duration>(pause * 5 / 4, 1s)) {
    if (sleep_unless_stopped(pause, interrupt_token())) continue;
    throw Error(Error::Cancelled, "interrupted");
  }
}

void print_receipt(std::FILE* stream, const v1::Version& version) {
  fmt::print(stream, "Version {} was received at {}: {}, {}, SHA-256 {}\n", version.number(),
             tournament::format_time(version.received_ms()), printable(version.title()),
             reports::counted(version.bytes(), "byte"), printable(version.hash()));
  std::fflush(stream);
}

void print_long_text(const std::string& text) {
  if (!text.empty()) fmt::print("{}{}", printable(text, "\n\t"), text.ends_with('\n') ? "" : "\n");
}

v1::Version version_of_arena(const Connection& referee, const ArenaArguments& arguments,
                             int number) {
  auto request = arguments.request<v1::GetVersionRequest>();
  request.set_number(number);
  return referee.call<v1::GetVersionResponse>(request).version();
}

std::string version_still_playing(const Connection& referee, const ArenaArguments& arguments) {
  std::string words = "no version is playing";
  referee.list<v1::ListVersionsResponse>(
      arguments.request<v1::ListVersionsRequest>(), [&](const auto& page) {
        const auto playing = std::ranges::find(page.versions(), true, &v1::Version::playing);
        if (playing == page.versions().end()) return true;
        words = fmt::format("version {} is still playing", playing->number());
        return false;
      });
  return words;
}

void print_pairings(const google::protobuf::RepeatedPtrField<v1::Pairing>& pairings) {
  std::vector<std::vector<std::string>> rows;
  for (const v1::Pairing& pairing : pairings) {
    const auto add = [&](const std::string& game, const std::string& outcome) {
      rows.push_back({game, std::to_string(pairing.version()), printable(pairing.opponent()),
                      outcome, pairing.challenge() ? "challenge" : ""});
    };
    if (pairing.games().empty()) add("", pairing.waiting() ? "waiting" : "could not be played");
    for (const auto& game : pairing.games())
      add(std::to_string(game.game_id()), pairing_outcome(game));
  }
  print_table({"Game", "Version", "Opponent", "Result", ""}, rows);
}

// The referee sends a seat's log only to those who may have it.
void print_logs_of_game(const Connection& referee, const ArenaArguments& arguments) {
  const v1::GameRecord record = stored_record(referee, arguments.game);
  if (arguments.json) return print_json(to_json(record));
  print_long_text(record.result().reason());
  print_long_text(record.result().fault().position());
  print_long_text(record.result().fault().backtrace());
  for (const v1::SeatRecord& seat : record.seats()) {
    if (seat.log().empty()) continue;
    fmt::print("The log of {}:\n", printable(seat.name()));
    print_long_text(seat.log());
  }
  if (std::ranges::all_of(record.seats(), &std::string::empty, &v1::SeatRecord::log)) {
    fmt::print("Game {} has no log that you may read.\n", record.id());
  }
}

}  // namespace

void log_in(const ArenaArguments& arguments) {
  const std::string& token_file = arguments.referee.token_file;
  std::optional<SecretFile> file;
  if (token_file.empty()) {
    logins_folder();
  } else {
    file.emplace(token_file, arena::account_token_prefix);
  }
  RefereeFlags flags = arguments.referee;
  flags.token_file.clear();
  const RefereeLink link(flags);
  const Connection referee = link.connection().as_visitor();
  if (!referee.call<v1::GetSessionResponse>(v1::GetSessionRequest()).may_sign_in()) {
    throw Error(Error::Denied,
                "this referee takes a code from another machine only over TLS, so yours was not "
                "sent; ask the staff how to reach it with --tls");
  }
  v1::SignInRequest request;
  request.set_code(printable(arguments.code, "\t\r\n"));
  const auto response = referee.call<v1::SignInResponse>(request);
  const v1::Account& account = response.account();
  if (file) {
    file->write(response.token() + '\n');
  } else {
    keep_login(account.arena(), flags, response.token());
  }
  if (arguments.json) return print_json(arena_json(account));
  fmt::print("Signed in to {} as {}.\n", printable(account.arena()), printable(account.name()));
  if (account.role() != v1::ACCOUNT_ROLE_STUDENT) return;
  fmt::print("On the leaderboard you are {}. Your deadline: {}.\nNext: arbiter submit {} PATH{}\n",
             printable(account.pseudonym()), deadline_text(account.deadline_ms()),
             shell_word(printable(account.arena())),
             file ? " " + shell_command(
                              {"--referee", flags.address, "--token-file", printable(token_file)})
                  : "");
}

void log_out(const ArenaArguments& arguments) {
  const RefereeFlags flags = arguments.signed_in();
  if (flags.address.empty()) {
    throw Error(Error::Refused, "you are not signed in to " + quote(arguments.arena));
  }
  const auto failure = catch_error(
      [&] { RefereeLink(flags).connection().call<v1::SignOutResponse>(v1::SignOutRequest()); });
  // A token that the referee has revoked is of no more use either.
  if (!failure || failure->kind() == Error::Denied) forget_login(flags);
  if (failure) throw Error(*failure);
  fmt::print("Signed out of {}.\n", printable(arguments.arena));
}

void submit_to_arena(const ArenaArguments& arguments) {
  const RefereeFlags flags = arguments.signed_in();
  if (flags.address.empty() && arguments.id.empty()) {
    throw Error(Error::Denied, "you are not signed in to " + quote(arguments.arena) +
                                   "; run `arbiter login --referee ADDRESS --code CODE`");
  }
  const RefereeLink link(flags);
  const Connection& referee = link.connection();
  const v1::Arena arena =
      referee.call<v1::GetArenaResponse>(arguments.request<v1::GetArenaRequest>()).arena();
  auto request = arguments.request<v1::SubmitRequest>();
  *request.mutable_upload() =
      tournament::read_upload(arguments.path, arena.limits().max_upload_mb());
  v1::Version version = referee.call<v1::SubmitResponse>(request).version();
  print_receipt(arguments.json ? stderr : stdout, version);

  const auto failure = catch_error([&] {
    poll_referee([&] {
      version = version_of_arena(referee, arguments, version.number());
      return version.state() != v1::VERSION_STATE_PENDING || !version.problem().empty();
    });
  });
  if (arguments.json) {
    print_json(arena_json(version));
  } else {
    print_long_text(version.log());
  }
  if (version.state() == v1::VERSION_STATE_PENDING) {
    throw Error(
        Error::Failed,
        fmt::format("version {} is stored, and `arbiter arena versions` will show its "
                    "check: {}",
                    version.number(), failure ? failure->what() : printable(version.problem())));
  }
  if (version.state() == v1::VERSION_STATE_REFUSED) {
    throw Error(Error::BadData, fmt::format("version {} was refused, and {}: {}", version.number(),
                                            version_still_playing(referee, arguments),
                                            printable(version.problem())));
  }
  if (!arguments.json) fmt::print("Version {} was accepted.\n", version.number());
}

void list_arenas(const ArenaArguments& arguments) {
  std::vector<v1::Arena> arenas;
  RefereeLink(arguments.referee)
      .connection()
      .list<v1::ListArenasResponse>(v1::ListArenasRequest(), [&](const auto& page) {
        arenas.insert(arenas.end(), page.arenas().begin(), page.arenas().end());
        return true;
      });
  if (arguments.json) return print_json(boost::json::object{{"arenas", arena_json_list(arenas)}});
  std::vector<std::vector<std::string>> rows;
  rows.reserve(arenas.size());
  for (const v1::Arena& arena : arenas) {
    rows.push_back({printable(arena.name()), printable(arena.settings().game()),
                    deadline_text(arena.deadline_ms())});
  }
  print_table({"Arena", "Game", "Deadline"}, rows);
}

void print_arena_standings(const ArenaArguments& arguments) {
  const v1::Leaderboard board =
      RefereeLink(arguments.signed_in())
          .connection()
          .call<v1::GetLeaderboardResponse>(arguments.request<v1::GetLeaderboardRequest>())
          .leaderboard();
  if (arguments.json) {
    return print_json({{"players", arena_json_list(board.rows())},
                       {"games", board.games()},
                       {"pending", board.pending()},
                       {"idle", board.idle()}});
  }
  std::vector<std::vector<std::string>> rows;
  for (const v1::LeaderboardRow& row : board.rows()) {
    const std::string who = row.baseline() ? "baseline" : row.mine() ? "you" : row.real_name();
    rows.push_back({row.rank() == 0 ? "" : std::to_string(row.rank()), printable(row.name()),
                    rating_text(row.rating()), interval_text(row.rating()),
                    std::to_string(row.rating().games()),
                    row.baseline() ? "" : std::to_string(row.version()), printable(who)});
  }
  print_table({"Rank", "Name", "Rating", "95% interval", "Games", "Version", ""}, rows);
  if (!board.idle()) fmt::print("The ratings are not settled yet.\n");
}

void print_arena_versions(const ArenaArguments& arguments) {
  const RefereeLink link(arguments.signed_in());
  if (arguments.number != 0) {
    const v1::Version version = version_of_arena(link.connection(), arguments, arguments.number);
    if (arguments.json) return print_json(arena_json(version));
    print_receipt(stdout, version);
    print_long_text(version.log().empty() ? version.problem() : version.log());
    return fmt::print("It is {}.\n", words_of(version.state()));
  }
  std::vector<v1::Version> versions;
  link.connection().list<v1::ListVersionsResponse>(
      arguments.request<v1::ListVersionsRequest>(), [&](const auto& page) {
        versions.insert(versions.end(), page.versions().begin(), page.versions().end());
        return true;
      });
  if (arguments.json)
    return print_json(boost::json::object{{"versions", arena_json_list(versions)}});
  std::vector<std::vector<std::string>> rows;
  rows.reserve(versions.size());
  for (const v1::Version& version : versions) {
    rows.push_back(
        {std::to_string(version.number()), tournament::format_time(version.received_ms()),
         printable(version.hash().substr(0, 12)), rating_text(version.rating()),
         interval_text(version.rating()), std::to_string(version.rating().games()),
         version.playing() ? "playing" : words_of(version.state()), printable(version.problem())});
  }
  print_table({"Version", "Received", "Hash", "Rating", "95% interval", "Games", "State", ""},
              rows);
}

void print_arena_games(const ArenaArguments& arguments) {
  const RefereeLink link(arguments.signed_in());
  if (arguments.game != 0) return print_logs_of_game(link.connection(), arguments);
  auto request = arguments.request<v1::ListPairingsRequest>();
  request.set_page_size(arguments.all ? 1000 : 20);
  google::protobuf::RepeatedPtrField<v1::Pairing> pairings;
  link.connection().list<v1::ListPairingsResponse>(request, [&](const auto& page) {
    pairings.MergeFrom(page.pairings());
    return arguments.all;
  });
  if (arguments.json)
    return print_json(boost::json::object{{"pairings", arena_json_list(pairings)}});
  print_pairings(pairings);
}

void challenge_in_arena(const ArenaArguments& arguments) {
  const RefereeFlags flags = arguments.signed_in();
  if (flags.address.empty()) {
    throw Error(Error::Refused, "a server plays the challenges; log in to one, or give --referee");
  }
  const RefereeLink link(flags);
  auto request = arguments.request<v1::ChallengeRequest>();
  request.set_opponent(printable(arguments.opponent));
  google::protobuf::RepeatedPtrField<v1::Pairing> asked;
  v1::Pairing& pairing = *asked.Add() =
      link.connection().call<v1::ChallengeResponse>(request).pairing();
  poll_referee([&] {
    link.connection().list<v1::ListPairingsResponse>(
        arguments.request<v1::ListPairingsRequest>(), [&](const auto& page) {
          const auto found = std::ranges::find_if(page.pairings(), [&](const v1::Pairing& other) {
            return other.challenge() && other.time_ms() == pairing.time_ms();
          });
          if (found != page.pairings().end()) pairing = *found;
          return found == page.pairings().end();
        });
    return !pairing.waiting();
  });
  if (pairing.games().empty()) {
    throw Error(Error::Failed, "the challenge could not be played; the referee's log says why");
  }
  if (arguments.json) return print_json(arena_json(pairing));
  print_pairings(asked);
}

void download_from_arena(const ArenaArguments& arguments) {
  namespace fs = std::filesystem;
  auto request = arguments.request<v1::DownloadVersionsRequest>();
  request.set_number(arguments.number);
  request.set_all_versions(arguments.all);
  boost::json::array written;
  const auto write = [&](const v1::DownloadVersionsResponse& response) {
    tournament::require_safe_path(response.folder());
    const fs::path folder = fs::path(arguments.out) / response.folder();
    tournament::write_upload_once(response.upload(), folder);
    boost::json::object item = arena_json(response.version());
    item["folder"] = response.folder();
    written.push_back(std::move(item));
  };
  RefereeLink(arguments.signed_in())
      .connection()
      .stream<v1::DownloadVersionsResponse>(request, write);
  fs::create_directories(arguments.out);
  if (arguments.json) return print_json(boost::json::object{{"submissions", written}});
  fmt::print("Wrote {} to {}\n", reports::counted(std::ssize(written), "submission"),
             printable(arguments.out));
}

void print_new_code(const ArenaArguments& arguments) {
  const v1::Account account =
      RefereeLink(arguments.signed_in())
          .connection()
          .call<v1::IssueCodeResponse>(arguments.request<v1::IssueCodeRequest>())
          .account();
  if (arguments.json) return print_json(arena_json(account));
  fmt::print("The code for {}: {}\n", printable(account.name()), printable(account.code()));
}

void sign_out_everywhere(const ArenaArguments& arguments) {
  const RefereeFlags flags = arguments.signed_in();
  RefereeLink(flags).connection().call<v1::SignOutResponse>(
      arguments.request<v1::SignOutRequest>());
  if (arguments.id.empty()) forget_login(flags);
  if (arguments.json) return print_json(boost::json::object{{"signed_out", true}});
  fmt::print("Signed out everywhere. It takes a new code to sign in again.\n");
}

}  // namespace arbiter::cli
