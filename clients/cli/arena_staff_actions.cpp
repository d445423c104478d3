// The commands with which the staff run an arena.

#include <fmt/format.h>

#include "cli/arena_actions.hpp"
#include "cli/arena_output.hpp"
#include "cli/interrupt.hpp"
#include "cli/known_rules.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/tournament_viewer.hpp"
#include "entries/arena_file.hpp"
#include "entries/upload.hpp"
#include "errors/catch_error.hpp"
#include "exports/roster.hpp"
#include "files/draft_file.hpp"
#include "files/files.hpp"
#include "reports/feedback_pages.hpp"
#include "reports/import_file.hpp"
#include "reports/wording.hpp"
#include "text/shell.hpp"
#include "threads/periodic_task.hpp"
#include "tournament/deadline.hpp"

namespace arbiter::cli {
namespace {

using Accounts = google::protobuf::RepeatedPtrField<v1::Account>;

std::int64_t deadline_flag(const std::string& text) {
  try {
    return lower_case(text) == "none" ? 0 : tournament::parse_time(text);
  } catch (const Error& error) {
    throw error.at("--deadline");
  }
}

Accounts send_roster(const Connection& referee, const std::string& arena,
                     const std::filesystem::path& file) {
  v1::LoadRosterRequest request;
  request.set_arena(printable(arena));
  request.set_csv(read_file(file, exports::max_roster_bytes));
  try {
    const auto response = referee.call<v1::LoadRosterResponse>(request);
    for (const std::string& warning : response.warnings()) warn(printable(warning));
    return response.accounts();
  } catch (const Error& error) {
    throw error.kind() == Error::BadData ? error.at(printable(file.native())) : error;
  }
}

std::string codes_csv(const Accounts& accounts) {
  std::string csv = "\uFEFFid,name,code\r\n";  // Excel needs the mark to read UTF-8
  for (const v1::Account& account : accounts) {
    if (account.code().empty()) continue;
    csv += fmt::format("{},{},{}\r\n", reports::id_cell(account.id()),
                       reports::id_cell(account.name()), reports::id_cell(account.code()));
  }
  return csv;
}

void print_accounts(const Accounts& accounts) {
  std::vector<std::vector<std::string>> rows;
  for (const v1::Account& account : accounts) {
    rows.push_back({printable(account.id()), printable(account.name()), printable(account.team()),
                    account.code().empty() ? "as before" : printable(account.code())});
  }
  print_table({"Id", "Name", "Team", "Code"}, rows);
  fmt::print(
      "A code is shown only this once, and works once. `arbiter arena code` gives another.\n");
}

v1::Account change_account(const Connection& referee, const v1::UpdateAccountRequest& request) {
  const auto response = referee.call<v1::UpdateAccountResponse>(request);
  for (const std::string& warning : response.warnings()) warn(printable(warning));
  return response.account();
}

// Prints `sentence` after the account's name.
void report_account(const ArenaArguments& arguments, const v1::Account& account,
                    const std::string& sentence) {
  if (arguments.json) return print_json(arena_json(account));
  fmt::print("{} {}\n", printable(account.name()), printable(sentence));
}

// An upload outdates the final only once it has been checked.
bool has_current_final(const v1::GetOverviewResponse& overview) {
  const v1::Final& final = overview.arena().final();
  return final.state() == v1::FINAL_STATE_FINISHED && !final.outdated() &&
         std::ranges::count(overview.entrants(), v1::ENTRANT_STATUS_PENDING,
                            &v1::Entrant::status) == 0;
}

v1::Final wait_for_final(const Connection& referee, const ArenaArguments& arguments) {
  Progress progress;
  while (true) {
    v1::Final final = referee.call<v1::GetArenaResponse>(arguments.request<v1::GetArenaRequest>())
                          .arena()
                          .final();
    if (final.state() != v1::FINAL_STATE_RUNNING) return final;
    if (final.games_planned() > 0) progress.show(final.games(), final.games_planned(), "games");
    if (sleep_unless_stopped(std::chrono::milliseconds(200), interrupt_token())) continue;
    throw Error(Error::Cancelled,
                "interrupted; a server goes on with the final, and so does the same command");
  }
}

v1::GetFinalReportResponse final_report(const Connection& referee, const ArenaArguments& arguments,
                                        v1::FinalReport report, const std::string& id = {}) {
  auto request = arguments.request<v1::GetFinalReportRequest>();
  request.set_report(report);
  request.set_id(id);
  return referee.call<v1::GetFinalReportResponse>(request);
}

// A page for each student, so each member of a team has one.
void write_arena_feedback(const Connection& referee, const ArenaArguments& arguments,
                          const v1::GetOverviewResponse& overview) {
  reports::FeedbackCopies pages(arguments.feedback);
  for (const v1::Entrant& entrant : overview.entrants()) {
    for (const v1::Account& member : entrant.members()) {
      const auto page = final_report(referee, arguments, v1::FINAL_REPORT_FEEDBACK, member.id());
      pages.add(std::filesystem::path(page.file_name()).stem(), page.content());
    }
  }
  pages.commit();
}

void print_final_results(const v1::GetOverviewResponse& overview) {
  std::vector<std::vector<std::string>> rows;
  for (const v1::Entrant& entrant : overview.entrants()) {
    const v1::Grade& grade = entrant.grade();
    rows.push_back(
        {printable(entrant.name()),
         entrant.has_playing() ? std::to_string(entrant.playing().number()) : "",
         entrant.final_rank() == 0 ? "" : std::to_string(entrant.final_rank()),
         entrant.has_grade() ? fmt::format("{} of {}", grade.points(), grade.out_of()) : "",
         entrant.final_rank() == 0 ? words_of(entrant.status()) : ""});
  }
  print_table({"Name", "Version", "Rank", "Grade", ""}, rows);
}

}  // namespace

void create_arena(const ArenaArguments& arguments) {
  tournament::ArenaFile file = tournament::read_arena_file(known_rules(), arguments.path);
  const std::string name = file.spec.tournament().name();
  // A roster that cannot be read must not leave half an arena.
  if (!file.roster.empty()) {
    exports::read_roster(file.roster,
                         file.spec.assignment().empty() ? name : file.spec.assignment());
  }
  const RefereeLink link(arguments.referee);
  v1::CreateArenaRequest request;
  *request.mutable_spec() = std::move(file.spec);
  const auto response = link.connection().call<v1::CreateArenaResponse>(request);
  Accounts accounts;
  const auto failure = catch_error([&] {
    if (!file.roster.empty()) accounts = send_roster(link.connection(), name, file.roster);
  });
  if (arguments.json) {
    boost::json::object object = arena_json(response.arena());
    object["instructor"] = arena_json(response.instructor());
    object["accounts"] = arena_json_list(accounts);
    print_json(object);
  } else {
    fmt::print("Created the arena {}: {}. Deadline: {}.\nYour own code, for the page: {}\n",
               printable(name), printable(response.arena().settings().game()),
               deadline_text(response.arena().deadline_ms()),
               printable(response.instructor().code()));
    if (accounts.empty()) {
      fmt::print("Next: arbiter arena roster {} FILE.csv\n", shell_word(printable(name)));
    } else {
      print_accounts(accounts);
    }
  }
  if (failure) throw Error(*failure);
}

void load_arena_roster(const ArenaArguments& arguments) {
  std::optional<SecretFile> codes;
  if (!arguments.codes_file.empty()) codes.emplace(arguments.codes_file, "");
  const Accounts accounts =
      send_roster(RefereeLink(arguments.signed_in()).connection(), arguments.arena, arguments.path);
  if (arguments.json) {
    print_json(boost::json::object{{"accounts", arena_json_list(accounts)}});
  } else {
    print_accounts(accounts);
  }
  if (codes) codes->write(codes_csv(accounts));
}

void set_arena(const ArenaArguments& arguments) {
  auto request = arguments.request<v1::UpdateArenaRequest>();
  if (!arguments.path.empty()) {
    *request.mutable_spec() = tournament::read_arena_file(known_rules(), arguments.path).spec;
  }
  if (arguments.deadline) request.set_deadline_ms(deadline_flag(*arguments.deadline));
  if (arguments.publish) request.set_published(*arguments.publish);
  if (!request.has_spec() && !request.has_deadline_ms() && !request.has_published()) {
    throw Error(Error::Invalid, "give --deadline, --file, --publish or --unpublish");
  }
  const v1::Arena arena = RefereeLink(arguments.signed_in())
                              .connection()
                              .call<v1::UpdateArenaResponse>(request)
                              .arena();
  if (request.has_spec() && !arguments.deadline &&
      request.spec().deadline_ms() != arena.deadline_ms()) {
    warn("the file has another deadline, which only --deadline changes");
  }
  if (request.has_deadline_ms() && arena.deadline_ms() != 0 &&
      arena.deadline_ms() < arena.now_ms()) {
    warn("that deadline has passed, so uploads are closed");
  }
  if (request.published() && arena.final().outdated()) {
    warn("these grades do not have the latest changes; run the final again, and then publish");
  }
  if (arguments.json) return print_json(arena_json(arena));
  fmt::print("The deadline of {}: {}.{}\n", printable(arena.name()),
             deadline_text(arena.deadline_ms()),
             arena.final().published() ? " Its grades are published." : "");
}

void add_to_arena(const ArenaArguments& arguments) {
  auto request = arguments.request<v1::UpdateAccountRequest>();
  v1::AccountRole role{};
  if (!v1::AccountRole_Parse("ACCOUNT_ROLE_" + upper_case(arguments.role), &role)) {
    throw Error(Error::Invalid,
                "--role is student, assistant or instructor, not " + quote(arguments.role));
  }
  request.set_create(true);
  request.set_role(role);
  request.set_name(printable(arguments.name));
  request.set_team(printable(arguments.team));
  const v1::Account account =
      change_account(RefereeLink(arguments.signed_in()).connection(), request);
  report_account(arguments, account, "was added, with the code " + account.code());
}

void extend_deadline(const ArenaArguments& arguments) {
  auto request = arguments.request<v1::UpdateAccountRequest>();
  request.set_extension_ms(deadline_flag(arguments.deadline.value_or("")));
  const v1::Account account =
      change_account(RefereeLink(arguments.signed_in()).connection(), request);
  report_account(arguments, account, "has the deadline " + deadline_text(account.deadline_ms()));
}

void make_team(const ArenaArguments& arguments) {
  const RefereeLink link(arguments.signed_in());
  auto request = arguments.request<v1::UpdateAccountRequest>();
  // A misspelt id must not leave half a team.
  for (const std::string& id : arguments.ids) {
    request.set_id(printable(id));
    change_account(link.connection(), request);
  }
  request.set_team(printable(arguments.team));
  std::vector<v1::Account> members;
  for (const std::string& id : arguments.ids) {
    request.set_id(printable(id));
    members.push_back(change_account(link.connection(), request));
  }
  if (arguments.json)
    return print_json(boost::json::object{{"accounts", arena_json_list(members)}});
  for (const v1::Account& member : members) {
    report_account(arguments, member,
                   member.team().empty() ? "works alone" : "is in the team " + member.team());
  }
}

void drop_from_arena(const ArenaArguments& arguments) {
  auto request = arguments.request<v1::UpdateAccountRequest>();
  request.set_dropped(!arguments.undo);
  report_account(arguments,
                 change_account(RefereeLink(arguments.signed_in()).connection(), request),
                 arguments.undo ? "is back, and needs a new code" : "was dropped");
}

void print_arena_overview(const ArenaArguments& arguments) {
  const auto overview =
      RefereeLink(arguments.signed_in())
          .connection()
          .call<v1::GetOverviewResponse>(arguments.request<v1::GetOverviewRequest>());
  if (overview.arena().final().outdated()) warn("the final does not have the latest changes");
  if (arguments.json) {
    return print_json({{"arena", arena_json(overview.arena())},
                       {"entrants", arena_json_list(overview.entrants())},
                       {"staff", arena_json_list(overview.staff())},
                       {"dropped", arena_json_list(overview.dropped())}});
  }
  std::vector<v1::Entrant> entrants(overview.entrants().begin(), overview.entrants().end());
  std::ranges::stable_sort(entrants, {}, &v1::Entrant::status);  // those who need help first
  std::vector<std::vector<std::string>> rows;
  for (const v1::Entrant& entrant : entrants) {
    std::vector<std::string> ids;
    for (const v1::Account& member : entrant.members()) ids.push_back(printable(member.id()));
    const v1::ArenaRating& rating = entrant.playing().rating();
    const std::string note =
        entrant.status() == v1::ENTRANT_STATUS_FORFEITING
            ? fmt::format("{} of {} games", rating.forfeits(), rating.games())
        : !entrant.has_latest() &&
                std::ranges::none_of(entrant.members(), &v1::Account::has_signed_in)
            ? "has not signed in"
            : printable(entrant.latest().problem());
    rows.push_back({join(ids, " "), printable(entrant.name()),
                    entrant.has_playing() ? std::to_string(entrant.playing().number()) : "",
                    entrant.rank() == 0 ? "" : std::to_string(entrant.rank()),
                    words_of(entrant.status()), note});
  }
  print_table({"Id", "Name", "Version", "Rank", "Status", ""}, rows);
  fmt::print("{} of {} have a version playing. Deadline: {}.\n",
             std::ranges::count(entrants, true, &v1::Entrant::has_playing), entrants.size(),
             deadline_text(overview.arena().deadline_ms()));
}

void run_arena_final(const ArenaArguments& arguments) {
  std::vector<std::pair<v1::FinalReport, std::unique_ptr<DraftFile>>> files;
  for (const auto& [report, path] :
       {std::pair(v1::FINAL_REPORT_GRADEBOOK, arguments.gradebook),
        std::pair(v1::FINAL_REPORT_SPREADSHEET, arguments.spreadsheet)}) {
    if (path.empty()) continue;
    refuse_workbook(path);
    files.emplace_back(report, std::make_unique<DraftFile>(path));
  }
  if (!arguments.feedback.empty()) std::filesystem::create_directories(arguments.feedback);
  interrupt_token();
  const RefereeLink link(arguments.signed_in());
  const Connection& referee = link.connection();
  const auto asking = arguments.request<v1::GetOverviewRequest>();
  // Starting it again would withdraw grades that are published, and change none.
  if (!has_current_final(referee.call<v1::GetOverviewResponse>(asking)) || arguments.again) {
    auto request = arguments.request<v1::StartFinalRequest>();
    request.set_early(arguments.early);
    referee.call<v1::StartFinalResponse>(request);
  }
  const v1::Final final = wait_for_final(referee, arguments);
  if (final.state() != v1::FINAL_STATE_FINISHED) {
    throw Error(Error::Failed, "the final failed: " + printable(final.problem(), "\n"));
  }
  for (const std::string& notice : final.notices()) warn(printable(notice));
  if (final.outdated()) warn("something has changed since the final began; run it again");
  for (const auto& [report, file] : files) {
    file->append(final_report(referee, arguments, report).content());
    file->commit();
  }
  const auto overview = referee.call<v1::GetOverviewResponse>(asking);
  if (!arguments.feedback.empty()) write_arena_feedback(referee, arguments, overview);
  if (!arguments.json) return print_final_results(overview);
  fmt::print("{}\n",
             printable(final_report(referee, arguments, v1::FINAL_REPORT_RESULTS).content()));
}

}  // namespace arbiter::cli
